import numpy as np
import pytest
from PIL import Image

from landwright import InvalidInput

EXACT = {"black": -32768, "white": 32767}


@pytest.fixture
def made_from(new_world, tmp_path):
    def make(pixels, **options):
        Image.fromarray(pixels).save(tmp_path / "map.png")
        attachments = {"image": tmp_path / "map.png"}
        return new_world(generator="heightmap:image", attachments=attachments, **options).layer()

    return make


def test_all_sixteen_bits_come_through(made_from):
    pixels = np.arange(64 * 64, dtype=np.uint16).reshape(64, 64) * 13
    assert (made_from(pixels, size=64, params=EXACT) == pixels.astype(int) - 32768).all()


@pytest.mark.parametrize("shape", [(2, 2), (2, 2, 3), (2, 2, 4)])
def test_eight_bits_are_stretched_smoothly_over_the_map(made_from, shape):
    pixels = np.zeros(shape, np.uint8)
    pixels[:, 1] = 255
    heights = made_from(pixels, size=101, params={"black": 0, "white": 1000})
    assert (heights == np.arange(0, 1001, 10)).all()


def test_with_no_picture_it_uses_its_own(new_world):
    heights = new_world(generator="heightmap:image").layer()
    assert heights.min() < 0 < 2560 < heights.max()


def test_a_file_that_is_no_png_is_refused(new_world):
    with pytest.raises(InvalidInput, match="not a whole PNG"):
        new_world(generator="heightmap:image", attachments={"image": b"GIF89a"})
