"""Fast water cuts into the ground, down to the rock. The earth is washed away."""

import numpy as np

from landwright_sdk import CELL, Work

from .current import SIDES, cells_of

SOIL = CELL  # how much can be worn from a cell
GRADE = CELL // 8  # a bed that falls less than this in a cell is left alone
STRONG = 12  # each flow of this much wears 1 away in a step


def wear(work: Work) -> None:
    x, y = cells_of(work, "awake")
    flow = abs(work.sample("east", x, y)) + abs(work.sample("south", x, y))
    flow += abs(work.sample("east", x - 1, y)) + abs(work.sample("south", x, y - 1))
    x, y, strength = x[flow >= STRONG], y[flow >= STRONG], flow[flow >= STRONG] // STRONG
    lowest = work.sample("height", x + SIDES[0], y + SIDES[1]).min(0).clip(0)
    spare = np.minimum(
        work.sample("height", x, y) - lowest - GRADE, SOIL - work.sample("worn", x, y)
    )
    if (cut := spare > 0).any():
        amount = np.minimum(strength, spare)[cut]
        work.add("height", x[cut], y[cut], -amount)
        work.add("worn", x[cut], y[cut], amount)
