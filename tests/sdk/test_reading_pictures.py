"""`read_picture` gives every bit of every kind of PNG and TIFF. Saves rely on these numbers."""

import io
import struct
import zlib

import numpy as np
import pytest
import tifffile
from PIL import Image

from landwright_sdk import Refusal, picture_of, read_picture

GREY, RGB, PALETTE, GREY_ALPHA, RGBA = 0, 2, 3, 4, 6
CHANNELS = {GREY: 1, RGB: 3, GREY_ALPHA: 2, RGBA: 4}


def pixels(bits, channels):
    values = np.random.default_rng(bits).integers(0, 2**bits, (18, 20, channels))
    values[0, 0], values[0, 1] = 0, 2**bits - 1
    return values


def png(values, bits, kind, size=None, **chunks):
    """Written by hand, as Pillow cannot write most of these."""
    spelt = (values[..., None] >> np.arange(bits)[::-1] & 1).reshape(len(values), -1)
    rows = np.insert(np.packbits(spelt.astype(np.uint8), axis=1), 0, 0, axis=1)
    header = struct.pack(">IIBBBBB", *(size or values.shape[1::-1]), bits, kind, 0, 0, 0)
    parts = {"IHDR": header, **chunks, "IDAT": zlib.compress(rows.tobytes()), "IEND": b""}
    named = [name.encode() + body for name, body in parts.items()]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(one) - 4) + one + struct.pack(">I", zlib.crc32(one)) for one in named
    )


def tiff(values, **options):
    tifffile.imwrite(stream := io.BytesIO(), values, **options)
    return stream.getvalue()


def assert_holds(picture, values, bits):
    colours = 1 if values.shape[-1] < 3 else 3
    assert (
        picture.samples.astype(int) * (2**bits - 1) == values[..., :colours] * picture.white
    ).all()
    alpha = values[..., colours] if values.shape[-1] > colours else 2**bits - 1
    assert (picture.opacity == -(-alpha * 255 // (2**bits - 1))).all()


@pytest.mark.parametrize(
    ("bits", "kind"),
    [(1, GREY), (2, GREY), (4, GREY), *((b, k) for b in (8, 16) for k in CHANNELS)],
)
def test_a_png_of_each_depth_and_colour_type(bits, kind):
    values = pixels(bits, CHANNELS[kind])
    assert_holds(read_picture(png(values, bits, kind)), values, bits)


@pytest.mark.parametrize("bits", [1, 2, 4, 8])
def test_a_png_with_a_palette(bits):
    indices = pixels(bits, 1)
    palette = np.random.default_rng(0).integers(0, 256, (2**bits, 4), np.uint8)
    chunks = {"PLTE": palette[:, :3].tobytes(), "tRNS": palette[:, 3].tobytes()}
    values = palette[indices[..., 0]].astype(int)
    assert_holds(read_picture(png(indices, bits, PALETTE, **chunks)), values, 8)


@pytest.mark.parametrize(("bits", "kind"), [*((2**n, GREY) for n in range(5)), (8, RGB), (16, RGB)])
def test_a_png_whose_one_colour_is_transparent(bits, kind):
    values = pixels(bits, CHANNELS[kind])
    picture = read_picture(png(values, bits, kind, tRNS=values[0, 1].astype(">u2").tobytes()))
    assert (picture.samples == values * (picture.white // (2**bits - 1))).all()
    assert (picture.opacity == 255 * (values != values[0, 1]).any(-1)).all()


@pytest.mark.parametrize("bits", [8, 16])
@pytest.mark.parametrize("channels", [1, 2, 3, 4])
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"byteorder": ">", "compression": "lzw", "predictor": True},
        {"tile": (16, 16), "compression": "zlib", "bigtiff": True},
        {"planarconfig": "separate", "compression": "packbits"},
    ],
)
def test_a_tiff_of_each_depth_colour_type_and_layout(bits, channels, options):
    values = pixels(bits, channels)
    stored = np.moveaxis(values, -1, 0) if "planarconfig" in options else values
    options = options | {"photometric": "rgb" if channels > 2 else "minisblack"}
    if channels % 2 == 0:
        options["extrasamples"] = ["unassalpha"]
    if channels == 1:
        options.pop("planarconfig", None)
    data = tiff(stored.squeeze().astype(f"u{bits // 8}"), **options)
    assert_holds(read_picture(data), values, bits)


def test_tiffs_of_one_bit_of_a_palette_and_of_white_for_zero():
    bit, byte = pixels(1, 1), pixels(8, 1)
    assert_holds(read_picture(tiff(bit[..., 0] > 0, photometric="minisblack")), bit, 1)
    grey = byte[..., 0].astype(np.uint8)
    assert_holds(read_picture(tiff(grey, photometric="miniswhite")), 255 - byte, 8)
    colours = np.random.default_rng(0).integers(0, 2**16, (3, 256), np.uint16)
    assert_holds(read_picture(tiff(grey, colormap=colours)), colours.T[grey].astype(int), 16)


@pytest.mark.parametrize(
    ("dtype", "values", "samples", "white", "shift"),
    [
        ("f2", [0, 0.5, 1], [0, 2**27, 2**28], 2**28, 28),
        ("f4", [0, 0.25, 0.75], [0, 2**26, 3 * 2**26], 2**28, 28),
        ("f4", [-0.01, 0.5, 1.01], [0, 2**27, 2**28], 2**28, 28),
        ("u8", [0, 500, 8848], [0, 500, 8848], None, 0),
        ("f8", [-10.5, 0, 4000], [-21 * 2**16, 0, 4000 * 2**17], None, 17),
        ("i2", [-400, 0, 8848], [-400, 0, 8848], None, 0),
        ("i4", [-400, 0, 2**31 - 1], [-100, 0, 2**29 - 1], None, -2),
        ("u4", [0, 8, 2**32 - 1], [0, 1, 2**29 - 1], 2**29 - 1, -3),
    ],
)
def test_floats_and_wide_numbers_become_small_whole_ones(dtype, values, samples, white, shift):
    numbers = np.array([values], dtype)
    for picture in read_picture(tiff(numbers)), picture_of(numbers[..., None]):
        assert picture.samples.ravel().tolist() == samples
        assert (picture.white, picture.shift) == (white, shift)


def test_a_tiffs_gaps_are_transparent():
    numbers = np.array([[np.nan, -9999, -3.4e38, np.inf, 12]], np.float32)
    picture = read_picture(tiff(numbers, extratags=[(42113, "s", 0, "-9999", False)]))
    assert picture.opacity.tolist() == [[0, 0, 0, 0, 255]]
    assert (picture.samples >> picture.shift).ravel().tolist() == [0, 0, 0, 0, 12]


@pytest.mark.parametrize("marker", ["-3.4028234663852886e+38", "-1.#INF", ""])
def test_so_are_the_tiles_that_it_leaves_out(marker):
    tiles = iter([np.full((16, 16), 7, np.float32), None])
    options = {"shape": (16, 32), "dtype": "f4", "tile": (16, 16), "compression": "zlib"}
    picture = read_picture(tiff(tiles, extratags=[(42113, "s", 0, marker, False)], **options))
    assert (picture.opacity == [255] * 16 + [0] * 16).all()


def test_so_is_what_its_mask_hides():
    shown = pixels(1, 1)[..., 0] > 0
    with tifffile.TiffWriter(stream := io.BytesIO()) as file:
        file.write(np.ones(shown.shape, np.int16), metadata=None)
        file.write(shown, subfiletype=4, photometric="mask", metadata=None)
    assert (read_picture(stream.getvalue()).opacity == 255 * shown).all()


def test_a_pngs_text_may_follow_its_pixels_and_a_checksum_may_be_wrong():
    whole = png(values := pixels(16, 3), 16, RGB)
    picture = read_picture(whole[:-16] + bytes(4) + b"\0\0\0\3tEXta\0b" + bytes(4) + whole[-12:])
    assert picture.text == {"a": "b"}
    assert_holds(picture, values, 16)


def lossy():
    Image.new("RGB", (16, 16)).save(stream := io.BytesIO(), "TIFF", compression="jpeg")
    return stream.getvalue()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (png(pixels(16, 3), 16, RGB)[:-400], "not a whole PNG"),
        (png(pixels(8, 1), 8, GREY)[:20], "not a whole PNG"),
        (tiff(pixels(8, 1).astype(np.uint8))[:-100], "not a whole TIFF"),
        (png(pixels(16, 3), 16, RGB, size=(100_000, 100_000)), "over 8192 pixels"),
        (tiff(np.zeros((1, 8193), np.uint8)), "over 8192 pixels"),
        (tiff(pixels(8, 4).astype(np.uint8), photometric="separated"), "grey or RGB"),
        (lossy(), "JPEG compression"),
    ],
    ids=lambda one: one if isinstance(one, str) else "",
)
def test_a_file_that_cannot_be_read_exactly_is_refused(data, cause):
    with pytest.raises(Refusal, match=cause):
        read_picture(data)


def test_a_file_of_another_kind_is_left_to_the_mod():
    assert read_picture(b"GIF89a") is None
