"""Decoding a PNG or a TIFF into whole numbers, with all its bits, the same on every machine."""

import io
import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .verbs import Refusal

_PNG = b"\x89PNG\r\n\x1a\n"
_TIFF = b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"
_WIDEST = 8192
_MAX_BYTES = 2**29  # decoded
_BITS = 29  # of the largest sample, so that three channels add up within int32
# Decoders of lossy compression differ from machine to machine.
_LOSSLESS = {"NONE", "LZW", "ADOBE_DEFLATE", "DEFLATE", "PACKBITS", "ZSTD", "LZMA"}
_GREY_OR_COLOUR = {"MINISBLACK": 1, "MINISWHITE": 1, "PALETTE": 1, "RGB": 3}  # and their channels
_GDAL_NODATA = 42113
_BEYOND_DATA = 1e30  # tools mark a gap with the largest float, and do not always say so


@dataclass(frozen=True, eq=False)
class Picture:
    """What `read_picture` gives. Arrays are indexed `[y, x]`, from the top left."""

    samples: NDArray[np.integer[Any]]
    """The last axis is grey, or red, green and blue. Cast them to int32 before you compute."""
    white: int | None
    """The sample of full brightness. None if they are measurements, such as heights in metres:
    signed numbers, or floats that go beyond 0 to 1."""
    opacity: NDArray[np.uint8]
    """From 0 to 255. It is 0 where a TIFF has no data, too."""
    shift: int = 0
    """The samples are the file's numbers times `2**shift`, which makes floats whole, and keeps
    every sample within `2**29`."""
    text: Mapping[str, str] = field(default_factory=dict)
    """A PNG's text chunks."""


def read_picture(data: bytes) -> Picture | None:
    """Decode a PNG or a TIFF of any depth and colour type. Pillow would cut 16-bit colour to 8.

    Returns None for a file of another kind. Raises `Refusal` for one that is damaged, has lossy
    compression, or is over 8192 pixels across.
    """
    if not data.startswith((_PNG, *_TIFF)):
        return None
    kind, read = ("PNG", _png) if data.startswith(_PNG) else ("TIFF", _tiff)
    try:
        return read(data)
    except (Refusal, MemoryError, ImportError):
        raise
    except Exception:  # the decoders raise errors of many kinds
        raise Refusal(f"the image is not a whole {kind}. Download or save it again.") from None


def _png(data: bytes) -> Picture:
    from PIL import PngImagePlugin  # few mods need the decoders, and they are slow to import

    with PngImagePlugin.PngImageFile(io.BytesIO(data)) as image:
        _check_size(image.size)
        text = {str(key): one for key, one in image.info.items() if isinstance(one, str)}
        if image.mode == "I;16":
            grey = np.asarray(image)
            shown = (grey != image.info.get("transparency", -1)) * np.uint8(255)
            return Picture(grey[..., None], 65535, shown, text=text)
        if data[24] == 16:  # the depth, in the header
            import imagecodecs

            pixels = imagecodecs.png_decode(data)
        else:
            pixels = np.asarray(image.convert("LA" if image.mode in ("1", "L", "LA") else "RGBA"))
    channels, white = 1 if pixels.shape[-1] < 3 else 3, int(np.iinfo(pixels.dtype).max)
    return Picture(pixels[..., :channels], white, _opacity(pixels, channels, white), text=text)


def _tiff(data: bytes) -> Picture:
    import tifffile

    with tifffile.TiffFile(io.BytesIO(data)) as file:
        page = file.pages.first
        _check_size((page.imagewidth, page.imagelength))
        colours = tifffile.PHOTOMETRIC(page.photometric).name
        packing = tifffile.COMPRESSION(page.compression).name
        if packing not in _LOSSLESS:
            raise Refusal(f"the TIFF has {packing} compression. Save it with LZW, ZIP or none.")
        if colours not in _GREY_OR_COLOUR:
            raise Refusal(f"the TIFF's colours are {colours}. Save it as grey or RGB.")
        if max(page.nbytes, math.prod(page.chunks) * page.bitspersample // 8) > _MAX_BYTES:
            raise Refusal(f"the TIFF unpacks to over {_MAX_BYTES // 2**20} MiB. Shrink it.")
        planes = page.asarray(squeeze=False, maxworkers=1)[:, 0]
        pixels = planes[0] if len(planes) == 1 else np.moveaxis(planes[..., 0], 0, -1)
        missing, palette = page.tags.valueof(_GDAL_NODATA), page.colormap
        has_alpha, bits = page.extrasamples[:1] in ((1,), (2,)), page.bitspersample
    channels, white = _GREY_OR_COLOUR[colours], 1 if pixels.dtype.kind == "f" else 2**bits - 1
    opacity = _opacity(pixels[..., : channels + has_alpha], channels, white)
    samples = pixels[..., :channels].astype(np.uint8) if bits == 1 else pixels[..., :channels]
    if missing is not None:
        opacity[(samples == float(missing)).all(-1)] = 0
    if colours == "PALETTE" and palette is not None:
        return Picture(palette.T[samples[..., 0]], 65535, opacity)
    if colours == "MINISWHITE" and samples.dtype.kind != "i":
        samples = white - samples
    return picture_of(samples, white, opacity)


def picture_of(
    samples: NDArray[Any], white: int | None = None, opacity: NDArray[np.uint8] | None = None
) -> Picture:
    """A `Picture` of integers or floats that you have unpacked yourself, as from a RAW file.

    They are indexed `[y, x, channel]`. `white` defaults to the most that their type holds.
    """
    opacity = np.full(samples.shape[:2], 255, np.uint8) if opacity is None else opacity
    kind, shift = samples.dtype.kind, 0
    if kind == "f":
        with np.errstate(invalid="ignore", over="ignore"):
            opacity = opacity * (abs(samples) < np.float64(_BEYOND_DATA)).all(-1)
    if kind == "f" or samples.itemsize > 2:
        samples = np.where(opacity[..., None] > 0, samples, 0)
    low, high = samples.min().item(), samples.max().item()
    if kind == "f":
        white = 1 if low >= 0 and high <= 1 else None
        shift = _BITS - math.frexp(max(-low, high, 1))[1]
        samples = np.rint(np.ldexp(samples.astype(np.float64), shift)).astype(np.int32)  # exact
        return Picture(samples, white and white << shift, opacity, shift)
    white = None if kind == "i" else white or int(np.iinfo(samples.dtype).max)
    if samples.itemsize > 2:
        shift = min(_BITS - max(-low, high).bit_length(), 0)
        samples = (samples >> -shift).astype(np.int32)
    return Picture(samples, white and white >> -shift, opacity, shift)


def _opacity(pixels: NDArray[Any], channels: int, white: int) -> NDArray[np.uint8]:
    if pixels.shape[-1] == channels:
        return np.full(pixels.shape[:2], 255, np.uint8)
    alpha = pixels[..., channels]
    if white != 255:
        alpha = np.ceil(np.nan_to_num(alpha / np.float64(white)).clip(0, 1) * 255)
    return alpha.astype(np.uint8)


def _check_size(size: tuple[int, int]) -> None:
    if max(size) > _WIDEST:
        raise Refusal(f"the picture is over {_WIDEST} pixels across. Shrink it.")
