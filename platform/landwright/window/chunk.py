"""One square of the land, with its own picture and its own level of detail."""

import math

import numpy as np
from panda3d.core import (
    BoundingBox,
    ColorAttrib,
    Geom,
    GeomNode,
    GeomTriangles,
    GeomVertexData,
    GeomVertexFormat,
    LPoint3f,
    NodePath,
    Texture,
)

from landwright.engine.rules import HEIGHT
from landwright.view import mesh, paint, scatter
from landwright.view.looks import Layers, Looks, stains
from landwright.view.picking import Point
from landwright.window import textures
from landwright_sdk import CELL, Area

_SOUTH_WEST: paint.Sun = (-0.76, 0.20, 0.62)  # from behind the left shoulder of the first view
_THIN_FROM_STEP = 4


class Chunk:
    def __init__(self, parent: NodePath, layers: Layers, looks: Looks, area: Area) -> None:
        self.area = area
        self._layers, self._looks = layers, looks
        self._heights = heights = layers[HEIGHT]
        self._shapes = GeomNode("shapes")
        shapes = parent.attach_new_node(self._shapes)
        shapes.set_shader_off(1)
        shapes.set_attrib(ColorAttrib.make_vertex())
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
        if changed.overlap(mine):
            left, top = min(changed.left, old.left), min(changed.top, old.top)
            right, bottom = max(changed.right, old.right), max(changed.bottom, old.bottom)
            self._stale = Area(left, top, right, bottom).overlap(mine)

    def draw(self, eye: Point, cells_per_distance: float) -> None:
        """`cells_per_distance` is how wide a triangle may be, for each cell from the eye."""
        if self._stale:
            over = stains(self._layers, self._looks, self._stale)
            pixels = paint.ground(self._heights, self._stale, _SOUTH_WEST, over)
            left, top = self._stale.left - self.area.left, self._stale.top - self.area.top
            textures.write(self._picture, pixels, left, top)
            self._top = max(int(self._heights[self.area.slices].max()), 0) / CELL
            self._stale, self._step = None, 0
        left, top, right, bottom = self.area
        x, y, z = eye
        away = math.hypot(max(left - x, x - right, 0), max(top + z, -z - bottom, 0), y - self._top)
        step = 1 << max(int(away * cells_per_distance).bit_length() - 1, 0)
        step = min(step, 32)
        if step != self._step:
            self._step = step
            self._node.remove_all_geoms()
            coarseness = step if self._top > 0 else 32  # water is flat
            self._node.add_geom(geom(mesh.vertices(self._heights, self.area, coarseness)))
            corners = LPoint3f(left, 0, -bottom), LPoint3f(right, self._top + 1, -top)
            self._node.set_bounds(BoundingBox(*corners))
            self._scatter(max(step // _THIN_FROM_STEP, 1))

    def _scatter(self, thinning: int) -> None:
        self._shapes.remove_all_geoms()
        (left, top, right, bottom), size = self.area, len(self._heights)
        own = Area(left, top, right - (right < size), bottom - (bottom < size))  # chunks overlap
        for stand in scatter.stands(self._layers, self._looks, own, thinning):
            if len(stand.x):
                self._shapes.add_geom(_coloured(*scatter.triangles(stand, _SOUTH_WEST)))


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


def _coloured(corners: paint.Floats, colours: paint.Pixels) -> Geom:
    data = GeomVertexData("shapes", GeomVertexFormat.get_v3c4(), Geom.UH_static)
    rows = np.concatenate([corners.view(np.uint8), colours], axis=1)
    data.modify_array(0).modify_handle().copy_data_from(rows.ravel().data)
    triangles = GeomTriangles(Geom.UH_static)
    triangles.add_next_vertices(len(rows))
    made = Geom(data)
    made.add_primitive(triangles)
    return made
