"""The JSON object that each mod keeps in a world: `work.state` in the SDK."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any

from landwright.base import canonical
from landwright.engine.constants import NAME
from landwright.engine.state.sort import Header, Read, TableSort, move

EMPTY = "{}"


class ModStates(TableSort[str]):
    """Mods' states by mod id, as canonical JSON text, which a mod cannot change in place.

    An empty state has no entry.
    """

    def __init__(self) -> None:
        super().__init__()
        self._hashes: dict[str, str] = {}  # by text, so that an unchanged state costs nothing

    def text(self, mod_id: str) -> str:
        return self.get(mod_id, EMPTY)

    def encode(self, pieces: Mapping[str, str | None], blobs: list[Any]) -> Header:
        return {"state": {name: json.loads(text or EMPTY) for name, text in pieces.items()}}

    def decode(self, header: Header, read: Read) -> dict[str, str | None]:
        pieces = {}
        for mod_id, state in dict(header["state"]).items():
            if not (NAME.fullmatch(mod_id) and isinstance(state, dict)):
                raise ValueError("a state is not a JSON object under a mod's id")
            pieces[mod_id] = canonical.checked_dumps(state, "state") if state else None
        return pieces

    def hashed(self) -> Header:
        self._hashes = {text: self._hashes.get(text) or _sha256(text) for text in self.values()}
        return {"state": {mod_id: self._hashes[self[mod_id]] for mod_id in sorted(self)}}

    def rename(self, kind: str, old: str, new: str) -> None:
        if kind == "mods":
            move(self, old, new)


def _sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
