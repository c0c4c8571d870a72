"""The service `nature:stride`: steps that keep out of deep water, off cliffs and clear of walls."""

import numpy as np
from numpy.typing import NDArray

from landwright_sdk import CELL, ONE, Cells, Entities, Mask, Work, cos, sin

from .facts import Facts
from .words import read

_TURNS = np.arange(8, dtype=np.int32)[:, None] * ONE // 8


def stride(
    facts: Facts,
    work: Work,
    walkers: Entities,
    steps: Cells,
    *,
    wades: int = CELL // 4,
    climbs: int = CELL,
    breaks: Cells | int = 0,
) -> Cells:
    """Each walker's step, as rows east and south, turned as little as the land allows."""

    def free(rows: NDArray[np.intp], tries: Cells) -> Mask:
        # Row 0 is where the walker stands. It may always leave for somewhere that is no worse.
        x = np.vstack([here[0, rows], here[0, rows] + tries[0]]) // CELL
        y = np.vstack([here[1, rows], here[1, rows] + tries[1]]) // CELL
        height = work.sample("height", x, y)
        depth, solid = read(facts, "water", work, x, y), read(facts, "solid", work, x, y)
        fit = (abs(height - height[0]) <= climbs) & (depth <= np.maximum(depth[0], wades))
        fit &= solid <= np.maximum(solid[0], strength[rows])
        found: Mask = (fit & (np.minimum(x, y) >= 0) & (np.maximum(x, y) < work.size))[1:]
        return found

    here, steps = np.array([walkers["x"], walkers["y"]]), np.array(steps)
    if steps.shape != here.shape:
        raise ValueError("nature:stride takes a step for each walker, as `toward` gives")
    strength, moving = np.broadcast_to(breaks, len(walkers)), np.flatnonzero(steps.any(0))
    if len(moving) and len(blocked := moving[~free(moving, steps[:, moving])[0]]):
        east, south = steps[:, blocked]
        side = sin(_TURNS) * (walkers["id"][blocked] % 2 * 2 - 1)  # one hand always to the wall
        turned = np.array([east * cos(_TURNS) - south * side, east * side + south * cos(_TURNS)])
        turned //= ONE
        fits, each = free(blocked, turned), np.arange(len(blocked))
        steps[:, blocked] = turned[:, fits.argmax(0), each] * fits.any(0)
    return steps
