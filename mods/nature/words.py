"""Reading and taking what the words stand for, straight from the speakers' layers."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from landwright_sdk import CELL, Cells, Work, nearest

from .facts import FULL, LEVELS, MOST, Facts, Ground, Threat

Where = Cells | int | None
"""The x or the y of some cells. None is the caller's whole footprint."""


def read(facts: Facts, word: str, work: Work, x: Where = None, y: Where = None) -> Cells:
    check_cells(x, y)
    total = None
    for part in _parts(facts, word, work, x, y):  # one at a time, as each may be a whole map
        if total is not None:
            part = np.maximum(total, part) if word in LEVELS else np.minimum(total + part, MOST)
        total = part
    return np.zeros_like(cells_of(work, "height", x, y)) if total is None else total


def _parts(facts: Facts, word: str, work: Work, x: Where, y: Where) -> Iterator[Cells]:
    for ground in facts.grounds[word]:
        yield worth(ground, cells_of(work, ground.layer, x, y))
    if word == "water":
        yield np.maximum(-cells_of(work, "height", x, y), 0)
    for threat in facts.threats if word == "fear" else ():
        yield _dread(threat, work, *spelt_out(work, x, y))


def take(facts: Facts, work: Work, word: str, x: Cells, y: Cells, amounts: Cells | int) -> Cells:
    """Takers who share a cell are served in order, so that they never get more than it had."""
    if word not in ("food", "fuel"):
        raise ValueError(f"nature:take takes 'food' or 'fuel', not {word!r}")
    on_map = (np.minimum(x, y) >= 0) & (np.maximum(x, y) < work.size)
    lacking = wanted = np.minimum(np.maximum(amounts, 0), MOST) * on_map
    for ground in facts.grounds[word]:
        stock = np.maximum(work.sample(ground.layer, x, y), ground.spare) - ground.spare
        asked = np.minimum(_share(lacking, 100, ground.percent), stock)
        if asked.any():
            left = stock - _asked_earlier(np.multiply(y, work.size) + x, asked)
            taken = np.minimum(np.maximum(left, 0), asked)
            work.add(ground.layer, x, y, -taken)
            lacking = np.maximum(lacking - _share(taken, ground.percent, 100), 0)
    got: Cells = (wanted - lacking).astype(np.int32)
    return got


def worth(ground: Ground, cells: Cells) -> Cells:
    """A layer's values, in the units of its word."""
    limit = FULL if ground.word in LEVELS else MOST
    enough = -(-limit * 100 // ground.percent)  # clipping to this first keeps within int32
    counted: Cells = np.minimum(np.maximum(cells, ground.spare) - ground.spare, enough)
    if ground.percent != 100:
        counted = np.minimum(_share(counted, ground.percent, 100), limit)
    return counted


def check_cells(x: Where, y: Where) -> None:
    if (x is None) != (y is None):
        raise TypeError("give both x and y, in cells, as in `deer['x'] // CELL`, or neither")


def cells_of(work: Work, layer: str, x: Where, y: Where) -> Cells:
    return work.around(layer, 0) if x is None or y is None else work.sample(layer, x, y)


def spelt_out(work: Work, x: Where, y: Where) -> tuple[Cells, ...]:
    """The x and the y of each cell, as arrays of one shape."""
    if x is None or y is None:
        y, x = np.mgrid[work.area.slices]
    return np.broadcast_arrays(x, y)


def _share(values: Cells, numerator: int, denominator: int) -> Cells:
    """Rounds up, so that a little of something never counts as none."""
    return (values * numerator + (denominator - 1)) // denominator


def _dread(threat: Threat, work: Work, x: Cells, y: Cells) -> Cells:
    middles = x.ravel() * CELL + CELL // 2, y.ravel() * CELL + CELL // 2
    reach = threat.reach * CELL
    near = nearest(middles, work.entities(threat.entities), within=reach)
    closeness = np.where(near.found, reach - near.distance, 0)
    return _share(closeness, threat.level, reach).reshape(x.shape)


def _asked_earlier(cells: Cells, asked: Cells) -> NDArray[np.int64]:
    """For each taker, the sum that those before it asked of the same cell."""
    earlier = np.zeros(asked.shape, np.int64)
    cells, amounts = (cells + earlier).ravel(), asked.ravel()
    if (cells[1:] <= cells[:-1]).any():  # rising cells, as `np.nonzero` gives, cannot repeat
        order = np.argsort(cells, kind="stable")
        before = np.cumsum(amounts[order], dtype=np.int64) - amounts[order]
        earlier.put(order, before - before[cells[order].searchsorted(cells[order])])
    return earlier
