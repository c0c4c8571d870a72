"""A dome around the eye, which goes from haze at the horizon to the sky's own colour."""

import math

import numpy as np
from panda3d.core import ColorAttrib, GeomNode, NodePath

from landwright.view.daytime import Light
from landwright.view.picking import Point
from landwright.window.render import geometry

_RINGS = {-4.0: 0.0, 0.0: 0.0, 2.0: 0.3, 6.0: 0.65, 14.0: 0.92, 60.0: 1.0}
"""For each angle above the horizon, in degrees, the fraction of sky colour. The rest is haze."""
_SIDES = 16


class Sky:
    def __init__(self, parent: NodePath) -> None:
        self._node = GeomNode("sky")
        self._path = parent.attach_new_node(self._node)
        self._path.set_attrib(ColorAttrib.make_vertex())
        self._path.set_two_sided(True)
        self._path.set_bin("background", 0)
        self._path.set_depth_write(False)

    def light(self, light: Light) -> None:
        ring, side = np.divmod(np.arange((len(_RINGS) - 1) * _SIDES), _SIDES)
        ring = (ring[:, None] + [0, 1, 0, 0, 1, 1]).ravel()
        around = (side[:, None] + [0, 0, 1, 1, 0, 1]).ravel() * math.tau / _SIDES
        up, fraction = np.radians(list(_RINGS))[ring], np.array(list(_RINGS.values()))[ring, None]
        corners = np.stack(
            [np.cos(up) * np.cos(around), np.sin(up), np.cos(up) * np.sin(around)], 1
        )
        colours = 255 * ((1 - fraction) * (*light.haze, 1) + fraction * (*light.sky, 1))
        rows = [corners.astype(np.float32).view(np.uint8), colours.round().astype(np.uint8)]
        self._node.remove_all_geoms()
        self._node.add_geom(geometry.of_corners(np.concatenate(rows, axis=1)))

    def follow(self, eye: Point, distance: float) -> None:
        self._path.set_pos(*eye)
        self._path.set_scale(distance)
