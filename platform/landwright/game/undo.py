"""Undo and redo, a stroke or a wish at a time."""

from landwright.engine.rules.receipt import StepReceipt
from landwright.engine.snapshot import IDLE, Snapshot
from landwright.game.session import Session

Stroke = list[tuple[int, Snapshot]]
"""The inputs that became deeds, each with its tick."""


class Strokes:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._done: list[Stroke] = []
        self._undone: list[Stroke] = []

    def begin(self) -> None:
        self._session.mark()
        self._done = [*self._done[-200:], []]

    def add(self, snapshot: Snapshot) -> None:
        """It has just become a deed."""
        self._undone.clear()
        for stroke in self._done[-1:]:
            stroke.append((self._session.world.tick, snapshot))

    def undo(self) -> str | None:
        """Returns why not. A stroke that was all refused is no step."""
        if not self._session.undoable_deeds:
            return "There is nothing to undo."
        while self._session.undo():
            if stroke := self._done.pop():
                self._undone.append(stroke)
                break
        return None

    def redo(self) -> str | None:
        """All its deeds are done again, now and as far apart as they were, or none is."""
        if not self._undone:
            return "There is nothing to redo."
        stroke, plays = self._undone[-1], []
        for (before, _), (tick, snapshot) in zip([stroke[0], *stroke], stroke, strict=False):
            plays += [(IDLE, max(tick - before - 1, 0)), (snapshot, 1)]
        self.begin()
        for failure in self._session.play(plays):
            if not isinstance(failure, StepReceipt):
                self._session.undo()
                self._done.pop()
                return f"It cannot be redone yet: {failure.reason}"
        self._done[-1] += self._undone.pop()
        return None
