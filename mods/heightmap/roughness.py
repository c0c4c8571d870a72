"""Land is smooth, and its numbers are not when they are read in the wrong way."""

from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

_LINES = 64


def roughness(values: NDArray[Any]) -> Fraction:
    """How much neighbours differ, against distant pixels: near 0 for land, and 1 for noise."""
    near = far = 0
    for grid in values, values.T:
        near += difference(grid, 1)
        far += difference(grid, max(len(grid) // 3, 1))
    return Fraction(near, far or 1)


def difference(values: NDArray[Any], apart: int) -> int:
    """Between rows that lie so far `apart`, on average, in a sample of the columns."""
    lines = values[:, :: values.shape[1] // _LINES + 1].astype(np.int64)
    steps = abs(lines[apart:] - lines[:-apart])
    return int(steps.sum()) * 1024 // (steps.size or 1)
