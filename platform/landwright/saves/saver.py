"""Writing a game as a save, at once or from another thread."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from landwright.base.atomic_write import atomic_file
from landwright.base.home import Home
from landwright.engine.catalog import Catalog
from landwright.engine.state.origin import Origin
from landwright.engine.state.world import World
from landwright.mods.composition import Composition
from landwright.replay import chapters, reader, writer
from landwright.replay.chapters import Chapter
from landwright.replay.format.envelope import INHERITED, STATE, Envelope
from landwright.replay.format.segments import SegmentCache
from landwright.replay.recording import Recording
from landwright.replay.writer import Contents
from landwright.saves import needs
from landwright.saves.carried_mods import CarriedMods


class Present(NamedTuple):
    """All of a game that its ticks change."""

    world: World
    recording: Recording

    def frozen(self) -> Callable[[], "Present"]:
        """A function for another thread, which gives a copy that later ticks have not reached."""
        world, recording = self.world.copy_in_background(), self.recording.copy()
        return lambda: Present(world.result(), recording)


@dataclass(frozen=True)
class Saver:
    composition: Composition
    origin: Origin
    catalog: Catalog
    earlier: Sequence[Chapter]
    carried_mods: CarriedMods
    upgraded_to: Mapping[str, str]
    home: Home
    _caches: dict[str, SegmentCache] = field(default_factory=lambda: defaultdict(SegmentCache))

    def contents(self, present: Present, lean: bool = True) -> Contents:
        """The game on its present mods, without those mods, its last state or earlier chapters."""
        world, recording = present
        about, parts = writer.logs(self.composition, self.origin, recording, world, self.catalog)
        parts |= writer.world_parts(INHERITED, self.origin.inherited, None, self._caches[INHERITED])
        parts |= {} if lean else recording.keyframes.parts(world.tick)
        return Contents(replace(about, upgraded_to=self.upgraded_to), parts)

    def write(
        self, present: Present, path: Path, overwrite: bool = False, lean: bool = False
    ) -> Envelope:
        with atomic_file(path, overwrite) as stream, reader.reporting_damage(path):
            about, parts = self.contents(present, lean)
            state = None if lean else present.world
            parts |= writer.world_parts(STATE, state, None, self._caches[STATE])
            parts |= writer.mod_parts(self.carried_mods.packs)
            earlier = list(map(chapters.lean, self.earlier)) if lean else self.earlier
            envelope = writer.pack(stream, chapters.attach(Contents(about, parts), earlier))
        if self.carried_mods.withheld:
            needs.note(self.home, path)  # so that `mod prune` keeps them
            self.carried_mods.store_withheld()
        return envelope
