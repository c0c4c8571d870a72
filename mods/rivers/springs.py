"""Springs, which give water until they are deep under it, or buried."""

import numpy as np

from landwright_sdk import CELL, Deed, Point, Refusal, Work

USUAL = 240  # the water that a spring gives in a step
HEAD = 3 * CELL  # it cannot push against water this deep, so a lake around it comes to rest
BURIED = 4 * CELL
NEAR = 4 * CELL  # a new spring replaces any as near as this


def spring(deed: Deed) -> None:
    """Open a spring, which runs for ever. Click it again to stop it."""
    if not _close_near(deed, deed.at):
        if deed.sample("height", *deed.at) < 0:
            raise Refusal("a spring needs dry land")
        open_at(deed, deed.at, deed.params["strength"])


def open_at(work: Work, at: Point, strength: int) -> None:
    _close_near(work, at)
    x, y = (n * CELL + CELL // 2 for n in at)
    work.entities("spring").spawn(x, y, strength=strength, ground=work.sample("height", *at))


def well(work: Work) -> None:
    springs = work.entities("spring")
    x, y = springs["x"] // CELL, springs["y"] // CELL
    height = work.sample("height", x, y)
    if (free := work.sample("water:depth", x, y) < HEAD).any():
        work.call("water:pour", x[free], y[free], springs["strength"][free])
    springs.remove((height < 0) | (height > springs["ground"] + BURIED))


def feed_old_rivers(work: Work) -> None:
    """A river of 1.0 had no source. Each gets a spring where its bed is highest."""
    y, x = np.array(np.nonzero(work.whole("water")), np.int32)
    level = work.sample("level", x, y)
    while len(x):
        top = level.argmax()
        open_at(work, (int(x[top]), int(y[top])), USUAL)
        river, reached = np.zeros(len(x), bool), np.arange(len(x)) == top
        while reached.any():
            river |= reached
            sides = [
                (y + south) * work.size + x + east for east in (-1, 0, 1) for south in (-1, 0, 1)
            ]
            reached = ~river & np.isin(sides, (y * work.size + x)[reached]).any(0)
        x, y, level = x[~river], y[~river], level[~river]


def _close_near(work: Work, at: Point) -> bool:
    springs = work.entities("spring")
    near = np.maximum(abs(springs["x"] - at[0] * CELL), abs(springs["y"] - at[1] * CELL)) <= NEAR
    springs.remove(near)
    return bool(near.any())
