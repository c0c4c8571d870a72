"""Pictures of one colour, for mods' icons and pictures."""

import io

from PIL import Image

MAGENTA, CYAN, ORANGE = (250, 0, 250), (0, 250, 250), (250, 120, 0)


def swatch(colour, size=(64, 64), form="PNG", tail=b""):
    """`tail` follows the picture's own bytes, where decoders ignore it."""
    Image.new("RGB", size, colour).save(file := io.BytesIO(), form)
    return file.getvalue() + tail
