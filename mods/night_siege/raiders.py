"""What each raider does: march, wait, storm the village, and go back to the boat."""

from collections.abc import Mapping, Sequence
from enum import IntEnum
from typing import Any

import numpy as np

from landwright_sdk import CELL, Cells, Entities, Event, Mask, Work, follow, nearest, toward, way_to

from . import looks
from .breaches import CLIMBS, WADES
from .forts import middle

FIELDS = {
    "wave": 0,
    "stage": 0,
    "blows": 0,  # how many its wave will strike before it leaves
    "health": 100,
    "wait": 0,  # the steps until it sets out
}
IN_A_WAVE = 3
MARCH, CHARGE = CELL * 5 // 8, CELL * 7 // 8  # in one step


class Stage(IntEnum):
    MARCHING = 0
    CLIMBING = 1
    STORMING = 2
    LEAVING = 3


def advance(work: Work) -> None:
    raiders, raid = work.entities("raider"), work.state.get("raid")
    if not raid:
        raiders.remove(np.ones(len(raiders), bool))
        return
    places, stage = np.array([raiders["x"], raiders["y"]]), raiders["stage"]
    within = (((places - _column(raid["centre"])) // 16) ** 2).sum(0) < (
        16 * raid["ring"] + 16
    ) ** 2
    over = _is_near(places, raid["centre"], raid["ring"] // 2)
    stage[(stage == Stage.CLIMBING) & over] = Stage.STORMING
    targets, straight = _targets(work, raid, places, within)
    ways = way_to(raiders, targets, work.whole("march"))
    charging = toward(raiders, targets, np.where(stage == Stage.STORMING, CHARGE, MARCH))
    steps = np.where(straight | (ways == 0), charging, follow(raiders, ways, MARCH))
    # The breach is the only way over the wall, in or out.
    breaks = 100 * (_is_near(places, raid["at"], 5) & (stage != Stage.MARCHING))
    east, south = work.call(
        "nature:stride",
        raiders,
        steps * (raiders["wait"] == 0),
        wades=WADES,
        climbs=3 * CLIMBS // 2,
        breaks=breaks,
    )
    raiders["x"] += east
    raiders["y"] += south
    raiders["wait"] = np.maximum(raiders["wait"] - 1, 0)
    raiders["health"] -= 5 * (work.call("nature:water", *places // CELL) > WADES + CELL // 4)

    striking = np.flatnonzero((stage == Stage.STORMING) & (abs(places - targets).max(0) < CELL))[:1]
    for row in striking:
        wave = raiders["wave"] == raiders["wave"][row]
        raiders["blows"][wave] -= 1
        stage[wave & (raiders["blows"] <= 0)] = Stage.LEAVING
    raiders.remove((stage == Stage.LEAVING) & _is_near(places, raid["landing"], 2))
    _bury(work, raiders)
    for x, y in targets.T[striking] // CELL:
        _strike(work, (int(x), int(y)))


def _targets(
    work: Work, raid: Mapping[str, Any], places: Cells, within: Mask
) -> tuple[Cells, Mask]:
    """Where each is going, and whether that is straight ahead rather than along the ways."""
    raiders = work.entities("raider")
    stage, foot, centre = raiders["stage"], _column(raid["foot"]), _column(raid["centre"])
    # Each keeps a little apart from the others, so that they stand as a crowd.
    apart = np.array([raiders["id"] * 3 % 7 - 3, raiders["id"] * 2 % 5 - 2]) * (CELL * 2 // 3)
    gathered = (stage == Stage.MARCHING) & _is_near(places, raid["foot"], 3)
    cases = [
        (gathered, foot + apart),
        (stage == Stage.CLIMBING, centre),
        (stage == Stage.STORMING, _quarry(work, raiders, centre + 3 * apart)),
        ((stage == Stage.LEAVING) & within, foot),
    ]
    by_way = np.where(stage == Stage.LEAVING, _column(raid["landing"]), foot)
    straight, targets = zip(*cases, strict=True)
    return np.select(straight, targets, by_way), np.logical_or.reduce(straight)


def _is_near(places: Cells, cell: list[int], cells: int) -> Mask:
    found: Mask = abs(places - _column(cell)).max(0) <= cells * CELL
    return found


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
    work.emit("nature:harm", at, 5 if work.sample("homes", *at) else 0, harm)
    if work.has("village") and work.rng.integers(0, 3) == 0:
        house = nearest(_column(at), work.entities("village:house"), within=8 * CELL)
        if house.found[0]:
            torched = house.x[0] // CELL, house.y[0] // CELL
            work.emit("nature:harm", torched, 0, harm | {"kind": "heat", "amount": 20})


def _bury(work: Work, raiders: Entities) -> None:
    if (dead := raiders["health"] <= 0).any():
        work.cue(looks.DUST, at=(raiders["x"][dead] // CELL, raiders["y"][dead] // CELL))
        raiders.remove(dead)


def _column(cell: Sequence[int]) -> Cells:
    """A cell's middle, in the shape that serves for all the raiders at once."""
    return np.array(middle(cell), np.int32)[:, None]
