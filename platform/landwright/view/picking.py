"""What is under the pointer: a cell of the land or the water, or a figure."""

import numpy as np

from landwright.view.figures.crowd import FEET, SIZE, Group
from landwright.view.lens import Lens
from landwright_sdk import CELL, HEIGHT_MAX, Cells

Point = tuple[float, float, float]

_STRIDE = 0.25
_LEAST_REACH = 7  # in pixels, so that a dot can be clicked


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


def pick_figure(
    group: Group, lens: Lens, window: tuple[int, int], at: tuple[float, float], farthest: float
) -> tuple[float, int] | None:
    """The thing nearest to a point: how many pixels away its middle is, and its id.

    `at` is in window heights from the centre. Land hides whatever is deeper than `farthest`.
    """
    sizes, middles = group.rows[SIZE], group.rows[FEET].copy()
    middles[1] += group.figure.frame.height / 2 * sizes
    right, up, depth = lens.project(middles)
    (width, height), near, spans = window, depth.clip(0.1), group.figure.span * sizes
    away = np.hypot(right / near * width / 2 - at[0] * height, (up / near / 2 - at[1]) * height)
    reach = np.maximum(0.6 * spans * lens.pixels / near, _LEAST_REACH)
    hidden = depth > farthest + 2 * spans + 4 * _LEAST_REACH * near / lens.pixels
    if not len(hits := np.flatnonzero((away <= reach) & (depth > 0) & ~hidden)):
        return None
    best = hits[away[hits].argmin()]
    return float(away[best]), int(group.ids[best])
