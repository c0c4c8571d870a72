"""A layer as a shaded map, or as numbers for other programs."""

from collections.abc import Callable
from typing import BinaryIO

import numpy as np
from PIL import Image

from landwright.view import paint
from landwright_sdk import HEIGHT_MIN, Area, Cells

_NORTH_WEST: paint.Sun = (-0.60, -0.50, 0.62)  # light from the south makes hills look like pits
_LEAST_PIXELS = 1024
_BAND = 128


def shaded_map(heights: Cells, progress: Callable[[int, int], None]) -> Image.Image:
    """North is up. Each cell takes the fewest whole pixels that make the map 1024 across."""
    size = len(heights)
    ground = np.empty((size, size, 4), np.uint8)
    for top in range(0, size, _BAND):
        band = Area(0, top, size, top + _BAND).clipped(size)
        ground[band.slices] = paint.ground(heights, band, _NORTH_WEST)
        progress(band.bottom, size)
    pixels = (size * -(-_LEAST_PIXELS // size),) * 2
    picture = Image.fromarray(ground[..., :3]).resize(pixels, Image.Resampling.BICUBIC)
    codes = Image.fromarray(ground[..., 3]).resize(pixels, Image.Resampling.BICUBIC)
    water = Image.fromarray(paint.water()[np.asarray(codes)])
    picture.paste(water, mask=water)
    return picture


def write_png16(cells: Cells, stream: BinaryIO) -> None:
    """Each pixel is the cell plus 32768, so that sea level is mid-grey and nothing is lost."""
    Image.fromarray((cells - HEIGHT_MIN).astype(np.uint16)).save(stream, "PNG")
