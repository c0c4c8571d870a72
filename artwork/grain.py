"""The fine patterns that the window lays over the land and its liquids, close up. Both tile."""

import io
import itertools
import math
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

Floats: TypeAlias = NDArray[Any]

_SIDE = 512


def turf() -> bytes:
    """The brightness of grass and of gravel, and an x and y by which to ruffle colours."""
    _, (tone, *_), _ = _slabs(1, 13, 13)
    grass = _strewn(0.5 + 0.045 * (tone - 0.5), seed=2, count=750, tufts=True)
    _, (tone, *_), _ = _slabs(3, 29, 29)
    gravel = _strewn(0.5 + 0.035 * (tone - 0.5) + 0.012 * _noise(7, 0.8), 4, 420, tufts=False)
    ruffle = [0.5 + 0.13 * np.tanh(2 * _noise(n, 15)) + 0.02 * _noise(n + 2, 4) for n in (8, 9)]
    return _png(grass, gravel, *ruffle)


def _strewn(ground: Floats, seed: int, count: int, tufts: bool) -> Floats:
    """Tufts of blades, or pebbles, each over its own shadow."""
    rng, side = np.random.default_rng(seed), 3 * _SIDE
    image = Image.fromarray(ground.astype(np.float32)).resize(
        (side, side), Image.Resampling.BILINEAR
    )
    pen = ImageDraw.Draw(image)
    for middle, size, tone in zip(
        rng.random((count, 2)) * side, rng.random(count) ** 2, rng.random(count), strict=True
    ):
        if tufts:
            turns = rng.uniform(0, math.tau) + 0.6 * np.arange(rng.integers(2, 6))
            ways = np.stack([np.cos(turns), np.sin(turns)], 1)
            shapes = [
                np.array([(-y, x), (y, -x), (7 * x, 7 * y)]) * (3.2 + 2.5 * size) for x, y in ways
            ]
        else:
            turns = np.arange(6) * math.tau / 6 + rng.uniform(0, 0.7, 6)
            shapes = [np.stack([np.cos(turns), np.sin(turns)], 1) * (4 + 11 * size)]
        for shift, light in (((5, 3), 0.41), ((0, 0), 0.52 + 0.1 * tone)):
            for shape, copy in itertools.product(
                shapes, itertools.product((-side, 0, side), repeat=2)
            ):
                pen.polygon((shape + middle + shift + copy).ravel().tolist(), float(light))
    return np.asarray(image.reduce(3))


def rock() -> bytes:
    """Slabs: their brightness, how far inside one each pixel is, and two numbers for each slab."""
    inside, (tone, first, second), upward = _slabs(10, 7, 11)
    chips, (chip_tone, _, _), chip_upward = _slabs(11, 23, 29)
    light = 0.13 * (tone - 0.5) + 0.10 * upward + 0.09 * (chip_tone - 0.5) + 0.05 * chip_upward
    cracks = 0.22 * np.exp(-inside / 0.035) + 0.06 * np.exp(-chips / 0.07)
    return _png(0.54 + light - cracks + 0.012 * _noise(12, 1.2), 2 * inside, first, second)


def _slabs(seed: int, across: int, down: int) -> tuple[Floats, Floats, Floats]:
    """A pixel's distance from its slab's edge, three numbers for the slab, and its height in it."""
    table = np.random.default_rng(seed).random((5, down, across), np.float32)
    y, x = np.indices((_SIDE, _SIDE), np.float32) + 1.6 * np.array(
        [_noise(seed, 9), _noise(-seed, 9)]
    )
    x, y = x * (across / _SIDE), y * (down / _SIDE)
    columns, rows = np.floor(x).astype(np.int32), np.floor(y).astype(np.int32)
    nearest, second = np.full((2, _SIDE, _SIDE), 9, np.float32)
    owner, upward = np.zeros((_SIDE, _SIDE), np.int32), np.zeros((_SIDE, _SIDE), np.float32)
    for right, below in itertools.product((-1, 0, 1), repeat=2):
        slab = (rows + below) % down * across + (columns + right) % across
        rise = y - (rows + below).astype(np.float32) - table[1].take(slab)
        away = np.hypot(x - (columns + right).astype(np.float32) - table[0].take(slab), rise)
        closer = away < nearest
        second, nearest = np.minimum(second, np.maximum(away, nearest)), np.minimum(away, nearest)
        owner, upward = np.where(closer, slab, owner), np.where(closer, rise, upward)
    return second - nearest, table[2:].reshape(3, -1).take(owner, 1), upward


def _noise(seed: int, wide: float, tall: float | None = None) -> Floats:
    """Noise of standard deviation 1, whose blobs are about so many pixels wide and tall."""
    real, imaginary = np.random.default_rng(seed % 100).standard_normal(
        (2, _SIDE, _SIDE // 2 + 1), np.float32
    )
    across, down = np.fft.rfftfreq(_SIDE) * wide, np.fft.fftfreq(_SIDE) * (tall or wide)
    weights = np.outer(np.exp(-6 * down**2), np.exp(-6 * across**2)).astype(np.float32)
    noise = np.fft.irfft2((real + 1j * imaginary) * weights)
    scaled: Floats = ((noise - noise.mean()) / noise.std()).astype(np.float32)
    return scaled


def _png(*channels: Floats) -> bytes:
    pixels = (np.stack(channels, -1).clip(0, 1) * 255).astype(np.uint8)
    Image.fromarray(pixels).save(file := io.BytesIO(), "png", optimize=True)
    return file.getvalue()
