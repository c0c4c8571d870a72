"""How much the player has of each mod's resources."""

from collections.abc import Mapping
from typing import Any

from landwright.base import canonical
from landwright.engine.constants import CONTRIBUTION_ID, MAX_AMOUNT
from landwright.engine.state.sort import Header, Read, TableSort, move, move_mod


class Amounts(TableSort[int]):
    """By resource. One that was never given or spent has no entry, and is at its `start`."""

    def encode(self, pieces: Mapping[str, int | None], blobs: list[Any]) -> Header:
        return {"resources": dict(pieces)} if pieces else {}

    def decode(self, header: Header, read: Read) -> dict[str, int | None]:
        pieces = dict(header.get("resources", {}))
        for name, amount in pieces.items():
            if not CONTRIBUTION_ID.fullmatch(name):
                raise ValueError("a resource's name is not an id")
            if not (amount is None or (type(amount) is int and 0 <= amount <= MAX_AMOUNT)):
                raise ValueError("a resource's amount is not a whole number from 0 up")
        return pieces

    def hashed(self) -> Header:
        hashes = {name: canonical.sha256(self[name]) for name in sorted(self)}
        return {"resources": hashes} if hashes else {}

    def rename(self, kind: str, old: str, new: str) -> None:
        if kind == "mods":
            move_mod(self, old, new)
        elif kind == "resources":
            move(self, old, new)
