"""Where a ray meets the land or the water."""

import numpy as np

from landwright_sdk import CELL, HEIGHT_MAX, Cells

Point = tuple[float, float, float]

_STRIDE = 0.25


def surface(heights: Cells, x: float, z: float) -> float:
    """The height of the land, or of the water over it, at the nearest cell."""
    column, row = (min(max(round(n), 0), len(heights) - 1) for n in (x, -z))
    return max(int(heights[row, column]), 0) / CELL


def pick(heights: Cells, origin: Point, direction: Point) -> tuple[int, int] | None:
    """The first cell that the ray hits, as (x, y). `direction` is a unit vector."""
    start, way = np.array(origin), np.array(direction)
    way[way == 0] = 1e-9
    edge = len(heights) - 0.5
    walls = (np.array([[-0.5, -1, -edge], [edge, HEIGHT_MAX / CELL + 1, 0.5]]) - start) / way
    enter, leave = max(walls.min(0).max(), 0), walls.max(0).min()
    points = start + np.arange(enter, leave, _STRIDE)[:, None] * way
    x, y = (np.rint(n).astype(int).clip(0, len(heights) - 1) for n in (points[:, 0], -points[:, 2]))
    hits = np.flatnonzero(points[:, 1] * CELL <= heights[y, x].clip(0))
    return (int(x[hits[0]]), int(y[hits[0]])) if len(hits) else None
