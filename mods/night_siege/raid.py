"""The night's raid: its hours, from the first sail to the last raider's leaving.

The state's `raid` is the one under way. Its `rolls` are kept until the next, for the panel.
"""

from typing import Any

import numpy as np

from landwright_sdk import (
    CELL,
    DAY,
    DUSK,
    HOPELESS,
    Phrase,
    Work,
    toward,
)

from . import assault, breaches, forts, landing, looks
from .breaches import Breach
from .forts import middle
from .raiders import IN_A_WAVE, Stage

Raid = dict[str, Any]

PERIOD = 50
SIGHTED, RETREAT, GONE = DUSK - 300, DAY - 100, 500  # ticks of the day
MOST_WAVES = 12


def command(work: Work) -> None:
    hour, raid, all_forts = work.tick % DAY, work.state.get("raid"), work.entities("fort")
    if not raid:
        if hour == SIGHTED:
            _set_sail(work)
        return
    row, raiders = all_forts.rows(np.array([raid["fort"]]))[0], work.entities("raider")
    if hour == DUSK and row >= 0:
        _land(work, raid)
    if SIGHTED <= hour < DUSK:
        return
    if not len(raiders) or GONE <= hour < SIGHTED:
        _end(work, raid)
    elif row < 0 or not DUSK <= hour < RETREAT:
        raiders["stage"] = Stage.LEAVING
    elif (raiders["stage"] == Stage.MARCHING).any():
        assault.try_breach(work, Breach(*(raid[field] for field in Breach._fields)))


def sail(work: Work) -> None:
    boats = work.entities("boat")
    east, south = toward(boats, (boats["to_x"], boats["to_y"]), CELL * 5 // 8)
    afloat = (
        work.sample("height", (boats["x"] + 3 * east) // CELL, (boats["y"] + 3 * south) // CELL) < 0
    )
    boats["x"] += east * (afloat | (boats["leaving"] > 0))
    boats["y"] += south * (afloat | (boats["leaving"] > 0))
    boats.remove((boats["leaving"] > 0) & (east == 0) & (south == 0))


def _set_sail(work: Work) -> None:
    """They choose the village with the most people."""
    all_forts = work.entities("fort")
    if not (worth := forts.worth(all_forts)).any():
        return
    fort = forts.row_of(all_forts, row := int(worth.argmax()))
    all_forts["nights"][row] += 1
    beach, offing = landing.choose(work, fort)
    most = MOST_WAVES if not fort["hearth"] else max(fort["people"] // 5, 3)
    work.state["rolls"] = []
    work.state["raid"] = {
        "fort": fort["id"],
        "centre": [fort["x"], fort["y"]],
        "ring": fort["ring"],
        "waves": min(3 + fort["nights"], most, MOST_WAVES),
        "landing": beach,
        "offing": offing,
        **Breach(HOPELESS, 0, beach, beach)._asdict(),  # until the scouts have looked
    }
    if offing:
        (x, y), (to_x, to_y) = middle(offing), middle(beach)
        work.entities("boat").spawn(x, y, to_x=to_x, to_y=to_y)
    work.cue(looks.HORN)
    sails = Phrase("A raiders' sail is in sight! They will land at dusk.")
    work.say(
        sails if offing else Phrase("Raiders are on the way. They will come at dusk."),
        offing or beach,
    )


def _land(work: Work, raid: Raid) -> None:
    waves = np.arange(raid["waves"], dtype=np.int32).repeat(IN_A_WAVE)
    x, y = middle(raid["landing"])
    east, south = work.rng.integers(-CELL // 2 + 1, CELL // 2, (2, len(waves)))
    work.entities("raider").spawn(
        x + east, y + south, wave=waves, wait=np.arange(len(waves), dtype=np.int32) * 2
    )
    coming = Phrase(
        "Dusk: one wave of raiders marches on the {side} side.",
        "Dusk: {n} waves of raiders march on the {side} side.",
        n=raid["waves"],
        side=breaches.SIDES[raid["side"]],
    )
    barred = Phrase("Dusk: the raiders look for a way in, and there is none.")
    work.say(coming if raid["defence"] < HOPELESS else barred, raid["landing"])


def _end(work: Work, raid: Raid) -> None:
    del work.state["raid"]
    for kind in "raider", "banner":
        work.entities(kind).remove(np.ones(len(work.entities(kind)), bool))
    boats = work.entities("boat")
    if raid["offing"]:
        boats["leaving"], (boats["to_x"], boats["to_y"]) = 1, middle(raid["offing"])
    if through := sum(success for _, _, success in work.state["rolls"]):
        news = Phrase(
            "The raid is over. One wave got in.", "The raid is over. {n} waves got in.", n=through
        )
    else:
        news = Phrase("The raid is over, and not one raider got in.")
        work.cue(looks.CHEER, at=raid["centre"])
    work.say(news, raid["centre"])
