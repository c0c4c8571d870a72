"""Undo and redo, a stroke or a wish at a time."""

from landwright.engine.snapshot import IDLE, Snapshot
from landwright.session import Session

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

    def undo(self) -> bool:
        """A stroke that was all refused is no step."""
        if not self._session.undoable_deeds:
            return False
        while self._session.undo():
            if stroke := self._done.pop():
                self._undone.append(stroke)
                break
        return True

    def redo(self) -> bool:
        """Its deeds are done again, now. The gaps between them stay, so that energy suffices."""
        if not self._undone:
            return False
        stroke, plays = self._undone.pop(), []
        for (before, _), (tick, snapshot) in zip([stroke[0], *stroke], stroke, strict=False):
            plays += [(IDLE, max(tick - before - 1, 0)), (snapshot, 1)]
        self.begin()
        self._done[-1] += stroke
        self._session.play(plays)
        return True
