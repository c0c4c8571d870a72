"""Reading and writing a layer at scattered cells: `sample`, `add` and `set` in the SDK."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from landwright.engine.blame import Mistake
from landwright.engine.rules.integers import int32s
from landwright.engine.rules.transaction import Transaction
from landwright_sdk import Area, Cells

Indices = NDArray[np.intp]
"""Cells of a layer, counted row by row."""
_ZERO = np.int32(0)


class PointAccess(NamedTuple):
    """One layer, as one scope sees it. Writes go to the world at once, and to the draft too."""

    transaction: Transaction
    layer: str
    area: Area
    draft: Cells | None
    """The cells of `area`, if the scope has opened the layer."""

    def sample(self, x: Any, y: Any) -> Cells:
        x, y = _together(x=x, y=y)
        last = np.int32((size := self.transaction.world.size) - 1)
        indices = y.clip(_ZERO, last)
        indices *= size
        indices += x.clip(_ZERO, last)
        return self._read(indices.ravel()).reshape(x.shape)

    def add(self, x: Any, y: Any, amounts: Any) -> None:
        indices, amounts = self._on_the_map(*_together(x=x, y=y, amounts=amounts))
        if not len(indices):
            return
        old = self.transaction.remember_points(self.layer, indices)
        if self.draft is None and _largest(old) + _largest(amounts) * len(amounts) < 2**31:
            # No sum can overflow, so the layer itself can do the summing, with no sort.
            np.add.at(self._cells, indices, amounts)
            totals = self._cells.take(indices)
        else:
            distinct, which = np.unique(indices, return_inverse=True)
            sums = self._read(distinct).astype(np.int64)
            np.add.at(sums, which, amounts.astype(np.int64))
            totals = sums.clip(-(2**31), 2**31 - 1).astype(np.int32)[which]
        self._write(indices, totals)

    def set(self, x: Any, y: Any, values: Any) -> None:
        indices, values = self._on_the_map(*_together(x=x, y=y, values=values))
        if len(indices):
            self.transaction.remember_points(self.layer, indices)
            self._write(indices, values)

    @property
    def _cells(self) -> Cells:
        return self.transaction.world.layers[self.layer].cells.reshape(-1)

    def _read(self, indices: Any) -> Cells:
        values: Cells = self._cells.take(indices)
        if self.draft is not None:
            inside, own = self._in_draft(indices)
            values[inside] = self.draft.take(own)
        return values

    def _write(self, indices: Indices, values: Cells) -> None:
        values = values.clip(*self.transaction.registry.limits[self.layer])
        self.transaction.write_points(self.layer, indices, values)
        if self.draft is not None:
            inside, own = self._in_draft(indices)
            self.draft.put(own, values[inside])

    def _in_draft(self, indices: Indices) -> tuple[NDArray[np.bool_], Indices]:
        """Which of these cells the draft holds, and their indices in it."""
        (left, top, right, bottom), (y, x) = self.area, divmod(indices, self.transaction.world.size)
        inside = (left <= x) & (x < right) & (top <= y) & (y < bottom)
        return inside, (y[inside] - top) * (right - left) + x[inside] - left

    def _on_the_map(self, x: Cells, y: Cells, values: Cells) -> tuple[Indices, Cells]:
        if not self.transaction.may_write(self.layer):
            raise Mistake(
                f"the layer {self.layer} is read-only here. A fill or an upgrade may write only "
                "its own mod's layers, and a view none"
            )
        x, y, values, size = x.ravel(), y.ravel(), values.ravel(), self.transaction.world.size
        on = np.maximum(x.view(np.uint32), y.view(np.uint32)) < size  # a negative number is huge
        indices = y * size
        indices += x
        if not on.all():
            indices, values = indices[on], values[on]
        return indices.astype(np.intp), values


def _together(**given: Any) -> list[Cells]:
    """The arguments as int32 arrays of one shape."""
    arrays = [int32s(one, name) for name, one in given.items()]
    if len({one.shape for one in arrays}) == 1:
        return arrays
    try:
        return list(np.broadcast_arrays(*arrays))
    except ValueError:
        shapes = (f"{name} has {one.size:,}" for name, one in zip(given, arrays, strict=True))
        raise Mistake(
            f"its arrays differ in length: {', '.join(shapes)}. Give one value, or one for each "
            "point"
        ) from None


def _largest(values: Cells) -> int:
    return max(-int(values.min()), int(values.max()))
