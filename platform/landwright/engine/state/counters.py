"""How often each contribution has committed, and how many wishes were rolled."""

from collections.abc import Mapping
from typing import Any

from landwright.engine.constants import CONTRIBUTION_ID, WISH
from landwright.engine.state.sort import Header, Read, TableSort, move, move_mod


class Counters(TableSort[int]):
    """A contribution's count helps to seed its random numbers, so each commit gets new ones."""

    def encode(self, pieces: Mapping[str, int | None], blobs: list[Any]) -> Header:
        return {"counters": {name: count or 0 for name, count in pieces.items()}}

    def decode(self, header: Header, read: Read) -> dict[str, int | None]:
        counts = dict(header["counters"])
        for name, count in counts.items():
            if not (name == WISH or CONTRIBUTION_ID.fullmatch(name)):
                raise ValueError("a counter's name is not an id")
            if not (type(count) is int and 0 <= count < 2**63):
                raise ValueError("a counter is not a whole number from 0 up")
        return {name: count or None for name, count in counts.items()}

    def hashed(self) -> Header:
        return {"counters": dict(self)}

    def rename(self, kind: str, old: str, new: str) -> None:
        if kind == "mods":
            move_mod(self, old, new)
        elif kind == "verbs":
            move(self, old, new)
