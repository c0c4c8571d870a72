"""The 3D scene of one world: its terrain, entities and sky, and the camera over them."""

import math
import time
from collections.abc import Sequence
from dataclasses import astuple
from typing import Any

import numpy as np
from ursina import camera

from landwright.engine.rules.receipt import Receipt
from landwright.view import daytime, paint
from landwright.view.crowd import DrawingBudget, Lens
from landwright.view.looks import Layers, Looks
from landwright.view.picking import pick
from landwright.window.render.entities import EntityRenderer
from landwright.window.render.frame_cache import FrameCache
from landwright.window.render.orbit_camera import FIELD_OF_VIEW, SPREAD, OrbitCamera
from landwright.window.render.sky import Sky
from landwright.window.render.terrain import HORIZON, Terrain
from landwright_sdk import Cells

# Without a graphics card, triangles are what limits the frame rate.
_TRIANGLE_PIXELS = {"hardware": 4, "software": 12}
_ENTITY_BUDGETS = {
    "hardware": DrawingBudget(triangles=1_000_000, dots=200_000, figure_pixels=4),
    "software": DrawingBudget(triangles=12_000, dots=20_000, figure_pixels=5),
}
_SOFTWARE = ("llvmpipe", "softpipe", "swiftshader", "software", "basic render")
_HIGHLIGHT_S = 3.0
_LIGHT_TICKS = 4


class Scene:
    def __init__(self, base: Any, layers: Layers, looks: Looks) -> None:
        self.terrain, self._sky, self._base = (
            Terrain(base.render, layers, looks),
            Sky(base.render),
            base,
        )
        self.camera = OrbitCamera(self.terrain.heights)
        self.cell: tuple[int, int] | None = None
        self._pointed: object = None
        self._hour: int | None = None
        self._light: daytime.Light | None = None
        self._ring, self._ring_until = (0.0, 0.0, 1.0), 0.0
        renderer = base.win.get_gsg().get_driver_renderer().lower()
        self._kind = "software" if any(name in renderer for name in _SOFTWARE) else "hardware"
        self._frame_cache = cache = FrameCache(base) if self._kind == "software" else None
        parent, land_depth = (cache.over, cache.depth) if cache else (base.render, None)
        self.entities = EntityRenderer(
            parent, self.terrain, _ENTITY_BUDGETS[self._kind], land_depth
        )
        self.entities.set_looks(looks)
        self._view: object = None
        self.changes = 0
        """Counts the frames that differed from the one before."""

    @property
    def busy(self) -> bool:
        return self.terrain.builder.busy

    def point(self, at: tuple[float, float] | None, heights: Cells | None = None) -> None:
        """Set `cell` to the cell under a point, given in window heights from the centre."""
        # While nothing moves the brush stays on its cell, whatever happens to the land.
        if (at, self.camera.pose) != self._pointed:
            self._pointed = at, self.camera.pose
            heights = self.terrain.heights if heights is None else heights
            self.cell = at and pick(heights, self.camera.eye, self.camera.ray(*at))

    def highlight(self, deeds: Sequence[Receipt]) -> None:
        """Draw a ring around the deeds briefly, as a wish may land far from the pointer."""
        if deeds:
            x, y = (sum(axis) / len(axis) for axis in zip(*(d.at for d in deeds), strict=True))
            self.ring(x, y, max(math.dist((x, y), deed.at) + deed.radius for deed in deeds))

    def ring(self, x: float, y: float, radius: float, seconds: float = _HIGHLIGHT_S) -> None:
        self._ring, self._ring_until = (x, y, radius), time.monotonic() + seconds

    def draw(self, window_size: tuple[int, int], tick: int) -> None:
        eye, pose, lens = self.camera.eye, self.camera.pose, self._base.camLens
        camera.position, camera.rotation = eye, (pose.pitch, pose.yaw, 0)
        lens.set_fov(
            2 * math.degrees(math.atan(SPREAD / 2 * window_size[0] / window_size[1])), FIELD_OF_VIEW
        )
        lens.set_near_far(max(pose.distance / 100, 1), 2 * HORIZON * len(self.terrain.heights))
        self._sky.follow(eye, HORIZON * len(self.terrain.heights))
        if self._hour != tick // _LIGHT_TICKS:
            self._hour = tick // _LIGHT_TICKS
            self._relight(daytime.light_at(tick))
        self.terrain.draw(eye, _TRIANGLE_PIXELS[self._kind] * SPREAD / window_size[1])
        self.terrain.show_ring(*self._ring, min(max(self._ring_until - time.monotonic(), 0), 1))
        if self.entities.has_types:
            matrix = self._base.render.get_mat(self._base.cam) * lens.get_projection_mat()
            pixels = window_size[1] / SPREAD
            self.entities.draw(Lens(np.array(matrix, np.float32), pixels), window_size)

    def end_frame(self, window_size: tuple[int, int]) -> None:
        """Redraw what has changed. Call this after everything else that alters the scene."""
        changed, view = self.terrain.take_changes(), (window_size, astuple(self.camera.pose))
        if self._view != view:
            self._view, changed = view, None
        self.changes += self.entities.take_changed() or changed != []
        if self._frame_cache:
            self._frame_cache.redraw(changed)

    def remove(self) -> None:
        if self._frame_cache:
            self._frame_cache.remove()
        self.entities.remove()
        self.terrain.remove()
        self._sky.remove()

    def _relight(self, light: daytime.Light) -> None:
        if light != self._light:
            self._light = light
            self.terrain.light(light)
            self.entities.light(light)
            self._sky.light(light)
            # Where flat sea meets flat sea, rounding can leave a pixel open. Make it sea-coloured.
            self._base.set_background_color(*paint.water()[0, :3] / 255 * light.land)
