"""Outlined flat shapes on a canvas of 128 by 128, with y pointing down.

A path is a string of "x,y" corners, of which those that end in "~" are rounded off.
"""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np
from PIL import Image, ImageChops, ImageDraw

INK = "#141c2b"
OUTLINE = 4.5
SUPERSAMPLING = 6
SIZE = (128 * SUPERSAMPLING,) * 2


def circle(x: float, y: float, radius: float, squash: float = 1) -> str:
    angles = np.arange(32) * np.pi / 16
    return " ".join(f"{x + radius * np.cos(a)},{y + radius * squash * np.sin(a)}" for a in angles)


def box(left: float, top: float, right: float, bottom: float) -> str:
    return f"{left},{top} {right},{top} {right},{bottom} {left},{bottom}"


def flipped(path: str) -> str:
    """The mirror image about the middle of the canvas, in reverse order."""
    corners = [corner.split(",") for corner in reversed(path.split())]
    return " ".join(f"{128 - float(x)},{y}" for x, y in corners)


def symmetric(half: str) -> str:
    return f"{half} {flipped(half)}"


class Pen:
    def __init__(self) -> None:
        self.image = Image.new("RGBA", SIZE)
        self.last = Image.new("L", SIZE)
        self.origin, self.axis = 0j, 1 + 0j  # complex, so that a product scales and turns

    @contextmanager
    def at(self, x: float, y: float, scale: float = 1, degrees: float = 0) -> Iterator[None]:
        """Draw around another origin, scaled and turned clockwise."""
        self.origin, self.axis = complex(x, y), scale * 1j ** (degrees / 90)
        yield
        self.origin, self.axis = 0j, 1 + 0j

    def mask(self, path: str, grow: float = 0) -> Image.Image:
        words = path.split()
        corners = [complex(*map(float, word.rstrip("~").split(","))) for word in words]
        points, t = [], np.linspace(0, 1, 12)
        for i, corner in enumerate(corners):
            if words[i].endswith("~"):
                sides = i - 1, (i + 1) % len(words)
                a, b = ((corners[j] + corner) / 2 if "~" in words[j] else corners[j] for j in sides)
                points += list((1 - t) ** 2 * a + 2 * t * (1 - t) * corner + t**2 * b)
            else:
                points.append(corner)
        pixels = (np.array(points) * self.axis + self.origin) * SUPERSAMPLING
        outline = [(p.real, p.imag) for p in pixels]
        mask = Image.new("L", SIZE)
        draw = ImageDraw.Draw(mask)
        draw.polygon(outline, 255)
        if grow:
            draw.line([*outline, outline[0]], 255, round(2 * grow * SUPERSAMPLING))
            for point in outline:
                draw.circle(point, grow * SUPERSAMPLING, 255)
        return mask

    def shape(self, colour: str, *paths: str, grow: float = 0, outline: float = OUTLINE) -> None:
        """One outline goes around all the paths. Grown, a path of two corners is a line."""
        self.last = Image.new("L", SIZE)
        for path in paths:
            self.image.paste(INK, mask=self.mask(path, grow + outline))
            self.last.paste(255, mask=self.mask(path, grow))
        self.image.paste(colour, mask=self.last)

    def facet(self, colour: str, *paths: str, grow: float = 0) -> None:
        """Paint within the last shape."""
        for path in paths:
            self.image.paste(colour, mask=ImageChops.darker(self.last, self.mask(path, grow)))

    def shade(self, path: str) -> None:
        """Darken within the last shape, towards blue as under a sky."""
        darker = ImageChops.multiply(self.image, Image.new("RGBA", SIZE, "#c4c8d8"))
        self.image.paste(darker, mask=ImageChops.darker(self.last, self.mask(path)))

    def png(self, size: int = 128, margin: str = INK) -> bytes:
        """Clear pixels take the `margin` colour, which texture filtering blends into the edge."""
        small = self.image.reduce(SIZE[0] // size)
        clear = small.getchannel("A").point([255] + [0] * 255)
        small.paste(f"{margin}00", mask=clear)
        file = io.BytesIO()
        small.save(file, "PNG", optimize=True)
        return file.getvalue()


def icon(drawing: Callable[[Pen], None]) -> Callable[[], bytes]:
    """The maker of a drawing's file."""

    def make() -> bytes:
        pen = Pen()
        drawing(pen)
        return pen.png()

    return make
