"""The fine patterns that the window lays over the land and its liquids, close up. Both tile."""

import functools
import itertools

import numpy as np

from landwright.view.paint import Floats, Pixels

_SIDE = 512


@functools.cache
def turf() -> Pixels:
    """The brightness of grass and of sand, and an x and y by which to ruffle the land's colours."""
    blades = 0.6 * _noise(1, 1.0, 3.2) + 0.5 * _noise(2, 3.2, 1.0) * (_noise(3, 14) > 0)
    tufts = np.tanh(3 * (_noise(4, 9) + 0.45 * blades - 0.8))
    grass = 0.5 + 0.10 * blades - 0.10 * (tufts + 0.5) + 0.05 * _noise(5, 30)
    ripples = np.sin(np.arange(_SIDE)[:, None] * np.pi / 11.63636 + 3.5 * _noise(6, 50))
    sand = 0.5 + 0.045 * _noise(7, 0.8) + 0.035 * ripples
    ruffle = [
        0.5 + 0.15 * np.tanh(2 * _noise(n, 13) + 0.8 * blades) + 0.07 * _noise(n + 2, 3)
        for n in (8, 9)
    ]
    return _bytes(grass, sand, *ruffle)


@functools.cache
def rock() -> Pixels:
    """Slabs: their brightness, how far inside one each pixel is, and two numbers for each slab."""
    inside, (tone, first, second), upward = _slabs(10, 7, 11)
    chips, (chip_tone, _, _), chip_upward = _slabs(11, 23, 29)
    light = 0.13 * (tone - 0.5) + 0.10 * upward + 0.09 * (chip_tone - 0.5) + 0.05 * chip_upward
    cracks = 0.22 * np.exp(-inside / 0.035) + 0.06 * np.exp(-chips / 0.07)
    return _bytes(0.54 + light - cracks + 0.025 * _noise(12, 1.2), 2 * inside, first, second)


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


def _bytes(*channels: Floats) -> Pixels:
    return (np.stack(channels, -1).clip(0, 1) * 255).astype(np.uint8)
