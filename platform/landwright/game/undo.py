"""Undo and redo as a player has them: a stroke or a wish at a time."""

from landwright.game.marks import PendingMark
from landwright.game.session import Session
from landwright_sdk import TICKS_PER_SECOND

ASK_FIRST_TICKS = 30 * TICKS_PER_SECOND
"""The player is asked before more of the world's time than this is taken back."""


class StrokeUndo:
    """A stroke gets its mark only once it has a deed, so refused clicks cost no undo or redo."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._start: PendingMark | None = None

    def begin(self) -> None:
        """Call it before the first tick of a stroke or a wish."""
        self._start = self._session.marks.pending()

    def count(self) -> None:
        """Call it after each deed."""
        if self._start:
            self._session.marks.add(self._start)
        self._start = None

    def undo(self) -> bool:
        self._start = None
        return self._session.undo()

    def redo(self) -> bool:
        self._start = None
        return self._session.redo()
