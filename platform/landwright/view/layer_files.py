"""A layer as a file of numbers, for other programs."""

from collections.abc import Callable
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from landwright.base.errors import InvalidInput
from landwright.engine.constants import HEIGHT
from landwright_sdk import CELL, HEIGHT_MAX, HEIGHT_MIN, Cells, Phrase

ZERO = -HEIGHT_MIN
"""The 16-bit value of a cell at 0, so that sea level is mid-grey and nothing is lost."""


def has_scale(suffix: str, name: str) -> bool:
    return name == HEIGHT and WRITERS.get(suffix) in (write_png, write_raw)


def scale_of(size: int) -> Phrase:
    """What another program must be told of a 16-bit file of heights."""
    return Phrase(
        "It is {size} by {size} values of 16 bits, with north first. Sea level is {zero}, and "
        "{cell} values are as high as a cell is wide. So at 1 m to a cell, black is {depth} m "
        "below the sea, and the whole range is {span} m.",
        size=size,
        zero=str(ZERO),
        cell=CELL,
        depth=ZERO // CELL,
        span=2**16 // CELL,
    )


def write_npy(name: str, cells: Cells, stream: BinaryIO) -> None:
    np.save(stream, cells)


def write_png(name: str, cells: Cells, stream: BinaryIO) -> None:
    text = PngInfo()
    text.add_text("Landwright", name)  # by this, the heightmap mod gives back the same land
    if name == HEIGHT:
        text.add_text("Description", str(scale_of(len(cells))))
    Image.fromarray(_sixteen_bits(cells)).save(stream, "PNG", pnginfo=text)


def write_raw(name: str, cells: Cells, stream: BinaryIO) -> None:
    stream.write(_sixteen_bits(cells).astype("<u2").tobytes())


WRITERS: dict[str, Callable[[str, Cells, BinaryIO], None]] = {
    ".npy": write_npy,
    ".png": write_png,
    ".raw": write_raw,
    ".r16": write_raw,
}


def _sixteen_bits(cells: Cells) -> NDArray[np.uint16]:
    if cells.min() < HEIGHT_MIN or cells.max() > HEIGHT_MAX:
        raise InvalidInput("This layer has values that 16 bits cannot hold. Export it as .npy.")
    return (cells + ZERO).astype(np.uint16)
