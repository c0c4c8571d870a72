"""The stack of marks that undo and redo move between. Both the world and its recording move."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from landwright.engine.run import Run
from landwright.engine.state.delta import Delta
from landwright.engine.state.history import Candidate, History
from landwright.replay.keyframes import Keyframes
from landwright.replay.recording import Bookmark, Recording
from landwright.replay.simulation import Simulation

_MAX_MARKS = 100
_MAX_BYTES = 2**28


Span = tuple[Sequence[Run], Sequence[bytes]]
"""Some runs, and the lines of timeline that they gave."""


@dataclass
class _Moment:
    tick: int
    deeds: int
    place: Bookmark
    undone: Span = (), ()
    """The recording from here to the next mark. Undo stores it, for redo."""
    idled: tuple[Delta, Span] | None = None
    """The time that had passed beyond the next mark, if the game had been undone to that."""
    keyframes: Keyframes | None = None
    """Those that the game had when it was undone to here."""


class PendingMark(NamedTuple):
    """A moment that can still become a mark, until the next `add`, `undo` or `redo`."""

    moment: _Moment
    state: Candidate


class MarkStack:
    """The first `_done` marks are in the game's past. After an undo, the game is at the next."""

    def __init__(self, simulation: Simulation, recording: Recording) -> None:
        self._simulation, self._recording, self._world = simulation, recording, simulation.world
        self._history = History[_Moment](simulation.world)
        self._done = 0

    @property
    def undo_ticks(self) -> int | None:
        """How many ticks `undo` would take back. None if there is nothing to undo."""
        return self._world.tick - self._history[self._done - 1].tick if self._done else None

    @property
    def redo_ticks(self) -> int | None:
        """How many ticks since the undo `redo` would discard. None if there is nothing to redo."""
        if self._done + 1 >= len(self._history):
            return None
        base = self._history[self._done]
        return self._world.tick - base.tick if self._world.deeds == base.deeds else None

    def pending(self) -> PendingMark:
        """Capture the present moment. Undo and redo are unaffected until it is passed to `add`."""
        moment = _Moment(self._world.tick, self._world.deeds, self._recording.bookmark())
        return PendingMark(moment, self._history.candidate())

    def add(self, mark: PendingMark) -> None:
        self._append(mark)
        self._done += 1
        while self._done > _MAX_MARKS or (self._done > 1 and self._history.size > _MAX_BYTES):
            self._history.drop(0)
            self._done -= 1

    def undo(self) -> bool:
        if not self._done:
            return False
        interrupted = self._world.tick != self._recording.ticks
        if self.redo_ticks is None:
            self._append(self.pending())  # for redo to come back to
        moment, later = self._history[self._done - 1], self._history[self._done]
        moment.idled, moment.keyframes = None, self._recording.keyframes
        if self._world.tick > later.tick:
            moment.idled = self._history.candidate().changes, self._recording.since(later.place)
        self._recording.cut(later.place)
        moment.undone = self._recording.since(moment.place)
        self._done -= 1
        self._history.go_to(self._done, self._simulation.apply)
        self._recording.cut(moment.place)
        if interrupted:  # the world was ahead of its recording, so redo must not restore it
            self._history.drop_later()
        return True

    def redo(self) -> bool:
        if self.redo_ticks is None:
            return False
        moment = self._history[self._done]
        self._done += 1
        self._history.go_to(self._done, self._simulation.apply)
        self._recording.cut(moment.place)
        self._recording.add(*moment.undone)
        if moment.idled:
            changes, span = moment.idled
            self._simulation.apply(changes)
            self._recording.add(*span)
        assert moment.keyframes
        self._recording.keyframes = moment.keyframes.copy()
        return True

    def _append(self, mark: PendingMark) -> None:
        """Put `mark` after the first `_done` marks, replacing any that were undone."""
        self._history.drop_later()
        self._history.add(*mark)
        if len(self._history) > self._done + 1:
            self._history.drop(self._done)
