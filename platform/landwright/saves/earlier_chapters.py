"""Opening a save's earlier chapters, each of which ran on different mods."""

import bisect
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from landwright.base.errors import InvalidInput
from landwright.base.home import Home
from landwright.engine.state.world import World
from landwright.mods.composition import Member, ModSet
from landwright.mods.store import Store
from landwright.replay import chapters, reader
from landwright.replay.reader import ReplayFile
from landwright.replay.verify import rebuild
from landwright.worker.setup import Setup


class SavedHistory:
    """Chapters are indexed from 0, but numbered from 1 for users. The last is the file's own."""

    def __init__(self, file: ReplayFile, setup: Setup) -> None:
        self._name, self._setup = file.name, setup
        self.earlier = chapters.read(file)
        self.envelopes = [*(chapter.envelope for chapter in self.earlier), file.envelope]

    def index_at(self, tick: int) -> int:
        """A tick on which the mods changed belongs to the later chapter."""
        return bisect.bisect_right(self.envelopes, tick, key=lambda one: one.first_tick) - 1

    def start_for(self, index: int) -> int:
        """The latest chapter, up to this one, whose first state the file holds."""
        return max(n for n in range(index + 1) if n == 0 or self._has_origin(n))

    def open(self, index: int) -> tuple[ReplayFile, Setup]:
        """An earlier chapter as a file of its own, and a setup that finds its mods."""
        world = None
        for before in range(self.start_for(index), index):
            file, setup = self.extract(before, world)
            with closing(setup.start(setup.mods_for(file))) as simulation:
                rebuild(file, simulation, file.envelope.summary.ticks, setup.progress)
                world = simulation.world
        return self.extract(index, world)

    def extract(self, index: int, origin: World | None) -> tuple[ReplayFile, Setup]:
        """Like `open`, if the caller has the chapter's first state or the file holds it."""
        with reader.reporting_damage(Path(self._name)):
            file = chapters.extract(self.earlier[: index + 1], origin, self._name)
            file.check_parts()
            ran_here = _replaced_mods(Home.find(self._setup.home))
            members = [m for m in file.envelope.composition.members if m.hash in ran_here]
            carried = [file.carried(one) for one in members if one.id in file.envelope.carried]
        file.chapter = index + 1
        mods = [*self._setup.mods, *carried]
        return file, replace(self._setup, mods=mods, note=lambda text: None)

    def first_playable(self) -> int:
        """The first chapter with a stored origin, such that this home has all mods from then on."""
        index = len(self.earlier)
        available = self._available() if index else set()
        while index and all(m.hash in available for m in self._members(index - 1)):
            index -= 1
        return self.next_with_origin(index)

    def next_with_origin(self, index: int) -> int:
        return next(n for n in range(index, len(self.envelopes)) if self._has_origin(n))

    def _has_origin(self, index: int) -> bool:
        return index == len(self.earlier) or self.earlier[index].has_origin

    def _members(self, index: int) -> Sequence[Member]:
        return self.envelopes[index].composition.members

    def _available(self) -> set[str]:
        home = Home.find(self._setup.home)
        installed = (copy.mod for copy in Store(home.store).installed())
        given = [*filter(None, installed), *self._setup.extra_mods()]
        return {mod.hash for mod in given} | _replaced_mods(home)


def chapter_index(name: str, number: int, count: int) -> int:
    """The index of the chapter that a user named, among the `count` chapters of a file."""
    if not 1 <= number <= count:
        raise InvalidInput(
            f"{name} has no chapter {number}. Choose one from 1 to {count}; "
            "`landwright inspect` lists them."
        )
    return number - 1


def remember_replaced(modset: ModSet, home: Home) -> None:
    """Record the hashes of the linked mods that a running game is about to replace.

    A mod that a save carries normally runs only after `mod sync`. These bytes have just been
    running here, so the save's earlier chapters may run them again.
    """
    hashes = {mod.hash for mod in modset.mods if mod.linked} - _replaced_mods(home)
    with suppress(OSError):  # without the record, `mod sync --chapter` can still get the mods
        home.folder.mkdir(parents=True, exist_ok=True)
        with home.replaced_mods.open("a", encoding="ascii") as stream:
            stream.writelines(f"{one}\n" for one in sorted(hashes))


def _replaced_mods(home: Home) -> set[str]:
    with suppress(OSError, ValueError):
        return set(home.replaced_mods.read_text("ascii").split())
    return set()
