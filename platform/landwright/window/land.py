"""The land and the sea around it. It draws patches, and never changes a world."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from panda3d.core import GeomNode, LineSegs, NodePath, Shader

from landwright.engine.rules import HEIGHT
from landwright.engine.world import Patch
from landwright.view import paint
from landwright.view.looks import Layers, Looks
from landwright.view.picking import Point
from landwright.window import textures
from landwright.window.chunk import Chunk, geom
from landwright_sdk import CELL, Area, trace

HAZE = (0.70, 0.82, 0.93)
HORIZON = 60
"""How many widths of the map the sea reaches beyond it."""

_ASSETS = Path(__file__).with_name("assets")


class Land:
    def __init__(self, parent: NodePath, layers: Layers, looks: Looks) -> None:
        self.heights = heights = layers[HEIGHT]
        self._layers, self._looks = dict(layers), dict(looks)
        self._root = parent.attach_new_node("land")
        vertex, fragment = ((_ASSETS / f"land.{kind}").read_text() for kind in ("vert", "frag"))
        self._root.set_shader(Shader.make(Shader.SL_GLSL, vertex, fragment))
        self._root.set_shader_inputs(water=textures.of(paint.water()[None]), haze=HAZE)
        self._root.set_two_sided(True)
        self.show_brush(None, 1)
        self.show_ring(0, 0, 1, 0)
        self._add_sea()
        self._line: tuple[object, NodePath] = [], NodePath()

        size = len(heights)
        span = max(64, 1 << (size - 1).bit_length() - 4)  # at most 16 by 16 chunks
        starts = range(0, size - 1, span)
        areas = (Area(x, y, x + span + 1, y + span + 1) for y in starts for x in starts)
        self._chunks = [
            Chunk(self._root, self._layers, self._looks, area.clipped(size)) for area in areas
        ]
        self._drawn_for: tuple[Point, float] | None = None

    def apply(self, patch: Patch) -> None:
        cells = self._layers[patch.layer][patch.area.slices]
        rows, columns = np.nonzero(cells != patch.cells)
        if len(rows):
            cells[:] = patch.cells
            x, y = columns + patch.area.left, rows + patch.area.top
            changed = Area(int(x.min()), int(y.min()), int(x.max()) + 1, int(y.max()) + 1)
            self._touch(changed.grown(paint.MARGIN))

    def carry_on(self, layers: Layers, looks: Looks) -> None:
        """The same world under other mods. It is all painted again only if their looks differ."""
        whole = Area(0, 0, len(self.heights), len(self.heights))
        for name, cells in layers.items():
            self._layers.setdefault(name, np.zeros_like(cells))
            self.apply(Patch(name, whole, cells))
        if list(looks.items()) != list(self._looks.items()):
            self._looks.clear()
            self._looks.update(looks)
            self._touch(whole)

    def draw(self, eye: Point, cells_per_distance: float) -> None:
        if self._drawn_for != (eye, cells_per_distance):
            self._drawn_for = eye, cells_per_distance
            self._root.set_shader_input("eye", (*eye, 0.8 * len(self.heights) + eye[1]))
            for chunk in self._chunks:
                chunk.draw(eye, cells_per_distance)

    def show_brush(self, cell: tuple[int, int] | None, radius: int) -> None:
        x, y = cell or (0, 0)
        self._root.set_shader_input("brush", (x, -y, max(radius, 1), 1 if cell else 0))

    def show_ring(self, x: float, y: float, radius: float, opacity: float) -> None:
        self._root.set_shader_input("wished", (x, -y, radius, opacity))

    def show_line(self, points: Sequence[tuple[int, int]]) -> None:
        """The line that is being drawn, over everything else."""
        if list(points) == self._line[0]:
            return
        self._line[1].remove_node()
        pen = LineSegs("line")
        pen.set_color(1.0, 0.93, 0.55)
        pen.set_thickness(3)
        for x, y in trace(points):
            pen.draw_to(x, max(int(self.heights[y, x]), 0) / CELL, -y)
        self._line = list(points), (node := self._root.attach_new_node(pen.create()))
        node.set_shader_off(1)
        node.set_depth_test(False)
        node.set_bin("fixed", 0)

    def remove(self) -> None:
        self._root.remove_node()

    def _touch(self, changed: Area) -> None:
        for chunk in self._chunks:
            chunk.touch(changed)
        self._drawn_for = None

    def _add_sea(self) -> None:
        """Four strips, which leave out the map so that no pixel is drawn twice."""
        last, node = len(self.heights) - 1, GeomNode("sea")
        near, far = -HORIZON * last, (HORIZON + 1) * last
        start, end = 0.25, last - 0.25  # a little overlap, or the sky shows through the seam
        north, south = (near, near, far, start), (near, end, far, far)
        strips = north, south, (near, 0, start, last), (end, 0, far, last)
        for left, top, right, bottom in strips:
            corners = [[(x, 0, -y, 0, 0) for x in (left, right)] for y in (top, bottom)]
            node.add_geom(geom(np.array(corners, np.float32)))
        self._root.attach_new_node(node).set_texture(textures.of(np.zeros((1, 1, 4), np.uint8)))
