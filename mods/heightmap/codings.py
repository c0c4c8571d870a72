"""What a picture's numbers mean, and the heights that they give."""

import numpy as np

from landwright_sdk import (
    CELL,
    HEIGHT_MIN,
    ONE,
    Cells,
    Mask,
    Phrase,
    Picture,
    blur,
    ease,
    scale,
)

from . import tiles
from .framing import Frame

BLACK, WHITE = -24 * CELL, 64 * CELL
CODINGS = ["auto", "grey", "metres", *tiles.SEA_LEVELS, "landwright"]
GAPS = -32768, -32767, -9999
"""Surveys put these where they have no data, and do not always say so."""

_FULL = 65535
_SHELF = 6  # cells
_USUAL_SIZE = 512  # of the map that WHITE suits


def guess(picture: Picture, black: int, white: int) -> str:
    if picture.text.get("Landwright") == "height" and black == BLACK:
        return "landwright"
    if picture.white is None:
        return "metres"
    if packed := tiles.coding_of(picture, known := _known(picture)):
        return packed
    levels, full = _brightness(picture, known)
    highest = int(levels[known].max())
    all_sea = black * (full - highest) + white * highest <= 0
    return "metres" if all_sea and highest and black == BLACK and white > 0 else "grey"


def doubt(coding: str, land: Cells) -> str:
    """What to tell the player of a guess that gave this land, with the usual `black`."""
    if coding not in ("grey", "rgb24"):
        return Phrase(
            "The heightmap was read as {coding}. If the land looks wrong, set the parameter "
            "`coding`.",
            coding=coding,
        )
    if np.count_nonzero(land > 0) * 20 < land.size:
        return Phrase(
            "Little of the heightmap is above the sea. If it is dark, or holds heights in metres, "
            "set the parameter `coding` to metres."
        )
    if 0 < land.min() < (BLACK + WHITE) // 2 < land.max():
        return Phrase(
            "The heightmap has no sea. If mid-grey is its sea level, as in Landwright's own "
            "exports, set the parameter `coding` to landwright."
        )
    return ""


def heights(picture: Picture, coding: str, black: int, white: int, frame: Frame) -> Cells:
    """For the cells that the picture covers."""
    known = _known(picture)
    if coding in tiles.SEA_LEVELS:
        levels, full = tiles.numbers(picture, coding), 2**24 - 1
    else:
        levels, full = _brightness(picture, known)
    if coding not in ("grey", "rgb24", "landwright"):
        return _measured(levels, known, black, white, frame)
    if not full:
        levels = levels - levels[known].min()
        full = int(levels[known].max()) or 1
    grey = scale(levels * known, _FULL, full)
    if coding != "landwright":
        return black + scale(frame.resized(grey), white - black, _FULL)
    if black == BLACK and white != WHITE:
        return _measured(grey + HEIGHT_MIN, known, black, white, frame)
    # Heights grow with the map, so that slopes stay as they were.
    return scale(frame.resized(grey) + HEIGHT_MIN, frame.size, max(known.shape))


def _known(picture: Picture) -> Mask:
    known = picture.opacity > 0
    if picture.white is None and picture.shift >= 0:
        known &= ~np.isin(picture.samples[..., 0], [gap << picture.shift for gap in GAPS])
    return known if known.any() else ~known  # some programs leave the alpha channel empty


def _brightness(picture: Picture, known: Mask) -> tuple[Cells, int]:
    """Each pixel's level, and the level of white, which is 0 if the picture has none."""
    channels = list(np.moveaxis(picture.samples, -1, 0))
    used = [one for one in channels if one.any()]
    if len(used) == 1:  # the heights may be in red alone
        channels = used
    levels = sum((one.astype(np.int32) for one in channels[1:]), channels[0].astype(np.int32))
    if np.ptp(picture.opacity[known]) and levels[known].min() == levels[known].max():
        return picture.opacity.astype(np.int32), 255  # or in alpha alone
    if picture.white is None:
        return levels // len(channels), 0
    return levels, picture.white * len(channels)


def _measured(levels: Cells, known: Mask, black: int, white: int, frame: Frame) -> Cells:
    """0 is sea level, and the highest point is at `white`. Land with no coast starts low."""
    if white == WHITE:  # or a small map would be all cliffs and snow
        white = WHITE * min(frame.size, _USUAL_SIZE) // _USUAL_SIZE
    lowest, highest = int(levels[known].min()), int(levels[known].max())
    levels = np.where(known, levels, 0)
    if lowest > 0:
        land = (CELL + scale(levels - lowest, white - CELL, (highest - lowest) or 1)) * known
    elif highest <= 0:
        land = scale(levels, -black, -lowest or 1)
    else:
        floor = -abs(black) * highest // (abs(white) or 1) - 1  # so that depths stay within int32
        land = scale(levels.clip(max(floor, lowest)), white, highest).clip(min(black, 0))
    return _with_sea_floor(frame.resized(land), black)


def _with_sea_floor(land: Cells, black: int) -> Cells:
    """Surveys give the sea as a plain at 0, which the game would draw as endless surf."""
    plain = land == 0
    around = blur(np.pad((land <= 0) * np.int32(ONE), _SHELF, "edge"), _SHELF)
    open_sea = blur(np.pad(land > 0, 1, "edge") * np.int32(9), 1) == 0
    depth = scale(ease(around, ONE // 3, ONE), min(black, 0) // 2) + min(black, 0) // 24
    return np.where(plain & open_sea, depth, land)
