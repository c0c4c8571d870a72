"""Elevation tiles, which spell each height in the three bytes of a colour."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from landwright_sdk import Cells, Mask, Picture, Refusal

from .roughness import roughness

SEA_LEVELS = {"terrain-rgb": 100_000, "terrarium": 2**23, "rgb24": 0}
"""By coding, as numbers of 24 bits."""


def numbers(picture: Picture, coding: str) -> Cells:
    if not _has_three_bytes(picture):
        raise Refusal(f"{coding} needs 8-bit colour. Set the parameter `coding` to auto.")
    red, green, blue = (picture.samples[..., channel].astype(np.int32) for channel in range(3))
    found: Cells = (red << 16 | green << 8 | blue) - SEA_LEVELS[coding]
    return found


def coding_of(picture: Picture, known: Mask) -> str | None:
    """In a tile, red barely moves, while green and blue wrap round."""
    if not _has_three_bytes(picture):
        return None
    red, green, blue = (picture.samples[..., channel] for channel in range(3))
    if np.array_equal(red, green) and np.array_equal(red, blue):
        return None
    known = known & ((red | green | blue) > 0)  # some tiles are black where they have no data
    if not known.any():
        return None
    lowest, highest = int(red[known].min()), int(red[known].max())
    smooth = roughness(numbers(picture, "rgb24"))
    wraps = _carries(red, green, known) or any(
        np.ptp(one[known]) > 200 and roughness(one) > 3 * smooth for one in (green, blue)
    )
    level = lowest == highest and green.max() > 2
    if 1 <= highest <= 2 and (wraps or level):
        return "terrain-rgb"
    if lowest >= 85 and highest <= 163 and wraps:
        return "terrarium"
    if level and (highest == 128 or (128 < highest <= 163 and not blue.any())):
        return "terrarium"
    return "rgb24" if wraps else None


def _carries(red: NDArray[Any], green: NDArray[Any], known: Mask) -> bool:
    """Whether green mostly jumps back where red steps up by one."""
    steps = carries = 0
    for high, low, shown in (red, green, known), (red.T, green.T, known.T):
        rise = np.diff(high.astype(np.int16), axis=0)
        stepped = (abs(rise) == 1) & shown[1:] & shown[:-1]
        jumps = (low[1:][stepped].astype(np.int16) - low[:-1][stepped]) * rise[stepped]
        steps, carries = steps + len(jumps), carries + int(np.count_nonzero(jumps < -128))
    return 2 * carries > steps


def _has_three_bytes(picture: Picture) -> bool:
    return picture.white == 255 and picture.samples.shape[-1] == 3
