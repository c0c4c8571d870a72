"""Cells, points and areas of the map, and the units of height."""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Cells: TypeAlias = NDArray[np.int32]
"""Part or all of a layer, indexed `[y, x]`. North is y = 0."""

Point: TypeAlias = tuple[int, int]
"""A cell of the map, as (x, y)."""

CELL = 256
"""The height that equals one cell's width. Sea level is 0."""

# Sixteen bits leave a verb room to multiply heights in int32, and fit a PNG without loss.
HEIGHT_MIN = -32768
HEIGHT_MAX = 32767


class Area(NamedTuple):
    """A rectangle of cells. `right` and `bottom` lie just outside it."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def slices(self) -> tuple[slice, slice]:
        """Index a whole layer with this to get the area's cells."""
        return slice(self.top, self.bottom), slice(self.left, self.right)

    def grown(self, margin: int) -> "Area":
        """The area with `margin` more cells on every side."""
        left, top, right, bottom = self
        return Area(left - margin, top - margin, right + margin, bottom + margin)

    def overlap(self, other: "Area") -> "Area | None":
        """The cells that both areas share, or None if there are none."""
        left, top = max(self.left, other.left), max(self.top, other.top)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Area(left, top, right, bottom) if left < right and top < bottom else None

    def clipped(self, size: int) -> "Area":
        """The part that lies on a map of `size` by `size` cells."""
        left, top, right, bottom = self
        if left >= 0 and top >= 0 and right <= size and bottom <= size:
            return self
        return Area(max(left, 0), max(top, 0), min(right, size), min(bottom, size))
