"""Working through a large array some rows at a time, so that temporary arrays stay small."""

from collections.abc import Callable
from typing import Any

import numpy as np

from .cells import Cells

_BAND_CELLS = 2**15  # whose temporaries fit in a CPU's cache
_LEAST_CELLS = 8 * _BAND_CELLS


def is_large(shape: tuple[int, ...]) -> bool:
    """A band of such an array is never large itself."""
    return len(shape) == 2 and shape[0] * shape[1] > _LEAST_CELLS and 2 < shape[1] <= _BAND_CELLS


def joined(band: Callable[[int, int], Any], rows: int, columns: int) -> Cells:
    """An array of this shape. `band` gives its rows from one number up to another."""
    result, step = np.empty((rows, columns), np.int32), _BAND_CELLS // columns
    for top in range(0, rows, step):
        result[top : top + step] = band(top, min(top + step, rows))
    return result
