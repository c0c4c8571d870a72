"""Where two worlds' layers differ in numbers, and a picture of that and of their entities."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from landwright.engine.constants import HEIGHT
from landwright.engine.state.entities import Population
from landwright.engine.state.world import World
from landwright.replay import entity_diff
from landwright.view import maps
from landwright.view.paint import ramp
from landwright_sdk import Area, Cells

_HEAT = {0.0: (255, 232, 90), 0.5: (255, 130, 30), 1.0: (215, 20, 60)}
_CHANGED, _ONLY_A, _ONLY_B = (255, 80, 255), (50, 130, 255), (40, 230, 120)
_DOT_RADIUS = 2.5  # pixels


class LayerDifference(NamedTuple):
    layer: str
    cells: int
    area: Area
    """The bounding box of the cells that differ."""
    largest: int


def of_layers(one: World, other: World, shared: bool = False) -> list[LayerDifference]:
    """Compare two worlds of one size.

    A layer that only one has is compared with zeros, or with `shared` is skipped.
    """
    found = []
    for name, gap in _gaps(one, other, shared):
        rows, columns = (np.flatnonzero(gap.any(axis)).tolist() for axis in (1, 0))
        area = Area(columns[0], rows[0], columns[-1] + 1, rows[-1] + 1)
        found.append(LayerDifference(name, int(np.count_nonzero(gap)), area, int(gap.max())))
    return found


def heat_map(one: World, other: World, shared: bool = False, least: int = 1024) -> Image.Image:
    """The first world in grey, with differences from yellow (small) to red (a layer's largest).

    Entities that differ are dots. With `shared`, a layer or a type that only one has is skipped.
    """
    heat = np.zeros((one.size, one.size), np.float32)
    for _, gap in _gaps(one, other, shared):
        heat = np.maximum(heat, np.sqrt(gap / gap.max(), dtype=np.float32))
    land = maps.shaded_map({HEIGHT: one.layers[HEIGHT].cells}, {}, least=least)
    picture = land.convert("L").point(lambda grey: 20 + grey * 3 // 5).convert("RGB")
    colours = Image.fromarray(ramp(heat, _HEAT).astype(np.uint8))
    mask = Image.fromarray((heat > 0).astype(np.uint8) * 230)
    if np.count_nonzero(heat) < 20 and one.size > 256:  # enlarge lone cells, to be seen
        mask = mask.filter(ImageFilter.MaxFilter(9))
    over, mask = (image.resize(picture.size, Image.Resampling.NEAREST) for image in (colours, mask))
    picture.paste(over, mask=mask)
    types = entity_diff.compare(one.entities, other.entities)
    compared = [found for found in types if not shared or None not in (found.a, found.b)]
    for colour, groups in (
        (_ONLY_A, [(found.a, found.only_a) for found in compared]),
        (_ONLY_B, [(found.b, found.only_b) for found in compared]),
        (_CHANGED, [(found.a, found.changed) for found in compared]),
    ):
        _mark(picture, one.size, groups, colour)
    return picture


def _mark(
    picture: Image.Image,
    size: int,
    groups: Sequence[tuple[Population | None, Cells]],
    colour: tuple[int, int, int],
) -> None:
    """Draw a dot on each entity that has one of its group's ids."""
    for population, ids in groups:
        if population and len(ids):
            rows = population.columns["id"].searchsorted(ids)
            x, y = (population.columns[axis][rows] for axis in "xy")
            picture.paste(colour, mask=maps.dots(x, y, size, picture.width, _DOT_RADIUS))


def _gaps(one: World, other: World, shared: bool) -> Iterator[tuple[str, NDArray[Any]]]:
    ours, theirs = one.layers.keys(), other.layers.keys()
    for name in sorted(ours & theirs if shared else ours | theirs):
        a, b = (world.layers[name].cells if name in world.layers else 0 for world in (one, other))
        if (gap := np.abs(np.subtract(a, b, dtype=np.int64))).any():
            yield name, gap
