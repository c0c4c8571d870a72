"""Flow fields: the cheapest way to a goal from every cell, and the steps that follow it."""

from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from ..cells import CELL, Cells
from .places import FAR, Mask, Places, Wide, check_length, coordinates, integers, number, one_each
from .steering import approach

# The ways, by number: none, at a goal, north, east, south, west, and the diagonals from north-east.
_EAST = np.array([0, 0, 0, 1, 0, -1, 1, 1, -1, -1])
_SOUTH = np.array([0, 0, -1, 0, 1, 0, -1, 1, 1, -1])
_GOAL = 1
_BY_STEP = np.array([[9, 2, 6], [5, _GOAL, 3], [8, 4, 7]])  # indexed by [south + 1, east + 1]

# A label is a cell's distance, with its way in the low bits. So the least label is the shortest
# route, and of those the lowest way, in whatever order the cells were visited.
_BITS = 4
_WAY = 2**_BITS - 1
_UNREACHED = 2**62
_STRAIGHT, _DIAGONAL = CELL << _BITS, 362 << _BITS
_LENGTHS = np.array([_STRAIGHT] * 4 + [_DIAGONAL] * 4)[:, None]
_WAYS = np.arange(2, 10)[:, None]
_CLOCKWISE = np.array([1, 2, 3, 0])
_LEEWAY = np.int64(2 * _STRAIGHT)  # a cell is visited up to two of its own moves early
_INNER = np.s_[1:-1, 1:-1]


class Flow(NamedTuple):
    """What `flow` found, as two arrays with the shape of its `cost`."""

    way: Cells
    """Where to go from each cell. Keep it in a layer, for `follow`. It is 0 where no goal can be
    reached, 1 at a goal, and 2 to 9 for N, E, S, W, NE, SE, SW and NW."""
    distance: Cells
    """The length of the route in 1/CELL of a cell, with each move times the cost of the cell that
    it leaves. It is at most 2**31 - 1, which it also is where no goal can be reached."""


def flow(cost: Cells | Mask, goals: Places | Mask, *, coarse: int = 1) -> Flow:
    """The cheapest route from every cell to any goal. It visits the whole map, so redo it seldom.

    `cost` is 0 or False where a cell is impassable, and otherwise from 1 to 65535. Routes cut no
    corner of an impassable cell. `goals` is a mask of cells, or places, of which those off the map
    are ignored. An impassable goal, such as water, is reached from beside it.
    With places, `cost` must be of the whole map, as from `work.whole`, and not of a footprint.

    Its time also grows with the longest route, so a maze can take 60 times as long as open land.

    With `coarse` above 1, open land is crossed in squares of that many cells a side, which is
    quicker. The same cells reach a goal, but distances are rough, and a route may pass over a
    narrow gap, or a goal among obstacles, for one that is farther.
    """
    costs = _costs(cost)
    coarse = number(coarse, "coarse", 1, 64)
    starts = _goal_cells(goals, costs > 0)
    costs, labels = np.pad(costs, 1), np.full(np.add(costs.shape, 2), _UNREACHED)
    labels[_INNER][starts] = _GOAL
    if coarse > 1 and starts.any():
        _spread_coarsely(costs, labels, coarse)
    _spread(costs, labels)
    way = labels[_INNER].astype(np.int32) & _WAY
    labels >>= _BITS
    return Flow(way, labels.clip(0, FAR, out=labels)[_INNER].astype(np.int32))


def follow(places: Places, way: Cells | int, speed: Cells | int) -> Cells:
    """The step of each walker along a flow, as rows east and south, like `toward`.

    `way` is `Flow.way` at each walker's cell, as `work.sample(layer, x // CELL, y // CELL)` gives.
    A step ends at the middle of the next cell at most, so a `speed` above CELL / 2 is not always
    reached. Walkers stop in the middle of a goal's cell, and stand still where there is no way.
    """
    if isinstance(way, Flow):
        raise TypeError("way must be each walker's own. Keep `.way` in a layer, and `sample` that")
    x, y = coordinates(places)
    ways = one_each(way, len(x), "way", len(_EAST) - 1)
    east = _EAST[ways] * CELL + CELL // 2 - x % CELL
    south = _SOUTH[ways] * CELL + CELL // 2 - y % CELL
    return approach(np.array([east, south]) * (ways > 0), one_each(speed, len(x), "speed"))


def way_to(places: Places, targets: Places, way: Cells) -> Cells:
    """Where each walker goes next to reach a target of its own, as a way for `follow`.

    `way` is a whole layer that holds `Flow.way`. A walker follows it until it meets the route from
    its target, and then takes that route outward. So one flow to a village serves every errand
    there, by the cheapest route if the errand starts or ends at the village.

    The result is 1 in the target's cell, and 0 if the two have no route to the same goal.
    """
    cells = np.asarray(way)
    if cells.ndim != 2:
        raise ValueError("way must be a whole layer, as from `work.whole`")
    (x, y), (to_x, to_y) = coordinates(places), coordinates(targets, "targets")
    check_length(len(to_x), len(x), "targets")
    (rows, columns), count = cells.shape, len(x)
    x, y = np.append(x, np.broadcast_to(to_x, count)), np.append(y, np.broadcast_to(to_y, count))
    routes = _routes(
        cells, (y // CELL).clip(0, rows - 1) * columns + (x // CELL).clip(0, columns - 1)
    )
    here, route, walkers = routes[0, :count], routes[:, count:], np.arange(count)
    south, east = route // columns - here // columns, route % columns - here % columns
    # A cell that shares a side will do, since a diagonal step may stray into one.
    meets = abs(east) + abs(south) <= 1
    first = meets.argmax(0)
    ahead = np.maximum(first - (route[first, walkers] == here), 0), walkers
    outward = _BY_STEP[south[ahead].clip(-1, 1) + 1, east[ahead].clip(-1, 1) + 1]
    joined = (routes[-1, :count] == route[-1]) & (cells.take(route[-1]) == _GOAL)
    found: Cells = (np.where(meets.any(0), outward, cells.take(here)) * joined).astype(np.int32)
    return found


def _routes(way: Cells, starts: Wide) -> Wide:
    """Row n has the flat index of the cell that each start reaches in n moves."""
    moves, found = _SOUTH * way.shape[1] + _EAST, [starts]
    while True:
        # A layer may hold anything, so a route that comes round to a cell again is ended too.
        lap = len(found)
        for _ in range(max(len(found) // 2, 8)):
            found.append(found[-1] + moves.take(way.take(found[-1], mode="wrap"), mode="clip"))
        routes: Wide = np.array(found) % way.size
        if ((routes[lap:] == routes[lap - 1]).any(0) | (routes[-1] == routes[-2])).all():
            return routes


def _costs(cost: Cells | Mask) -> Cells:
    cells = np.asarray(cost)
    if cells.ndim != 2:
        raise ValueError("cost must have two dimensions, [y, x], as a layer has")
    if cells.dtype != bool:
        cells = integers(cells, "cost", 0, 65535)
    return cells.astype(np.int32, order="C")


def _goal_cells(goals: Places | Mask, passable: Mask) -> Mask:
    rows, columns = passable.shape
    if isinstance(goals, np.ndarray) and goals.dtype == bool:
        if goals.shape != passable.shape:
            raise ValueError(
                f"goals must have the shape of cost, {rows, columns}, not {goals.shape}"
            )
        cells: Mask = np.asarray(goals)
    else:
        x, y = np.array(coordinates(cast(Places, goals), "goals")) // CELL
        on_map = (x >= 0) & (x < columns) & (y >= 0) & (y < rows)
        cells = np.zeros_like(passable)
        cells[y[on_map], x[on_map]] = True
    return (cells | _beside(cells & ~passable)) & passable


def _beside(cells: Mask) -> Mask:
    """These cells, and those that share a side with one."""
    grown = cells.copy()
    grown[1:] |= cells[:-1]
    grown[:-1] |= cells[1:]
    grown[:, 1:] |= cells[:, :-1]
    grown[:, :-1] |= cells[:, 1:]
    return grown


def _spread(costs: Cells, labels: Wide, limit: int = _UNREACHED) -> None:
    """Label the cells that can reach those with a label, through labels up to `limit`.

    This is Dijkstra's search, but it visits at once all the cells that are nearly due, and visits a
    cell again if that was too early. Both arrays have an impassable border.
    """
    labelled = labels < _UNREACHED
    waiting = ~labelled & (costs > 0)
    cells = np.flatnonzero(labelled & _beside(_beside(waiting)))
    held = labels.take(cells)
    behind = -(_SOUTH[_WAYS] * costs.shape[1] + _EAST[_WAYS])
    while len(cells):
        due = held - _LEEWAY * costs.take(cells) <= held.min()
        sources = cells[due] + behind
        prices = costs.take(sources)
        offers = prices * _LENGTHS + _WAYS + (held[due] & ~_WAY)
        better = (offers < labels.take(sources)) & waiting.take(sources)
        sides = prices[:4] > 0
        better[4:] &= sides & sides.take(_CLOCKWISE, 0)  # a diagonal move cuts no corner
        chosen = better.ravel().nonzero()
        sources, offers = sources.ravel()[chosen], offers.ravel()[chosen]
        np.minimum.at(labels.ravel(), sources, offers)
        cells, held = np.concatenate([cells[~due], sources]), np.concatenate([held[~due], offers])
        current = (held == labels.take(cells)) & (held <= limit)
        cells, held = cells[current], held[current]


def _spread_coarsely(costs: Cells, labels: Wide, side: int) -> None:
    """Label the cells near the goals, and then the squares that are wholly passable.

    A route never enters cells that were labelled at a later stage, so it has no loop.
    """
    usual = int(costs.sum(dtype=np.int64)) // int(np.count_nonzero(costs))
    _spread(costs, labels, 3 * side * usual * _STRAIGHT)
    rows, columns = (np.array(costs.shape) - 2) // side
    whole = np.s_[1 : 1 + rows * side, 1 : 1 + columns * side]

    def by_square(combine: np.ufunc, cells: NDArray[Any]) -> NDArray[Any]:
        strips = combine.reduce(cells[whole].reshape(rows, side, columns * side), 1)
        return np.asarray(combine.reduce(strips.reshape(rows, columns, side), 2))

    square_costs = by_square(np.add, costs) // side * (by_square(np.minimum, costs) > 0)
    squares = np.full((rows + 2, columns + 2), _UNREACHED)
    squares[_INNER] = by_square(np.maximum, labels)
    _spread(np.pad(square_costs, 1), squares)
    strips = labels[whole].reshape(rows, side, columns * side)
    np.copyto(strips, squares[_INNER].repeat(side, 1)[:, None], where=strips == _UNREACHED)
