"""Deer eat grass, and then whatever else is food. Grass grows slowly, which limits their number."""

import numpy as np

from landwright_sdk import CELL, Cells, Entities, Event, Work, nearest, toward

from . import animals
from .animals import FED, WALK, best, cells, steer

HERD = 8  # one deer in this many is a leader
GRASS = 8  # the food on a cell that has not been grazed
THIRSTY = 160  # seconds after a drink
COURAGE = 25
MOST = 1000


def live(work: Work) -> None:
    """Runs once a second."""
    deer = work.entities("deer")
    seen = animals.look(work, deer)
    animals.wander(work, deer)
    herd(deer)
    drink(work, deer, seen)
    graze(work, deer, seen)
    scared = animals.flee(work, deer, seen, COURAGE)
    content = ~scared & (deer["thirst"] < THIRSTY) & nearest(deer, within=6 * CELL).found
    animals.breed(deer, content & animals.chance(work, deer, 240), MOST)
    animals.survive(work, deer)


def herd(deer: Entities) -> None:
    leads = deer["id"] % HERD == 1
    leader = nearest(deer, (deer["x"][leads], deer["y"][leads]), within=40 * CELL)
    steer(deer, leader.found & (leader.distance > 5 * CELL), toward(deer, leader, WALK))


def drink(work: Work, deer: Entities, seen: Cells) -> None:
    water = work.call("nature:water", *seen) > 0
    shore = best(seen, water * (1000 - abs(seen - np.array(cells(deer))[:, None]).sum(0)))
    within_reach = np.maximum(abs(shore[0] - deer["x"]), abs(shore[1] - deer["y"])) < 2 * CELL
    deer["thirst"] = np.where(water.any(0) & within_reach, 0, deer["thirst"] + 1)
    steer(deer, water.any(0) & (deer["thirst"] >= THIRSTY), toward(deer, shore, WALK))


def graze(work: Work, deer: Entities, seen: Cells) -> None:
    x, y = cells(deer)
    bite = np.minimum(grass(work, x, y), (FED - deer["fed"]).clip(0, 4))
    work.add("grazed", x, y, bite)
    hungry = deer["fed"] < FED // 2
    deer["fed"] += bite + work.call("nature:take", "food", x, y, (4 - bite) * hungry)
    food = grass(work, *seen) + work.call("nature:food", *seen)
    steer(deer, hungry & food.any(0), toward(deer, best(seen, food), WALK))


def grass(work: Work, x: Cells, y: Cells) -> Cells:
    return (GRASS - work.sample("grazed", x, y)) * (work.sample("height", x, y) > 0)


def regrow(work: Work) -> None:
    work.layer("grazed")[:] -= 1


def dew(event: Event) -> None:
    """So deer can live far from water, though they breed less there."""
    event.entities("deer")["thirst"] = 0
