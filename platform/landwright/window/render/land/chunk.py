"""One square of the land in the scene, with its own texture and its own level of detail."""

import numpy as np
from panda3d.core import BoundingBox, GeomNode, LPoint3f, NodePath, Texture

from landwright.window.render import geometry, shaders, textures
from landwright.window.render.geometry import Bounds
from landwright.window.render.land.chunk_update import ChunkUpdate, TextureUpdate
from landwright_sdk import Area


class Chunk:
    def __init__(self, land: NodePath, shapes: NodePath, area: Area, mipmapped: bool) -> None:
        self._area, self._ringed, self._detailed, self._overlaid = area, False, False, False
        self._size = area.right - area.left, area.bottom - area.top
        self.bounds: Bounds = [area.left, 0, -area.bottom], [area.right, 1, -area.top]
        self._ground, self._shapes = GeomNode("chunk"), GeomNode("shapes")
        self._ground.set_final(True)
        self._texture = textures.blank(*self._size)
        self._glow: Texture | None = None
        if mipmapped:
            self._texture.set_minfilter(Texture.FT_linear_mipmap_nearest)
        self._path = land.attach_new_node(self._ground)
        self._path.set_texture(self._texture)
        self._path.set_shader_input("cell", tuple(1 / n for n in self._size))
        self._choose_shader()
        shapes.attach_new_node(self._shapes)

    def show(self, update: ChunkUpdate) -> None:
        if update.texture:
            self._paint(update.texture)
        self.bounds, self._detailed = update.bounds, update.slopes is not None
        self._choose_shader()
        self._ground.remove_all_geoms()
        self._ground.add_geom(geometry.of_grid(update.grid, update.slopes))
        self._ground.set_bounds(BoundingBox(*(LPoint3f(*corner) for corner in update.bounds)))
        self._shapes.remove_all_geoms()
        if len(update.shapes):
            self._shapes.add_geom(geometry.of_corners(update.shapes))

    def set_ringed(self, ringed: bool) -> None:
        """Turn the shader's ring drawing on or off for this chunk."""
        self._ringed = ringed
        self._choose_shader()

    def set_overlaid(self, overlaid: bool) -> None:
        self._overlaid = overlaid
        self._choose_shader()

    def _choose_shader(self) -> None:
        features = {"rings": self._ringed, "detail": self._detailed, "overlay": self._overlaid}
        self._path.set_shader(shaders.load("land", glow=self._glow is not None, **features))

    def _paint(self, texture: TextureUpdate) -> None:
        corner = texture.area.left - self._area.left, texture.area.top - self._area.top
        textures.write(self._texture, texture.ground, *corner)
        if self._glow is None and texture.glow is not None:
            self._glow = textures.blank(*self._size)
            self._path.set_shader_input("glow", self._glow)
        if self._glow is not None:
            glow = np.zeros_like(texture.ground) if texture.glow is None else texture.glow
            textures.write(self._glow, glow, *corner)
