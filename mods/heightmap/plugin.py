"""Land from a picture: black is low and white is high."""

import io

import numpy as np
from PIL import Image

from landwright_sdk import (
    CELL,
    HEIGHT_MAX,
    HEIGHT_MIN,
    Cells,
    Generator,
    Land,
    Refusal,
    hookimpl,
    scale,
)

WHITE = 65535
WIDEST = 8192


def generate(land: Land) -> None:
    grey = square(greys(land.attachment("image")))
    low, high = land.params["black"], land.params["white"]
    grey = stretched(stretched(grey, land.size).T, land.size).T
    land.layer("height")[:] = low + scale(grey, high - low, WHITE)


def greys(data: bytes) -> Cells:
    """From 0 to WHITE. Pillow only unpacks the picture, since its resizing uses floats."""
    try:
        with Image.open(io.BytesIO(data), formats=["PNG"]) as image:
            if max(image.size) > WIDEST:
                raise Refusal(f"the picture is over {WIDEST} pixels across. Shrink it.")
            if image.mode.startswith("I"):
                return np.asarray(image).astype(np.int32)
            total: Cells = np.asarray(image.convert("RGBA"))[..., :3].sum(-1, np.int32)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise Refusal(
            "the image is not a whole PNG. Save it as an 8- or 16-bit grey PNG."
        ) from None
    return scale(total, WHITE, 3 * 255)


def square(grey: Cells) -> Cells:
    """The middle of the picture."""
    side = min(grey.shape)
    top, left = ((length - side) // 2 for length in grey.shape)
    return grey[top : top + side, left : left + side]


def stretched(grey: Cells, rows: int) -> Cells:
    """To so many rows, each blended from the two nearest."""
    above, part = np.divmod(np.arange(rows, dtype=np.int32) * (len(grey) - 1), rows - 1)
    below = np.minimum(above + 1, len(grey) - 1)
    blended: Cells = grey[above] + scale(grey[below] - grey[above], part[:, None], rows - 1)
    return blended


@hookimpl
def landwright_generators() -> list[Generator]:
    height = {"type": "integer", "minimum": HEIGHT_MIN, "maximum": HEIGHT_MAX}
    return [
        Generator(
            "image",
            generate,
            description="Land from a grey PNG of your own.",
            params={
                "black": height | {"default": -24 * CELL},
                "white": height | {"default": 64 * CELL},
            },
            attachments={"image": "sample.png"},
        )
    ]
