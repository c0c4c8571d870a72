"""What stands in for the icon of a verb or a mod that has none."""

import colorsys
import zlib

from landwright.window.widgets import lettering
from landwright.window.widgets.canvas import WHITE, Canvas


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
