"""A piece of land as triangles. Space is x east, y up and z north, so cell (x, y) is at z = -y."""

import functools

import numpy as np
from numpy.typing import NDArray

from landwright.view.paint import Floats
from landwright_sdk import CELL, Area, Cells


def vertices(heights: Cells, area: Area, step: int) -> Floats:
    """Rows of x, y, z, u, v at every `step`th cell, inside a skirt that hangs from the edges.

    The skirt hides the cracks between neighbouring chunks with different steps.
    """
    x, y = _samples(area.left, area.right, step), _samples(area.top, area.bottom, step)[:, None]
    grid = np.empty((len(y), len(x), 5), np.float32)
    grid[..., 0], grid[..., 1], grid[..., 2] = x, heights[y, x] / CELL, -y
    grid[..., 3] = (x - area.left + 0.5) / (area.right - area.left)
    grid[..., 4] = (y - area.top + 0.5) / (area.bottom - area.top)
    for edge in (grid[0], grid[-1], grid[:, 0], grid[:, -1]):
        edge[:, 1] = np.minimum(edge[:, 1], 0)
    return grid


@functools.cache
def triangles(rows: int, columns: int) -> NDArray[np.uint32]:
    """Indices into a grid of vertices."""
    corner = np.arange(rows * columns, dtype=np.uint32).reshape(rows, columns)[:-1, :-1].ravel()
    return (corner[:, None] + np.array([0, columns, 1, 1, columns, columns + 1], np.uint32)).ravel()


def _samples(start: int, stop: int, step: int) -> NDArray[np.intp]:
    return np.array([start, *range(start, stop - 1, step), stop - 1, stop - 1])
