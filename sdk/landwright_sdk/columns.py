"""The entities of one type, as a mod reads and writes them."""

from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from .cells import Cells


class Entities(Protocol):
    """All the entities of one type: a row for each, in the order of their ids.

    `len(deer)` is their number. `deer["fed"]` is a field's column, an int32 array to change in
    place or to assign. `deer["x"]` and `deer["y"]` are in 1/CELL of a cell, and are clamped to the
    map when they are written to the world. `deer["id"]` is read-only.

    Assigning makes a new column, and `spawn` and `remove` make all of them new. An array from
    before keeps its values and is read-only, so ask again. `"fed" in deer` tests for a field.
    """

    def __len__(self) -> int: ...

    def __contains__(self, field: str) -> bool: ...

    def __getitem__(self, field: str) -> Cells: ...

    def __setitem__(self, field: str, values: Cells | int) -> None: ...

    def spawn(self, /, x: Cells | int, y: Cells | int, **fields: Cells | int) -> Cells:
        """Add entities, and return their ids. Give numbers, or arrays of one length.

        A type's ids count up from 1, and none is used twice. So 0 can stand for nobody.
        """

    def remove(self, mask: NDArray[np.bool_]) -> None:
        """Remove the entities for which `mask` is true."""

    def rows(self, ids: Cells) -> Cells:
        """The row of the entity with each of these ids, or -1 if there is none."""

    def lookup(self, ids: Cells, field: str, missing: Cells | int = 0) -> Cells:
        """A field of the entity with each of these ids, or `missing` if there is none."""
