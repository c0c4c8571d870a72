"""The brush's soft rim."""

import functools
import operator

import numpy as np
from numpy.typing import NDArray

from landwright_sdk import CELL, Area, Cells, Command, distance, scale

_FULL = 1 << 16
_CACHED_RADIUS = 128


def taper(aim: str, command: Command, area: Area, amount: Cells | int) -> Cells:
    """`amount * (1 - d²/r²)²` over `area`."""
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
        return scale(amount, _faded(away * away, (radius * CELL) ** 2), _FULL)
    window = left - x, top - y, right - x, bottom - y
    if radius > _CACHED_RADIUS:
        return scale(amount, _weights(radius, window), _FULL)
    if isinstance(amount, int):
        return _cached_taper(radius, window, amount).copy()
    if amount.dtype != np.int32:
        return scale(amount, _cached_weights(radius, window), _FULL)
    exact = amount.astype(np.float64) * _shares(radius, window)
    tapered: Cells = np.rint(exact, exact).astype(np.int32)
    return tapered


def _weights(radius: int, window: tuple[int, int, int, int]) -> Cells:
    left, top, right, bottom = window
    x, y = np.arange(left, right, dtype=np.int64), np.arange(top, bottom, dtype=np.int64)[:, None]
    return _faded(x * x + y * y, radius * radius)


def _faded(squared: NDArray[np.int64], rim: int) -> Cells:
    inside = np.maximum(rim - squared, 0) * _FULL // rim
    weights: Cells = (inside * inside // _FULL).astype(np.int32)
    return weights


_cached_weights = functools.lru_cache(maxsize=32)(_weights)


@functools.lru_cache(maxsize=32)
def _shares(radius: int, window: tuple[int, int, int, int]) -> NDArray[np.float64]:
    """Rounding by these is exact, for the reason that `scale` gives."""
    return _weights(radius, window).astype(np.float64) * ((1 + 2**-49) / _FULL)


@functools.lru_cache(maxsize=32)
def _cached_taper(radius: int, window: tuple[int, int, int, int], amount: int) -> Cells:
    return scale(amount, _cached_weights(radius, window), _FULL)
