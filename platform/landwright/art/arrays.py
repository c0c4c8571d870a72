"""Decoded art, its limits, and the checks that the host makes on what the art worker sends."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

from landwright.worker.protocol import Body

Floats: TypeAlias = NDArray[np.float32]
Pixels: TypeAlias = NDArray[np.uint8]
"""Rows of RGBA, from the top."""

MAX_TRIANGLES = 100_000
MAX_PARTS = 32
MAX_PIXELS = 4096 * 4096
MAX_SAMPLES = 2**24  # over three minutes of stereo at 44.1 kHz
RATES = range(4_000, 192_001)
TEXTURE_SIDE = 1024
"""A model's larger textures are shrunk to this."""
WALK_POSES = 8

YAWS, PITCHES, TILE = 12, (12, 38, 64), 64
"""A model's portraits: from how many sides, at what degrees above it, and how many pixels wide."""

EM, GLYPH_SIZE, GLYPH_ORIGIN, MAX_ADVANCE = 48, (80, 72), (8, 54), 96
"""A font's glyphs, in pixels: its size, each picture's, the pen's place in that, and its move."""
MAX_GLYPHS_AT_ONCE = 512
MAX_FONT_BYTES = 2**25


@dataclass(frozen=True, eq=False)
class Glyph:
    picture: NDArray[np.uint8]
    advance: int


class MeshPart(NamedTuple):
    """The next so many triangles of a surface, and how they are painted."""

    triangles: int
    texture: int = -1
    """An index into the mesh's textures, or -1 for none."""
    two_sided: int = 0
    tiled: int = 0
    pixelated: int = 0


class Surface(NamedTuple):
    """Triangles with x to the front, y up and z to the left, in the file's own units."""

    poses: Floats
    """For each pose and each vertex, a position and a normal. The first pose stands still."""
    paint: Floats
    """For each vertex: red, green, blue, glow, u and v."""
    triangles: NDArray[np.uint32]
    parts: Sequence[MeshPart]


class Mesh(NamedTuple):
    levels: Sequence[Surface]
    """The whole model and, if that is heavy, a coarser one."""
    textures: Sequence[Pixels]
    portraits: Pixels
    """Its first pose from all round: a row for each of `PITCHES`, and a column for each yaw."""


class Samples(NamedTuple):
    frames: NDArray[np.int16]
    """A column for each of one or two channels."""
    rate: int


class Framing(NamedTuple):
    """The upright cylinder around some points, which a portrait just holds."""

    middle: Floats
    radius: float
    height: float

    @classmethod
    def around(cls, points: Floats) -> "Framing":
        low, high = points.min(0), points.max(0)
        middle = (low + high) / 2
        return cls(
            middle, float(np.hypot(*(points - middle).T[::2]).max()), float(high[1] - low[1])
        )


def encode(arrays: Sequence[NDArray[Any]]) -> Body:
    return Body({"shapes": [one.shape for one in arrays]}, [one.tobytes() for one in arrays])


def encode_mesh(mesh: Mesh) -> Body:
    arrays: list[NDArray[Any]] = [np.array([len(mesh.levels)], np.int32), mesh.portraits]
    for level in mesh.levels:
        arrays += [*level[:3], np.array(level.parts, np.int32)]
    return encode([*arrays, *mesh.textures])


class _Reader:
    """Takes a reply's arrays in turn. Raises ValueError or LookupError for any that is wrong."""

    def __init__(self, body: Body) -> None:
        self.left = list(zip(body.data["shapes"], body.blobs, strict=True))

    def take(self, dtype: DTypeLike, *sides: int | range) -> NDArray[Any]:
        shape, blob = self.left.pop(0)
        ranges = (side if isinstance(side, range) else [side] for side in sides)
        if not all(n in allowed for n, allowed in zip(shape, ranges, strict=True)):
            raise ValueError("an array is of the wrong shape")
        array = np.frombuffer(blob, dtype).reshape(shape)
        if array.dtype.kind == "f" and not (abs(array) < 1e12).all():
            raise ValueError("a number is out of range")
        return array

    def picture(self, side: int) -> Pixels:
        return self.take(np.uint8, _up_to(side), _up_to(side), 4)


def decode_picture(side: int, body: Body) -> Pixels:
    return _Reader(body).picture(side)


def decode_samples(body: Body) -> Samples:
    reader = _Reader(body)
    frames, (rate,) = (
        reader.take(np.int16, _up_to(MAX_SAMPLES), _up_to(2)),
        reader.take(np.int32, 1),
    )
    if frames.size > MAX_SAMPLES or int(rate) not in RATES:
        raise ValueError("the sound is over its limits")
    return Samples(frames, int(rate))


def decode_glyphs(characters: str, body: Body) -> dict[str, Glyph]:
    """Those of the characters that the font has."""
    reader, count = _Reader(body), len(characters)
    pictures = reader.take(np.uint8, count, *GLYPH_SIZE[::-1])
    if (advances := reader.take(np.int32, count)).max() > MAX_ADVANCE:
        raise ValueError("a glyph is too wide")
    glyphs = zip(characters, pictures, advances.tolist(), strict=True)
    return {one: Glyph(picture, advance) for one, picture, advance in glyphs if advance >= 0}


def decode_mesh(body: Body) -> Mesh:
    reader = _Reader(body)
    if (count := int(reader.take(np.int32, 1)[0])) not in (1, 2):
        raise ValueError("it has one or two levels")
    portraits = reader.take(np.uint8, len(PITCHES) * TILE, YAWS * TILE, 4)
    levels = [_surface(reader) for _ in range(count)]
    textures = [reader.picture(TEXTURE_SIDE) for _ in range(len(reader.left))]
    for level in levels:
        if any(not -1 <= part.texture < len(textures) for part in level.parts):
            raise ValueError("a part has no texture")
        if len(level.poses) != len(levels[0].poses):
            raise ValueError("its levels have different poses")
    frame = Framing.around(levels[0].poses[0, :, :3])
    if not math.hypot(frame.radius, frame.height) > 1e-9:
        raise ValueError("it has no size")
    return Mesh(levels, textures, portraits)


def _surface(reader: _Reader) -> Surface:
    poses = reader.take(np.float32, _up_to(1 + WALK_POSES), _up_to(3 * MAX_TRIANGLES), 6)
    paint = reader.take(np.float32, poses.shape[1], 6)
    triangles = reader.take(np.uint32, _up_to(MAX_TRIANGLES), 3)
    parts = reader.take(np.int32, _up_to(MAX_PARTS), len(MeshPart._fields))
    counts = parts[:, 0].tolist()
    if triangles.max() >= len(paint) or min(counts) < 1 or sum(counts) != len(triangles):
        raise ValueError("its triangles and its vertices do not match")
    return Surface(poses, paint, triangles, [MeshPart(*row) for row in parts.tolist()])


def _up_to(most: int) -> range:
    return range(1, most + 1)
