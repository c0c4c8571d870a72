"""Where two worlds' layers differ, in numbers and as a picture."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from landwright.engine.constants import HEIGHT
from landwright.engine.state.world import World
from landwright.view import maps
from landwright.view.paint import ramp
from landwright_sdk import Area

_HEAT = {0.0: (255, 232, 90), 0.5: (255, 130, 30), 1.0: (215, 20, 60)}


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
    """The first world in grey, with differences from yellow (small) to red (a layer's largest)."""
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
    return picture


def _gaps(one: World, other: World, shared: bool) -> Iterator[tuple[str, NDArray[Any]]]:
    ours, theirs = one.layers.keys(), other.layers.keys()
    for name in sorted(ours & theirs if shared else ours | theirs):
        a, b = (world.layers[name].cells if name in world.layers else 0 for world in (one, other))
        if (gap := np.abs(np.subtract(a, b, dtype=np.int64))).any():
            yield name, gap
