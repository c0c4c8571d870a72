"""Earlier states of a world, kept as the tiles that have changed since."""

from collections import deque
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from landwright.engine.state.world import Block, PatchFeed, World
from landwright_sdk import Area

_MAX_MARKS = 100
_MAX_BYTES = 2**28

Note = TypeVar("Note")


@dataclass
class Mark(Generic[Note]):
    note: Note
    header: dict[str, Any]
    tiles: dict[tuple[str, Area], Block] = field(default_factory=dict)
    """As they were at this mark, those that changed before the next."""


class History(Generic[Note]):
    def __init__(self, world: World) -> None:
        self._world = world
        self._before = world.copy()
        self._feed = PatchFeed()
        self._feed.take(world)
        self.marks: deque[Mark[Note]] = deque(maxlen=_MAX_MARKS)

    def mark(self, note: Note) -> None:
        self._catch_up()
        while sum(t.cells.nbytes for mark in self.marks for t in mark.tiles.values()) > _MAX_BYTES:
            self.marks.popleft()
        self.marks.append(Mark(note, self._world.header()))

    def pop(self) -> Mark[Note] | None:
        """The last mark. The caller must then rewind the world to it."""
        self._catch_up()
        if not self.marks:
            return None
        mark = self.marks.pop()
        self._before.update(mark.header, mark.tiles.values())
        return mark

    def _catch_up(self) -> None:
        for name, area, cells in self._feed.take(self._world):
            layer = self._before.layers[name]
            if self.marks and (name, area) not in self.marks[-1].tiles:
                old = layer.cells[area.slices].copy()
                self.marks[-1].tiles[name, area] = Block(name, area, old)
            layer.write(area, cells)
