"""What each raider does: march, wait, storm the village, and go back to the boat."""

from enum import IntEnum

import numpy as np

from landwright_sdk import CELL, Cells, Entities, Event, Work, follow, nearest, toward, way_to

from . import looks
from .breaches import CLIMBS, WADES

FIELDS = {
    "wave": 0,
    "stage": 0,
    "blows": 0,
    "health": 100,
    "wait": 0,
}  # the last: steps until it sets out
IN_A_WAVE = 3
SPEED = CELL * 5 // 8


class Stage(IntEnum):
    MARCHING = 0
    STORMING = 1
    LEAVING = 2


def advance(work: Work) -> None:
    raiders, raid = work.entities("raider"), work.state.get("raid")
    if not raid:
        raiders.remove(np.ones(len(raiders), bool))
        return
    landing, foot, breach, centre = (
        _middle(raid[key]) for key in ("landing", "foot", "at", "centre")
    )
    stage, places = raiders["stage"], np.array([raiders["x"], raiders["y"]])
    within = ((places - centre) ** 2).sum(0, np.int64) < (raid["ring"] * CELL + CELL) ** 2
    # Each keeps a little apart from the others, so that they stand as a crowd.
    apart = np.array([raiders["id"] * 3 % 7 - 3, raiders["id"] * 2 % 5 - 2]) * (CELL * 2 // 3)
    targets = np.where((stage == Stage.LEAVING) & ~within, landing, foot)
    ways = way_to(raiders, targets, work.whole("way"))
    straight = (ways == 0) | within | (stage == Stage.STORMING)
    gathered = (stage == Stage.MARCHING) & (abs(places - foot).max(0) <= 3 * CELL)
    targets = np.where(gathered, foot + apart, targets)
    targets = np.where(stage == Stage.STORMING, _quarry(work, raiders, centre + 3 * apart), targets)
    # The breach is the only way over the wall, in or out.
    at_breach = abs(places - breach).max(0) <= 4 * CELL
    crossing = (stage == Stage.STORMING) & (~within | at_breach)
    targets = np.where(crossing, np.where(at_breach, centre, breach), targets)
    steps = np.where(
        straight | gathered, toward(raiders, targets, SPEED), follow(raiders, ways, SPEED)
    )
    steps *= raiders["wait"] == 0
    raiders["wait"] = np.maximum(raiders["wait"] - 1, 0)
    breaks = 100 * (at_breach & (stage != Stage.MARCHING))
    east, south = work.call(
        "nature:stride", raiders, steps, wades=WADES, climbs=3 * CLIMBS // 2, breaks=breaks
    )
    raiders["x"] += east
    raiders["y"] += south
    there = (stage == Stage.STORMING) & ~crossing & (abs(places - targets).max(0) < CELL)
    striking = [(int(x) // CELL, int(y) // CELL) for x, y in places.T[there][:1]]
    if striking:
        wave = raiders["wave"] == raiders["wave"][there][0]
        raiders["blows"][wave] -= 1
        raiders["stage"][wave & (raiders["blows"] <= 0)] = Stage.LEAVING
    raiders["health"] -= 5 * (work.call("nature:water", *places // CELL) > WADES + CELL // 4)
    aboard = (raiders["stage"] == Stage.LEAVING) & (abs(places - landing).max(0) < 2 * CELL)
    raiders.remove(aboard)
    _bury(work, raiders)
    for at in striking:
        _strike(work, at)


def suffer(event: Event) -> None:
    raiders = event.entities("raider")
    if len(raiders) and event.params["source"] != "night_siege:raider":
        raiders["health"] -= event.call(
            "nature:damage", event, raiders["x"] // CELL, raiders["y"] // CELL
        )
        _bury(event, raiders)


def _quarry(work: Work, raiders: Entities, otherwise: Cells) -> Cells:
    if not work.has("village"):
        return otherwise
    near = nearest(raiders, work.entities("village:villager"), within=24 * CELL)
    return np.where(near.found, [near.x, near.y], otherwise)


def _strike(work: Work, at: tuple[int, int]) -> None:
    work.cue(*looks.BLOW, at=at)
    harm = {"kind": "blade", "amount": 100, "source": "night_siege:raider"}
    work.emit("nature:harm", at, 5 if work.sample("homes", *at) else 1, harm)
    if work.has("village") and work.rng.integers(0, 3) == 0:
        house = nearest(_middle(at), work.entities("village:house"), within=8 * CELL)
        if house.found[0]:
            torched = house.x[0] // CELL, house.y[0] // CELL
            work.emit("nature:harm", torched, 0, harm | {"kind": "heat", "amount": 20})


def _bury(work: Work, raiders: Entities) -> None:
    if (dead := raiders["health"] <= 0).any():
        work.cue(looks.DUST, at=(raiders["x"][dead] // CELL, raiders["y"][dead] // CELL))
        raiders.remove(dead)


def _middle(cell: list[int] | tuple[int, int]) -> Cells:
    return np.array(cell, np.int32)[:, None] * CELL + CELL // 2
