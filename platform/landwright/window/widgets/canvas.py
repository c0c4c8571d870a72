"""The image that a panel is painted on, with its hotspots: the places that respond to the mouse.

Pillow draws the text, so nothing in it can be taken for markup.
"""

import bisect
import functools
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageOps

from landwright.base.text import printable
from landwright.window.widgets import lettering

Colour = tuple[int, int, int, int]
Box = tuple[float, float, float, float]
"""Left, top, width and height, in points: pixels of a window that is 720 high."""

PANEL: Colour = (16, 24, 36, 222)
PAGE: Colour = (16, 24, 36, 246)
BUTTON: Colour = (48, 62, 82, 255)
GOLD: Colour = (255, 206, 92, 255)
RED: Colour = (244, 122, 104, 255)
DARK_RED: Colour = (190, 20, 20, 255)
GREEN: Colour = (126, 214, 134, 255)
VIOLET: Colour = (198, 156, 255, 255)
BLUE: Colour = (128, 196, 255, 255)
WHITE: Colour = (240, 244, 250, 255)
DIM: Colour = (164, 178, 198, 255)
DARK: Colour = (8, 12, 20, 255)
CLEAR: Colour = (0, 0, 0, 0)
_ROLES = {
    PANEL: "panel",
    PAGE: "page",
    BUTTON: "button",
    GOLD: "accent",
    RED: "bad",
    DARK_RED: "bad_on_accent",
    GREEN: "good",
    VIOLET: "wish",
    BLUE: "link",
    WHITE: "text",
    DIM: "dim",
    DARK: "inset",
}
"""Each named colour stands for a role, which a skin may give another colour."""
_THEME: ContextVar[Mapping[str, str]] = ContextVar("theme")

_SUPERSAMPLING = 3
_LONGEST_LINE = 400
_SMALLEST_LABEL = 9


class Press(NamedTuple):
    across: float
    clicks: int = 1
    """2 for the second press of a double click, and so on."""
    with_shift: bool = False


class Hotspot(NamedTuple):
    name: str
    box: Box
    act: Callable[[float], object] = lambda across: None
    """Called on a press, with how far across the box the pointer is, from 0 to 1."""
    drags: bool = False
    on_release: Callable[[], object] | None = None
    tip: str = ""
    deliberate: bool = False
    """Whether it ignores a press that follows hard on another in the same place."""
    on_press: Callable[[Press], object] | None = None
    """If it is given, a press calls this, and only a drag calls `act`."""


class Canvas:
    def __init__(self, width: float, height: float, scale: float, colour: Colour = PANEL) -> None:
        self.scale = scale
        self.hotspots: list[Hotspot] = []
        self.written: list[str] = []
        """Each line of text that has been drawn, for tests to read."""
        self.focused: Box | None = None
        """The text field that has the keyboard, if it is on this canvas."""
        self.image = Image.new(
            "RGBA", (round(width * scale), round(height * scale)), (*in_theme(colour)[:3], 0)
        )
        self.box((0, 0, width, height), colour, 10)

    def box(self, box: Box, colour: Colour, rounding: float = 6) -> None:
        left, top, width, height = (round(n * self.scale) for n in box)
        if width > 0 and height > 0:
            self.image.paste(
                in_theme(colour), (left, top), _rounded(width, height, rounding * self.scale)
            )

    def bar(self, box: Box, colour: Colour) -> None:
        """Like `box`, but with square corners, and at least one pixel each way."""
        left, top, width, height = (round(n * self.scale) for n in box)
        self.image.paste(in_theme(colour), (left, top, left + max(width, 1), top + max(height, 1)))

    def shade(self, box: Box, rounding: float) -> None:
        """Darken what is drawn in `box`."""
        left, top, width, height = (round(n * self.scale) for n in box)
        mask = _rounded(width, height, rounding * self.scale).point(lambda level: level * 2 // 3)
        self.image.paste(in_theme(DARK), (left, top), mask)

    def shape(self, corners: Sequence[tuple[float, float]], colour: Colour) -> None:
        self._smooth(corners, colour, lambda pen, points: pen.polygon(points, 255))

    def line(self, points: Sequence[tuple[float, float]], colour: Colour) -> None:
        width = round(1.6 * self.scale * _SUPERSAMPLING)
        self._smooth(points, colour, lambda pen, at: pen.line([*at, at[-1]], 255, width))

    def _smooth(
        self,
        points: Sequence[tuple[float, float]],
        colour: Colour,
        draw: Callable[[ImageDraw.ImageDraw, list[tuple[float, float]]], object],
    ) -> None:
        """Pillow's lines are jagged, so this draws them larger and shrinks them."""
        if points:
            pixels = np.multiply(points, self.scale)
            corner = np.floor(pixels.min(0)).astype(int) - 2
            width, height = (pixels.max(0) - corner + 3).astype(int) * _SUPERSAMPLING
            mask = Image.new("L", (int(width), int(height)))
            draw(ImageDraw.Draw(mask), list(map(tuple, (pixels - corner) * _SUPERSAMPLING)))
            self.image.paste(
                in_theme(colour), (int(corner[0]), int(corner[1])), mask.reduce(_SUPERSAMPLING)
            )

    def picture(self, image: Image.Image | None, box: Box) -> None:
        self.box(box, DARK)
        left, top, width, height = (round(n * self.scale) for n in box)
        if image:
            fitted = ImageOps.fit(image, (width, height), Image.Resampling.BILINEAR)
            if fitted.mode == "RGBA":  # or the land would show through its clear parts
                fitted = Image.alpha_composite(
                    Image.new("RGBA", fitted.size, in_theme(DARK)), fitted
                )
            self.image.paste(fitted, (left, top), _rounded(width, height, 6 * self.scale))

    def whole_picture(self, image: Image.Image, box: Box) -> None:
        """An RGBA image, as large as fits in the middle of `box`, over what is already there."""
        left, top, width, height = (round(n * self.scale) for n in box)
        ratio = min(width / image.width, height / image.height)
        wide, high = (max(round(side * ratio), 1) for side in image.size)
        corner = left + (width - wide) // 2, top + (height - high) // 2
        self.image.alpha_composite(image.resize((wide, high), Image.Resampling.BICUBIC), corner)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        colour: Colour = WHITE,
        size: float = 14,
        align: str = "l",
        max_width: float = 2000,
    ) -> None:
        """One line, centred on `y` and cut to `max_width`. `align` is "l", "m" or "r".

        Text in the middle labels a button or a tab, so it shrinks if that saves it from the cut.
        """
        line = _one_line(text)
        if width_of(line, size) > max_width:
            smaller = range(int(size) - 1, _SMALLEST_LABEL - 1, -1)[:4] if align == "m" else ()
            if fits := next((one for one in smaller if width_of(line, one) <= max_width), None):
                size = fits
            else:
                line = line[: _fitting(line, size, max_width - width_of("...", size))] + "..."
        self.written.append(line)
        at = x * self.scale, y * self.scale
        lettering.draw(self.image, at, line, in_theme(colour), size * self.scale, align)

    def lines(
        self,
        x: float,
        y: float,
        lines: Sequence[str],
        colour: Colour,
        size: int = 14,
        step: int = 20,
    ) -> None:
        """`y` is the top of the first line, and `step` is the line height."""
        for row, line in enumerate(lines):
            self.text(x, y + step * (row + 0.5), line, colour, size)

    def button(
        self, name: str, box: Box, act: Callable[[], object], chosen: bool = False, tip: str = ""
    ) -> None:
        """A blank button, for the caller to write on."""
        self.box(box, GOLD if chosen else BUTTON)
        self.link(name, box, act, tip)

    def link(self, name: str, box: Box, act: Callable[[], object], tip: str = "") -> None:
        """Make what is drawn in `box` respond to a click."""
        self.hotspots.append(Hotspot(name, box, lambda _: act(), tip=tip))

    def text_button(
        self,
        name: str,
        box: Box,
        text: str,
        act: Callable[[], object],
        chosen: bool = False,
        tip: str = "",
        size: int = 14,
    ) -> None:
        """A button with one centred line of text."""
        x, y, width, height = box
        self.button(name, box, act, chosen, tip)
        self.text(
            x + width / 2, y + height / 2, text, DARK if chosen else WHITE, size, "m", width - 6
        )


@contextmanager
def themed(theme: Mapping[str, str]) -> Iterator[None]:
    """What is painted in this block takes the skins' colours, which `theme` gives by role."""
    token = _THEME.set(theme)
    try:
        yield
    finally:
        _THEME.reset(token)


def in_theme(colour: Colour) -> tuple[int, ...]:
    """What to paint for `colour`. A skin's colour that gives no opacity keeps the role's."""
    other = _THEME.get({}).get(_ROLES.get(colour, ""))
    return (*bytes.fromhex(other[1:]), colour[3])[:4] if other else colour


def width_of(text: str, size: float = 14) -> float:
    """The width of `text` as `Canvas.text` would draw it."""
    return lettering.points(_one_line(text), size)


def wrapped(text: str, max_width: float, max_lines: int, size: int = 14) -> list[str]:
    lines: list[str] = []
    most = min(max(int(5 * max_width / size), 1), _LONGEST_LINE)  # measuring long text is slow
    for rest in printable(lettering.shown(text)[:4000]).expandtabs(4).splitlines():
        while len(lines) < max_lines and len(rest) > 1:
            if len(rest) <= most and width_of(rest, size) <= max_width:
                break
            fits = max(_fitting(rest[:most], size, max_width), 1)
            end = lettering.line_end(rest, fits)
            lines.append(rest[:end])
            rest = rest[end:].lstrip()
        lines.append(rest)
    return lines if len(lines) <= max_lines else [*lines[: max_lines - 1], "..."]


def _one_line(text: str) -> str:
    """Join and shorten `text`, since Pillow raises on a line break or on very long text."""
    text = lettering.shown(text)
    return " ".join(printable(text[:_LONGEST_LINE]).expandtabs(1).splitlines())


def _fitting(text: str, size: float, max_width: float) -> int:
    """How many characters of `text` fit in `max_width`."""
    ends = range(1, len(text) + 1)
    return bisect.bisect_right(ends, max_width, key=lambda end: width_of(text[:end], size))


@functools.lru_cache(maxsize=64)
def _rounded(width: int, height: int, rounding: float) -> Image.Image:
    mask = Image.new("L", (width * _SUPERSAMPLING, height * _SUPERSAMPLING))
    corners = 0, 0, mask.width - 1, mask.height - 1
    ImageDraw.Draw(mask).rounded_rectangle(corners, rounding * _SUPERSAMPLING, 255)
    return mask.reduce(_SUPERSAMPLING)
