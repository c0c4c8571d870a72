"""Noting each change to one cell, and whose code made it. `landwright blame` shows the notes."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from landwright.engine.state.world import World
from landwright_sdk import Point


class Write(NamedTuple):
    """One contribution's change to the traced cell of one layer."""

    tick: int
    contribution: str
    layer: str
    before: int
    after: int
    cause: str
    """The verb, system, listener or delayed signal that began the transaction."""
    deed: int | None = None
    """The number of the deed that it was part of, counting from 1."""
    wish: str | None = None
    """The words of that deed, if it was a wish."""
    kind: str = ""
    """What the contribution is, such as "verb". The host fills in all but a service's."""


class Tracer:
    def __init__(self, cell: Point) -> None:
        self.writes: list[Write] = []
        self._index = cell[1], cell[0]
        self._pending: list[Write] = []
        """The writes of the deed or step that is running, which may yet be rolled back."""

    def read(self, world: World, layers: Iterable[str]) -> dict[str, int]:
        return {name: world.layers[name].cells.item(self._index) for name in sorted(layers)}

    def note(
        self, world: World, before: dict[str, int], contribution: str, kind: str, cause: str
    ) -> Callable[[], None]:
        """Note what has changed since `before` was read. Returns a function that takes it back."""
        undo = partial(self.discard, len(self._pending))
        for layer, after in self.read(world, before).items():
            if after != before[layer]:
                write = Write(world.tick, contribution, layer, before[layer], after, cause)
                self._pending.append(write._replace(kind=kind))
        return undo

    def discard(self, first: int = 0) -> None:
        del self._pending[first:]

    def commit(self, deed: int | None = None, wish: str | None = None) -> None:
        """Keep the pending writes. Those that a contribution made in a row count as one."""
        joined, latest = list[Write](), dict[str, int]()
        for write in self._pending:
            last = joined[latest[write.layer]] if write.layer in latest else None
            if last and _source(last) == _source(write):
                joined[latest[write.layer]] = last._replace(after=write.after)
            else:
                latest[write.layer] = len(joined)
                joined.append(write._replace(deed=deed, wish=wish))
        self.writes += (write for write in joined if write.before != write.after)
        self.discard()


def _source(write: Write) -> tuple[str, str, str]:
    return write.contribution, write.kind, write.cause
