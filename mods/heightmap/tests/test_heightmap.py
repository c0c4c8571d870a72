import io

import imagecodecs
import numpy as np
import pytest
import tifffile
from PIL import Image

from landwright import InvalidInput

EXACT = {"black": -32768, "white": 32767}
BLACK, PEAK = -24 * 256, 8 * 256  # a survey's peak is that high on a map of 64 cells

Y, X = np.indices((64, 64))
HILL = np.exp(-((X - 40) ** 2 + (Y - 25) ** 2) / 200) + np.sin(X / 3) * np.cos(Y / 4) / 30
HILL = (HILL - HILL.min()) / np.ptp(HILL)
"""From 0 to 1. It is off centre, so that a flipped or turned copy differs."""
GREY = (HILL * 65535).round().astype(np.uint16)
METRES = (HILL * 2500 - 500).round()


def png(pixels):
    return bytes(imagecodecs.png_encode(np.ascontiguousarray(pixels)))


def tiff(pixels, **options):
    tifffile.imwrite(stream := io.BytesIO(), pixels, **options)
    return stream.getvalue()


def in_three_bytes(codes):
    return png((codes.round().astype(int)[..., None] >> [16, 8, 0] & 255).astype(np.uint8))


@pytest.fixture
def land(new_world):
    def make(data, size=64, **params):
        options = {"size": size, "params": params, "attachments": {"image": data}}
        return new_world(generator="heightmap:image", **options).layer()

    return make


GREY_FILES = {
    "grey PNG": png(GREY),
    "colour PNG": png(np.dstack([GREY] * 3)),
    "PNG with alpha": png(np.dstack([GREY, GREY // 2 + 1])),
    "PNG with empty alpha": png(np.dstack([GREY] * 3 + [GREY * 0])),
    "PNG of red alone": png(np.dstack([GREY, GREY * 0, GREY * 0])),
    "TIFF": tiff(GREY, compression="lzw"),
    "TIFF of floats": tiff(GREY / np.float32(65535)),
    "TIFF of 32 bits": tiff(GREY * np.uint32(65537)),
    "RAW": GREY.astype("<u2").tobytes(),
    "big-endian RAW": GREY.astype(">u2").tobytes(),
    "RAW of floats": (GREY / 65535).astype("<f4").tobytes(),
    "big-endian RAW of floats": (GREY / 65535).astype(">f4").tobytes(),
    "24 bits in RGB": in_three_bytes(GREY / 65535 * (2**24 - 1)),
}


@pytest.mark.parametrize("name", GREY_FILES)
def test_all_sixteen_bits_come_through(land, name):
    assert (land(GREY_FILES[name], **EXACT) == GREY.astype(int) - 32768).all()


BYTES = (GREY >> 8).astype(np.uint8)


@pytest.mark.parametrize(
    "data", [BYTES.tobytes(), png(np.dstack([BYTES * 0 + 255, BYTES]))], ids=["RAW", "alpha alone"]
)
def test_so_do_eight(land, data):
    assert (land(data) == land(png(BYTES))).all()


@pytest.mark.parametrize("shape", [(2, 2), (2, 2, 3), (2, 2, 4)])
def test_eight_bits_are_stretched_smoothly_over_the_map(land, shape):
    pixels = np.zeros(shape, np.uint8)
    pixels[:, 1] = 255
    assert (land(png(pixels), 101, black=0, white=1000) == np.arange(0, 1001, 10)).all()


def test_a_coloured_picture_is_read_by_its_brightness(land):
    pixels = np.dstack([BYTES // 4 + 90, BYTES, 255 - BYTES // 2])
    assert (land(png(pixels), black=0, white=3 * 255) == pixels.sum(-1)).all()


SURVEYS = {
    "terrain-rgb": in_three_bytes((METRES + 10000) * 10),
    "terrarium": in_three_bytes((METRES + 32768) * 256),
    "TIFF": tiff(METRES.astype(np.int16)),
    "TIFF of floats": tiff(METRES.astype(np.float32)),
    "RAW": METRES.astype("<i2").tobytes(),
    "SRTM": METRES.astype(">i2").tobytes(),
    "RAW of floats": METRES.astype("<f4").tobytes(),
}


@pytest.mark.parametrize("name", SURVEYS)
def test_a_survey_keeps_its_coast_and_its_proportions(land, name):
    assert abs(land(SURVEYS[name]) - METRES * PEAK / 2000).max() <= 0.5


@pytest.mark.parametrize(("lowest", "highest"), [(1, 200), (100, 400), (1, 600), (300, 450)])
def test_so_does_a_tile_of_low_country(land, lowest, highest):
    metres = (lowest + HILL * (highest - lowest)).round()
    expected = land(tiff(metres.astype(np.int16)))
    for codes in (metres + 32768) * 256, (metres + 10000) * 10:
        assert (land(in_three_bytes(codes)) == expected).all()


def test_a_trace_of_red_does_not_make_a_tile(land):
    specks = (X * Y % 61 == 7).astype(np.uint8)
    heights = land(png(np.dstack([specks, BYTES, BYTES * 0])), black=0, white=3 * 255)
    assert (heights == BYTES.astype(int) + specks).all()


def test_signed_raw_numbers_may_use_their_whole_range(land):
    signed = (HILL * 50_000 - 20_000).round().astype("<i2")
    assert (land(signed.tobytes()) == land(tiff(signed))).all()


def test_no_parameter_takes_it_beyond_the_limits(land):
    colours = np.dstack([(HILL * 2 - 1) * 2**30] * 3).astype(np.int32)
    heights = land(tiff(colours, photometric="rgb"), coding="grey", **EXACT)
    assert abs(heights - (GREY.astype(int) - 32768)).max() <= 1
    assert land(png(GREY + 1 >> 3), coding="metres", black=32767, white=-32768).max() <= 32767


@pytest.mark.parametrize(
    ("data", "advice"),
    [
        (png(BYTES // 3), "`coding` to metres"),
        ((GREY // 8 + 30_000).tobytes(), "`coding` to landwright"),
        (SURVEYS["terrarium"], "read as terrarium"),
    ],
    ids=lambda one: one if isinstance(one, str) else "",
)
def test_a_doubtful_guess_names_the_parameter(new_world, data, advice):
    def said(**params):
        world = new_world(generator="heightmap:image", attachments={"image": data}, params=params)
        return [message.text for message in world.messages]

    assert advice in said()[0]
    assert said(coding="grey") == []


def test_a_picture_in_metres_gives_land_in_a_sea_with_a_floor(land):
    heights = land(png(METRES.clip(0).astype(np.uint16)))
    assert abs(heights - METRES * PEAK / 2000)[METRES > 0].max() <= 0.5
    assert heights[METRES <= 0].max() == 0
    assert heights[-1, 0] < BLACK // 2


def test_it_stays_seabed_if_the_player_says_that_it_is_grey(land):
    assert land(png(METRES.clip(0).astype(np.uint16)), coding="grey").max() < 0


def test_high_country_starts_just_above_the_sea(land):
    heights = land(png((METRES + 4000).astype(np.uint16)))
    assert (heights.min(), heights.max()) == (256, PEAK)


def test_what_is_transparent_or_was_not_surveyed_is_sea(land):
    gap = X < 10
    assert (
        land(png(np.dstack([BYTES | gap * np.uint8(255), ~gap * np.uint8(255)])))[gap] == BLACK
    ).all()
    for marker in -32768, -9999:
        metres = np.where(gap, marker, METRES + 501).astype(">i2")
        for heights in land(metres.tobytes()), land(tiff(metres)):
            assert heights[gap].max() <= 0 < heights[~gap].min()
            assert heights[~gap].min() == 256


@pytest.mark.parametrize("turned", [False, True])
def test_a_long_picture_is_kept_whole_unless_the_player_asks(land, turned):
    pixels = np.zeros((32, 64), np.uint8)
    pixels[:, :8] = 255

    def dry(**params):
        heights = land(png(pixels.T if turned else pixels), **params)
        return (heights.T if turned else heights) > 0

    assert (dry() == (X < 8) & (Y >= 16) & (Y < 48)).all()
    assert (dry(fit="stretch") == (X < 8)).all()
    assert not dry(fit="crop").any()


@pytest.mark.parametrize("rows", [16, 24, 32, 256])
def test_a_raw_file_that_is_not_square_asks_for_its_width(land, rows):
    pixels = GREY.repeat(4, 0)[:: 256 // rows][:rows]
    data = pixels.astype("<u2").tobytes()
    with pytest.raises(InvalidInput, match="set the parameter `width`"):
        land(data)
    assert (land(data, width=64) == land(png(pixels))).all()


def test_with_no_picture_it_uses_its_own(new_world):
    world = new_world(generator="heightmap:image")
    heights = world.layer()
    assert not world.messages
    assert heights.min() < 0 < 2560 < heights.max()


def jpeg():
    Image.fromarray(BYTES).save(stream := io.BytesIO(), "JPEG")
    return stream.getvalue()


@pytest.mark.parametrize(
    ("data", "params", "cause"),
    [
        (jpeg(), {}, "is a JPEG"),
        (b"<!DOCTYPE html>", {}, "a web page"),
        (b"", {}, "not a whole PNG or TIFF"),
        (np.random.default_rng(0).bytes(64 * 64 * 2), {}, "not a whole PNG or TIFF"),
        (bytes(10), {"raw": "uint16"}, "10 bytes do not make a square of uint16"),
        (png(GREY), {"coding": "terrarium"}, "needs 8-bit colour"),
    ],
    ids=lambda one: one if isinstance(one, str) else "",
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(land, data, params, cause):
    with pytest.raises(InvalidInput, match=cause):
        land(data, **params)
