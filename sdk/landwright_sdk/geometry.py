"""Integer geometry that gives the same bits on every machine. Golden tests freeze its results."""

import functools
import itertools
import math
from collections.abc import Sequence
from typing import overload

import numpy as np
from numpy.typing import NDArray

from . import bands
from .cells import CELL, Area, Cells, Point
from .maths import ONE, sqrt


def distance(area: Area, points: Sequence[Point], limit: int = 8192) -> Cells:
    """How far each cell of `area` is from a point, or from the line through several.

    One cell's width is CELL, as in heights. Distances are capped at `limit` cells.
    """
    found = np.full((area.bottom - area.top, area.right - area.left), limit * CELL, np.int32)
    ends = [(int(x), int(y)) for x, y in points]
    for (x0, y0), (x1, y1) in itertools.pairwise(ends * 2 if len(ends) == 1 else ends):
        left, right = max(min(x0, x1) - limit, area.left), min(max(x0, x1) + limit, area.right)
        top, bottom = max(min(y0, y1) - limit, area.top), min(max(y0, y1) + limit, area.bottom)
        if left < right and top < bottom:
            x = np.arange(left - x0, right - x0, dtype=np.int64)
            y = np.arange(top - y0, bottom - y0, dtype=np.int64)[:, None]
            near = found[top - area.top : bottom - area.top, left - area.left : right - area.left]
            np.minimum(near, _from_segment(x, y, x1 - x0, y1 - y0), out=near)
    return found


def trace(points: Sequence[Point]) -> list[Point]:
    """The cells along the line through some points, in order, each touching the one before."""
    cells = [(int(x), int(y)) for x, y in points[:1]]
    for x1, y1 in points[1:]:
        x0, y0 = cells[-1]
        east, south = int(x1) - x0, int(y1) - y0
        steps = max(abs(east), abs(south))
        cells += [
            (
                x0 + (2 * east * n + steps) // (2 * steps),
                y0 + (2 * south * n + steps) // (2 * steps),
            )
            for n in range(1, steps + 1)
        ]
    return cells


def neighbours(cells: Cells) -> Cells:
    """Each cell's neighbours to the north, east, south and west, as four arrays. Edges repeat."""
    found = np.empty_like(cells, shape=(4, *cells.shape))
    north, east, south, west = found
    north[1:], north[0] = cells[:-1], cells[0]
    east[:, :-1], east[:, -1] = cells[:, 1:], cells[:, -1]
    south[:-1], south[-1] = cells[1:], cells[-1]
    west[:, 1:], west[:, 0] = cells[:, :-1], cells[:, 0]
    return found


def slope(cells: Cells) -> Cells:
    """The steepest rise over one cell's width, so CELL is 45 degrees.

    The result is smaller by 1 on every side, so it suits `around(name, 1)`.
    """
    if bands.is_large(cells.shape):
        rows, columns = cells.shape
        return bands.joined(lambda top, end: slope(cells[top : end + 2]), rows - 2, columns - 2)
    east = np.subtract(cells[1:-1, 2:], cells[1:-1, :-2], dtype=np.int64)
    south = np.subtract(cells[2:, 1:-1], cells[:-2, 1:-1], dtype=np.int64)
    return sqrt((east * east + south * south) // 4)


@overload
def sin(angle: int) -> int: ...
@overload
def sin(angle: Cells) -> Cells: ...
def sin(angle: Cells | int) -> Cells | int:
    """The sine, from -ONE to ONE. An angle of ONE is a whole turn."""
    found: Cells = _sines()[angle % ONE]
    return found if isinstance(angle, np.ndarray) else int(found)


@overload
def cos(angle: int) -> int: ...
@overload
def cos(angle: Cells) -> Cells: ...
def cos(angle: Cells | int) -> Cells | int:
    """The cosine, from -ONE to ONE. An angle of ONE is a whole turn."""
    return sin(angle % ONE + ONE // 4)


def _from_segment(x: NDArray[np.int64], y: NDArray[np.int64], east: int, south: int) -> Cells:
    """The distance of each (x, y) from the segment between (0, 0) and (east, south)."""
    squared = np.minimum(x * x + y * y, (x - east) ** 2 + (y - south) ** 2)
    from_ends = sqrt(squared * CELL**2)
    if not (length := east * east + south * south):
        return from_ends
    along = x * east + y * south
    across = abs(x * south - y * east) * CELL**3 // math.isqrt(length * CELL**4)
    return np.where((along > 0) & (along < length), across, from_ends).astype(np.int32)


@functools.cache
def _sines() -> Cells:
    """The sine of every angle: a Taylor series in 30-bit fractions for a quarter turn, mirrored."""
    unit, tau = 1 << 30, 6_746_518_852
    x = np.arange(ONE // 4 + 1, dtype=np.int64) * tau // ONE
    term, total = x, x
    for n in range(2, 16, 2):
        term = -(term * x // unit) * x // unit // (n * (n + 1))
        total = total + term
    quarter = (total * ONE + unit // 2) // unit
    half = np.concatenate([quarter[:-1], quarter[:0:-1]])
    return np.concatenate([half, -half]).astype(np.int32)
