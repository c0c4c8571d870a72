"""A world's single values, such as its tick and energy, as a sort of state."""

from collections.abc import Mapping
from typing import Any

from landwright.engine.constants import CONTRIBUTION_ID
from landwright.engine.state.sort import Header, Read, changed

FIXED = "seed", "size", "creative"
_COUNTS = "tick", "energy", "daylight", "deeds"


class Clock:
    """The values are plain attributes of the world, as the engine reads them on every tick."""

    def __init__(self, world: Any) -> None:
        self._world = world

    def whole(self) -> dict[str, Any]:
        values = {name: getattr(self._world, name) for name in (*FIXED, *_COUNTS)}
        return values | ({"suspended": self._world.suspended} if self._world.suspended else {})

    revision = hashed = whole

    def changes(self, since: Mapping[str, Any]) -> dict[str, Any]:
        return changed(since, self.whole())

    updates = changes

    def piece(self, key: str) -> Any:
        return self.whole().get(key)

    def apply(self, pieces: Mapping[str, Any]) -> None:
        for name, value in pieces.items():
            setattr(self._world, name, () if value is None else value)

    def encode(self, pieces: Mapping[str, Any], blobs: list[Any]) -> Header:
        return {name: () if value is None else value for name, value in pieces.items()}

    def decode(self, header: Header, read: Read) -> dict[str, Any]:
        if any(name in header and header[name] != getattr(self._world, name) for name in FIXED):
            raise ValueError("its seed, size or mode is that of another world")
        pieces = {name: header[name] for name in _COUNTS if name in header}
        if not all(type(count) is int and 0 <= count < 2**63 for count in pieces.values()):
            raise ValueError(
                "its tick, energy, daylight or deed count is not a whole number from 0 up"
            )
        if "suspended" in header:
            pieces["suspended"] = tuple(header["suspended"]) or None
            if not all(map(CONTRIBUTION_ID.fullmatch, header["suspended"])):
                raise ValueError("it suspends something that is not an id")
        return pieces

    def rename(self, kind: str, old: str, new: str) -> None:
        """Only `suspended` holds ids, and a migration empties that."""
