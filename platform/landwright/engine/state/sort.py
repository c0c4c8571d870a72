"""The protocol of each sort of state in a world, such as its layers or its entities."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any, Protocol, TypeVar

Key = TypeVar("Key", bound=Hashable)
Piece = TypeVar("Piece")

Header = dict[str, Any]
"""The JSON of an encoded delta. Each sort has keys of its own in it."""
Read = Callable[[int], bytes]
"""Returns the next blob of an encoded delta, which should have this many bytes."""


class Sort(Protocol[Key, Piece]):
    """State that is cut into pieces, each under a key.

    A piece that has been handed out never changes, so deltas can share it. In a delta, None stands
    for a piece that does not exist.
    """

    def revision(self) -> Mapping[Any, Any]:
        """A token for the present state. The empty mapping is the revision before any piece."""

    def changes(self, since: Mapping[Any, Any]) -> Mapping[Key, Piece | None]:
        """The pieces that have changed since a revision. Each piece always has the same key."""

    def updates(self, since: Mapping[Any, Any]) -> Mapping[Key, Piece | None]:
        """Like `changes`, but cut as finely as it can be, so it cannot be joined with others."""

    def whole(self) -> Mapping[Key, Piece | None]:
        """The whole state, in few pieces. They need only stay valid until the next change."""

    def piece(self, key: Key) -> Piece | None:
        """One piece, which a transaction keeps so that it can roll back."""

    def apply(self, pieces: Mapping[Key, Piece | None]) -> None: ...

    def encode(self, pieces: Mapping[Key, Piece | None], blobs: list[Any]) -> Header:
        """Returns its part of the header, and appends any raw buffers to `blobs`."""

    def decode(self, header: Header, read: Read) -> Mapping[Key, Piece | None]:
        """Raises ValueError or TypeError unless the pieces are safe to apply. Trusts nothing."""

    def hashed(self) -> Header:
        """This sort's part of the JSON that gives the world's hash.

        A newly added sort must return {} while it is empty, so that existing hashes stay.
        """

    def rename(self, kind: str, old: str, new: str) -> None:
        """Follow a mod's new id (`kind` is "mods"), or an entry of a manifest's `[renames]`."""


class TableSort(dict[str, Piece]):
    """The common part of sorts whose pieces are a few immutable values, each under a name."""

    def revision(self) -> dict[str, Piece]:
        return dict(self)

    def changes(self, since: Mapping[str, Piece]) -> dict[str, Piece | None]:
        return changed(since, self)

    updates = changes

    def whole(self) -> dict[str, Piece]:
        return dict(self)

    def piece(self, key: str) -> Piece | None:
        return self.get(key)

    def apply(self, pieces: Mapping[str, Piece | None]) -> None:
        for name, piece in pieces.items():
            if piece is None:
                self.pop(name, None)
            else:
                self[name] = piece


def changed(before: Mapping[Key, Piece], now: Mapping[Key, Piece]) -> dict[Key, Piece | None]:
    if before == now:
        return {}
    return {name: now.get(name) for name in {**before, **now} if before.get(name) != now.get(name)}


def move(table: dict[str, Any], old: str, new: str) -> None:
    """Rename a key, unless the new one is taken."""
    if old in table and new not in table:
        table[new] = table.pop(old)


def move_mod(table: dict[str, Any], old: str, new: str) -> None:
    """Rename each key `old:name` to `new:name`."""
    for name in [name for name in table if name.startswith(f"{old}:")]:
        move(table, name, new + name.removeprefix(old))
