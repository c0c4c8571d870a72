"""The shapes that a look scatters over a layer, such as trees: where each is, and its triangles."""

import functools
import math
import zlib
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from landwright.engine.constants import HEIGHT
from landwright.view import paint, shapes
from landwright.view.looks import Layers, Looks, layer_looks, rgba
from landwright.view.paint import Floats, Pixels
from landwright_sdk import CELL, Area, Cells

_TABLE = 128


class Shapes(NamedTuple):
    """One layer's shapes within an area. Lengths are in cells."""

    shape: str
    x: Floats
    y: Floats
    ground: Floats
    width: Floats
    height: Floats
    colour: Floats


def shapes_in(layers: Layers, looks: Looks, area: Area, thinning: int = 1) -> Iterator[Shapes]:
    """Each layer's shapes in `area`. For a distant view, `thinning` makes them fewer and larger."""
    for name, look in layer_looks(looks).items():
        if look["scatter"] and name in layers and layers[name][area.slices].any():
            yield _place(name, layers[name], layers[HEIGHT], look["scatter"], area, thinning)


def triangles(group: Shapes, sun: paint.Sun) -> tuple[Floats, Pixels]:
    """Corners in the space of `mesh`, three to a triangle, and the RGBA of each."""
    corners, light = _model(group.shape, sun)
    size = np.stack([group.width, group.height + shapes.FOOTING, group.width], -1)
    foot = np.stack([group.x, group.ground - shapes.FOOTING, -group.y], -1)
    colours = np.full((len(foot), len(corners), 4), 255, np.uint8)
    colours[..., :3] = (group.colour[:, None] * light).clip(0, 255)
    places = (foot[:, None] + size[:, None] * corners).astype(np.float32)
    return places.reshape(-1, 3), colours.reshape(-1, 4)


def _place(
    name: str, cells: Cells, heights: Cells, scatter: Mapping[str, Any], area: Area, thinning: int
) -> Shapes:
    spacing = scatter["spacing"] * thinning
    rows = np.arange(area.top // spacing, -(-area.bottom // spacing))[:, None]
    columns = np.arange(area.left // spacing, -(-area.right // spacing))
    east, south, rarity, bulk, shade = _random_table(name)[:, rows % _TABLE, columns % _TABLE]
    x, y = columns * spacing + east * (spacing - 1), rows * spacing + south * (spacing - 1)
    column, row = np.rint(x).astype(int), np.rint(y).astype(int)
    inside = (column >= area.left) & (column < area.right) & (row >= area.top) & (row < area.bottom)
    at = row.clip(0, len(cells) - 1), column.clip(0, len(cells) - 1)
    share = (cells[at] / scatter["full"]).clip(0, 1)
    # Shapes with no room between them make a wall, which should be whole and even.
    loose = scatter["spacing"] > 1
    shown = inside & (share > rarity * loose)
    size = ((0.45 + 0.55 * share) * (1 + 0.5 * (bulk - 0.5) * loose))[shown] * math.sqrt(thinning)
    return Shapes(
        scatter["shape"],
        x[shown],
        y[shown],
        heights[at][shown].clip(0) / np.float32(CELL),
        (size if loose else np.full_like(size, thinning)) * scatter["width"] / 100,
        size * scatter["height"] / 100,
        np.array(rgba(scatter["colour"])[:3]) * (0.85 + 0.3 * shade[shown, None]),
    )


@functools.lru_cache(maxsize=64)
def _random_table(name: str) -> Floats:
    rng = np.random.default_rng(zlib.crc32(name.encode()))
    return rng.random((5, _TABLE, _TABLE), np.float32)


@functools.cache
def _model(shape: str, sun: paint.Sun) -> tuple[Floats, Floats]:
    """A shape of size 1, and the light on each of its corners."""
    corners = shapes.faces(shape)
    facing = shapes.normals(corners) @ np.array([sun[0], sun[2], -sun[1]])
    light = facing.clip(0)[:, None] * np.array(paint.SUNLIGHT) + shapes.SKYLIGHT
    return corners.reshape(-1, 3), light.repeat(3, 0).astype(np.float32)
