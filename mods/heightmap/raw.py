"""RAW files: rows of numbers, with no header to give their type or their width."""

from fractions import Fraction
from math import isqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from landwright_sdk import Picture, Refusal, picture_of

from .codings import GAPS
from .roughness import difference, roughness

WIDEST = 8192
TYPES = {
    "uint16": "<u2",
    "uint16-be": ">u2",
    "int16": "<i2",
    "int16-be": ">i2",
    "uint8": "u1",
    "float32": "<f4",
    "float32-be": ">f4",
}

_OTHER_FILES = {
    b"\xff\xd8\xff": "a JPEG",
    b"GIF8": "a GIF",
    b"RIFF": "a WebP",
    b"v/1\x01": "an EXR",
    b"P5\n": "a PGM",
    b"ncols": "an ESRI text grid",
    b"NCOLS": "an ESRI text grid",
    b"binterr": "a .bt terrain",
    b"8BPS": "a Photoshop file",
    b"\x93NUMPY": "a NumPy array",
    b"PK\x03\x04": "a zip",
    b"\x1f\x8b\x08": "a gzip",
}
_NOISE = Fraction(1, 2)


def read(data: bytes, type_name: str, width: int) -> Picture:
    if type_name != "auto":
        grid = _grid(data, TYPES[type_name], width)
        if grid is None:
            shape = f"rows of {width}" if width else "a square"
            raise Refusal(
                f"the image's {len(data):,} bytes do not make {shape} of {type_name}, of up to "
                f"{WIDEST} pixels across. Check the parameters `raw` and `width`, and that the "
                "file was not cut short."
            )
        return _picture(grid)
    _refuse_other_files(data)
    best, least = None, _NOISE * 2
    for code in TYPES.values():
        grid = _grid(data, code, width)
        if grid is not None and _is_likely(grid):
            picture = _picture(grid)
            # The types are listed from the commonest, so a later one must be far smoother.
            if (rough := roughness(picture.samples[..., 0])) * 2 < least:
                best, least = picture, rough
    if best is None or (not width and _has_other_rows(best.samples[..., 0])):
        raise Refusal(
            "the image is not a whole PNG or TIFF. If it is a whole RAW file with one channel, "
            "set the parameter `width` to the pixels in a row, and `raw` to the type of its "
            "numbers. If not, save it as a PNG or a TIFF."
        )
    return best


def _refuse_other_files(data: bytes) -> None:
    if data[:64].lstrip().lower().startswith((b"<!doctype", b"<html")):
        raise Refusal("the image is a web page, and not a whole PNG or TIFF. Download it again.")
    for start, kind in (*_OTHER_FILES.items(), (b"BM" + len(data).to_bytes(4, "little"), "a BMP")):
        if data.startswith(start):
            fix = "Unpack it" if "zip" in kind else "Save it as a PNG or a TIFF"
            raise Refusal(f"the image is {kind}, and not a whole PNG, TIFF or RAW file. {fix}.")


def _grid(data: bytes, code: str, width: int) -> NDArray[Any] | None:
    count, spare = divmod(len(data), np.dtype(code).itemsize)
    columns = width or isqrt(count)
    if spare or not count or (count % columns if width else columns**2 != count):
        return None
    grid = np.frombuffer(data, code).reshape(-1, columns)
    return grid if max(grid.shape) <= WIDEST else None


def _picture(grid: NDArray[Any]) -> Picture:
    known = ~np.isin(grid, GAPS)
    return picture_of(np.where(known, grid, 0)[..., None], opacity=known * np.uint8(255))


def _is_likely(grid: NDArray[Any]) -> bool:
    if grid.dtype.kind == "f":  # other numbers, read as floats, are mostly huge or tiny
        exponents = grid.view(grid.dtype.str.replace("f", "u")) >> 23 & 255
        usual = (grid == 0) | ((exponents > 100) & (exponents < 145))
        return bool(np.count_nonzero(usual) * 2 > grid.size and exponents[usual].any())
    if grid.itemsize == 1:
        return True
    return _is_signed(grid.view(grid.dtype.str.replace("u", "i"))) == (grid.dtype.kind == "i")


def _is_signed(grid: NDArray[Any]) -> bool:
    """Signed heights pass gently through 0, where unsigned ones would leap from black to white."""
    gaps = np.isin(grid, GAPS)
    rest = grid[~gaps]
    if gaps.any() and (rest >= 0).any() and rest.min() > -11_000 and rest.max() < 9000:
        return True  # they are metres, as in an SRTM .hgt file
    gentle = crossings = 0
    for one in grid, grid.T:
        steps = abs(np.diff(one.astype(np.int32), axis=0))[(one[1:] < 0) != (one[:-1] < 0)]
        gentle, crossings = gentle + int(np.count_nonzero(steps < 4096)), crossings + len(steps)
    return 2 * gentle > crossings and bool((grid < -1).any())


def _has_other_rows(grid: NDArray[Any]) -> bool:
    """A long picture may have as many pixels as a square.

    Each row of a wide one then fills several, and a tall one shows side by side with itself.
    """
    return any(
        2 * difference(grid, times) < difference(grid, 1)
        or 8 * difference(grid.T, len(grid) // times) < difference(grid.T, len(grid) // times // 2)
        for times in (2, 3, 4)
        if len(grid) >= 4 * times
    )
