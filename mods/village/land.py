"""A village's land: where its people can walk, and where it could build or farm.

Each village keeps one flow to its hearth in the layer `way`, which serves all its errands. Those
who are outside its land follow the layer `trek`.
"""

from functools import cached_property

import numpy as np

from landwright_sdk import CELL, Area, Cells, Mask, Point, View, Work, flow, neighbours

from .terms import REACH, STONES, WADES

AROUND = np.mgrid[-1:2, -1:2].reshape(2, 9, 1).astype(np.int32)  # the cells of a house or a field
SURF = CELL // 8  # nothing is built or sown on lower ground
LEAST_LAND = 40  # a village cannot last on fewer cells that it can reach
DAMP = CELL // 8  # nothing is built or sown in water this deep

# Lots lie in staggered rows with lanes between, nearest first. A wall would run at 15 cells.
_ROW, _COLUMN = np.mgrid[-7:8, -7:8].reshape(2, -1).astype(np.int32)
_LOTS = np.array([4 * _COLUMN + _ROW % 2 * 2, 4 * _ROW])
_SQUARES = (_LOTS**2).sum(0)
_ORDER = np.argsort(_SQUARES, kind="stable")
INNER_LOTS = _LOTS[:, _ORDER][:, (_SQUARES[_ORDER] > 5**2) & (_SQUARES[_ORDER] <= 12**2)]
OUTER_LOTS = _LOTS[:, _ORDER][:, (_SQUARES[_ORDER] >= 18**2) & (_SQUARES[_ORDER] <= 28**2)]


class Land:
    """The square around one hearth. Its arrays are read when they are first used."""

    def __init__(self, view: View, at: Point) -> None:
        self.view, self.at = view, at
        self.x, self.y = grid(Area(*at, at[0] + 1, at[1] + 1).grown(REACH).clipped(view.size))

    @cached_property
    def reachable(self) -> Mask:
        return self.view.sample("way", self.x, self.y) > 0

    @cached_property
    def far(self) -> Cells:
        """Roughly how many cells from the hearth."""
        east, south = abs(self.x - self.at[0]), abs(self.y - self.at[1])
        found: Cells = np.maximum(east, south) + np.minimum(east, south) // 2
        return found

    @cached_property
    def shores(self) -> Mask:
        water = self.view.call("nature:water", self.x, self.y)
        found: Mask = self.reachable & ((water > 0) | neighbours(water).any(0))
        return found

    @cached_property
    def woods(self) -> Mask:
        found: Mask = self.reachable & (self.view.call("nature:fuel", self.x, self.y) >= 50)
        return found

    @cached_property
    def berries(self) -> Mask:
        found: Mask = self.reachable & (self.view.call("nature:food", self.x, self.y) >= 20)
        return found

    def free_lots(self, lots: Cells, uneven: int) -> Cells:
        """The lots that are empty and dry, and whose heights differ by at most `uneven`."""
        view, (x, y) = self.view, lots + np.array(self.at, np.int32)[:, None]
        xs, ys = x + AROUND[0], y + AROUND[1]
        free = (np.minimum(x, y) >= 2) & (np.maximum(x, y) < view.size - 2)
        free &= (unevenness(view, x, y) <= uneven) & ~view.sample("crop", xs, ys).any(0)
        free &= (view.call("nature:water", xs, ys) < DAMP).all(0)
        free &= (view.sample("height", xs, ys) >= SURF).all(0)
        free &= ~view.call("nature:solid", xs, ys).any(0)
        return np.array([x[free], y[free]])


def grid(area: Area) -> tuple[Cells, Cells]:
    y, x = np.mgrid[area.slices].astype(np.int32)
    return x, y


def unevenness(view: View, x: Cells, y: Cells) -> Cells:
    found: Cells = np.ptp(view.sample("height", x + AROUND[0], y + AROUND[1]), axis=0)
    return found


def plan(work: Work, layer: str, at: Point, x: Cells, y: Cells) -> None:
    """Write the ways from these cells, which are a `grid`, to the hearth at one of them."""
    height, depth = work.sample("height", x, y), work.call("nature:water", x, y)
    rise = abs(neighbours(height) - height).max(0)
    fit = (depth <= WADES) & (rise <= CELL)
    fit &= (work.call("nature:solid", x, y) <= STONES) & (work.call("nature:heat", x, y) == 0)
    cost = 5 + rise // 32 + depth // 8 - 2 * (work.sample("path", x, y) > 8)
    # Routes meet at the hearth's south side. They cross its fire only if that side is cut off.
    east, south = x - at[0], y - at[1]
    fire = np.maximum(abs(east), abs(south)) <= 1
    cost = np.where(fire & ((east != 0) | (south < 0)), 1000, cost) * fit
    goal = (east == 0) & (south == 0)
    way = flow(np.where(goal, 1, cost), goal).way
    changed = way != work.sample(layer, x, y)
    work.set(layer, x[changed], y[changed], way[changed])


def overgrow(work: Work) -> None:
    work.layer("path")[:] -= 6
