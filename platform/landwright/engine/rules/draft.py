"""The array that mod code writes to."""

from typing import Any

import numpy as np

from landwright.engine.blame import NO_FLOATS, Mistake


class Draft(np.ndarray[Any, np.dtype[np.int32]]):
    """It refuses floats, whose fractions numpy would drop without a word."""

    def __setitem__(self, index: Any, value: Any) -> None:
        super().__setitem__(index, self._whole(value))

    def fill(self, value: Any) -> None:
        super().fill(self._whole(value))

    def put(self, indices: Any, values: Any, *more: Any, **options: Any) -> None:
        super().put(indices, self._whole(values), *more, **options)

    def __array_function__(self, function: Any, types: Any, given: Any, options: Any) -> Any:
        if function in (np.putmask, np.place) and len(given) == 3 and given[0] is self:
            self._whole(given[2])
        return super().__array_function__(function, types, given, options)

    def _whole(self, value: Any) -> Any:
        if self.dtype == np.int32 and np.asarray(value).dtype.kind in "fc":
            raise Mistake(f"it wrote a float to a layer. {NO_FLOATS}")
        return value

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        """What is worked out from a draft is an ordinary array or number."""
        return array[()] if return_scalar else array
