"""The land and the sea around it. It draws a copy of the layers, and never changes a world."""

import time
from collections.abc import Iterable, Sequence

import numpy as np
from panda3d.core import ColorAttrib, GeomNode, LineSegs, NodePath

from landwright.view import mesh, paint
from landwright.view.daytime import Light
from landwright.view.looks import Layers
from landwright.view.paint import Floats, Pixels
from landwright.view.picking import Point
from landwright.window.render import geometry, shaders, textures
from landwright.window.render.geometry import Bounds
from landwright.window.render.land.chunk import Chunk
from landwright.window.render.land.chunk_builder import ChunkBuilder
from landwright.window.render.land.chunk_update import COARSEST, ChunkUpdate, LandStyle
from landwright_sdk import CELL, Area, trace

HORIZON = 60
"""How many widths of the map the sea reaches beyond it."""

_UPLOAD_S = 0.02  # the most that one frame spends on uploading chunks


class Terrain:
    def __init__(self, parent: NodePath, layers: Layers, style: LandStyle) -> None:
        self.builder = ChunkBuilder(layers, style)
        self.heights = self.builder.heights
        self._changed: list[Bounds] | None = None
        self._inputs: dict[str, tuple[float, ...]] = {}
        self._root = parent.attach_new_node("land")
        self._root.set_two_sided(True)
        self._shapes = self._unshaded(GeomNode("all shapes"))
        self._shapes.set_attrib(ColorAttrib.make_vertex())
        self._paint_sea(style.palette)
        self._add_sea()
        mipmapped = len(self.heights) > 512
        self._chunks = [
            Chunk(self._root, self._shapes, area, mipmapped) for area in self.builder.areas
        ]
        self._edges, self._tops = np.array(self.builder.areas).T, np.zeros(len(self._chunks))
        self._overlay: Pixels | None = None
        self._steps: list[int] = []
        self._drawn_steps = np.ones(len(self._chunks), np.int32)
        self.revision = 0
        """Counts the chunks that have been uploaded."""
        self._drawn_for: object = None
        self._ringed: dict[str, set[int]] = {"brush": set(), "wished": set()}
        self.show_brush(None, 1)
        self.show_ring(0, 0, 1, 0)
        self._line: tuple[object, NodePath] = [], NodePath()

    def ground(self, x: Floats, y: Floats) -> Floats:
        """The height of the land as it is drawn, or of the water over it. All are in cells."""
        x, y = x.clip(0, len(self.heights) - 1), y.clip(0, len(self.heights) - 1)
        chunks = self.builder.chunks_at(x.astype(np.int32), y.astype(np.int32))
        return mesh.height_at(self.heights, x, y, self._drawn_steps.take(chunks))

    def draw(self, eye: Point, cells_per_distance: float) -> list[ChunkUpdate]:
        """Show the chunks that are ready, and return them.

        `cells_per_distance` is how wide a triangle may be, per cell of distance from the eye.
        """
        deadline, shown = time.perf_counter() + _UPLOAD_S, []
        while not self.builder.updates.empty() and time.perf_counter() < deadline:
            shown.append(update := self.builder.updates.get())
            self._mark_changed([self._chunks[update.chunk].bounds, update.bounds])
            self._chunks[update.chunk].show(update)
            self._drawn_steps[update.chunk] = update.step
            self.revision += 1
            if abs(self._tops[update.chunk] - update.top) > 2:
                self._tops[update.chunk], self._drawn_for = update.top, None
        if self._drawn_for != (eye, cells_per_distance):
            self._drawn_for = eye, cells_per_distance
            if (steps := self._steps_for(eye, cells_per_distance)) != self._steps:
                self._steps = steps
                self.builder.refine(steps)
        return shown

    def take_changes(self) -> list[Bounds] | None:
        """The boxes whose look has changed since the last call. None means everything."""
        changed, self._changed = self._changed, []
        return changed

    def restyle(self, style: LandStyle) -> None:
        self.builder.change_mods({}, style)
        self._paint_sea(style.palette)

    def light(self, light: Light) -> None:
        self._shapes.set_color_scale(*light.land, 1)

    def show_brush(self, cell: tuple[int, int] | None, radius: int) -> None:
        x, y = cell or (0, 0)
        self._ring("brush", x, y, max(radius, 1), 1 if cell else 0)
        self.builder.under_brush = self._ringed["brush"]

    def show_ring(self, x: float, y: float, radius: float, opacity: float) -> None:
        self._ring("wished", x, y, radius, opacity)

    def show_overlay(self, pixels: Pixels | None) -> None:
        """Lay a picture over the whole map, or take it off."""
        if pixels is self._overlay:
            return
        if pixels is not None:
            texture = textures.of(textures.premultiplied(pixels))
            self._root.set_shader_inputs(overlay=texture, map_size=len(self.heights))
        for chunk in self._chunks if pixels is None or self._overlay is None else ():
            chunk.set_overlaid(pixels is not None)
        self._overlay, self._changed = pixels, None

    def show_line(self, points: Sequence[tuple[int, int]]) -> None:
        """Show the line that the player is dragging, on top of everything else."""
        if list(points) == self._line[0]:
            return
        self._line[1].remove_node()
        self._changed = None
        pen = LineSegs("line")
        pen.set_color(1.0, 0.93, 0.55)
        pen.set_thickness(3)
        for x, y in trace(points):
            pen.draw_to(x, max(int(self.heights[y, x]), 0) / CELL, -y)
        self._line = list(points), (node := self._unshaded(pen.create()))
        node.set_depth_test(False)
        node.set_bin("fixed", 0)

    def _ring(self, name: str, x: float, y: float, radius: float, opacity: float) -> None:
        if self._inputs.get(name) == (x, -y, radius, opacity):
            return
        self._inputs[name] = x, -y, radius, opacity
        self._root.set_shader_input(name, self._inputs[name])
        reach, before = radius + len(self.heights) / 64, set().union(*self._ringed.values())
        square = Area(*(int(n) for n in (x - reach, y - reach, x + reach, y + reach)))
        self._ringed[name] = set(self.builder.near(square) if opacity else ())
        now = set().union(*self._ringed.values())
        self._mark_changed(self._chunks[index].bounds for index in before | now)
        for index in before ^ now:
            self._chunks[index].set_ringed(index in now)

    def _mark_changed(self, boxes: Iterable[Bounds]) -> None:
        if self._changed is not None:
            self._changed += boxes

    def _steps_for(self, eye: Point, cells_per_distance: float) -> list[int]:
        (left, top, right, bottom), (x, y, z) = self._edges, eye
        east, south = np.maximum(left - x, x - right), np.maximum(top + z, -z - bottom)
        away = np.sqrt(east.clip(0) ** 2 + south.clip(0) ** 2 + (y - self._tops) ** 2)
        powers = np.log2((away * cells_per_distance).clip(1, COARSEST)).astype(int)
        steps: list[int] = (1 << powers).tolist()
        return steps

    def _unshaded(self, node: GeomNode) -> NodePath:
        path = self._root.attach_new_node(node)
        path.set_shader_off(1)
        return path

    def _paint_sea(self, palette: paint.Palette) -> None:
        water = paint.water(palette)
        self._root.set_shader_input("water", textures.of(water[None]))
        self._root.set_shader_input("deep", tuple((water[0, :3] / 255).tolist()))

    def _add_sea(self) -> None:
        """Four strips, which leave out the map so that no pixel is drawn twice."""
        last, node = len(self.heights) - 1, GeomNode("sea")
        beyond = last * np.geomspace(0.25, HORIZON, 12)  # haze is worked out at the vertices
        before, after = [*-beyond[::-1], 0], [last, *last + beyond]
        between = np.linspace(0, last, 5).tolist()
        across = [*before, *between[1:-1], *after]
        for xs, ys in ((across, before), (across, after), (before, between), (after, between)):
            corners = [[(x, 0, -y, 0, 0) for x in xs] for y in ys]
            node.add_geom(geometry.of_grid(np.array(corners, np.float32)))
        self._root.attach_new_node(node).set_shader(shaders.load("land", sea=True))
