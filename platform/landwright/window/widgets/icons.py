"""The window's own small icons, and what stands in for one that a mod lacks."""

import colorsys
import zlib

from landwright.window.widgets import lettering
from landwright.window.widgets.canvas import BLUE, DARK, WHITE, Canvas


def initials(canvas: Canvas, x: float, y: float, side: float, name: str, identity: str) -> None:
    """Draw `name`'s initials, on a colour that `identity` picks."""
    hue = zlib.crc32(identity.encode()) % 360 / 360
    red, green, blue = (round(255 * n) for n in colorsys.hsv_to_rgb(hue, 0.55, 0.6))
    inset = side / 16
    box = x + inset, y + inset, side - 2 * inset, side - 2 * inset
    canvas.box(box, (red, green, blue, 255), side / 4.5)
    words = lettering.shown(name).split()
    letters = "".join(word[0] for word in words if word[0].isalnum())[:2].upper()
    canvas.text(x + side / 2, y + side / 2, letters or "?", WHITE, round(side * 0.42), "m")


def padlock(canvas: Canvas, x: float, y: float, side: float) -> None:
    unit = side / 14
    canvas.box((x + 2.5 * unit, y, 9 * unit, 11 * unit), WHITE, 4.5 * unit)
    canvas.box((x + 4.5 * unit, y + 2 * unit, 5 * unit, 8 * unit), DARK, 2.5 * unit)
    canvas.box((x + unit, y + 6 * unit, 12 * unit, 8 * unit), WHITE, 2 * unit)
    canvas.box((x + 6 * unit, y + 8.5 * unit, 2 * unit, 3 * unit), DARK, unit)


def target(canvas: Canvas, x: float, y: float, side: float) -> None:
    """The mark of something that takes the camera to a place."""
    for inset, colour in ((0, BLUE), (side / 6, DARK), (side / 3, BLUE)):
        canvas.box((x + inset, y + inset, side - 2 * inset, side - 2 * inset), colour, side)
