"""Houses are built a log at a time. They burn, flood and tumble, and leave ruins."""

import numpy as np

from landwright_sdk import CELL, Cells, Event, Point, Work

from . import looks
from .land import AROUND, INNER_LOTS, Land, unevenness
from .terms import DAY_S, WADES, WALLS, cells, middle

FIELDS = {"home": 0, "built": 0, "health": 100, "fire": 0, "facing": 0, "figure": looks.FRAME}
LOGS = 5  # that make a house
SLEEPS = 4
DOOR = 2  # builders stand so many cells to the south
LEVEL = CELL  # the most by which the heights under a new house may differ


def mark_out(work: Work, land: Land, home: int, built: int = 0) -> None:
    x, y = land.free_lots(INNER_LOTS, LEVEL)
    x, y = np.array([x, y])[:, work.sample("way", x, y + DOOR) > 0]
    if len(x):
        lot = work.rng.integers(0, min(len(x), 4))
        x, y = x[lot], y[lot]
        east, south = land.at[0] - x, land.at[1] - y
        inward = 180 - 90 * np.sign(east) if abs(east) > abs(south) else 180 * (south > 0)
        work.entities("house").spawn(
            middle(x),
            middle(y),
            home=home,
            built=built,
            facing=int(inward) + work.rng.integers(-12, 13),
            figure=work.rng.integers(looks.THATCH, looks.RUIN) if built else looks.FRAME,
        )
        work.set("footing", x + AROUND[0], y + AROUND[1], WALLS)


def count(work: Work, home: int) -> tuple[int, int]:
    """How many of a village's houses are finished, and how many are being built."""
    houses = work.entities("house")
    built = houses["built"][(houses["home"] == home) & (houses["health"] > 0)]
    return int((built == LOGS).sum()), int((built < LOGS).sum())


def to_build(work: Work, home: int) -> tuple[Cells, Cells]:
    houses = work.entities("house")
    due = (houses["home"] == home) & (houses["built"] < LOGS) & (houses["health"] > 0)
    return houses["x"][due] // CELL, houses["y"][due] // CELL + DOOR


def build(work: Work, door: Point) -> int:
    """Add a log to the house with this door. Returns the logs used."""
    houses = work.entities("house")
    x, y = cells(houses)
    here = (
        (x == door[0]) & (y + DOOR == door[1]) & (houses["built"] < LOGS) & (houses["health"] > 0)
    )
    houses["built"] += here
    if (finished := here & (houses["built"] == LOGS)).any():
        houses["figure"][finished] = work.rng.integers(looks.THATCH, looks.RUIN)
        work.cue(looks.DUST, at=(x[finished], y[finished]))
    return int(here.any())


def stand(work: Work) -> None:
    """Runs every 4 seconds. A ruin's health counts on down, until it is gone."""
    houses = work.entities("house")
    (x, y), whole = cells(houses), houses["health"] > 0
    depth = work.call("nature:water", x, y)
    work.call("nature:take", "fuel", x + AROUND[0], y + AROUND[1], 100)
    houses["fire"] *= whole & (depth == 0)
    deserted = work.entities("hearth").rows(houses["home"]) < 0
    harm = 15 * houses["fire"] + 20 * (depth > WADES) + 50 * (unevenness(work, x, y) > 3 * LEVEL)
    change = np.where(harm > 0, -harm, np.where(deserted, -1, 1))
    houses["health"] = np.where(
        whole, (houses["health"] + change).clip(0, 100), houses["health"] - 4
    )
    _ruin(work)
    burning = np.flatnonzero(houses["fire"])
    houses.remove(houses["health"] < -DAY_S)
    for row in burning:
        work.emit(
            "nature:harm",
            (x[row], y[row]),
            3,
            {"kind": "heat", "amount": 10, "source": "village:house"},
        )


def suffer(event: Event) -> None:
    kind, houses = event.params["kind"], event.entities("house")
    if kind in ("heat", "impact") and event.params["source"] != "village:house" and len(houses):
        damage = event.call("nature:damage", event, *cells(houses)) * (houses["health"] > 0)
        houses["fire"] |= (damage > 0) & (kind == "heat")
        houses["health"] -= np.minimum(
            damage // (4 if kind == "heat" else 1), houses["health"].clip(0)
        )
        _ruin(event)


def _ruin(work: Work) -> None:
    houses = work.entities("house")
    if (fallen := (houses["health"] <= 0) & (houses["figure"] != looks.RUIN)).any():
        x, y = (axis[fallen] for axis in cells(houses))
        houses["figure"][fallen], houses["fire"][fallen] = looks.RUIN, 0
        work.set("footing", x + AROUND[0], y + AROUND[1], 0)
        work.cue(looks.DUST, at=(x, y))
