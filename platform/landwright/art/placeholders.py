"""What stands in for a bad file: a pink and black box or square, or silence."""

import itertools

import numpy as np

from landwright.art.arrays import PITCHES, TILE, YAWS, Mesh, MeshPart, Pixels, Samples, Surface
from landwright.art.decoder import Art

_PINK, _BLACK = (255, 0, 220, 255), (24, 0, 24, 255)


def of(kind: str) -> Art:
    if kind == "model":
        portraits = np.tile(_chequers(TILE), (len(PITCHES), YAWS, 1))
        return Mesh([_box()], [_chequers(TILE)], portraits)
    return Samples(np.zeros((1, 1), np.int16), 44100) if kind == "sound" else _chequers(TILE)


def _chequers(side: int) -> Pixels:
    dark = (np.indices((side, side)) * 2 // side).sum(0) % 2
    pixels: Pixels = np.array([_PINK, _BLACK], np.uint8)[dark]
    return pixels


def _box() -> Surface:
    corners = [(0, 0), (1, 0), (1, 1), (0, 1)]
    vertices = [
        [*np.roll((side, (2 * u - 1) * side, 2 * v - 1), axis), *np.roll((side, 0, 0), axis)]
        for axis, side, (u, v) in itertools.product(range(3), (-1, 1), corners)
    ]
    paint = [(1, 1, 1, 0.5, *corner) for corner in corners] * 6
    triangles = (np.arange(0, 24, 4)[:, None] + [0, 1, 2, 0, 2, 3]).reshape(-1, 3)
    return Surface(
        np.array([vertices], np.float32),
        np.array(paint, np.float32),
        triangles.astype(np.uint32),
        [MeshPart(12, texture=0, pixelated=True)],
    )
