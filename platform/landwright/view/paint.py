"""The colour of lit ground and of the water over it, shared by the map and the window."""

import functools
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL.ImageColor import getrgb

from landwright_sdk import CELL, Area, Cells

Floats: TypeAlias = NDArray[np.float32]
Pixels: TypeAlias = NDArray[np.uint8]
Rgb: TypeAlias = tuple[int, int, int]
Sun: TypeAlias = tuple[float, float, float]
"""The direction of the sun: east, south and up."""

WINDOW_SUN: Sun = (-0.76, 0.20, 0.62)
"""From the south-west, behind the left shoulder of the window's first view."""

MARGIN = 5
"""A cell's colour depends on cells up to this far away."""

SEA_LEVEL = 128
"""The shore code at height 0.

A shore code is a byte for a cell's height near the water line, which picks the water's colour.
Lower codes are deeper, and 0 is the open sea.
"""

# By height, as a fraction of the world's relief.
_MEADOW = {
    0.00: (122, 172, 66),
    0.14: (92, 152, 54),
    0.34: (58, 118, 50),
    0.55: (84, 112, 66),
    0.70: (128, 124, 100),
}
SUNLIGHT, SKYLIGHT = (0.98, 0.91, 0.77), (0.38, 0.42, 0.52)

# By shore code, how much of the ground each hides.
_SEA = {0: 255, 30: 255, 62: 238, 90: 200, 114: 165, 123: 150}
_SURF = {126: 235, SEA_LEVEL: 235}
_WET_SAND = {131: 70, 142: 0, 255: 0}


class Palette(NamedTuple):
    """The land's colours, which a skin may change."""

    ground: Mapping[float, Rgb] = _MEADOW
    woods: Rgb = 38, 96, 46
    rock: Rgb = 164, 146, 126
    cliff: Rgb = 126, 114, 108
    snow: Rgb = 250, 251, 255
    sand: Rgb = 232, 212, 156
    wet_sand: Rgb = 150, 126, 84
    surf: Rgb = 250, 254, 252
    sea: Sequence[Rgb] = (
        (140, 222, 212),
        (104, 208, 202),
        (58, 186, 194),
        (30, 140, 176),
        (18, 88, 146),
        (14, 62, 118),
    )
    """From the shore to the open sea."""

    @classmethod
    def of(cls, table: Mapping[str, Any]) -> "Palette":
        """`table` is a manifest's `skin.land`."""
        given: dict[str, Any] = {
            key: list(map(getrgb, value)) if isinstance(value, list) else getrgb(value)
            for key, value in table.items()
        }
        if colours := given.get("ground"):
            given["ground"] = dict(zip(np.linspace(0, 0.6, len(colours)), colours, strict=True))
        return cls(**given)


USUAL = Palette()


class Tint(NamedTuple):
    """Premultiplied RGBA to blend over the ground: `lit` before lighting, and `shining` after."""

    lit: Floats
    shining: Floats


def with_margin(cells: Cells, area: Area) -> Cells:
    """The cells of `area`, and `MARGIN` more on each side. Beyond the map, its edge repeats."""
    around, last = area.grown(MARGIN), len(cells) - 1
    if around.clipped(len(cells)) == around:
        return cells[around.slices]
    rows, columns = np.arange(around.top, around.bottom), np.arange(around.left, around.right)
    found: Cells = cells[rows.clip(0, last)[:, None], columns.clip(0, last)]
    return found


def relief(size: int) -> float:
    """The height of a tall mountain on a map of this size, in cells. It sets the snow line."""
    return min(size * 0.12, 96.0)


def ground(
    heights: Cells,
    area: Area,
    sun: Sun | None,
    over: Tint | None,
    zoom: int = 1,
    shadows: Floats | None = None,
    palette: Palette = USUAL,
) -> Pixels:
    """RGBA for `area`: lit ground, with a shore code in place of alpha. See `water`.

    `heights` has `zoom` samples across each cell. `shadows` is how much of the sun each lacks.
    With no `sun` it is unlit, for a program that lights it.
    """
    wide: Floats = np.divide(with_margin(heights, area), CELL, dtype=np.float32)

    def shifted(down: int, right: int) -> Floats:
        top, left = MARGIN + down, MARGIN + right
        return wide[top : top + area.bottom - area.top, left : left + area.right - area.left]

    height = shifted(0, 0)
    east = (shifted(0, 1) - shifted(0, -1)) * (zoom / 2)
    south = (shifted(1, 0) - shifted(-1, 0)) * (zoom / 2)
    ring = [(0, 5), (5, 0), (0, -5), (-5, 0), (2, 2), (2, -2), (-2, 2), (-2, -2)]
    hollow = (np.mean([shifted(*step) for step in ring], axis=0) - height) * zoom
    rows, columns = np.arange(area.top, area.bottom), np.arange(area.left, area.right)
    patches, grain = (table[rows[:, None] % 256, columns % 256] for table in _noise())

    scale = relief(len(heights) // zoom)
    colour = _ground_colour(palette, height, scale, np.hypot(east, south), hollow, patches, grain)
    if over:
        colour += over.lit[..., :3] - colour * over.lit[..., 3:]
    if sun:
        colour *= _light(east, south, hollow, sun, shadows)
    if over:
        colour += over.shining[..., :3] - colour * over.shining[..., 3:]
    pixels = np.empty((*height.shape, 4), np.uint8)
    pixels[..., :3] = colour.clip(0, 255)
    pixels[..., 3] = _shore_code(height, scale)
    return pixels


def water(palette: Palette = USUAL) -> Pixels:
    """For each shore code, the RGBA to lay over the ground."""
    depths = np.linspace(len(palette.sea) - 1, 0, len(_SEA), dtype=np.float32)
    sea = ramp(depths, dict(enumerate(palette.sea)))
    stops = {code: (*colour, _SEA[code]) for code, colour in zip(_SEA, sea, strict=True)}
    for colour, opacities in (palette.surf, _SURF), (palette.wet_sand, _WET_SAND):
        stops |= {code: (*colour, opacity) for code, opacity in opacities.items()}
    return ramp(np.arange(256, dtype=np.float32), stops).round().astype(np.uint8)


def _ground_colour(
    palette: Palette,
    height: Floats,
    scale: float,
    slope: Floats,
    hollow: Floats,
    patches: Floats,
    grain: Floats,
) -> Floats:
    high = height / scale
    colour = ramp(high + 0.03 * patches, palette.ground)
    woods = _smoothstep(patches + 0.5 * grain + hollow, 0.3, 1.0) * _smoothstep(high, 0.05, 0.12)
    _mix(colour, palette.woods, 0.75 * woods * _smoothstep(high, 0.6, 0.4))
    _mix(colour, palette.sand, _smoothstep(height / min(scale, 45) - 0.004 * patches, 0.030, 0.016))
    bare = slope + 0.9 * high.clip(0) - 0.35 * hollow + 0.07 * grain
    _mix(colour, palette.rock, _smoothstep(bare, 1.15, 1.45))
    _mix(colour, palette.cliff, _smoothstep(slope + 0.2 * patches, 1.0, 2.4))
    _mix(
        colour,
        palette.snow,
        _smoothstep(high + 0.06 * hollow - 0.05 * slope + 0.015 * grain, 0.60, 0.67),
    )
    colour *= (1 + 0.022 * grain / (1 + slope))[..., None]  # a cliff would stretch it into streaks
    return colour


def _light(east: Floats, south: Floats, hollow: Floats, sun: Sun, shadows: Floats | None) -> Floats:
    facing = (sun[2] - east * sun[0] - south * sun[1]) / np.sqrt(1 + east * east + south * south)
    open_sky = (1 - 0.22 * hollow).clip(0.6, 1.12)
    if shadows is not None:
        facing, open_sky = facing * (1 - 0.9 * shadows), open_sky * (1 - 0.15 * shadows)
    light: Floats = facing.clip(0)[..., None] * np.array(SUNLIGHT, np.float32)
    light += open_sky[..., None] * np.array(SKYLIGHT, np.float32)
    return light


def _shore_code(height: Floats, scale: float) -> Floats:
    # Steps are finest at sea level, where the eye follows the line.
    depth = np.abs(height) / (0.25 * scale)
    code: Floats = (
        SEA_LEVEL + np.sign(height) * 128 * (1.08 * depth / (depth + 0.08)).clip(0, 1) ** 1.6
    )
    return code.round().clip(0, 255)


def ramp(values: Floats, stops: Mapping[Any, tuple[int, ...]]) -> Floats:
    channels = [np.interp(values, list(stops), c) for c in zip(*stops.values(), strict=True)]
    return np.stack(channels, -1, dtype=np.float32)


def _smoothstep(values: Floats, start: float, end: float) -> Floats:
    part = ((values - start) / (end - start)).clip(0, 1)
    eased: Floats = part * part * (3 - 2 * part)
    return eased


def _mix(colour: Floats, other: Rgb, share: Floats) -> None:
    colour += (np.array(other, np.float32) - colour) * share[..., None]


@functools.cache
def _noise() -> tuple[Floats, Floats]:
    """Coarse and fine tiling noise of standard deviation 1, so that meadows are not flat green."""
    spectrum = np.fft.rfft2(np.random.default_rng(0).normal(size=(256, 256)))
    frequency = np.hypot(np.fft.fftfreq(256)[:, None], np.fft.rfftfreq(256))
    coarse = np.fft.irfft2(spectrum / (1 + (frequency * 36) ** 2.2))
    fine = np.fft.irfft2(spectrum[::-1] * np.exp(-((frequency * 3.5) ** 2)))
    return (coarse / coarse.std()).astype(np.float32), (fine / fine.std()).astype(np.float32)
