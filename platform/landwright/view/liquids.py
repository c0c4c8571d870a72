"""A liquid layer's surface over a piece of land, as triangles in the space of `mesh`."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from landwright.view import mesh, paint
from landwright.view.looks import rgba
from landwright.view.paint import Floats, Pixels
from landwright_sdk import CELL, Area, Cells, Liquid

PERIOD_S = 600
"""The ripples repeat after this long, so their clock stays small enough for a shader."""

_SHADES = 256
_FULL_SPEED_SLOPE = 0.04


class Pool(NamedTuple):
    vertices: Floats
    """Rows of x, y and z; the place in `palette`; its wetness; and the flow along x and z."""
    triangles: NDArray[np.uint32]


def palette(look: Mapping[str, Any]) -> Pixels:
    """One row of colours, in which the ramp's stops are evenly spaced."""
    stops = dict(enumerate(rgba(colour) for _, colour in sorted(look["ramp"])))
    places = np.linspace(0, len(stops) - 1, _SHADES, dtype=np.float32)
    return paint.ramp(places, stops).round().astype(np.uint8)[None]


def pool(
    heights: Cells, cells: Cells, look: Mapping[str, Any], liquid: Liquid, area: Area, step: int
) -> Pool | None:
    """It has the corners that the land has at this `step`, so that it lies on what is drawn."""
    if not (cells[area.slices] > 0).any():
        return None
    x, y = (_with_rim(a, b, step, len(cells)) for a, b in (area[::2], area[1::2]))
    values, ground = cells[y[:, None], x], heights[y[:, None], x].clip(0) / np.float32(CELL)
    wet = values > 0
    surface = ground + values * np.float32(liquid.depth / 100 / CELL)
    # A dry corner takes the level beside it, so that the surface runs flat into a bank.
    beside = np.max(_around(np.where(wet, surface, -np.inf)), 0)
    level = np.where(wet[1:-1, 1:-1], surface[1:-1, 1:-1], np.minimum(ground[1:-1, 1:-1], beside))
    stops = sorted(value for value, _ in look["ramp"])
    shade = np.interp(values[1:-1, 1:-1], stops, np.linspace(0, 1, len(stops)))
    east, north = _flow(surface, wet, step) * (liquid.speed / 100)
    places = np.broadcast_arrays(x[1:-1], level, -y[1:-1, None])
    among = np.mean(_around(wet), 0)  # it rounds the steps off a slanting edge
    wetness = np.where(wet[1:-1, 1:-1], 0.4 + 0.6 * among**2, 0.3 * among)
    columns = [*places, shade, wetness, east, north]
    vertices = np.stack(columns, -1, dtype=np.float32).reshape(-1, len(columns))
    triangles = mesh.triangles(*level.shape).reshape(-1, 3)
    triangles = triangles[wet[1:-1, 1:-1].ravel()[triangles].any(1)]
    used, corners = np.unique(triangles, return_inverse=True)
    return Pool(vertices[used], corners.reshape(-1, 3).astype(np.uint32)) if len(used) else None


def _with_rim(start: int, stop: int, step: int, size: int) -> NDArray[np.intp]:
    return np.array([start - step, *range(start, stop - 1, step), stop - 1, stop - 1 + step]).clip(
        0, size - 1
    )


def _around(values: NDArray[Any]) -> list[NDArray[Any]]:
    """The 3 by 3 neighbours of each inner value."""
    rows, columns = values.shape
    return [values[y : rows - 2 + y, x : columns - 2 + x] for y in range(3) for x in range(3)]


def _flow(surface: Floats, wet: NDArray[np.bool_], step: int) -> Floats:
    """Downhill, along x and z, at a speed of up to 1. Banks do not count as slopes."""
    levels, others = _around(surface), _around(wet)
    falls = [
        (levels[4] - one) * (other & others[4]) for one, other in zip(levels, others, strict=True)
    ]
    east, north = sum(falls[2::3]) - sum(falls[::3]), sum(falls[:3]) - sum(falls[6:])
    slope = np.array([east, north], np.float32) / (6 * step)
    flow: Floats = slope / (np.hypot(*slope) + _FULL_SPEED_SLOPE)
    return flow
