"""Flow fields: the cheapest way to a goal from every cell, and the steps that follow it."""

from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from ..cells import CELL, Cells
from .places import FAR, Places, Wide, coordinates, integers, number, one_each
from .steering import approach

# The ways, by number: none, at a goal, north, east, south, west, and the diagonals from north-east.
_EAST = np.array([0, 0, 0, 1, 0, -1, 1, 1, -1, -1])
_SOUTH = np.array([0, 0, -1, 0, 1, 0, -1, 1, 1, -1])
_GOAL = 1

# A label is a cell's distance, with its way in the low bits. So the least label is the shortest
# route, and of those the lowest way, in whatever order the cells were visited.
_BITS = 4
_WAY = 2**_BITS - 1
_UNREACHED = 2**62
_STRAIGHT, _DIAGONAL = CELL << _BITS, 362 << _BITS
_LENGTHS = np.array([_STRAIGHT] * 4 + [_DIAGONAL] * 4)[:, None]
_WAYS = np.arange(2, 10)[:, None]


class Flow(NamedTuple):
    """What `flow` found, as two arrays with the shape of its `cost`."""

    way: Cells
    """Where to go from each cell. Keep it in a layer, for `follow`. It is 0 where no goal can be
    reached, 1 at a goal, and 2 to 9 for N, E, S, W, NE, SE, SW and NW."""
    distance: Cells
    """The length of the route in 1/CELL of a cell, with each move times the cost of the cell that
    it leaves. It is at most 2**31 - 1, which it also is where no goal can be reached."""


def flow(
    cost: Cells | NDArray[np.bool_], goals: Places | NDArray[np.bool_], *, coarse: int = 1
) -> Flow:
    """The cheapest route from every cell to any goal. It is slow, so keep the result.

    `cost` is 0 or False where a cell is impassable, and otherwise from 1 to 65535. Routes cut no
    corner of an impassable cell. `goals` is a mask of cells, or places, of which those off the map
    are ignored. An impassable goal, such as water, is reached from beside it.

    With `coarse` above 1, open land is crossed in squares of that many cells a side, which is
    quicker. The same cells reach a goal, but distances are rough, and a route may pass over a
    narrow gap, or a goal among obstacles, for one that is farther.
    """
    costs = _costs(cost)
    coarse = number(coarse, "coarse", 1, 64)
    labels = np.where(_goal_cells(goals, costs > 0), _GOAL, _UNREACHED)
    if coarse > 1 and costs.any():
        labels = _spread_coarsely(costs, labels, coarse)
    else:
        labels = _spread(costs, labels)
    return Flow((labels & _WAY).astype(np.int32), np.minimum(labels >> _BITS, FAR).astype(np.int32))


def follow(places: Places, way: Cells | int, speed: Cells | int) -> Cells:
    """The step of each walker along a flow, as rows east and south, like `toward`.

    `way` is `Flow.way` at each walker's cell, as `work.sample(layer, x // CELL, y // CELL)` gives.
    A step ends at the middle of the next cell at most, so a `speed` above CELL / 2 is not always
    reached. Walkers stop in the middle of a goal's cell, and stand still where there is no way.
    """
    x, y = coordinates(places)
    ways = one_each(way, len(x), "way", len(_EAST) - 1)
    east = _EAST[ways] * CELL + CELL // 2 - x % CELL
    south = _SOUTH[ways] * CELL + CELL // 2 - y % CELL
    return approach(np.array([east, south]) * (ways > 0), one_each(speed, len(x), "speed"))


def _costs(cost: Cells | NDArray[np.bool_]) -> Wide:
    cells = np.asarray(cost)
    if cells.ndim != 2:
        raise ValueError("cost must have two dimensions, [y, x], as a layer has")
    return cells.astype(np.int64) if cells.dtype == bool else integers(cells, "cost", 0, 65535)


def _goal_cells(
    goals: Places | NDArray[np.bool_], passable: NDArray[np.bool_]
) -> NDArray[np.bool_]:
    rows, columns = passable.shape
    if isinstance(goals, np.ndarray) and goals.dtype == bool:
        if goals.shape != passable.shape:
            raise ValueError(
                f"goals must have the shape of cost, {rows, columns}, not {goals.shape}"
            )
        cells: NDArray[np.bool_] = np.asarray(goals)
    else:
        x, y = np.array(coordinates(cast(Places, goals), "goals")) // CELL
        on_map = (x >= 0) & (x < columns) & (y >= 0) & (y < rows)
        cells = np.zeros_like(passable)
        cells[y[on_map], x[on_map]] = True
    return (cells | _beside(cells & ~passable)) & passable


def _beside(cells: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """The cells that share a side with any of these."""
    wide = np.pad(cells, 1)
    return wide[:-2, 1:-1] | wide[2:, 1:-1] | wide[1:-1, :-2] | wide[1:-1, 2:]


def _spread(costs: Wide, labels: Wide, limit: int = _UNREACHED) -> Wide:
    """Label the cells that can reach those with a label, through labels up to `limit`.

    This is Dijkstra's search, but it visits at once all the cells that are nearly due, and visits a
    cell again if that was too early.
    """
    unreached = (labels == _UNREACHED) & (costs > 0)
    around = _beside(unreached)
    cells = np.flatnonzero(np.pad((labels < _UNREACHED) & (around | _beside(around)), 1))
    given, shape = np.pad(labels, 1).ravel(), np.add(costs.shape, 2)
    found = np.where(np.pad(unreached, 1).ravel(), _UNREACHED, 0)  # nothing improves on 0
    cost = np.pad(costs, 1).ravel()
    behind = -(_SOUTH[_WAYS] * shape[1] + _EAST[_WAYS])
    held = given[cells]
    while len(cells):
        due = held - 2 * _STRAIGHT * cost.take(cells) <= held.min()
        sources = cells[due] + behind
        prices = cost.take(sources)
        offers = prices * _LENGTHS + _WAYS + (held[due] & ~_WAY)
        better = offers < found.take(sources)
        sides = prices[:4] > 0
        better[4:] &= sides & sides.take([1, 2, 3, 0], 0)
        sources, offers = sources[better], offers[better]
        np.minimum.at(found, sources, offers)
        cells, held = np.concatenate([cells[~due], sources]), np.concatenate([held[~due], offers])
        best = found.take(cells)
        fresh = ((held == best) | (best == 0)) & (held <= limit)
        cells, held = cells[fresh], held[fresh]
    return np.where(unreached, found.reshape(shape)[1:-1, 1:-1], labels)


def _spread_coarsely(costs: Wide, labels: Wide, side: int) -> Wide:
    """Cell by cell near the goals, then by squares that are wholly passable, then cell by cell.

    A route never returns to the cells of a later stage, so it has no loop.
    """
    usual = int(costs.sum()) // int(np.count_nonzero(costs))
    labels = _spread(costs, labels, 3 * side * usual * _STRAIGHT)
    passable = _by_square(np.minimum, costs, side) > 0
    square_costs = _by_square(np.add, costs, side) // side * passable
    squares = _spread(square_costs, _by_square(np.maximum, labels, side))
    covered = labels[: len(squares) * side, : squares.shape[1] * side]
    np.copyto(covered, squares.repeat(side, 0).repeat(side, 1), where=covered == _UNREACHED)
    return _spread(costs, labels)


def _by_square(combine: np.ufunc, cells: Wide, side: int) -> Wide:
    """One value for each whole square. The cells that are left over are in none."""
    for _ in range(2):
        rows, columns = cells.shape
        cells = combine.reduce(
            cells[: rows - rows % side].reshape(rows // side, side, columns), 1
        ).T
    return cells
