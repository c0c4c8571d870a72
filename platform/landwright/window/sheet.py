"""One panel's picture, with the places on it that answer the mouse.

Pillow draws the text, so nothing in it can be taken for markup.
"""

import bisect
import functools
from collections.abc import Callable
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont
from ursina import application

from landwright.text import printable

Colour = tuple[int, int, int, int]
Box = tuple[float, float, float, float]
"""Left, top, width and height, in points: pixels of a window that is 720 high."""

PANEL: Colour = (16, 24, 36, 222)
BUTTON: Colour = (48, 62, 82, 255)
GOLD: Colour = (255, 206, 92, 255)
RED: Colour = (244, 122, 104, 255)
GREEN: Colour = (126, 214, 134, 255)
INK: Colour = (240, 244, 250, 255)
DIM: Colour = (164, 178, 198, 255)
DARK: Colour = (24, 28, 36, 255)

_SMOOTHING = 3


class Spot(NamedTuple):
    name: str
    box: Box
    act: Callable[[float], object]
    """Told how far across the box the pointer is, from 0 to 1."""
    drags: bool


class Sheet:
    def __init__(self, width: float, height: float, scale: float) -> None:
        self.scale = scale
        self.spots: list[Spot] = []
        self.image = Image.new(
            "RGBA", (round(width * scale), round(height * scale)), (*PANEL[:3], 0)
        )
        self.box((0, 0, width, height), PANEL, 10)

    def box(self, box: Box, colour: Colour, rounding: float = 6) -> None:
        left, top, width, height = (round(n * self.scale) for n in box)
        if width > 0 and height > 0:
            self.image.paste(colour, (left, top), _rounded(width, height, rounding * self.scale))

    def text(
        self,
        x: float,
        y: float,
        text: str,
        colour: Colour = INK,
        size: int = 14,
        align: str = "l",
        room: float = 2000,
    ) -> None:
        """One line, centred on `y`, cut short if it is wider than `room`. Align l, m or r."""
        line = " ".join(printable(text[:400]).splitlines())
        if width_of(line, size) > room:
            line = line[: _fitting(line, size, room - width_of("...", size))] + "..."
        font, at = _font(round(size * self.scale)), (x * self.scale, y * self.scale)
        ImageDraw.Draw(self.image).text(at, line, colour, font, anchor=f"{align}m")

    def width_of(self, text: str, size: int = 14) -> float:
        """In points, as it is drawn at this scale."""
        return width_of(text, round(size * self.scale)) / self.scale

    def button(self, name: str, box: Box, act: Callable[[], object], chosen: bool = False) -> None:
        """A button's face. The caller writes on it."""
        self.box(box, GOLD if chosen else BUTTON)
        self.spots.append(Spot(name, box, lambda _: act(), drags=False))


def width_of(text: str, size: int = 14) -> float:
    return _font(size).getlength(text)


def wrapped(text: str, room: float, most: int) -> list[str]:
    lines: list[str] = []
    for rest in printable(text[:4000]).expandtabs(4).splitlines():
        while len(rest) > 1 and width_of(rest) > room:
            fits = max(_fitting(rest, 14, room), 1)
            space = rest.rfind(" ", fits // 2, fits + 1)
            end = space if space > 0 else fits
            lines.append(rest[:end])
            rest = rest[end:].lstrip()
        lines.append(rest)
    return lines if len(lines) <= most else [*lines[: most - 1], "..."]


def _fitting(text: str, size: int, room: float) -> int:
    """How many characters fit."""
    ends = range(1, len(text) + 1)
    return bisect.bisect_right(ends, room, key=lambda end: width_of(text[:end], size))


@functools.cache
def _font(pixels: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(application.internal_fonts_folder / "OpenSans-Regular.ttf", pixels)


@functools.lru_cache(maxsize=64)
def _rounded(width: int, height: int, rounding: float) -> Image.Image:
    mask = Image.new("L", (width * _SMOOTHING, height * _SMOOTHING))
    corners = 0, 0, mask.width - 1, mask.height - 1
    ImageDraw.Draw(mask).rounded_rectangle(corners, rounding * _SMOOTHING, 255)
    return mask.reduce(_SMOOTHING)
