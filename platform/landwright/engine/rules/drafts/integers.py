"""Checking that what a mod passes as numbers or arrays is whole numbers."""

import functools
from typing import Any

import numpy as np
from numpy.typing import NDArray

from landwright.base.text import shortened
from landwright.engine.blame import NO_FLOATS, Mistake
from landwright_sdk import Cells

_INT32, _INT32_TYPE = np.iinfo(np.int32), np.dtype(np.int32)


def int32s(given: Any, what: str) -> Cells:
    """`given` as a plain int32 array, which may share its memory. `what` names it in an error."""
    array: NDArray[Any] = np.asarray(given)
    if array.dtype == _INT32_TYPE:
        return array
    if array.size and array.dtype.kind in "fc":
        raise Mistake(f"it gave a float as {what}. {NO_FLOATS}")
    if array.size and not (
        array.dtype.kind in "biu" and _INT32.min <= array.min() and array.max() <= _INT32.max
    ):
        raise Mistake(
            f"{what} must be whole numbers from {_INT32.min:,} to {_INT32.max:,}, not "
            f"{shortened(repr(given), 60)}. Use `clip` to keep them in that range"
        )
    return array.astype(np.int32)


@functools.lru_cache(maxsize=8)
def bounds(count: int) -> tuple[Cells, Cells]:
    """0 and `count - 1`, as arrays, since numpy clips to those more quickly than to numbers."""
    return np.array(0, np.int32), np.array(count - 1, np.int32)
