"""What deer and wolves have in common. Each function handles all the animals of a type at once."""

import numpy as np
from numpy.typing import NDArray

from landwright_sdk import CELL, ONE, Cells, Entities, Event, Work, away, cos, scale, sin

Mask = NDArray[np.bool_]

STRIDE_TICKS = 5
FED = 480  # an animal uses 1 a second, so this lasts two days
FIELDS = {"health": 100, "fed": FED * 3 // 4, "east": 0, "south": 0}  # the last two: its stride
WALK, RUN = CELL // 4, CELL * 3 // 4  # less than a cell, so that no stride skips an obstacle
WADES, DROWNS = CELL // 4, CELL // 2  # depths of water
TURNS = np.arange(8, dtype=np.int32)[:, None] * ONE // 8
SIGHT = 8  # cells


def cells(animals: Entities) -> tuple[Cells, Cells]:
    return animals["x"] // CELL, animals["y"] // CELL


def chance(work: Work, animals: Entities, one_in: int) -> Mask:
    return np.equal(work.rng.integers(0, one_in, len(animals)), 0)


def steer(animals: Entities, who: Mask, stride: Cells) -> None:
    """Give some of the animals a new stride. So the last urge to call this is the strongest."""
    animals["east"][who], animals["south"][who] = stride[:, who]


def wander(work: Work, animals: Entities) -> None:
    """Now and then, stop or take a new heading."""
    angle, moving = work.rng.integers(0, ONE, len(animals)), chance(work, animals, 2)
    hurrying = animals["east"] ** 2 + animals["south"] ** 2 > 2 * WALK**2
    stride = scale(np.array([cos(angle), sin(angle)]), WALK) * moving
    steer(animals, hurrying | chance(work, animals, 5), stride)


def look(work: Work, animals: Entities) -> Cells:
    """The x and the y of a cell in each of eight directions, as an array of (2, 8, animals)."""
    angle = TURNS + work.rng.integers(0, ONE, len(animals))
    far = work.rng.integers(1, SIGHT + 1, angle.shape)
    return np.array(cells(animals))[:, None] + scale(np.array([cos(angle), sin(angle)]), far)


def best(seen: Cells, scores: Cells | Mask) -> tuple[Cells, Cells]:
    """For each animal, the middle of the cell that scores highest among those that it has seen."""
    x, y = seen[:, scores.argmax(0), np.arange(scores.shape[1])] * CELL + CELL // 2
    return x, y


def flee(work: Work, animals: Entities, seen: Cells, courage: int) -> Mask:
    fear = work.call("nature:fear", *seen)
    scared: Mask = fear.max(0) > courage
    steer(animals, scared, away(animals, best(seen, fear), RUN))
    return scared


def move(kind: str, work: Work) -> None:
    animals = work.entities(kind)
    wanted = np.array([animals["east"], animals["south"]])
    animals["east"], animals["south"] = work.call("nature:stride", animals, wanted, wades=WADES)
    animals["x"] += animals["east"]
    animals["y"] += animals["south"]


def survive(work: Work, animals: Entities) -> None:
    """One second of hunger, and of healing or drowning."""
    drowning = work.call("nature:water", *cells(animals)) > DROWNS
    animals["health"] = np.minimum(animals["health"] + np.where(drowning, -25, 1), 100)
    animals["fed"] -= 1
    animals.remove((animals["health"] <= 0) | (animals["fed"] <= 0))


def breed(animals: Entities, willing: Mask, most: int) -> None:
    """A parent gives half of its food to its young."""
    parents = np.flatnonzero(willing & (animals["fed"] > FED * 3 // 4))
    parents = parents[: max(most - len(animals), 0)]
    animals["fed"][parents] //= 2
    animals.spawn(x=animals["x"][parents], y=animals["y"][parents], fed=animals["fed"][parents])


def suffer(kind: str, event: Event) -> None:
    if len(animals := event.entities(kind)):
        animals["health"] -= event.call("nature:damage", event, *cells(animals))
        animals.remove(animals["health"] <= 0)
