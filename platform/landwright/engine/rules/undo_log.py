"""How to take back a transaction's writes, to its start or to a savepoint."""

from collections.abc import Callable, Hashable
from functools import partial

from landwright.engine.state.sort import Key, Piece, Sort


class UndoLog(list[dict[Hashable, Callable[[], None]]]):
    """A level for the transaction, and one for each savepoint that is open.

    A level keeps only the oldest copy of a piece, so many calls take no more memory than one.
    """

    def remember(self, sort: Sort[Key, Piece], key: Key) -> None:
        """Call this before the piece is written."""
        if (name := (type(sort), key)) not in self[-1]:
            self[-1][name] = partial(sort.apply, {key: sort.piece(key)})

    def add(self, undo: Callable[[], None]) -> None:
        self[-1][undo] = undo

    def open(self) -> int:
        """Begin a level, and return its number."""
        self.append({})
        return len(self) - 1

    def keep(self, level: int) -> None:
        """End a level, whose writes now belong to the one before."""
        for writes in self[level:]:
            for name, undo in writes.items():
                self[level - 1].setdefault(name, undo)
        del self[level:]

    def take_back(self, level: int) -> None:
        """End a level, and undo its writes."""
        while len(self) > level:
            for name in reversed(list(writes := self[-1])):
                writes[name]()
                del writes[name]  # only now: if the stack ran out, an outer level tries it again
            self.pop()
