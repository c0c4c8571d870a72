"""What layers put on the land: scattered models and sprites, and the places of lasting cues."""

from collections.abc import Iterator

import numpy as np
from panda3d.core import NodePath

from landwright.engine.catalog import mod_of
from landwright.view.effects.ambience import Emitter
from landwright.view.figures import crowd
from landwright.view.figures.crowd import DrawingBudget, Group
from landwright.view.figures.wardrobe import Placing, Wardrobe
from landwright.view.lens import Ground, Lens
from landwright.view.paint import Floats
from landwright.window.render.figures import FigureRenderer
from landwright.window.render.land.chunk_update import ChunkUpdate, LandStyle


class Cover:
    def __init__(self, parent: NodePath, budget: DrawingBudget) -> None:
        self.figures = FigureRenderer(parent, budget, over_cache=False)
        self.emitters: list[Emitter] = []
        self._style, self._outdated = LandStyle({}, {}), False
        # These three are by chunk.
        self._scatter: dict[int, dict[str, Placing]] = {}
        self._emitting: dict[int, dict[tuple[str, int], Floats]] = {}
        self._dressed: dict[int, list[Group]] = {}
        self._groups: list[Group] = []
        self._dressed_by: object = None
        self._drawn_for: object = None

    def take(self, update: ChunkUpdate) -> None:
        if update.style is not self._style:
            self._style, self._outdated = update.style, True
            self._scatter, self._emitting, self._dressed = {}, {}, {}
        index = update.chunk
        if (
            update.scatter
            or update.emitting
            or self._scatter.get(index)
            or self._emitting.get(index)
        ):
            self._scatter[index], self._emitting[index] = update.scatter, update.emitting
            self._dressed.pop(index, None)
            self._outdated = True

    def draw(self, wardrobe: Wardrobe, ground: Ground, lens: Lens) -> bool:
        """Returns whether new art has changed the scatter, which may show on any chunk."""
        if new_art := self._dressed_by != (wardrobe, wardrobe.art.revision):
            self._dressed_by, self._dressed = (wardrobe, wardrobe.art.revision), {}
        if self._outdated or new_art:
            for index in self._scatter.keys() - self._dressed.keys():
                self._dressed[index] = list(self._dress(self._scatter[index], wardrobe))
            self._groups = crowd.merged(one for some in self._dressed.values() for one in some)
            # After a change of mods, the chunks of a mod that has gone linger for a moment.
            self.emitters = [one for one in self._emitters() if one.mod in wardrobe.mods]
            self._outdated, self._drawn_for = False, None
        if self._drawn_for == (view := (lens.matrix.tobytes(), lens.pixels)):
            return False
        self._drawn_for = view
        return self.figures.show(self._groups, ground, lens) and new_art

    def _dress(self, scatter: dict[str, Placing], wardrobe: Wardrobe) -> Iterator[Group]:
        for name, placing in scatter.items():
            if mod_of(name) in wardrobe.mods:
                looks = self._style.appearances[name].scatter
                yield from wardrobe.dress_evenly(mod_of(name), looks, placing)

    def _emitters(self) -> Iterator[Emitter]:
        for name, appearance in self._style.appearances.items():
            for number, lasting in enumerate(appearance.cues):
                key = name, number
                if found := [one[key] for one in self._emitting.values() if key in one]:
                    rows = np.hstack(found)
                    yield Emitter(mod_of(name), lasting, rows[:3], rows[3])
