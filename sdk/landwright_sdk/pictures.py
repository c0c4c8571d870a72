"""Decoding a PNG or a TIFF into whole numbers, with all its bits, the same on every machine."""

import io
import math
import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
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
_GREY, _PALETTE = 0, 3  # PNG's colour types
_GDAL_NODATA, _MASK = 42113, 4  # a TIFF's tag, and a type of its pages
_OVERSHOOT = 1 / 16  # resizing takes floats a little beyond black and white
_BEYOND_DATA = 1e30  # tools mark a gap with the largest float, and do not always say so


@dataclass(frozen=True, eq=False)
class Picture:
    """What `read_picture` gives. Arrays are indexed `[y, x]`, from the top left."""

    samples: NDArray[np.integer[Any]]
    """The last axis is grey, or red, green and blue. Cast them to int32 before you compute."""
    white: int | None
    """The sample of full brightness. None if they are measurements, such as heights in metres:
    signed numbers, floats well beyond 0 to 1, or small numbers in 32 bits or more."""
    opacity: NDArray[np.uint8]
    """From 0 to 255. It is 0 where a TIFF has no data, too."""
    shift: int = 0
    """The samples are the file's numbers times `2**shift`, which makes floats whole, and keeps
    every sample within `2**29`."""
    text: Mapping[str, str] = field(default_factory=dict)
    """A PNG's `tEXt` chunks."""


def read_picture(data: bytes) -> Picture | None:
    """Decode a grey, palette or RGB picture of any depth, from a PNG or a TIFF.

    Pillow would cut 16-bit colour to 8 bits. Returns None for a file of another kind. Raises
    `Refusal` for one that is damaged, has lossy compression, or is over 8192 pixels across.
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
    """The libraries give only pixels, as their handling of other chunks varies by version."""
    from PIL import PngImagePlugin  # few mods need the decoders, and they are slow to import

    chunks = list(_chunks(data))
    by_name = dict(chunks)
    header, clear = by_name[b"IHDR"], by_name.get(b"tRNS", b"")
    bits, kind = header[8:10]
    with PngImagePlugin.PngImageFile(io.BytesIO(data)) as image:
        _check_size(image.size)
        image.info.pop("transparency", None)
        if kind == _PALETTE:
            indices, colours = np.asarray(image), np.zeros(768, np.uint8)
            given = np.frombuffer(by_name.get(b"PLTE", b"")[:768], np.uint8)
            colours[: len(given)] = given
            alphas = np.frombuffer(clear[:256].ljust(256, b"\xff"), np.uint8)
            pixels = np.column_stack([colours.reshape(-1, 3), alphas])[indices]
        elif bits == 16 and kind != _GREY:
            import imagecodecs

            packed = b"".join(body for name, body in chunks if name == b"IDAT")
            pixels = imagecodecs.png_decode(_plain_png(header, packed))
        else:
            pixels = np.atleast_3d(np.asarray(image.convert("L") if bits == 1 else image))
    channels, white = 1 if pixels.shape[-1] < 3 else 3, 65535 if bits == 16 else 255
    opacity = _opacity(pixels, channels, white)
    if pixels.shape[-1] == channels and len(clear) == 2 * channels:
        colour = np.frombuffer(clear, ">u2").astype(np.int64) * (white // (2**bits - 1))
        opacity[(pixels == colour).all(-1)] = 0
    notes = (body.decode("latin-1").partition("\0") for name, body in chunks if name == b"tEXt")
    return Picture(pixels[..., :channels], white, opacity, text={k: v for k, _, v in notes})


def _chunks(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    start = len(_PNG)
    while (name := data[start + 4 : start + 8]) not in (b"", b"IEND"):
        end = start + 8 + int.from_bytes(data[start : start + 4])
        yield name, data[start + 8 : end]
        start = end + 4


def _plain_png(header: bytes, packed: bytes) -> bytes:
    """With nothing but its pixels, since libpng refuses flaws elsewhere that Pillow accepts."""
    chunks = b"IHDR" + header, b"IDAT" + packed, b"IEND"
    return _PNG + b"".join(
        (len(one) - 4).to_bytes(4) + one + zlib.crc32(one).to_bytes(4) for one in chunks
    )


def _tiff(data: bytes) -> Picture:
    import tifffile

    tifffile.logger().disabled = True  # it warns of tags that are read here instead
    with tifffile.TiffFile(io.BytesIO(data)) as file:
        page = file.pages.first
        colours = tifffile.PHOTOMETRIC(page.photometric).name
        if colours not in _GREY_OR_COLOUR:
            raise Refusal(f"the TIFF's colours are {colours}. Save it as grey or RGB.")
        pixels, written = _pixels(page), _written(page)
        for mask in file.pages[1:2]:  # where GDAL puts one
            if mask.aspage().subfiletype == _MASK and mask.shape == written.shape:
                written &= _pixels(mask)[..., 0] > 0
        missing, palette = page.tags.valueof(_GDAL_NODATA), page.colormap
        has_alpha, bits = page.extrasamples[:1] in ((1,), (2,)), page.bitspersample
    pixels[~written] = 0
    channels, white = _GREY_OR_COLOUR[colours], 1 if pixels.dtype.kind == "f" else 2**bits - 1
    opacity = _opacity(pixels[..., : channels + has_alpha], channels, white) * written
    samples = pixels[..., :channels]
    with suppress(TypeError, ValueError), np.errstate(over="ignore"):
        opacity[(samples == float(missing)).all(-1)] = 0
    if colours == "PALETTE" and palette is not None:
        return Picture(palette.T[samples[..., 0]], 65535, opacity)
    if colours == "MINISWHITE" and samples.dtype.kind != "i":
        samples = white - samples
    return picture_of(samples, white, opacity)


def _pixels(page: Any) -> NDArray[Any]:
    _check_size((page.imagewidth, page.imagelength))
    if (packing := getattr(page.compression, "name", "NONE")) not in _LOSSLESS:
        raise Refusal(f"the TIFF has {packing} compression. Save it with LZW, ZIP or none.")
    if max(page.nbytes, math.prod(page.chunks) * page.bitspersample // 8) > _MAX_BYTES:
        raise Refusal(f"the TIFF unpacks to over {_MAX_BYTES // 2**20} MiB. Shrink it.")
    planes: NDArray[Any] = page.asarray(squeeze=False, maxworkers=1)[:, 0]
    pixels = planes[0] if len(planes) == 1 else np.moveaxis(planes[..., 0], 0, -1)
    return pixels.astype(np.uint8) if page.bitspersample == 1 else pixels


def _written(page: Any) -> NDArray[np.bool_]:
    """A sparse file leaves out the tiles that have no data."""
    rows = np.arange(page.imagelength) // (page.tilelength or page.rowsperstrip)
    columns = np.arange(page.imagewidth) // (page.tilewidth or page.imagewidth)
    tiles = rows[:, None] * (columns[-1] + 1) + columns
    written: NDArray[np.bool_] = (np.array(page.databytecounts) > 0).take(tiles, mode="clip")
    return written


def picture_of(
    samples: NDArray[Any], white: int | None = None, opacity: NDArray[np.uint8] | None = None
) -> Picture:
    """A `Picture` of integers or floats that you have unpacked yourself, as from a RAW file.

    They are indexed `[y, x, channel]`. `white` defaults to the most that their type holds.
    """
    opacity = np.full(samples.shape[:2], 255, np.uint8) if opacity is None else opacity
    if samples.dtype.kind == "f":
        return _of_floats(samples, opacity)
    white = None if samples.dtype.kind == "i" else white or int(np.iinfo(samples.dtype).max)
    if samples.itemsize <= 2:
        return Picture(samples, white, opacity)
    samples = np.where(opacity[..., None] > 0, samples, 0)
    largest = max(-int(samples.min()), int(samples.max()))
    if white and largest <= white >> 8:  # as a picture it would be all but black
        white = None
    excess = max((white or largest).bit_length() - _BITS, 0)
    return Picture(
        (samples >> excess).astype(np.int32), white and white >> excess, opacity, -excess
    )


def _of_floats(samples: NDArray[Any], opacity: NDArray[np.uint8]) -> Picture:
    """Each step is exact, or rounds as IEEE 754 lays down."""
    with np.errstate(invalid="ignore", over="ignore"):
        opacity = opacity * (abs(samples) < np.float64(_BEYOND_DATA)).all(-1)
    samples = np.where(opacity[..., None] > 0, samples, 0).astype(np.float64)
    if is_grey := samples.min() >= -_OVERSHOOT and samples.max() <= 1 + _OVERSHOOT:
        samples = samples.clip(0, 1)
    shift = _BITS - math.frexp(max(-samples.min(), samples.max(), 1))[1]
    whole = np.rint(np.ldexp(samples, shift)).astype(np.int32)
    return Picture(whole, 1 << shift if is_grey else None, opacity, shift)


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
