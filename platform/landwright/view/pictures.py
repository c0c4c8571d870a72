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
    zoom = -(-_LEAST_PIXELS // len(heights))
    size = len(heights) * zoom
    if zoom > 1:
        smooth = Image.fromarray(heights).resize((size, size), Image.Resampling.BICUBIC)
        heights = np.asarray(smooth)
    picture = Image.new("RGB", (size, size))
    for top in range(0, size, _BAND):
        band = Area(0, top, size, top + _BAND).clipped(size)
        ground = paint.ground(heights, band, _NORTH_WEST, zoom)
        water = Image.fromarray(paint.water()[ground[..., 3]])
        picture.paste(Image.fromarray(ground[..., :3]), (0, top))
        picture.paste(water, (0, top), water)
        progress(band.bottom, size)
    return picture


def write_png16(cells: Cells, stream: BinaryIO) -> None:
    """Each pixel is the cell plus 32768, so that sea level is mid-grey and nothing is lost."""
    Image.fromarray((cells - HEIGHT_MIN).astype(np.uint16)).save(stream, "PNG")
