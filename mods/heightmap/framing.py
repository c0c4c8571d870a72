"""Laying a picture of any size and shape on the square map."""

from typing import NamedTuple

import numpy as np

from landwright_sdk import Area, Cells, Picture, scale

FITS = ["whole", "crop", "stretch"]

_NEARLY_SQUARE = 50  # a picture that leaves less than this part of the map empty is stretched


class Frame(NamedTuple):
    source: Area
    """The part of the picture that is used."""
    target: Area
    """The cells that it covers."""
    size: int

    def resized(self, values: Cells) -> Cells:
        """Pillow's resizing uses floats, which may differ between machines."""
        columns, rows = self.target.right - self.target.left, self.target.bottom - self.target.top
        return _stretched(_stretched(values[self.source.slices], rows).T, columns).T

    def on_map(self, heights: Cells, elsewhere: int) -> Cells:
        whole = np.full((self.size, self.size), elsewhere, np.int32)
        whole[self.target.slices] = heights
        return whole


def frame(picture: Picture, fit: str, size: int) -> Frame:
    rows, columns = picture.opacity.shape
    source, target = Area(0, 0, columns, rows), Area(0, 0, size, size)
    if fit == "crop":
        source = _middle(source, min(rows, columns), min(rows, columns))
    elif fit == "whole" and abs(rows - columns) * _NEARLY_SQUARE > max(rows, columns):
        wide, deep = (max(size * side // max(rows, columns), 2) for side in (columns, rows))
        target = _middle(target, wide, deep)
    return Frame(source, target, size)


def _middle(area: Area, columns: int, rows: int) -> Area:
    left, top = (area.right - columns) // 2, (area.bottom - rows) // 2
    return Area(left, top, left + columns, top + rows)


def _stretched(values: Cells, rows: int) -> Cells:
    """To so many rows, each blended from the two nearest."""
    above, part = np.divmod(np.arange(rows, dtype=np.int32) * (len(values) - 1), rows - 1)
    below = np.minimum(above + 1, len(values) - 1)
    blended: Cells = values[above] + scale(values[below] - values[above], part[:, None], rows - 1)
    return blended
