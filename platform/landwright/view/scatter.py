"""The shapes that a look scatters over a layer, such as trees: where each is, and its triangles."""

import functools
import math
import zlib
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from landwright.engine.constants import HEIGHT
from landwright.view import paint, shapes
from landwright.view.figures.wardrobe import Placing
from landwright.view.lens import Ground, grounded
from landwright.view.looks import Layers, Looks, layer_looks, rgba
from landwright.view.paint import Floats, Pixels
from landwright_sdk import CELL, Area, Cells

_TABLE = 128
_BLUR = 0.05, 0.25, 0.4, 0.25, 0.05


class Spots(NamedTuple):
    """Where a layer's scatter stands."""

    cells: Cells
    """Indices into the flat map."""
    x: Floats
    y: Floats
    size: Floats
    """About 1 where the layer is full, as `shade` is everywhere."""
    shade: Floats
    turn: Floats
    """From 0 to 1."""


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
    """Each layer's shapes in `area`. For a model or a sprite, that is the shape that saves hold."""
    for name, look in layer_looks(looks).items():
        if look["scatter"] and name in layers and layers[name][area.slices].any():
            yield place(name, layers[name], layers[HEIGHT], look["scatter"], area, thinning)


def triangles(group: Shapes, sun: paint.Sun) -> tuple[Floats, Pixels]:
    """Corners in the space of `mesh`, three to a triangle, and the RGBA of each."""
    corners, light = _model(group.shape, sun)
    size = np.stack([group.width, group.height + shapes.FOOTING, group.width], -1)
    foot = np.stack([group.x, group.ground - shapes.FOOTING, -group.y], -1)
    colours = np.full((len(foot), len(corners), 4), 255, np.uint8)
    colours[..., :3] = (group.colour[:, None] * light).clip(0, 255)
    places = (foot[:, None] + size[:, None] * corners).astype(np.float32)
    return places.reshape(-1, 3), colours.reshape(-1, 4)


def spots(name: str, cells: Cells, scatter: Mapping[str, Any], area: Area, thinning: int) -> Spots:
    """For a distant view, `thinning` makes them fewer and larger."""
    spacing = scatter["spacing"] * thinning
    rows = np.arange(area.top // spacing, -(-area.bottom // spacing))[:, None]
    columns = np.arange(area.left // spacing, -(-area.right // spacing))
    east, south, rarity, bulk, shade = _random_table(name)[:, rows % _TABLE, columns % _TABLE]
    x, y = columns * spacing + east * (spacing - 1), rows * spacing + south * (spacing - 1)
    column, row = np.rint(x).astype(np.int32), np.rint(y).astype(np.int32)
    inside = (column >= area.left) & (column < area.right) & (row >= area.top) & (row < area.bottom)
    at = row.clip(0, len(cells) - 1) * len(cells) + column.clip(0, len(cells) - 1)
    share = (cells.take(at) / scatter["full"]).clip(0, 1)
    # Shapes with no room between them make a wall, which should be whole and even.
    loose = scatter["spacing"] > 1
    shown = inside & (share > rarity * loose)
    size = ((0.45 + 0.55 * share) * (1 + 0.5 * (bulk - 0.5) * loose))[shown] * math.sqrt(thinning)
    return Spots(
        at[shown], x[shown], y[shown], size, 0.85 + 0.3 * shade[shown], bulk[shown] * 97 % 1
    )


def placing(found: Spots, ground: Ground, values: Mapping[str, Cells]) -> Placing:
    """For models and sprites. `values` are those of the layers that they follow, at each spot."""
    feet = grounded(ground, found.x, found.y)
    return Placing(found.cells, feet, found.turn * math.tau, values, found.size, found.shade)


def shadows(layers: Layers, looks: Looks, area: Area) -> Floats | None:
    """How much of the sun the scatter hides from each cell of `area`. None: nothing is near."""
    around, (east, south, _) = area.grown(paint.MARGIN), paint.WINDOW_SUN
    shape = around.bottom - around.top, around.right - around.left
    cover = None
    for group in shapes_in(layers, looks, around.clipped(len(layers[HEIGHT]))):
        length = np.minimum(0.5 * group.height, paint.MARGIN - 3)  # the blur reaches 2 further
        x, y = group.x - east * length - around.left, group.y - south * length - around.top
        at = np.ravel_multi_index((np.rint(y).astype(int), np.rint(x).astype(int)), shape, "clip")
        cast = np.bincount(
            at, group.width * (0.5 * group.width + 0.4 * group.height), np.prod(shape)
        )
        cover = cast if cover is None else cover + cast
    if cover is None:
        return None
    blurred = cover.reshape(shape).astype(np.float32)
    for _ in "xy":
        blurred = sum(w * blurred[n : len(blurred) - 4 + n] for n, w in enumerate(_BLUR)).T  # type: ignore[union-attr]
    hidden: Floats = 1 - np.exp(-blurred[3:-3, 3:-3])
    return hidden


def place(
    name: str, cells: Cells, heights: Cells, scatter: Mapping[str, Any], area: Area, thinning: int
) -> Shapes:
    at, x, y, size, shade, _ = spots(name, cells, scatter, area, thinning)
    return Shapes(
        scatter["shape"],
        x,
        y,
        heights.take(at).clip(0) / np.float32(CELL),
        (size if scatter["spacing"] > 1 else np.full_like(size, thinning)) * scatter["width"] / 100,
        size * scatter["height"] / 100,
        np.array(rgba(scatter["colour"])[:3]) * shade[:, None],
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
