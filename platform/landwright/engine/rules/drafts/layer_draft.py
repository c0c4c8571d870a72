"""A draft: the copy of a layer's cells, or of a column of entities, that mod code writes to."""

from typing import Any

import numpy as np

from landwright.engine.blame import NO_FLOATS, Mistake


class Draft(np.ndarray[Any, np.dtype[np.int32]]):
    """An array that refuses floats, whose fractions numpy would drop silently."""

    def __setitem__(self, index: Any, value: Any) -> None:
        super().__setitem__(index, self._refuse_floats(value))

    def fill(self, value: Any) -> None:
        super().fill(self._refuse_floats(value))

    def put(self, indices: Any, values: Any, *more: Any, **options: Any) -> None:
        super().put(indices, self._refuse_floats(values), *more, **options)

    def __array_function__(self, function: Any, types: Any, given: Any, options: Any) -> Any:
        if function in (np.putmask, np.place) and len(given) == 3 and given[0] is self:
            self._refuse_floats(given[2])
        return super().__array_function__(function, types, given, options)

    def _refuse_floats(self, value: Any) -> Any:
        if self.dtype == np.int32 and np.asarray(value).dtype.kind in "fc":
            raise Mistake(f"it wrote a float to a layer or a field. {NO_FLOATS}")
        return value

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        """Make the result of arithmetic on a draft an ordinary array or number."""
        return array[()] if return_scalar else array
