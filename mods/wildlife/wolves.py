"""A hungry wolf picks a deer, keeps its id, and runs that one down."""

import numpy as np

from landwright_sdk import CELL, Work, nearest, toward

from . import animals, looks
from .animals import FED, RUN

MENACE = 50  # how much a wolf is feared, and so how much it takes to scare one
DEER_EACH = 16  # with fewer deer than this for each of them, wolves have no young


def live(work: Work) -> None:
    """Runs once a second."""
    wolves, deer = work.entities("wolf"), work.entities("deer")
    animals.wander(work, wolves)
    near = nearest(wolves, deer, within=96 * CELL)
    hungry = (wolves["fed"] < FED // 2) & (wolves["prey"] == 0)
    picking = hungry & near.found & animals.chance(work, wolves, 5)
    wolves["prey"][picking] = deer["id"][near.row[picking]]
    scared = animals.flee(work, wolves, animals.look(work, wolves), MENACE)
    wolves["prey"][scared | animals.chance(work, wolves, 60)] = 0  # its prey may be out of reach
    animals.breed(wolves, animals.chance(work, wolves, 240), len(deer) // DEER_EACH)
    animals.survive(work, wolves)


def chase(work: Work) -> None:
    wolves, deer = work.entities("wolf"), work.entities("deer")
    wolves["prey"][deer.rows(wolves["prey"]) < 0] = 0
    if (hunting := wolves["prey"] > 0).any():
        x, y = deer.lookup(wolves["prey"], "x"), deer.lookup(wolves["prey"], "y")
        animals.steer(wolves, hunting, toward(wolves, (x, y), RUN * 5 // 4))
        biting = hunting & (abs(x - wolves["x"]) + abs(y - wolves["y"]) < CELL)
        deer.remove(np.isin(deer["id"], wolves["prey"][biting]))
        wolves["fed"][biting] = FED
        work.cue(*looks.BITE, at=(x[biting] // CELL, y[biting] // CELL))
    animals.move("wolf", work)
