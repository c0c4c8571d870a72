"""The player's undo and redo, which take one stroke or wish at a time."""

from landwright.game.marks import PendingMark
from landwright.game.session import Session
from landwright_sdk import TICKS_PER_SECOND

ASK_FIRST_TICKS = 30 * TICKS_PER_SECOND
"""An undo or redo that would discard more ticks than this asks the player first."""


class StrokeUndo:
    """Decides when to add a mark to the session's `MarkStack`.

    A stroke gets its mark only with its first deed, so refused clicks use up no undo or redo.
    """

    def __init__(self, session: Session) -> None:
        self._session = session
        self._start: PendingMark | None = None

    def begin(self) -> None:
        """Call this before the first tick of a stroke or a wish."""
        self._start = self._session.marks.pending()

    def commit(self) -> None:
        """Call this after each deed. The first call after `begin` adds the mark."""
        if self._start:
            self._session.marks.add(self._start)
        self._start = None

    def undo(self) -> bool:
        self._start = None
        return self._session.undo()

    def redo(self) -> bool:
        self._start = None
        return self._session.redo()
