"""The entities in the scene. It draws the columns that it is given, and never changes a world."""

import math
import time
from collections import deque

from panda3d.core import NodePath, Texture

from landwright.game.news import EntitiesChanged
from landwright.view import crowd, paint, shapes
from landwright.view.crowd import DrawingBudget, Lens
from landwright.view.daytime import Light
from landwright.view.figures import Figure, figure_of
from landwright.view.looks import Looks, entity_looks
from landwright.view.motion import Motion
from landwright.window.render.entity_batch import EntityBatch
from landwright.window.render.terrain import Terrain

_MAX_WAITING = 3  # a slow frame skips older changes, or catching up would slow the next one too
_LARGE_CROWD = 50_000  # following one change of so many takes a good part of a frame


class EntityRenderer:
    def __init__(
        self, parent: NodePath, terrain: Terrain, budget: DrawingBudget, land_depth: Texture | None
    ) -> None:
        """With `land_depth`, entities are drawn over a cached picture of the land."""
        self._terrain, self._budget, self._over_cache = terrain, budget, land_depth is not None
        self._root = root = parent.attach_new_node("entities")
        east, south, up = paint.WINDOW_SUN
        root.set_shader_input("sun", (east, up, -south))
        root.set_shader_input("sunlight", paint.SUNLIGHT)
        root.set_shader_input("skylight", shapes.SKYLIGHT)
        if land_depth is not None:
            root.set_shader_input("land_depth", land_depth)
        self._types: dict[str, tuple[Figure, Motion]] = {}
        self._batches: dict[str, EntityBatch] = {}
        self._waiting = deque[EntitiesChanged](maxlen=_MAX_WAITING)
        self._tick, self._smooth, self._drawn_at = 0, False, -math.inf
        self._drawn_for: object = None
        self._changed = False
        self.in_view = 0
        """How many entities are drawn."""

    @property
    def has_types(self) -> bool:
        return bool(self._types)

    def set_looks(self, looks: Looks) -> None:
        """Types that stay keep their motion, so that a hot reload does not turn them round."""
        for batch in self._batches.values():
            batch.remove()
        motions = {name: motion for name, (_, motion) in self._types.items()}
        self._types = {
            name: (figure_of(look), motions.get(name) or Motion())
            for name, look in entity_looks(looks).items()
        }
        self._batches = {
            name: EntityBatch(self._root, figure, self._over_cache)
            for name, (figure, _) in self._types.items()
        }
        self._waiting.clear()
        self._drawn_for, self._changed, self.in_view = None, True, 0

    def take(self, change: EntitiesChanged) -> None:
        if not change.smooth:
            self._waiting.clear()
            self._smooth = False
        elif sum(len(columns["id"]) for columns in change.columns.values()) > _LARGE_CROWD:
            self._waiting.clear()
        self._waiting.append(change)

    def light(self, light: Light) -> None:
        self._root.set_shader_input("light", light.land)
        self._root.set_shader_input("haze", light.haze)

    def draw(self, lens: Lens, window_size: tuple[int, int]) -> None:
        """It does nothing while the entities, the land and the camera all stand still."""
        while self._waiting:
            self._follow(self._waiting.popleft())
        motions = [motion for _, motion in self._types.values()]
        if not (self.in_view or any(len(motion.ids) for motion in motions)):
            return
        scene = lens.matrix.tobytes(), window_size, self._terrain.revision
        if scene == self._drawn_for and all(m.ends_at < self._drawn_at for m in motions):
            return
        self._drawn_for, self._drawn_at = scene, time.monotonic()
        self._root.set_shader_input("eye", self._terrain.eye)
        self._root.set_shader_input("screen", (*window_size, lens.pixels))
        types = crowd.arrange(self._types, self._drawn_at, self._terrain.ground, lens, self._budget)
        self.in_view = sum(len(drawn.figures) + len(drawn.dots) for drawn in types.values())
        for name, drawn in types.items():
            self._changed |= self._batches[name].show(drawn)

    def take_changed(self) -> bool:
        """Whether they look different than at the last call."""
        changed, self._changed = self._changed, False
        return changed

    def remove(self) -> None:
        self._root.remove_node()

    def _follow(self, change: EntitiesChanged) -> None:
        for name, columns in change.columns.items():
            _, motion = self._types[name]
            ids = motion.ids
            if self._smooth:
                motion.update(columns, change.at)
            else:
                motion.jump(columns, change.at, backward=change.tick < self._tick)
            if not self._smooth or ids is not motion.ids or motion.ends_at > change.at:
                self._drawn_for = None
        self._tick, self._smooth = change.tick, True
