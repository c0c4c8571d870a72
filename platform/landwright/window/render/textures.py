"""RGBA arrays as Panda textures. Row 0 of an array is at v = 0."""

import functools
from pathlib import Path

import numpy as np
from panda3d.core import ATS_none, Texture
from PIL import Image

from landwright.view.paint import Pixels


def blank(width: int, height: int) -> Texture:
    texture = Texture()
    texture.set_auto_texture_scale(ATS_none)
    texture.setup_2d_texture(width, height, Texture.T_unsigned_byte, Texture.F_rgba8)
    texture.make_ram_image()
    texture.set_wrap_u(Texture.WM_clamp)
    texture.set_wrap_v(Texture.WM_clamp)
    texture.set_minfilter(Texture.FT_linear)
    texture.set_magfilter(Texture.FT_linear)
    return texture


def write(texture: Texture, pixels: Pixels, left: int = 0, top: int = 0) -> None:
    shape = texture.get_y_size(), texture.get_x_size(), 4
    memory = memoryview(texture.modify_ram_image())  # type: ignore[arg-type]
    image = np.frombuffer(memory, np.uint8).reshape(shape)
    rows, columns, _ = pixels.shape
    image[top : top + rows, left : left + columns] = pixels[..., [2, 1, 0, 3]]  # Panda keeps BGRA


def of(pixels: Pixels) -> Texture:
    texture = blank(pixels.shape[1], pixels.shape[0])
    write(texture, pixels)
    return texture


def mipmapped(pixels: Pixels, tiled: bool = False, pixelated: bool = False) -> Texture:
    texture = of(pixels)
    texture.set_minfilter(Texture.FT_linear_mipmap_nearest)
    if pixelated:
        texture.set_magfilter(Texture.FT_nearest)
    if tiled:
        texture.set_wrap_u(Texture.WM_repeat)
        texture.set_wrap_v(Texture.WM_repeat)
    return texture


def premultiplied(pixels: Pixels) -> Pixels:
    """Filtering these mixes in nothing from transparent pixels."""
    return np.asarray(Image.fromarray(pixels).convert("RGBa"))


@functools.cache
def grain(name: str, sharpness: int) -> Texture:
    """A pattern that tiles. `sharpness` is how many samples it takes where it is seen aslant."""
    with Image.open(Path(__file__).with_name("assets") / f"{name}.png") as image:
        texture = mipmapped(np.asarray(image), tiled=True)
    texture.set_anisotropic_degree(sharpness)
    return texture
