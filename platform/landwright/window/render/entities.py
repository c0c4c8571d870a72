"""The entities in the scene. It follows the columns that it is given, and never changes a world."""

from collections import deque
from collections.abc import Iterator, Mapping

import numpy as np

from landwright.engine.catalog import mod_of
from landwright.engine.presentation import Appearance, parts
from landwright.game.news import EntitiesChanged
from landwright.view.effects.ambience import Emitter
from landwright.view.figures.crowd import Group
from landwright.view.figures.motion import Motion
from landwright.view.figures.wardrobe import Placing, Wardrobe
from landwright.view.lens import Ground, grounded
from landwright.view.paint import Floats
from landwright_sdk import Cells, Gait

_MAX_WAITING = 3  # a slow frame skips older changes, or catching up would slow the next one too
_LARGE_CROWD = 50_000  # following one change of so many takes a good part of a frame
_MAX_EMITTING = 1000  # of one type; these stand for the rest


class EntityFollower:
    def __init__(self, ground: Ground) -> None:
        self._ground = ground
        self._types: Mapping[str, Appearance] = {}
        self._motions: dict[str, Motion] = {}
        self._columns: dict[str, Mapping[str, Cells]] = {}
        self._waiting = deque[EntitiesChanged](maxlen=_MAX_WAITING)
        self._tick, self._smooth, self._revision = 0, False, 0
        self._restless: set[str] = set()
        """The types that move even while they stand."""

    def set_types(self, types: Mapping[str, Appearance]) -> None:
        """Types that stay keep their motion, so that a hot reload does not turn them round."""
        self._types, self._columns = types, {}
        self._motions = {name: self._motions.get(name) or Motion() for name in types}
        self._restless = {
            name
            for name, appearance in types.items()
            if any(isinstance(one, Gait) and one.ms for one in parts(appearance.look))
        }
        self._waiting.clear()
        self._revision += 1

    def restyle(self, types: Mapping[str, Appearance]) -> None:
        """The same types as before, in other colours."""
        self._types = types
        self._revision += 1

    def take(self, change: EntitiesChanged) -> None:
        if not change.smooth:
            self._waiting.clear()
            self._smooth = False
        elif sum(len(columns["id"]) for columns in change.columns.values()) > _LARGE_CROWD:
            self._waiting.clear()
        self._waiting.append(change)

    def catch_up(self, now: float, clock: float) -> object:
        """Follow the changes that wait. The result stays the same for as long as nothing moves."""
        while self._waiting:
            self._follow(self._waiting.popleft())
        gliding = any(motion.ends_at > now for motion in self._motions.values())
        restless = any(len(self._motions[name].ids) for name in self._restless)
        return self._revision, gliding and now, restless and clock

    def groups(self, wardrobe: Wardrobe, now: float, clock: float) -> Iterator[tuple[str, Group]]:
        """Each with its type. `clock` is the world's own time, which stands while it is paused."""
        for name, columns in self._columns.items():
            motion, look = self._motions[name], self._types[name].look
            if look and len(motion.ids):
                feet = grounded(self._ground, *motion.positions(now))
                walked, pace = motion.walked(now)
                placing = Placing(
                    motion.ids, feet, motion.headings(now), columns, walked=walked, pace=pace
                )
                for group in wardrobe.dress(mod_of(name), look, placing, clock):
                    yield name, group

    def top_of(self, name: str, id: int, now: float) -> Floats | None:
        """The place just over an entity's head, if it is drawn."""
        if name not in self._columns or (look := self._types[name].look) is None:
            return None
        motion = self._motions[name]
        if (row := int(np.searchsorted(motion.ids, id))) == len(motion.ids) or motion.ids[
            row
        ] != id:
            return None
        place = grounded(self._ground, *motion.positions(now)[:, row : row + 1])
        place[1] += (look.height + getattr(look, "lift", 0)) / 100
        return place

    def emitters(self, now: float) -> Iterator[Emitter]:
        for name, columns in self._columns.items():
            for lasting in self._types[name].cues:
                rows = np.arange(len(columns["id"]))
                if lasting.field:
                    rows = rows[columns[lasting.field] >= lasting.least]
                if len(rows):
                    stride = -(-len(rows) // _MAX_EMITTING)
                    x, y = self._motions[name].positions(now)[:, rows[::stride]]
                    places, units = grounded(self._ground, x, y), np.full_like(x, stride)
                    yield Emitter(mod_of(name), lasting, places, units)

    def _follow(self, change: EntitiesChanged) -> None:
        for name, columns in change.columns.items():
            if self._smooth:
                self._motions[name].update(columns, change.at)
            else:
                self._motions[name].jump(columns, change.at, backward=change.tick < self._tick)
        self._columns, self._revision = dict(change.columns), self._revision + 1
        self._tick, self._smooth = change.tick, True
