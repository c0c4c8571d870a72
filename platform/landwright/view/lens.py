"""Where the camera is, and where it puts things in the window."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from landwright.view.paint import Floats

Ground: TypeAlias = Callable[[Floats, Floats], Floats]
"""Gives the height of the land, or of the water over it, at each x and y. All are in cells."""


def grounded(ground: Ground, x: Floats, y: Floats) -> Floats:
    """The places on the ground at these cells, as rows of x, y and z in the space of `mesh`."""
    return np.array([x, ground(x, y), -y], np.float32)


class Lens(NamedTuple):
    """Places are rows of x, y and z in the space of `mesh`."""

    matrix: Floats
    """Multiplies a row of x, y, z and 1, to give OpenGL's clip space."""
    pixels: float
    """How large one cell looks at a distance of one cell."""
    eye: tuple[float, float, float] = (0, 0, 0)

    def project(self, places: Floats) -> Floats:
        """Rows of right, up and depth. At the window's edges, right or up equals the depth."""
        axes = self.matrix[:, [0, 1, 3]]
        found: Floats = np.einsum("ij,in->jn", axes[:3], places) + axes[3, :, None]
        return found

    def in_view(self, places: Floats, reach: float) -> tuple[NDArray[np.intp], Floats]:
        """Which places have something in view within `reach` of them, and their depths."""
        right, up, depth = self.project(places)
        margins = reach * (np.linalg.norm(self.matrix[:3, :2], axis=0) + 1)
        rows = np.flatnonzero((abs(right) < depth + margins[0]) & (abs(up) < depth + margins[1]))
        return rows, depth[rows].clip(0.1)

    def nearest_in_view(self, places: Floats) -> list[tuple[int, tuple[float, float]]]:
        """The index of each place in view, nearest first, and its point in the window, -1 to 1."""
        right, up, depth = self.project(places)
        rows = np.flatnonzero((abs(right) < depth) & (abs(up) < depth))
        return [
            (row, (float(right[row] / depth[row]), float(up[row] / depth[row])))
            for row in rows[np.argsort(depth[rows])].tolist()
        ]

    def bearings(self, places: Floats) -> tuple[Floats, Floats]:
        """Each place's distance from the eye, and its side: from -1 on the left to 1."""
        offsets, right = places - np.array(self.eye, np.float32)[:, None], self.matrix[:3, 0]
        distances = np.sqrt((offsets * offsets).sum(0)).clip(0.1)
        return distances, right @ offsets / (np.linalg.norm(right) * distances)
