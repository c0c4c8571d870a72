"""Earlier and later states of one world, for undo, redo and seeking in a replay."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from landwright.engine.state.delta import Delta
from landwright.engine.state.world import Revision, World

Note = TypeVar("Note")


class Candidate(NamedTuple):
    """A captured state of the world. It can become a mark until the history next changes."""

    changes: Delta
    revision: Revision


@dataclass
class _Mark(Generic[Note]):
    note: Note
    forward: Delta
    """The delta from the previous mark to this one."""
    back: Delta
    """The delta from this mark to the previous one."""
    size: int


class History(Generic[Note]):
    """A list of marked states, each with the caller's note. A mark costs only what changed.

    The world is at one of the marks, plus whatever has happened to it since.
    """

    def __init__(self, world: World) -> None:
        self._world = world
        self._marks: list[_Mark[Note]] = []
        self._at = -1
        self._pieces = Delta()  # the whole world at that mark, sharing its pieces with the marks
        self._revision: Revision = {}

    def __len__(self) -> int:
        return len(self._marks)

    def __getitem__(self, index: int) -> Note:
        return self._marks[index].note

    @property
    def size(self) -> int:
        """The bytes that the marks take, beyond one copy of the world."""
        return sum(mark.size for mark in self._marks)

    def candidate(self) -> Candidate:
        return Candidate(self._world.changes(self._revision), self._world.revision())

    def add(self, note: Note, candidate: Candidate | None = None) -> None:
        """Mark the present, or an earlier `candidate`. The world must have passed the last mark."""
        changes, self._revision = candidate or self.candidate()
        path = self._path_to(len(self._marks) - 1)
        changes = Delta(self._values_at(path) | changes)  # a piece may have changed back since
        self._pieces.update(path)
        if self._marks:
            back = self._values_at(changes)
            self._marks.append(_Mark(note, changes, back, back.size))
        else:
            self._marks.append(_Mark(note, Delta(), Delta(), 0))
        self._pieces.update(changes)
        self._at = len(self._marks) - 1

    def go_to(self, index: int, apply: Callable[[Delta], None]) -> None:
        """Take the world to a mark. `apply` must make the change to the world."""
        path, since = self._path_to(index), self._world.changes(self._revision)
        apply(Delta(self._values_at(since) | path))
        self._pieces.update(path)
        self._at, self._revision = index, self._world.revision()

    def drop_later(self) -> None:
        """Forget the marks after the one that the world is at."""
        del self._marks[self._at + 1 :]

    def drop(self, index: int) -> None:
        """Forget a mark. It must not be the last, nor the one that the world is at."""
        gone, after = self._marks.pop(index), self._marks[index]
        after.forward = Delta(gone.forward | after.forward) if index else Delta()
        after.back = Delta(after.back | gone.back) if index else Delta()
        after.size = after.back.size
        self._at -= self._at > index

    def _values_at(self, changes: Delta) -> Delta:
        return Delta({key: self._pieces.get(key) for key in changes})

    def _path_to(self, index: int) -> Delta:
        path = Delta()
        for mark in self._marks[self._at + 1 : index + 1]:
            path.update(mark.forward)
        for mark in reversed(self._marks[index + 1 : self._at + 1]):
            path.update(mark.back)
        return path
