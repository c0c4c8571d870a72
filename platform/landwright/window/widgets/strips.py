"""Strips: parts of a panel that know their height, and are painted only where they are in view."""

import functools
import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from landwright.window.widgets import lettering
from landwright.window.widgets.canvas import (
    PANEL,
    WHITE,
    Canvas,
    Colour,
    Hotspot,
    width_of,
    wrapped,
)
from landwright.window.widgets.scroll import Scroll

PAD = 12
_SCROLL_STEP = 18
_MAX_LINES = 1000


class Strip(NamedTuple):
    height: float
    paint: Callable[[Canvas, float, float], object] = lambda canvas, x, y: None
    """Gets its left and its top."""
    width: float = math.inf
    """How much of its room it fills, if not all."""


_NOTHING = Strip(0)


def paragraph(
    text: str, room: float, colour: Colour = WHITE, size: int = 13, align: str = "l"
) -> Strip:
    lines, width = _wrapped(lettering.shown(text), room, size, lettering.revision())
    step, inset = size + 5, {"l": 0, "m": room / 2, "r": room}[align]

    def paint(canvas: Canvas, x: float, y: float) -> None:
        for row, line in enumerate(lines):
            if _shows(canvas, y + row * step, step):
                canvas.text(x + inset, y + (row + 0.5) * step, line, colour, size, align)

    return Strip(step * len(lines), paint, width)


def stacked(strips: Sequence[Strip], gap: float = 6) -> Strip:
    def paint(canvas: Canvas, x: float, y: float) -> None:
        for strip in strips:
            if _shows(canvas, y, strip.height):
                strip.paint(canvas, x, y)
            y += strip.height + gap

    height = sum(strip.height + gap for strip in strips) - gap * bool(strips)
    return Strip(height, paint, max((strip.width for strip in strips), default=0))


def beside(strips: Sequence[Strip], rooms: Sequence[float], gap: float, middle: bool) -> Strip:
    """Side by side, each in its room. They line up at the top, or in the `middle`."""
    height = max((strip.height for strip in strips), default=0)

    def paint(canvas: Canvas, x: float, y: float) -> None:
        for strip, room in zip(strips, rooms, strict=False):
            strip.paint(canvas, x, y + middle * (height - strip.height) / 2)
            x += room + gap

    before_last = sum(room + gap for room in rooms[: len(strips) - 1])
    return Strip(height, paint, before_last + strips[-1].width if strips else 0)


def framed(
    strip: Strip,
    width: float,
    tallest: float,
    scale: float,
    scroll: Scroll,
    colour: Colour = PANEL,
    head: Strip = _NOTHING,
    foot: Strip = _NOTHING,
) -> Canvas:
    """A panel around a strip, which scrolls between `head` and `foot` if it is too tall."""
    above, below = (one.height + 0.75 * PAD for one in (head, foot))
    whole = above + strip.height + below
    canvas = Canvas(width, height := min(whole, tallest), scale, colour)
    scroll.shown = max(int((height - head.height - foot.height) // _SCROLL_STEP), 1)
    count = scroll.shown + math.ceil((whole - height) / _SCROLL_STEP)
    scroll.of(range(count))
    strip.paint(canvas, PAD, above - min(scroll.first * _SCROLL_STEP, whole - height))
    for fixed, top, inset in ((head, 0, 0.75 * PAD), (foot, height - below, 0)):
        if fixed.height:
            canvas.bar(
                box := (PAD - 2, top, width - 2 * PAD + 4, fixed.height + 0.75 * PAD), colour
            )
            canvas.hotspots.append(Hotspot("", box))  # over any that has scrolled beneath
            fixed.paint(canvas, PAD, top + inset)
    scroll.bar(canvas, "panel", width - 8, 8, height - 16, count)
    return canvas


def _shows(canvas: Canvas, top: float, height: float) -> bool:
    return top + height > 0 and top * canvas.scale < canvas.image.height


@functools.lru_cache(maxsize=8192)  # a panel whose bar moves keeps all its text
def _wrapped(text: str, room: float, size: int, fonts: object) -> tuple[list[str], float]:
    lines = wrapped(text, room, _MAX_LINES, size) or [""]
    return lines, max(width_of(line, size) for line in lines)
