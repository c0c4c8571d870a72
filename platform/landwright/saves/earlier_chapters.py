"""Opening a save's earlier chapters, each of which ran on different mods."""

import bisect
from contextlib import closing
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path

from landwright.base.errors import InvalidInput
from landwright.base.home import Home
from landwright.engine.state.world import World
from landwright.mods import replaced
from landwright.mods.store import Store
from landwright.replay import chapters, reader
from landwright.replay.reader import ReplayFile
from landwright.replay.verify import seek
from landwright.worker.setup import Setup


class SavedHistory:
    """Chapters are indexed from 0, but numbered from 1 for users. The last is the file's own."""

    def __init__(self, file: ReplayFile, setup: Setup) -> None:
        self._name, self._setup = file.name, setup
        self.earlier = chapters.read(file)
        self.envelopes = [*(chapter.envelope for chapter in self.earlier), file.envelope]
        self._latest_origin = file.origin().inherited if self.earlier else None
        self._readable = [True]  # by index, whether the first state needs no replay
        for chapter in reversed(self.earlier):
            self._readable.append(chapter.has_origin or (chapter.has_delta and self._readable[-1]))
        self._readable.reverse()

    def index_at(self, tick: int) -> int:
        """A tick on which the mods changed belongs to the later chapter."""
        return bisect.bisect_right(self.envelopes, tick, key=lambda one: one.first_tick) - 1

    def needs_replay(self, index: int) -> bool:
        """Whether the chapter's first state comes only from replaying the chapter before."""
        return not self._readable[index]

    def open(self, index: int) -> tuple[ReplayFile, Setup]:
        """An earlier chapter as a file of its own, and a setup with no notes on its old mods."""
        nearest, world = max(n for n in range(index + 1) if self._readable[n]), None
        for before in range(nearest, index):
            file, setup = self.extract(before, world)
            start, last = partial(setup.start, setup.mods_for(file)), file.envelope.summary.ticks
            with closing(seek(file, start, last, setup.progress)) as simulation:
                world = simulation.world
        return self.extract(index, world, with_last_state=self._readable[index + 1])

    def extract(
        self, index: int, first: World | None, with_last_state: bool = False
    ) -> tuple[ReplayFile, Setup]:
        """Like `open`, but the caller gives the `first` state if the chapter `needs_replay`."""
        with reader.reporting_damage(Path(self._name)):
            last = self._first_state(index + 1) if with_last_state else None
            first = first or self._first_state(index)
            file = chapters.extract(self.earlier[: index + 1], self._name, first, last)
            file.check_parts()
        file.chapter = index + 1
        return file, replace(self._setup, note=lambda text: None)

    def last_without_mods(self) -> int | None:
        """The latest earlier chapter whose mods this home lacks."""
        for index in reversed(range(len(self.earlier))):
            members = self.envelopes[index].composition.members
            if not {member.hash for member in members} <= self._available:
                return index
        return None

    def next_readable(self, index: int) -> int:
        """The first chapter, from this one on, that opens with no replay of the one before."""
        return self._readable.index(True, index)

    def _first_state(self, index: int) -> World | None:
        """None for a chapter that has a recipe instead."""
        whole = next(
            (n for n in range(index, len(self.earlier)) if self.earlier[n].has_origin), None
        )
        if whole is None:
            whole, world = len(self.earlier), self._latest_origin and self._latest_origin.copy()
        else:
            world = self.earlier[whole].open().origin().inherited
        for chapter in reversed(self.earlier[index:whole]):
            assert world is not None
            chapter.open().go_back(world)
        return world

    @cached_property
    def _available(self) -> set[str]:
        """The hashes of the mods that may run in this home."""
        home, extra = Home.find(self._setup.home), self._setup.extra_mods()
        installed = (copy.mod for copy in Store(home.store).installed())
        present = {mod.hash for mod in (*installed, *extra) if mod}
        return present | replaced.trusted_hashes(home, extra)


def chapter_index(name: str, number: int, count: int) -> int:
    """The index of the chapter that a user named, among the `count` chapters of a file."""
    if not 1 <= number <= count:
        known = f"Choose one from 1 to {count}; `landwright inspect` lists them."
        advice = known if count > 1 else "It has only chapter 1, since its mods never changed."
        raise InvalidInput(f"{name} has no chapter {number}. {advice}")
    return number - 1
