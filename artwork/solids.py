"""Mesh primitives: loose triangles of one colour each, counter-clockwise seen from outside."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import combinations, pairwise

import numpy as np
from numpy.typing import NDArray
from PIL import ImageColor
from trimesh.transformations import rotation_matrix

Floats = NDArray[np.float64]
Point = tuple[float, float, float]
Ring = tuple[float, float, float, float, float]  # x, y, z, radius along x, radius across it

UP, DOWN, FRONT, ACROSS = (0, 1, 0), (0, -1, 0), (0, 0, 1), (1, 0, 0)


@dataclass(frozen=True)
class Solid:
    triangles: Floats  # face, corner, axis
    colours: Floats  # face, channel: sRGB from 0 to 1

    def __add__(self, other: "Solid") -> "Solid":
        triangles = np.vstack([self.triangles, other.triangles])
        return Solid(triangles, np.vstack([self.colours, other.colours]))

    @property
    def normals(self) -> Floats:
        a, b, c = self.triangles.swapaxes(0, 1)
        return unit(np.cross(b - a, c - a))

    def mirrored(self) -> "Solid":
        return Solid(self.triangles[:, ::-1] * (-1, 1, 1), self.colours)

    def paired(self) -> "Solid":
        return self + self.mirrored()

    def two_sided(self) -> "Solid":
        return self + Solid(self.triangles[:, ::-1], self.colours)

    def moved(self, x: float, y: float, z: float) -> "Solid":
        return Solid(np.add(self.triangles, (x, y, z)), self.colours)

    def turned(self, degrees: float, axis: Point = UP) -> "Solid":
        """Counter-clockwise about an axis through the origin."""
        matrix = rotation_matrix(np.radians(degrees), axis)[:3, :3]
        return Solid(self.triangles @ matrix.T, self.colours)

    def grounded(self) -> "Solid":
        """With whatever is below y=0 pressed flat."""
        return Solid(np.maximum(self.triangles, (-np.inf, 0, -np.inf)), self.colours)

    def around(self, copies: int) -> "Solid":
        return joined(self.turned(360 * n / copies) for n in range(copies))

    def painted(self, colour: str, faces: NDArray[np.bool_]) -> "Solid":
        return Solid(self.triangles, np.where(faces[:, None], rgb(colour), self.colours))

    def facing(self, direction: Point, least: float, colour: str) -> "Solid":
        """Paint the faces whose normal has a cosine above `least` with `direction`."""
        return self.painted(colour, self.normals @ unit(np.array(direction)) > least)

    def mottled(self, amount: float) -> "Solid":
        """Vary the faces, so that facets show where no sun falls."""
        gain = np.random.default_rng(0).uniform(1 - amount, 1 + amount, (len(self.colours), 1))
        return Solid(self.triangles, np.clip(self.colours * gain, 0, 1))


def joined(solids: Iterable[Solid]) -> Solid:
    return reduce(Solid.__add__, solids)


def unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))


def rgb(colour: str) -> Floats:
    return np.array([channel / 255 for channel in ImageColor.getrgb(colour)])


def tube(sides: int, colours: str, *rings: Ring, turn: float = 0, droop: float = 0) -> Solid:
    """A skin over rings, open at each end unless that ring has no radius.

    `colours` names one colour a segment, and the last repeats. `turn` spins the rings by a share
    of a side, and `droop` lowers every other corner by a share of the radius.
    """
    centres, radii = np.array(rings)[:, :3], np.array(rings)[:, 3:]
    along = unit(np.gradient(centres, axis=0))
    across = unit(np.cross(along, (1, 0, 0)))
    angles = (np.arange(sides)[:, None, None] + turn) * 2 * np.pi / sides
    corners = centres + np.sin(angles) * radii[:, :1] * np.cross(across, along)
    corners -= np.cos(angles) * radii[:, 1:] * across
    corners[::2, :, 1] -= droop * radii[:, 0]
    triangles, paints, names = [], [], colours.split()
    for segment, (low, high) in enumerate(pairwise(corners.swapaxes(0, 1))):
        for i in range(sides):
            halves = (low[i - 1], low[i], high[i]), (low[i - 1], high[i], high[i - 1])
            for half, radius in zip(halves, radii[segment : segment + 2, 0], strict=True):
                if radius:
                    triangles.append(half)
                    paints.append(rgb(names[min(segment, len(names) - 1)]))
    return Solid(np.array(triangles), np.array(paints))


def sheet(colour: str, *corners: Point) -> Solid:
    """A fan from the first corner, without the triangles that have no area."""
    fan = np.array([(corners[0], b, c) for b, c in pairwise(corners[1:])], float)
    fan = fan[np.cross(fan[:, 1] - fan[:, 0], fan[:, 2] - fan[:, 0]).any(axis=1)]
    return Solid(fan, np.tile(rgb(colour), (len(fan), 1)))


def panel(colour: str, x: float, low: float, high: float, z: float, half: float) -> Solid:
    """An upright rectangle that faces the front."""
    left, right = x - half, x + half
    return sheet(colour, (left, low, z), (right, low, z), (right, high, z), (left, high, z))


def loft(colours: str, *loops: Sequence[Point]) -> Solid:
    """A skin over loops with a lid on the last. `colours` is as a tube's, and then the lid's."""
    names = colours.split()
    names += names[-1:] * len(loops)
    sides = [
        sheet(colour, low[i - 1], low[i], high[i], high[i - 1])
        for colour, (low, high) in zip(names, pairwise(loops), strict=False)
        for i in range(len(low))
    ]
    return joined([*sides, sheet(names[len(loops) - 1], *loops[-1])])


def block(colours: str, *levels: Point) -> Solid:
    """Rectangles from the bottom up, by height, half width and half depth."""
    return loft(colours, *[[(-x, y, z), (x, y, z), (x, y, -z), (-x, y, -z)] for y, x, z in levels])


def drum(sides: int, colours: str, *levels: tuple[float, float]) -> Solid:
    """Polygons from the bottom up, by height and radius. A flat side faces the front."""
    angles = (np.arange(sides) + 0.5) * 2 * np.pi / sides
    loops = [[(r * np.sin(a), y, r * np.cos(a)) for a in angles] for y, r in levels]
    return loft(colours, *loops)


def beam(colour: str, start: Point, end: Point, radius: float) -> Solid:
    """Three sides and no ends. It cannot lie along x."""
    return tube(3, colour, (*start, radius, radius), (*end, radius, radius))


def flame(height: float) -> Solid:
    fire = drum(4, "#ff5a1c #ff9a24", (0, 0), (0.3 * height, 0.36 * height), (height, 0))
    return fire.facing(FRONT, 0.5, "#ffdc4a")


def spike(colour: str, base: Point, tip: Point, radius: float) -> Solid:
    return tube(3, colour, (*base, radius, radius), (*tip, 0, 0))


def blob(colour: str, centre: Point, radii: Sequence[float], corners: int, seed: int) -> Solid:
    """A lumpy ball of `2 * corners - 4` triangles."""
    rng = np.random.default_rng(seed)
    steps = np.arange(corners)
    y = 1 - (2 * steps + 1) / corners
    angles = steps * np.pi * (3 - 5**0.5) + seed  # the golden angle spreads corners evenly
    reach = np.sqrt(1 - y**2)
    points = np.stack([reach * np.cos(angles), y, reach * np.sin(angles)], axis=1)
    hull = []
    for i, j, k in combinations(range(corners), 3):
        heights = (points - points[i]) @ np.cross(points[j] - points[i], points[k] - points[i])
        if heights.max() < 1e-9:
            hull.append((i, j, k))
        elif heights.min() > -1e-9:
            hull.append((k, j, i))
    points = points * rng.uniform(0.9, 1.1, (corners, 1)) * radii + centre
    return Solid(points[np.array(hull)], np.tile(rgb(colour), (len(hull), 1)))
