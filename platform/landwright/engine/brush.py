"""The brush's soft rim."""

import functools
import operator

import numpy as np

from landwright_sdk import Cells, scale

_FULL = 1 << 16
_CACHED_RADIUS = 128


def taper(radius: int, window: tuple[int, int, int, int], amount: Cells | int) -> Cells:
    """`amount * (1 - d²/r²)²` over `window`: left, top, right and bottom, from the centre."""
    if isinstance(amount, np.ndarray):
        weights = _cached_weights if radius <= _CACHED_RADIUS else _weights
        return scale(amount, weights(radius, window), _FULL)
    try:
        whole = operator.index(amount)
    except TypeError:
        raise TypeError(f"taper takes whole numbers, not {amount!r}; divide with //") from None
    if radius <= _CACHED_RADIUS:
        return _cached_taper(radius, window, whole).copy()
    return scale(whole, _weights(radius, window), _FULL)


def _weights(radius: int, window: tuple[int, int, int, int]) -> Cells:
    left, top, right, bottom = window
    x, y = np.arange(left, right, dtype=np.int64), np.arange(top, bottom, dtype=np.int64)[:, None]
    inside = np.maximum(radius * radius - x * x - y * y, 0) * _FULL // (radius * radius)
    weights: Cells = (inside * inside // _FULL).astype(np.int32)
    return weights


_cached_weights = functools.lru_cache(maxsize=32)(_weights)


@functools.lru_cache(maxsize=32)
def _cached_taper(radius: int, window: tuple[int, int, int, int], amount: int) -> Cells:
    return scale(amount, _cached_weights(radius, window), _FULL)
