"""Drawing the glyphs of a mod's font, with Pillow's FreeType."""

import io

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from landwright.art.arrays import EM, GLYPH_ORIGIN, GLYPH_SIZE, MAX_ADVANCE
from landwright.art.coverage import Coverage


def draw(data: bytes, characters: str) -> tuple[NDArray[np.uint8], NDArray[np.int32]]:
    """Each character's picture, and how far it moves the pen, or -1 if the font lacks it."""
    font = ImageFont.truetype(io.BytesIO(data), EM, layout_engine=ImageFont.Layout.BASIC)
    coverage, pictures, advances = Coverage(font), [], []
    for character in characters:
        picture, advance = Image.new("L", GLYPH_SIZE), -1
        if character in coverage:
            ImageDraw.Draw(picture).text(GLYPH_ORIGIN, character, 255, font, anchor="ls")
            advance = min(max(round(font.getlength(character)), 0), MAX_ADVANCE)
        pictures.append(np.asarray(picture))
        advances.append(advance)
    return np.array(pictures), np.array(advances, np.int32)
