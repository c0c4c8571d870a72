"""Decoding pictures, with Pillow."""

import io

import numpy as np
from PIL import Image, ImageOps

from landwright.art.arrays import MAX_PIXELS, Pixels
from landwright.base.errors import InvalidInput

Image.MAX_IMAGE_PIXELS = None  # `pixels` has a lower limit, and says what it is


def opened(data: bytes) -> Image.Image:
    """Only the header is read."""
    return Image.open(io.BytesIO(data), formats=["PNG", "JPEG", "WEBP"])


def pixels(picture: Image.Image, side: int, opaque: bool = False) -> Pixels:
    """RGBA, shrunk if need be to `side` pixels each way."""
    if picture.width * picture.height > MAX_PIXELS:
        raise InvalidInput(
            f"it has a picture of {picture.width:,} by {picture.height:,} pixels, and the limit is "
            "as many as 4,096 by 4,096. Scale it down"
        )
    picture = ImageOps.exif_transpose(picture)
    if picture.mode.startswith("I"):  # Pillow would clip 16-bit grey instead of scaling it
        picture = Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    picture = picture.convert("RGBA")
    if opaque:
        picture.putalpha(255)
    picture.thumbnail((side, side), Image.Resampling.LANCZOS)
    return np.array(picture)
