"""What a picture's numbers mean, and the heights that they give."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from landwright_sdk import (
    CELL,
    HEIGHT_MAX,
    HEIGHT_MIN,
    ONE,
    Cells,
    Mask,
    Picture,
    Refusal,
    blur,
    ease,
    scale,
)

from .framing import Frame
from .roughness import roughness

BLACK, WHITE = -24 * CELL, 64 * CELL
CODINGS = ["auto", "grey", "metres", "terrain-rgb", "terrarium", "rgb24", "landwright"]

_FULL = 65535
_SEA_LEVELS = {"terrain-rgb": 100_000, "terrarium": 2**23}  # as codes of 24 bits
_PACKED = *_SEA_LEVELS, "rgb24"
_SHELF = 6  # cells


def heights(picture: Picture, params: Mapping[str, Any], frame: Frame) -> Cells:
    black, white, coding = params["black"], params["white"], params["coding"]
    known = picture.opacity > 0
    if not known.any():  # some programs leave the alpha channel empty
        known = ~known
    coding = _guess(picture, known, black, white) if coding == "auto" else coding
    if coding in _PACKED:
        levels, full = _packed(picture, coding) - _SEA_LEVELS.get(coding, 0), 2**24 - 1
    else:
        levels, full = _brightness(picture, known)

    if coding in ("metres", *_SEA_LEVELS):
        land = frame.resized(_measured(levels, known, black, white))
        return frame.on_map(_with_sea_floor(land, black), black)
    if not full:
        levels = levels - levels[known].min()
        full = int(levels[known].max()) or 1
    grey = frame.resized(scale(levels * known, _FULL, full))
    if coding != "landwright":
        return frame.on_map(black + scale(grey, white - black, _FULL), black)
    # Heights grow with the map, so that slopes stay as they were.
    land = scale(grey + HEIGHT_MIN, frame.size, max(frame.source.right - frame.source.left, 1))
    return frame.on_map(land.clip(HEIGHT_MIN, HEIGHT_MAX), black)


def _guess(picture: Picture, known: Mask, black: int, white: int) -> str:
    if picture.text.get("Landwright") == "height" and (black, white) == (BLACK, WHITE):
        return "landwright"
    if picture.white is None:
        return "metres"
    if _has_three_bytes(picture) and (packed := _packing(picture, known)):
        return packed
    levels, full = _brightness(picture, known)
    highest = int(levels[known].max())
    all_sea = black * (full - highest) + white * highest <= 0
    return "metres" if all_sea and highest and black == BLACK and white > 0 else "grey"


def _packing(picture: Picture, known: Mask) -> str | None:
    """Elevation tiles spell a height in three bytes, so red barely moves while the others wrap."""
    red, green, blue = (picture.samples[..., channel] for channel in range(3))
    if np.array_equal(red, green) and np.array_equal(red, blue):
        return None
    lowest, highest = int(red[known].min()), int(red[known].max())
    if 1 <= highest <= 2 and max(green.max(), blue.max()) > 2:
        return "terrain-rgb"
    smooth = roughness(_packed(picture, "rgb24"))
    wraps = any(np.ptp(one[known]) > 200 and roughness(one) > 3 * smooth for one in (green, blue))
    if lowest >= 85 and highest <= 163 and (wraps or (highest == 128 and lowest >= 127)):
        return "terrarium"
    return "rgb24" if wraps else None


def _has_three_bytes(picture: Picture) -> bool:
    return picture.white == 255 and picture.samples.shape[-1] == 3


def _packed(picture: Picture, coding: str) -> Cells:
    if not _has_three_bytes(picture):
        raise Refusal(f"{coding} needs 8-bit colour. Set the parameter `coding` to auto.")
    red, green, blue = (picture.samples[..., channel].astype(np.int32) for channel in range(3))
    codes: Cells = red << 16 | green << 8 | blue
    return codes


def _brightness(picture: Picture, known: Mask) -> tuple[Cells, int]:
    """Each pixel's level, and the level of white, which is 0 if the picture has none."""
    channels = list(np.moveaxis(picture.samples, -1, 0))
    used = [one for one in channels if one.any()]
    if len(used) == 1:  # the heights may be in red alone
        channels = used
    levels = sum((one.astype(np.int32) for one in channels[1:]), channels[0].astype(np.int32))
    full = (picture.white or 0) * len(channels)
    if np.ptp(picture.opacity[known]) and not np.ptp(levels[known]):  # or in alpha alone
        return picture.opacity.astype(np.int32), 255
    return levels, full


def _measured(levels: Cells, known: Mask, black: int, white: int) -> Cells:
    """0 is sea level, and the highest point is at `white`. Land with no coast starts low."""
    lowest, highest = int(levels[known].min()), int(levels[known].max())
    levels = np.where(known, levels, 0)
    if lowest > 0:
        return (CELL + scale(levels - lowest, white - CELL, (highest - lowest) or 1)) * known
    if highest <= 0:
        return scale(levels, -black, -lowest or 1)
    floor = -abs(black) * highest // (abs(white) or 1) - 1  # so that depths stay within int32
    scaled: Cells = scale(levels.clip(max(floor, lowest)), white, highest).clip(min(black, 0))
    return scaled


def _with_sea_floor(land: Cells, black: int) -> Cells:
    """Surveys give the sea as a plain at 0, which the game would draw as endless surf."""
    plain = land == 0
    around = blur(np.pad((land <= 0) * np.int32(ONE), _SHELF, "edge"), _SHELF)
    open_sea = blur(np.pad(land > 0, 1, "edge") * np.int32(9), 1) == 0
    depth = scale(ease(around, ONE // 3, ONE), min(black, 0) // 2) + min(black, 0) // 24
    return np.where(plain & open_sea, depth, land)
