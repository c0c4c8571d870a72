"""The cone, the ball and the box, as triangles in the space of `mesh`."""

import functools
import math

import numpy as np

from landwright.view import paint
from landwright.view.paint import Floats

FOOTING = 0.25
"""How far shapes sink into the ground, in cells, so that none hovers on a slope."""
SKYLIGHT = tuple(1.2 * channel for channel in paint.SKYLIGHT)
"""Brighter than on the land, so that a shape's shaded side keeps its colour."""

# For each shape, its number of sides, and its rings of corners from the ground up: height, radius.
_RINGS = {
    "cone": (5, [(0.0, 0.5), (1.0, 0.0)]),
    "ball": (5, [(0.0, 0.1), (0.4, 0.5), (0.8, 0.42), (1.0, 0.0)]),
    "box": (4, [(0.0, 0.707), (1.0, 0.707), (1.0, 0.0)]),
}


@functools.cache
def faces(shape: str) -> Floats:
    """The three corners of each face of a shape of size 1, which stands on the origin."""
    sides, rings = _RINGS[shape]
    angles = (np.arange(sides + 1) + 0.5) * math.tau / sides
    points = [
        np.stack([out * np.cos(angles), np.full_like(angles, up), out * np.sin(angles)], -1)
        for up, out in rings
    ]
    found = []
    for low, high, (_, out) in zip(points, points[1:], rings[1:], strict=False):
        found += [(low[n], high[n], low[n + 1]) for n in range(sides)]
        found += [(low[n + 1], high[n], high[n + 1]) for n in range(sides) if out]
    return np.array(found, np.float32)


def normals(corners: Floats) -> Floats:
    """The unit vector that points out of each face."""
    across = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    found: Floats = across / np.linalg.norm(across, axis=1, keepdims=True)
    return found
