"""The cues of the open world: it waits for their art, plays them, and draws what they give."""

import itertools
import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from panda3d.core import NodePath

from landwright.art.files import art_files
from landwright.engine.cues import MAX_LOGGED, Cued
from landwright.view.effects.ambience import Ambience, Emitter
from landwright.view.effects.stage import Heard, Stage, Words
from landwright.view.figures.crowd import Group
from landwright.view.figures.wardrobe import Wardrobe
from landwright.view.lens import Lens, grounded
from landwright.view.paint import Floats
from landwright.window.render import shaders
from landwright.window.render.batch import Copies
from landwright.window.render.land.terrain import Terrain
from landwright.window.render.puffs import Puffs
from landwright_sdk import Area, Cue, Projectile

_LANDING_S = 0.15  # so that a burst has begun before the land changes under it
_LATEST_S = 3.0  # a cue whose art takes longer to decode is dropped


class EffectsBudget(NamedTuple):
    particles: int
    overdraw: float


class _Waiting(NamedTuple):
    mod: str
    cue: Cue
    places: Floats
    since: float


class Effects:
    def __init__(
        self, parent: NodePath, terrain: Terrain, budget: EffectsBudget, over_cache: bool
    ) -> None:
        self.stage = Stage(budget.particles, terrain.ground)
        self.loops: list[Heard] = []
        """The sounds that go on."""
        self.cut_off = False
        """Whether the sounds that are playing should stop. The caller resets it."""
        self.words: list[Words] = []
        self._terrain, self._ambience = terrain, Ambience(budget.particles)
        self._puffs = Puffs(parent, over_cache, budget.overdraw)
        self._flash = Copies.squares(
            shaders.layer(parent, "flash"), {"paint": 4}, shaders.load("flash")
        )
        self._flash.path.set_depth_test(False)
        self._waiting: list[_Waiting] = []
        self._clock = 0.0

    @property
    def busy(self) -> bool:
        return bool(self._waiting or self.stage)

    def take(self, cued: Cued) -> None:
        """Call this before the changes of its transaction are shown."""
        if cued.cue is None or len(self._waiting) == MAX_LOGGED:
            return
        x, y = np.array(cued.at, np.float32).reshape(-1, 2).T
        places, now = grounded(self._terrain.ground, x, y), time.monotonic()
        self._waiting.append(_Waiting(cued.mod, cued.cue, places, now))
        if isinstance(cued.cue, Projectile) and cued.cue.hides:
            for left, top in cued.at:
                around = Area(left, top, left + 1, top + 1).grown(cued.cue.hides)
                self._terrain.builder.hold(around, now + cued.cue.ms / 1000 + _LANDING_S)

    def clear(self) -> None:
        """Stop everything, as time has jumped or the mods have changed."""
        self.cut_off = True
        self._waiting.clear()
        self.stage.clear()
        self._ambience.swarm.clear()
        self._puffs.forget()

    def draw(
        self, wardrobe: Wardrobe, emitters: Sequence[Emitter], lens: Lens, now: float, clock: float
    ) -> bool:
        """Lasting cues follow `clock`, the world's own time. Returns whether anything changed."""
        seconds, self._clock, stage = clock - self._clock, clock, self.stage
        for one, place in self._ambience.occasional(emitters, lens, seconds):
            self._waiting.append(_Waiting(one.mod, one.lasting.cue, place, now))
        waiting, self._waiting = self._waiting, []
        for cue in (one for one in waiting if one.mod in wardrobe.mods):
            if not wardrobe.art.is_ready(wardrobe.mods[cue.mod], art_files(cue.cue)):
                self._waiting.append(cue)
            elif now < cue.since + _LATEST_S:
                stage.play(cue.mod, cue.cue, cue.places, lens, now)
        stage.advance(lens, now)
        self.loops = self._ambience.advance(emitters, lens, clock, seconds) if seconds else []
        self.words = list(stage.words(lens, now))
        drawn = itertools.chain(
            stage.swarm.drawn(now).items(), self._ambience.swarm.drawn(clock).items()
        )
        flash = stage.flash(now)
        return self._puffs.show(list(drawn), wardrobe, lens) | self._flash.show(
            flash[None] if flash[3] else None
        )

    def projectiles(self, wardrobe: Wardrobe, now: float) -> Iterator[Group]:
        for mod, cue, placing in self.stage.projectiles(now):
            yield from wardrobe.dress(mod, cue.look, placing, now)
