"""The 3D scene of one world: its land, entities, effects and sky, and the camera over them."""

import math
import time
from collections.abc import Sequence
from dataclasses import astuple
from typing import Any, NamedTuple

import numpy as np
from ursina import camera

from landwright.art.arrays import Samples
from landwright.art.files import art_files
from landwright.art.library import ArtLibrary
from landwright.engine.presentation import Appearance
from landwright.engine.rules.receipt import Receipt
from landwright.game.news import WorldOpened
from landwright.view import daytime, paint, shapes
from landwright.view.figures import crowd
from landwright.view.figures.crowd import DrawingBudget
from landwright.view.figures.wardrobe import Wardrobe
from landwright.view.lens import Lens, grounded
from landwright.view.looks import layer_looks
from landwright.view.paint import Floats
from landwright.view.picking import pick, pick_figure
from landwright.view.skin import Skin
from landwright.window.render import textures
from landwright.window.render.effects import Effects, EffectsBudget
from landwright.window.render.entities import EntityFollower
from landwright.window.render.figures import FigureRenderer
from landwright.window.render.frame_cache import FrameCache
from landwright.window.render.land.chunk_update import LandStyle
from landwright.window.render.land.cover import Cover
from landwright.window.render.land.pools import Pools
from landwright.window.render.land.terrain import HORIZON, Terrain
from landwright.window.render.orbit_camera import FIELD_OF_VIEW, SPREAD, OrbitCamera
from landwright.window.render.sky import Sky
from landwright_sdk import Cells


class _Quality(NamedTuple):
    triangle_pixels: int
    """How wide the land's triangles may look."""
    entities: DrawingBudget
    scatter: DrawingBudget
    effects: EffectsBudget


_HARDWARE = _Quality(
    4,
    DrawingBudget(
        1_000_000, cards=100_000, dots=200_000, shadows=20_000, solid_pixels=12, dot_pixels=4
    ),
    DrawingBudget(
        2_000_000, cards=400_000, dots=0, shadows=0, solid_pixels=24, dot_pixels=0, clearing=10
    ),
    EffectsBudget(particles=8_000, overdraw=30),
)
# Without a graphics card, triangles are what limits the frame rate.
_SOFTWARE = _Quality(
    12,
    DrawingBudget(16_000, cards=3_000, dots=20_000, shadows=400, solid_pixels=24, dot_pixels=6),
    DrawingBudget(
        30_000, cards=25_000, dots=0, shadows=0, solid_pixels=48, dot_pixels=0, clearing=10
    ),
    EffectsBudget(particles=1_200, overdraw=1),
)
_SOFTWARE_NAMES = ("llvmpipe", "softpipe", "swiftshader", "software", "basic render")
_HIGHLIGHT_S = 3.0
_LIGHT_TICKS = 4
_PAUSED_AFTER_S = 0.3  # with no tick for this long, smoke and liquids stand still


class Scene:
    def __init__(self, base: Any, opened: WorldOpened, art: ArtLibrary) -> None:
        renderer = base.win.get_gsg().get_driver_renderer().lower()
        software = any(name in renderer for name in _SOFTWARE_NAMES)
        self._base, self._quality = base, _SOFTWARE if software else _HARDWARE
        self._frame_cache = cache = FrameCache(base) if software else None
        still = base.render.attach_new_node("still")
        moving = (cache.over if cache else base.render).attach_new_node("moving")
        self._roots, (east, south, up) = (still, moving), paint.WINDOW_SUN
        self._set(sun=(east, up, -south), sunlight=paint.SUNLIGHT, skylight=shapes.SKYLIGHT)
        self._set(**{name: textures.grain(name, 1 if software else 8) for name in ("turf", "rock")})
        if cache:
            self._set(land_depth=cache.depth)
        self._opened, self.mods, self.skin = opened, tuple(opened.mods.values()), Skin()
        self.terrain, self._sky = Terrain(still, opened.layers, self._style()), Sky(still)
        self.cover = Cover(still, self._quality.scatter)
        self._pools = Pools(moving, software)
        self.figures = FigureRenderer(moving, self._quality.entities, software)
        self.effects = Effects(moving, self.terrain, self._quality.effects, software)
        self.entities = EntityFollower(self.terrain.ground)
        self.entities.set_types(self._entity_types())
        self._dress(art)
        self.camera = OrbitCamera(self.terrain.heights)
        self.cell: tuple[int, int] | None = None
        self._pointed: tuple[tuple[float, float] | None, object] = None, None
        self._tick, self._ticked_at, self._clock, self._drawn_at = -1, -math.inf, 0.0, 0.0
        self._light: daytime.Light | None = None
        self._ring, self._ring_until = (0.0, 0.0, 1.0), 0.0
        self.view: object = None
        """It changes whenever `lens` does."""
        self.lens, self._window_size = Lens(np.zeros((4, 4), np.float32), 1), (1, 1)
        self._figures_drawn_for: object = None
        self._all_changed = self._moved = False
        self.changes = 0
        """Counts the frames that differed from the one before."""

    @property
    def busy(self) -> bool:
        return self.terrain.builder.busy or self.effects.busy

    def sound(self, mod_id: str, path: str) -> Samples | None:
        mod = self.wardrobe.mods.get(mod_id)
        return self.wardrobe.art.sound(mod, path) if mod else None

    def change_mods(self, opened: WorldOpened) -> None:
        self._opened, self.mods = opened, tuple(opened.mods.values())
        self.terrain.builder.change_mods(opened.layers, self._style())
        self.entities.set_types(self._entity_types())
        self._dress(self.wardrobe.art)
        self._all_changed = True

    def wear(self, skin: Skin) -> None:
        if skin.hashes != self.skin.hashes:
            self.skin, self._light = skin, None
            self.terrain.restyle(self._style())
            self.entities.restyle(self._entity_types())
            self._dress(self.wardrobe.art)
            self._relight(daytime.light_at(max(self._tick, 0)))

    def point(self, at: tuple[float, float] | None, heights: Cells | None = None) -> None:
        """Set `cell` to the cell under a point, given in window heights from the centre."""
        # While nothing moves the brush stays on its cell, whatever happens to the land.
        if (at, self.camera.pose) != self._pointed:
            self._pointed = at, self.camera.pose
            heights = self.terrain.heights if heights is None else heights
            self.cell = at and pick(heights, self.camera.eye, self.camera.ray(*at))

    def entity_under_pointer(self) -> tuple[str, int] | None:
        """Its type and its id."""
        if (at := self._pointed[0]) is None:
            return None
        land = (
            float(self.lens.project(self.on_ground([self.cell]))[2, 0]) if self.cell else math.inf
        )
        found = [
            (*hit, name)
            for name, group in self.entities.groups(self.wardrobe, time.monotonic(), self._clock)
            if (hit := pick_figure(group, self.lens, self._window_size, at, land))
        ]
        return (min(found)[2], min(found)[1]) if found else None

    def top_of(self, entity_type: str, id: int) -> Floats | None:
        return self.entities.top_of(entity_type, id, self._drawn_at)

    def on_ground(self, cells: Sequence[tuple[int, int]]) -> Floats:
        return grounded(self.terrain.ground, *np.array(cells, np.float32).reshape(-1, 2).T)

    def highlight(self, deeds: Sequence[Receipt]) -> None:
        """Draw a ring around the deeds briefly, as a wish may land far from the pointer."""
        if deeds:
            x, y = (sum(axis) / len(axis) for axis in zip(*(d.at for d in deeds), strict=True))
            self.ring(x, y, max(math.dist((x, y), deed.at) + deed.radius for deed in deeds))

    def ring(self, x: float, y: float, radius: float, seconds: float = _HIGHLIGHT_S) -> None:
        self._ring, self._ring_until = (x, y, radius), time.monotonic() + seconds

    def draw(self, window_size: tuple[int, int], tick: int) -> None:
        now, terrain, wardrobe = time.monotonic(), self.terrain, self.wardrobe
        self._follow_time(tick, now)
        lens, clock = self._aim(window_size, now), self._clock
        for update in terrain.draw(lens.eye, self._quality.triangle_pixels / lens.pixels):
            self.cover.take(update)
            self._pools.take(update)
        terrain.show_ring(*self._ring, min(max(self._ring_until - now, 0), 1))
        self._all_changed |= self.cover.draw(wardrobe, terrain.ground, lens)
        motion = self.entities.catch_up(now, clock)
        emitters = [*self.cover.emitters, *self.entities.emitters(now)]
        self._moved |= self.effects.draw(wardrobe, emitters, lens, now, clock)
        self._moved |= self._pools.flow(lens, clock)
        flying = list(self.effects.projectiles(wardrobe, now))
        drawn_for = (
            self.view,
            terrain.revision,
            wardrobe.art.revision,
            motion,
            bool(flying) and now,
        )
        if drawn_for != self._figures_drawn_for:
            self._figures_drawn_for = drawn_for
            standing = (group for _, group in self.entities.groups(wardrobe, now, clock))
            groups = crowd.merged([*standing, *flying])
            self._moved |= self.figures.show(groups, terrain.ground, lens)

    def end_frame(self) -> None:
        """Redraw what has changed. Call this after everything else that alters the scene."""
        changed = self.terrain.take_changes()
        changed = None if self._all_changed else changed
        self.changes += self._moved or changed != []
        self._all_changed = self._moved = False
        if self._frame_cache:
            self._frame_cache.redraw(changed)

    def remove(self) -> None:
        if self._frame_cache:
            self._frame_cache.remove()
        self.terrain.builder.close()
        for root in self._roots:
            root.remove_node()

    def _style(self) -> LandStyle:
        catalog, skin = self._opened.catalog, self.skin
        appearances = {n: a for n, a in catalog.appearances.items() if n in self._opened.layers}
        looks = skin.layer_looks(layer_looks(catalog.looks))
        return LandStyle(looks, skin.appearances(appearances), skin.palette)

    def _entity_types(self) -> dict[str, Appearance]:
        catalog = self._opened.catalog
        types = {n: a for n, a in catalog.appearances.items() if n in catalog.entities}
        return self.skin.appearances(types)

    def _dress(self, art: ArtLibrary) -> None:
        catalog, self.wardrobe = self._opened.catalog, Wardrobe(art, self._opened.mods)
        art.replace(self.skin.replacements)
        for mod in self._opened.mods.values():
            art.prefetch(mod, art_files(catalog.appearances_of(mod.id)))
        self.effects.clear()
        self.figures.forget()
        self.cover.figures.forget()

    def _follow_time(self, tick: int, now: float) -> None:
        if tick < self._tick:
            self.effects.clear()
            self._moved = True
        if tick // _LIGHT_TICKS != self._tick // _LIGHT_TICKS:
            self._relight(daytime.light_at(tick))
        if tick != self._tick:
            self._tick, self._ticked_at = tick, now if self._tick >= 0 else -math.inf
        if now - self._ticked_at < _PAUSED_AFTER_S:
            self._clock += min(now - self._drawn_at, _PAUSED_AFTER_S)
        self._drawn_at = now

    def _aim(self, window_size: tuple[int, int], now: float) -> Lens:
        """Put Panda's camera where `camera` is, with any shake."""
        pose, (pitch, yaw) = self.camera.pose, self.effects.stage.shake(now)
        eye, base, size = self.camera.eye, self._base, len(self.terrain.heights)
        if (view := (window_size, eye, astuple(pose), pitch, yaw)) != self.view:
            self.view, self._all_changed, self._window_size = view, True, window_size
            camera.position, camera.rotation = eye, (pose.pitch + pitch, pose.yaw + yaw, 0)
            across = 2 * math.degrees(math.atan(SPREAD / 2 * window_size[0] / window_size[1]))
            base.camLens.set_fov(across, FIELD_OF_VIEW)
            base.camLens.set_near_far(max(pose.distance / 100, 1), 2 * HORIZON * size)
            matrix = base.render.get_mat(base.cam) * base.camLens.get_projection_mat()
            self.lens = Lens(np.array(matrix, np.float32), window_size[1] / SPREAD, eye)
            self._sky.follow(eye, HORIZON * size)
            self._set(eye=(*eye, 0.8 * size + eye[1]), screen=(*window_size, self.lens.pixels))
        return self.lens

    def _relight(self, light: daytime.Light) -> None:
        if light != self._light:
            self._light, self._all_changed = light, True
            self._set(light=light.land, haze=light.haze)
            self.terrain.light(light)
            self._sky.light(light)
            # Where flat sea meets flat sea, rounding can leave a pixel open. Make it sea-coloured.
            deep = paint.water(self.skin.palette)[0, :3]
            self._base.set_background_color(*deep / 255 * light.land)

    def _set(self, **inputs: object) -> None:
        """These are the inputs that all shaders share."""
        for root in self._roots:
            root.set_shader_inputs(**inputs)
