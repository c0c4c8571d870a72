"""Reading and writing a layer at scattered cells: `sample`, `add` and `set` in the SDK.

Entity systems call these on every tick, so they use the quickest of numpy's equivalent spellings.
"""

import functools
from typing import Any

import numpy as np
from numpy.typing import NDArray

from landwright.engine.blame import Mistake
from landwright.engine.rules.drafts.integers import bounds, int32s
from landwright.engine.rules.transaction import Transaction
from landwright.engine.state.cells.grid import Grid, Points
from landwright.engine.state.cells.point_log import Indices
from landwright_sdk import Area, Cells

OnMap = NDArray[np.bool_] | None
"""Which of some points are on the map. None: all are."""


class Locator:
    """Finds cells in a layer. It remembers the last ones, as a step mostly uses them many times."""

    __slots__ = ("_found", "_size", "_x", "_y")
    _found: tuple[Indices, OnMap]

    def __init__(self, size: int) -> None:
        self._size = size
        self._x = self._y = b""

    def find(self, x: Cells, y: Cells) -> tuple[Indices, OnMap]:
        """The index of the nearest cell to each point, and which of them are on the map."""
        if not len(x):
            return np.empty(0, np.intp), None
        x_bytes, y_bytes = x.tobytes(), y.tobytes()
        if x_bytes != self._x or y_bytes != self._y:
            farthest = np.maximum(x.view(np.uint32), y.view(np.uint32))  # a negative one is huge
            on_map = (
                None if farthest.item(farthest.argmax()) < self._size else farthest < self._size
            )
            if on_map is not None:
                x, y = x.clip(*bounds(self._size)), y.clip(*bounds(self._size))
            indices = y * self._size
            indices += x
            self._x, self._y, self._found = x_bytes, y_bytes, (indices.astype(np.intp), on_map)
        return self._found


class PointAccess:
    """One layer, as one scope sees it. Writes go to the world at once, and to the draft too."""

    __slots__ = ("_area", "_cells", "_draft", "_grid", "_layer", "_locator", "_transaction")

    def __init__(
        self,
        transaction: Transaction,
        layer: str,
        area: Area,
        draft: Cells | None,
        locator: Locator,
    ) -> None:
        """`draft` has the cells of `area`, if the scope has opened the layer."""
        self._transaction, self._layer, self._area, self._draft = transaction, layer, area, draft
        self._grid, self._locator = transaction.world.layers[layer], locator
        self._cells = self._grid.cells.ravel()

    def sample(self, x: Any, y: Any) -> Cells:
        x, y = int32s(x, "x"), int32s(y, "y")
        if x.shape != y.shape:
            x, y = _broadcast(x=x, y=y)
        if x.ndim == 1:
            return self._read(self._locator.find(x, y)[0])
        return self._read(self._locator.find(x.ravel(), y.ravel())[0]).reshape(x.shape)[()]

    def add(self, x: Any, y: Any, amounts: Any) -> None:
        indices, on_map, amounts = self._begin_write(x, y, amounts, "amounts")
        if not len(indices):
            return
        low, high = self._transaction.registry.limits[self._layer]
        most = max(-amounts.item(amounts.argmin()), amounts.item(amounts.argmax())) * len(amounts)
        if self._draft is None and max(-low.item(), high.item()) + most < 2**31:
            self._add_in_place(indices, on_map, amounts)
            return
        if on_map is not None:
            indices, amounts = indices[on_map], amounts[on_map]
        distinct, which = np.unique(indices, return_inverse=True)
        sums = self._read(distinct).astype(np.int64)
        np.add.at(sums, which, amounts.astype(np.int64))
        self._write(indices, sums[which])

    def set(self, x: Any, y: Any, values: Any) -> None:
        indices, on_map, values = self._begin_write(x, y, values, "values")
        if on_map is not None:
            indices, values = indices[on_map], values[on_map]
        self._write(indices, values)

    def _read(self, indices: Indices) -> Cells:
        values: Cells = self._cells.take(indices, mode="wrap")
        if self._draft is not None:
            inside, own = self._in_draft(indices)
            values[inside] = self._draft.take(own)
        return values

    def _write(self, indices: Indices, values: NDArray[np.signedinteger[Any]]) -> None:
        if not len(indices):
            return
        values = values.clip(*self._transaction.registry.limits[self._layer]).astype(np.int32)
        old = Points(indices, self._cells.take(indices))
        self._transaction.undo.add(functools.partial(self._grid.write_points, old))
        self._grid.write_points(Points(indices, values))
        if self._draft is not None:
            inside, own = self._in_draft(indices)
            self._draft.put(own, values[inside])

    def _add_in_place(self, indices: Indices, on_map: OnMap, amounts: Cells) -> None:
        """Let the layer itself do the summing, which needs no sort. No sum may overflow."""
        # Adding 0 at the edge is quicker than leaving out the points that are off the map.
        amounts = amounts.copy() if on_map is None else amounts * on_map
        self._grid.open_points(indices)
        np.add.at(cells := self._cells, indices, amounts)
        unclamped: list[Points] = []
        undo = functools.partial(_subtract, self._grid, Points(indices, amounts), unclamped)
        self._transaction.undo.add(undo)
        totals = cells.take(indices, mode="wrap")
        values = totals.clip(*self._transaction.registry.limits[self._layer])
        if len(over := (values != totals).nonzero()[0]):
            over = over if on_map is None else over[on_map[over]]
            unclamped.append(Points(indices[over], totals[over]))
            cells[unclamped[0].indices] = values[over]

    def _in_draft(self, indices: Indices) -> tuple[NDArray[np.bool_], Indices]:
        """Which of these cells the draft holds, and their indices in it."""
        (left, top, right, bottom), (y, x) = self._area, divmod(indices, len(self._grid.cells))
        inside = (left <= x) & (x < right) & (top <= y) & (y < bottom)
        return inside, (y[inside] - top) * (right - left) + x[inside] - left

    def _begin_write(self, x: Any, y: Any, given: Any, what: str) -> tuple[Indices, OnMap, Cells]:
        """Check, digest and locate the points of an `add` or a `set`."""
        if not self._transaction.may_write(self._layer):
            raise Mistake(
                f"the layer {self._layer} is read-only here. A fill or an upgrade may write only "
                "its own mod's layers, and a view none"
            )
        x, y, values = int32s(x, "x"), int32s(y, "y"), int32s(given, what)
        if not (x.ndim == 1 and x.shape == y.shape == values.shape):
            x, y, values = (one.ravel() for one in _broadcast(x=x, y=y, **{what: values}))
        self._transaction.note_points(f"{self._layer}\1{what}", x, y, values)
        return *self._locator.find(x, y), values


def _subtract(grid: Grid, added: Points, unclamped: list[Points]) -> None:
    grid.open_points(added.indices)
    for totals in unclamped:
        grid.cells.put(*totals)
    np.subtract.at(grid.cells.ravel(), *added)


def _broadcast(**arrays: Cells) -> tuple[Cells, ...]:
    try:
        return np.broadcast_arrays(*arrays.values())
    except ValueError:
        lengths = ", ".join(f"{name} has {one.size:,}" for name, one in arrays.items())
        raise Mistake(
            f"its arrays differ in length: {lengths}. Give one value, or one for each point"
        ) from None
