"""What `whole` gives: a copy of a layer, which its readers share for as long as it is unchanged."""

from typing import Any

import numpy as np

from landwright.engine.state.cells.grid import Grid
from landwright_sdk import Area, Cells


class SharedLayer(np.ndarray[Any, np.dtype[np.int32]]):
    """numpy lets `ufunc.at` and `setflags` past a read-only flag. Either one ends the sharing."""

    _spoilt: list[bool]

    def __array_finalize__(self, source: Any) -> None:
        self._spoilt = getattr(source, "_spoilt", [])

    def __array_ufunc__(self, ufunc: Any, method: Any, *inputs: Any, **options: Any) -> Any:
        if method == "at" and isinstance(inputs[0], SharedLayer):
            inputs[0]._spoilt.append(True)
        options = {name: _plain(value) for name, value in options.items()}
        return getattr(ufunc, method)(*_plain(inputs), **options)

    def setflags(self, write: Any = None, align: Any = None, uic: Any = None) -> None:
        if write:
            self._spoilt.append(True)
        super().setflags(write=write, align=align, uic=uic)


def of(grid: Grid) -> Cells:
    if not isinstance(grid.shared, SharedLayer) or grid.shared._spoilt:
        size = len(grid.cells)
        grid.shared = grid.read(Area(0, 0, size, size)).view(SharedLayer)
    seen = grid.shared.view()
    seen.setflags(write=False)
    return seen


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map(_plain, value))
    return value.view(np.ndarray) if isinstance(value, SharedLayer) else value
