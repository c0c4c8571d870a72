"""A change to a world. The worker's replies, undo, keyframes, wishes and saves all use it."""

import sys
from collections.abc import Hashable, Mapping
from typing import Any, NamedTuple

from landwright.engine.state.sort import Header, Read, Sort

Sorts = Mapping[str, Sort[Any, Any]]
"""A world's sorts of state, by name."""


class Encoded(NamedTuple):
    """An encoded delta. For a whole world, it is a save's `state.json` and `state.bin`."""

    header: Header
    blobs: list[Any]


class Delta(dict[tuple[str, Hashable], Any]):
    """The new value of each piece that changed, by the name of its sort and its key.

    To join two, `update` the earlier one with the later.
    """

    @classmethod
    def by_sort(cls, pieces: Mapping[str, Mapping[Any, Any]]) -> "Delta":
        return cls({(sort, key): new for sort, own in pieces.items() for key, new in own.items()})

    def of(self, sort: str) -> dict[Any, Any]:
        return {key: piece for (name, key), piece in self.items() if name == sort}

    def split(self) -> dict[str, dict[Any, Any]]:
        """Its pieces by sort. A sort that has none is left out."""
        sorts: dict[str, dict[Any, Any]] = {}
        for (sort, key), piece in self.items():
            sorts.setdefault(sort, {})[key] = piece
        return sorts

    @property
    def size(self) -> int:
        """Roughly the bytes of memory that its pieces take."""
        return sum(map(sys.getsizeof, self.values()))

    def encode(self, sorts: Sorts) -> Encoded:
        encoded, pieces = Encoded({}, []), self.split()
        for name, sort in sorts.items():
            encoded.header.update(sort.encode(pieces.get(name, {}), encoded.blobs))
        return encoded

    @classmethod
    def decode(cls, header: Header, read: Read, sorts: Sorts) -> "Delta":
        """Raises ValueError unless it is safe to apply to the world that has these sorts."""
        try:
            return cls.by_sort({name: sort.decode(header, read) for name, sort in sorts.items()})
        except (TypeError, LookupError) as error:
            raise ValueError(f"it has the wrong shape ({error})") from None
