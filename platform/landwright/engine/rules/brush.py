"""What a brush covers, and its soft rim: `deed.covers` and `deed.taper` in the SDK."""

import functools
import operator

import numpy as np
from numpy.typing import NDArray

from landwright.engine.params import Params
from landwright_sdk import CELL, Area, Cells, Command, Places, distance, scale
from landwright_sdk.space.places import coordinates

_FULL = 1 << 16
_CACHED_RADIUS = 128

Window = tuple[int, int, int, int]
"""The edges of a footprint, relative to the centre of its brush."""


def spanning(area: Area, params: Params = Params.NONE) -> Command:
    """The aim of an event that has an area but no centre of its own."""
    left, top, right, bottom = area
    at, radius = ((left + right) // 2, (top + bottom) // 2), max(right - left, bottom - top) // 2
    return tuple.__new__(Command, ("", at, radius, params, (at,)))


def covers(aim: str, command: Command, area: Area, size: int, places: Places) -> NDArray[np.bool_]:
    """A place off the map counts as at the edge, which is where it will be written."""
    x, y = ((one // CELL).clip(0, size - 1) for one in coordinates(places))
    (left, top, right, bottom), radius = area, command.radius
    found: NDArray[np.bool_] = (left <= x) & (x < right) & (top <= y) & (y < bottom)
    if aim == "brush":
        found &= (x - command.at[0]) ** 2 + (y - command.at[1]) ** 2 <= radius**2
    elif aim == "line" and found.any():
        away = distance(area, command.points, radius + 1)
        found[found] = away[y[found] - top, x[found] - left] <= radius * CELL
    return found


def taper(aim: str, command: Command, area: Area, amount: Cells | int) -> Cells:
    """`amount * (1 - d²/r²)²` over `area`, where d is the distance to the brush or the line."""
    (_, (x, y), radius, _, _), (left, top, right, bottom) = command, area
    if not isinstance(amount, (int, np.ndarray)):
        try:
            amount = operator.index(amount)
        except TypeError:
            raise TypeError(f"taper takes whole numbers, not {amount!r}; divide with //") from None
    if aim == "map":
        return scale(amount, np.ones((bottom - top, right - left), np.int32), 1)
    if aim == "line":
        away = distance(area, command.points, radius).astype(np.int64)
        return scale(amount, _weights(away * away, (radius * CELL) ** 2), _FULL)
    radius = radius or 1  # a signal may be for a single cell
    window = left - x, top - y, right - x, bottom - y
    # A stroke repeats its brush on every tick. docs/performance.md gives what these two save.
    if radius <= _CACHED_RADIUS:
        if isinstance(amount, int):
            return _cached_taper(radius, window, amount).copy()
        if amount.dtype == np.int32:
            exact = amount.astype(np.float64) * _cached_shares(radius, window)
            tapered: Cells = np.rint(exact, exact).astype(np.int32)
            return tapered
    return scale(amount, _round_weights(radius, window), _FULL)


def _round_weights(radius: int, window: Window) -> Cells:
    left, top, right, bottom = window
    x, y = np.arange(left, right, dtype=np.int64), np.arange(top, bottom, dtype=np.int64)[:, None]
    return _weights(x * x + y * y, radius * radius)


def _weights(squared_distances: NDArray[np.int64], squared_radius: int) -> Cells:
    inside = np.maximum(squared_radius - squared_distances, 0) * _FULL // squared_radius
    weights: Cells = (inside * inside // _FULL).astype(np.int32)
    return weights


@functools.lru_cache(maxsize=32)
def _cached_taper(radius: int, window: Window, amount: int) -> Cells:
    return scale(amount, _round_weights(radius, window), _FULL)


@functools.lru_cache(maxsize=32)
def _cached_shares(radius: int, window: Window) -> NDArray[np.float64]:
    """Multiplying by these floats and rounding is exact, for the reason that `scale` gives."""
    return _round_weights(radius, window).astype(np.float64) * ((1 + 2**-49) / _FULL)
