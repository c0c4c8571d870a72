"""Seekable playback of a world's whole history, across all its chapters."""

from collections import deque
from contextlib import ExitStack, suppress
from pathlib import Path

from landwright.base import advice
from landwright.base.errors import LandwrightError
from landwright.engine.catalog import Catalog
from landwright.engine.cues import Cued
from landwright.engine.rules.receipt import AnyDeed, WishReceipt
from landwright.engine.state.world import World
from landwright.engine.ticks import Result
from landwright.replay import reader
from landwright.replay.format import timeline
from landwright.replay.format.validation import Malformed
from landwright.saves.chapter_playback import ChapterPlayback
from landwright.saves.earlier_chapters import SavedHistory
from landwright.worker.setup import Setup

_MAX_OPEN = 3  # earlier chapters that stay open, each with a worker and marks


class Playback:
    """Starts as early as this home's mods allow. `world` is a new object in each chapter."""

    def __init__(self, path: Path, setup: Setup) -> None:
        self.path = path
        self.warnings: deque[str] = deque()
        """Why it has skipped chapters. The caller removes those that it has shown."""
        with reader.copied(path, thorough=True) as file, ExitStack() as unless_done:
            self.envelope, self._history = file.envelope, SavedHistory(file, setup)
            lacking = self._history.last_without_mods()
            self._earliest = 0 if lacking is None else self._history.next_readable(lacking + 1)
            # One question for all chapters, as they open later, where nobody can be asked.
            shown = self._history.envelopes[self._earliest :]
            self.members = [member for one in shown for member in one.composition.members]
            """The mods that it may run."""
            if len(shown) > 1:
                setup.check_revoked(file.name, self.members)
            self._latest = self.chapter = ChapterPlayback(file, setup)
            self._earlier: dict[int, ChapterPlayback] = {}  # open, least recently used first
            self._verified: set[int] = set()
            unless_done.callback(self.close)
            self.last = self._latest.last
            if lacking is not None:
                self.warnings.append(
                    f"The replay begins on tick {self.first:,}, because the mods of chapter "
                    f"{lacking + 1} are not installed. "
                    + advice.SYNC_CHAPTERS(file=path, chapter=1)
                )
            self._find_deeds()
            while self._index_of(self.first) != self._index and self.toward(self.first) is not None:
                pass
            unless_done.pop_all()

    @property
    def first(self) -> int:
        return self._history.envelopes[self._earliest].first_tick

    @property
    def world(self) -> World:
        return self.chapter.world

    @property
    def catalog(self) -> Catalog:
        return self.chapter.catalog

    @property
    def checked(self) -> int:
        """Every tick from the first up to this one is known to replay correctly."""
        for index in range(self._earliest, len(self._history.earlier)):
            envelope = self._history.envelopes[index]
            if index not in self._verified and envelope.summary.ticks > envelope.first_tick:
                opened = self._earlier.get(index)
                return opened.checked if opened else envelope.first_tick - 1
        return self._latest.checked

    def seek(self, tick: int) -> None:
        """Raises Divergence or Unverifiable if the latest chapter does not replay that far."""
        while self.toward(tick) is not None:
            pass

    def toward(self, tick: int, cues: list[Cued] | None = None) -> list[Result] | None:
        """Take one step toward `tick`. Returns the results on the way, or None if already there.

        The cues on the way are added to `cues`.
        """
        index = self._index_of(tick)
        # Finish this chapter before entering the next, so that all of it gets checked.
        end = self.chapter.last
        if not self.chapter.finished and end <= tick and index == self._index_of(end):
            index = self._index
        if index == len(self._history.earlier):
            self.chapter = self._latest
            return self._latest.toward(tick, cues)
        while not self._can_open(index):
            index -= 1
        try:
            self.chapter = self._opened(index)
            results = self.chapter.toward(tick, cues)
        except LandwrightError as error:
            self._give_up_on(index, error)
            return []
        if self.chapter.checked == self.chapter.last:
            self._verified.add(index)
        return [] if results is None and index != self._index_of(tick) else results

    def close(self) -> None:
        for chapter in (self._latest, *self._earlier.values()):
            chapter.close()

    @property
    def _index(self) -> int:
        """The index of `chapter`."""
        found = (index for index, chapter in self._earlier.items() if chapter is self.chapter)
        return next(found, len(self._history.earlier))

    def _index_of(self, tick: int) -> int:
        return self._history.index_at(max(tick, self.first))

    def _can_open(self, index: int) -> bool:
        if index in self._earlier or not self._history.needs_replay(index):
            return True
        before = self._earlier.get(index - 1)
        return before is not None and before.finished and before.world.tick == before.last

    def _opened(self, index: int) -> ChapterPlayback:
        if (chapter := self._earlier.pop(index, None)) is None:
            first = self._earlier[index - 1].world if self._history.needs_replay(index) else None
            with reader.reporting_damage(self.path):
                chapter = ChapterPlayback(*self._history.extract(index, first))
        self._earlier[index] = chapter
        if len(self._earlier) > _MAX_OPEN:
            self._earlier.pop(next(iter(self._earlier))).close()
        return chapter

    def _give_up_on(self, index: int, error: LandwrightError) -> None:
        """Start the replay after this chapter, so that a faulty old mod does not block the rest."""
        self._earliest = self._history.next_readable(index + 1)
        self.chapter = self._latest
        self.warnings.append(
            f"The replay now begins on tick {self.first:,}, because chapter {index + 1} does not "
            f"replay.\n{error}"
        )

    def _find_deeds(self) -> None:
        self.deed_ticks, self.wish_ticks = list[int](), list[int]()
        for chapter in self._history.earlier[self._earliest :]:
            with suppress(Malformed):  # the damage is reported if the replay gets there
                for result in map(timeline.decode, chapter.open().lines(timeline.PART)):
                    self.deed_ticks += [result.tick] * isinstance(result, AnyDeed)
                    self.wish_ticks += [result.tick] * isinstance(result, WishReceipt)
        self.deed_ticks += self._latest.deed_ticks
        self.wish_ticks += self._latest.wish_ticks
