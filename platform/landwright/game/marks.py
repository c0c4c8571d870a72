"""The moments that a game can be undone to and redone to, in both its world and its recording."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from landwright.engine.run import Run
from landwright.engine.state.history import Candidate, History
from landwright.replay.recording import Bookmark, Recording
from landwright.replay.simulation import Simulation

_MAX_MARKS = 100
_MAX_BYTES = 2**28


@dataclass
class _Moment:
    tick: int
    deeds: int
    place: Bookmark
    runs: Sequence[Run] = ()
    """Once it has been undone to, the runs from here to the next mark."""
    lines: Sequence[bytes] = ()
    """The timeline that those runs gave."""


class PendingMark(NamedTuple):
    """A moment that can still become a mark, until the next `add`, `undo` or `redo`."""

    moment: _Moment
    state: Candidate


class MarkStack:
    """The first `_done` marks lie behind the game. After an undo, it stands at the next one."""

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
        """How many ticks `redo` would take back first: those since the undo. None if it cannot."""
        if self._done + 1 >= len(self._history):
            return None
        base = self._history[self._done]
        return self._world.tick - base.tick if self._world.deeds == base.deeds else None

    def pending(self) -> PendingMark:
        """Note the present moment. That costs no mark and no redo, unless it is then added."""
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
        moment = self._history[self._done - 1]
        self._recording.cut(self._history[self._done].place)
        moment.runs, moment.lines = self._recording.since(moment.place)
        self._done -= 1
        self._history.go_to(self._done, self._simulation.apply)
        self._recording.cut(moment.place)
        if interrupted:  # the world was ahead of its recording, so it must not come back
            self._history.drop_later()
        return True

    def redo(self) -> bool:
        if self.redo_ticks is None:
            return False
        moment = self._history[self._done]
        self._done += 1
        self._history.go_to(self._done, self._simulation.apply)
        self._recording.cut(moment.place)
        self._recording.add(moment.runs, moment.lines)
        return True

    def _append(self, mark: PendingMark) -> None:
        """Make it the mark after those that lie behind, in place of any that were undone."""
        self._history.drop_later()
        self._history.add(*mark)
        if len(self._history) > self._done + 1:
            self._history.drop(self._done)
