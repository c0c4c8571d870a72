"""One roll for each wave, against whichever breach is weakest by then."""

import numpy as np

from landwright_sdk import CELL, HOPELESS, FloatingText, Phrase, Point, Work

from . import looks
from .breaches import Breach
from .forts import middle
from .raiders import Stage

BATTERS, BREAKS = 12, 20  # what a wave takes from the wall if it is held, and if it gets in


def try_breach(work: Work, breach: Breach) -> None:
    """The first wave that has reached the breach tries it."""
    raiders, (x, y) = work.entities("raider"), middle(breach.foot)
    there = np.maximum(abs(raiders["x"] - x), abs(raiders["y"] - y)) <= 3 * CELL
    there &= raiders["stage"] == Stage.MARCHING
    if breach.defence == HOPELESS or not there.any():
        return
    wave, check = raiders["wave"] == raiders["wave"][there][0], work.dice.check(breach.defence)
    raiders["stage"][wave] = Stage.CLIMBING if check else Stage.LEAVING
    raiders["blows"][wave] = work.dice.roll("2d2kl1").total if check else 0
    rolled, needed = check.draw // 10 + 1, breach.defence // 10 + 1
    work.state["rolls"].append([rolled, needed, int(check.success)])
    if check:
        shown = FloatingText(Phrase("{roll}: they are in!", roll=rolled), "#ff7058", ms=2400)
    else:
        shown = FloatingText(Phrase("{roll}: held!", roll=rolled), "#98f098", ms=2400)
    work.cue(*looks.throw(shown, bool(check)), at=breach.at)
    _batter(work, breach.at, BREAKS if check else BATTERS)


def _batter(work: Work, at: Point, amount: int) -> None:
    y, x = np.mgrid[-2:3, -2:3].astype(np.int32)
    x, y = np.array([x + at[0], y + at[1]])[:, x * x + y * y <= 5]
    if (work.sample("wall", x, y) | work.sample("gate", x, y)).any():
        work.add("wall", x, y, -amount)
        work.add("gate", x, y, -amount)
        work.add("rubble", x, y, 2 * amount)
        work.cue(*looks.CRASH, at=at)
