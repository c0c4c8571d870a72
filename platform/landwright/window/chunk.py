"""One square of the land, with its own picture and its own level of detail."""

import math

import numpy as np
from panda3d.core import (
    BoundingBox,
    Geom,
    GeomNode,
    GeomTriangles,
    GeomVertexData,
    GeomVertexFormat,
    LPoint3f,
    NodePath,
    Texture,
)

from landwright.view import mesh, paint
from landwright.view.picking import Point
from landwright.window import textures
from landwright_sdk import CELL, Area, Cells

_SOUTH_WEST: paint.Sun = (-0.76, 0.20, 0.62)  # from behind the left shoulder of the first view


class Chunk:
    def __init__(self, parent: NodePath, heights: Cells, area: Area) -> None:
        self.area = area
        self._heights = heights
        self._node = GeomNode("chunk")
        self._node.set_final(True)
        self._picture = textures.blank(area.right - area.left, area.bottom - area.top)
        if len(heights) > 512:
            self._picture.set_minfilter(Texture.FT_linear_mipmap_nearest)
        parent.attach_new_node(self._node).set_texture(self._picture)
        self._stale: Area | None = area
        self._step, self._top = 0, 0.0

    def touch(self, changed: Area) -> None:
        """Note that the cells of `changed` need drawing again."""
        mine, old = self.area, self._stale or changed
        if _overlap(changed, mine):
            left, top = min(changed.left, old.left), min(changed.top, old.top)
            right, bottom = max(changed.right, old.right), max(changed.bottom, old.bottom)
            self._stale = _overlap(Area(left, top, right, bottom), mine)

    def draw(self, eye: Point, cells_per_distance: float) -> None:
        """`cells_per_distance` is how wide a triangle may be, for each cell from the eye."""
        if self._stale:
            pixels = paint.ground(self._heights, self._stale, _SOUTH_WEST)
            left, top = self._stale.left - self.area.left, self._stale.top - self.area.top
            textures.write(self._picture, pixels, left, top)
            self._top = max(int(self._heights[self.area.slices].max()), 0) / CELL
            self._stale, self._step = None, 0
        left, top, right, bottom = self.area
        x, y, z = eye
        away = math.hypot(max(left - x, x - right, 0), max(top + z, -z - bottom, 0), y - self._top)
        step = 1 << max(int(away * cells_per_distance).bit_length() - 1, 0)
        step = min(step, 32) if self._top > 0 else 32  # water is flat
        if step != self._step:
            self._step = step
            self._node.remove_all_geoms()
            self._node.add_geom(geom(mesh.vertices(self._heights, self.area, step)))
            corners = LPoint3f(left, 0, -bottom), LPoint3f(right, self._top + 1, -top)
            self._node.set_bounds(BoundingBox(*corners))


def geom(grid: paint.Floats) -> Geom:
    data = GeomVertexData("land", GeomVertexFormat.get_v3t2(), Geom.UH_static)
    data.modify_array(0).modify_handle().copy_data_from(grid.view(np.uint8).ravel().data)
    triangles = GeomTriangles(Geom.UH_static)
    triangles.set_index_type(Geom.NT_uint32)
    indices = mesh.triangles(*grid.shape[:2])
    triangles.modify_vertices().modify_handle().copy_data_from(indices.view(np.uint8).data)
    made = Geom(data)
    made.add_primitive(triangles)
    return made


def _overlap(a: Area, b: Area) -> Area | None:
    both = Area(
        max(a.left, b.left), max(a.top, b.top), min(a.right, b.right), min(a.bottom, b.bottom)
    )
    return both if both.left < both.right and both.top < both.bottom else None
