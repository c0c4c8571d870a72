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


def slopes(heights: Cells, area: Area, step: int) -> Floats:
    """For each of `vertices`, how steeply the land rises along x and z."""
    x, y = _samples(area.left, area.right, step), _samples(area.top, area.bottom, step)[:, None]
    west, east, north, south = (n.clip(0, len(heights) - 1) for n in (x - 1, x + 1, y - 1, y + 1))
    rises = heights[y, east] - heights[y, west], heights[north, x] - heights[south, x]
    return np.stack(rises, -1).astype(np.float32) / np.float32(2 * CELL)


@functools.cache
def triangles(rows: int, columns: int) -> NDArray[np.uint32]:
    """Indices into a grid of vertices."""
    corner = np.arange(rows * columns, dtype=np.uint32).reshape(rows, columns)[:-1, :-1].ravel()
    return (corner[:, None] + np.array([0, columns, 1, 1, columns, columns + 1], np.uint32)).ravel()


def height_at(heights: Cells, x: Floats, y: Floats, steps: NDArray[np.int32]) -> Floats:
    """The height, in cells, of the triangles that `vertices` gives with these steps, or of the sea.

    From afar those triangles cut through hills and span valleys, so the cells' own heights would
    bury what stands there, or leave it in the air. `x` and `y` must be from 0 to the last cell.
    """
    size, flat = len(heights), heights.reshape(-1)
    left, top = (np.minimum(n.astype(np.int32), size - 2) & -steps for n in (x, y))  # powers of 2
    wide, deep = np.minimum(steps, size - 1 - left), np.minimum(steps, size - 1 - top)
    east = (x - left.astype(np.float32)) / wide.astype(np.float32)
    south = (y - top.astype(np.float32)) / deep.astype(np.float32)
    first, down, beyond = top * size + left, deep * size, east + south > 1
    north_east, south_west, third = (
        np.maximum(flat.take(corner), 0).astype(np.float32)
        for corner in (first + wide, first + down, first + (wide + down) * beyond)
    )
    found: Floats = (
        north_east * np.minimum(east, 1 - south)
        + south_west * np.minimum(south, 1 - east)
        + third * abs(1 - east - south)
    )
    return found / np.float32(CELL)


def _samples(start: int, stop: int, step: int) -> NDArray[np.intp]:
    return np.array([start, *range(start, stop - 1, step), stop - 1, stop - 1])
