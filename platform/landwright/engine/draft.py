"""The array that mod code writes to."""

from typing import Any

import numpy as np

from landwright.engine.blame import NO_FLOATS, Mistake


class Draft(np.ndarray[Any, np.dtype[np.int32]]):
    """It refuses floats, whose fractions numpy would drop without a word."""

    def __setitem__(self, index: Any, value: Any) -> None:
        if self.dtype == np.int32 and np.asarray(value).dtype.kind in "fc":
            raise Mistake(f"it wrote a float to a layer. {NO_FLOATS}")
        super().__setitem__(index, value)

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        """What is worked out from a draft is an ordinary array or number."""
        return array[()] if return_scalar else array
