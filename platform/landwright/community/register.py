"""A signed index.json, as its keeper reads and changes it."""

import hashlib
import json
from dataclasses import dataclass
from typing import Any

from landwright.base import documents
from landwright.base.errors import InvalidInput
from landwright.mods.index import builder, listing
from landwright.mods.index.listing import Entry
from landwright.mods.trust import index_keys, minisign
from landwright.mods.trust.minisign import Key
from landwright.mods.trust.owners import Record


@dataclass
class Register:
    entries: list[Entry]
    signed: dict[str, Any]
    """The schema's table of that name."""
    sha256: str = ""
    """Of the bytes that it was read from."""

    @classmethod
    def verified(cls, data: bytes, signature: bytes) -> "Register | None":
        """None unless the last of the list's own keys signed it."""
        if not (signer := minisign.signer(data, signature.decode(errors="replace"))):
            return None
        try:
            entries = builder.checked_entries(data, listing.NAME)
        except InvalidInput:
            return None
        found = cls(entries, json.loads(data).get("signed"), hashlib.sha256(data).hexdigest())
        if documents.complaint(found.signed, documents.schema("index")["$defs"]["signed"]):
            return None
        unbroken = index_keys.is_unbroken(found.id, found.signed["keys"])
        return found if unbroken and found.key == signer else None

    @property
    def id(self) -> str:
        return str(self.signed["id"])

    @property
    def serial(self) -> int:
        return int(self.signed["serial"])

    @property
    def keys(self) -> list[Key]:
        return [record["key"] for record in self.signed["keys"]]

    @property
    def key(self) -> Key:
        return self.keys[-1]

    @property
    def owners(self) -> dict[str, list[Record]]:
        by_id: dict[str, list[Record]] = self.signed["owners"]
        return by_id

    @property
    def files(self) -> dict[str, dict[str, Any]]:
        """By its path in the site, the entry of each zip and each picture."""
        listed = (one for entry in self.entries for one in (entry, *listing.art(entry)))
        return {one["file"]: one for one in listed if one["file"]}

    def lacks(self, other: "Register") -> list[str]:
        """What the other list has published and this one has not. A later list lacks nothing."""
        hashes = {entry["hash"] for entry in self.entries}
        return [
            *(
                f"{one['id']} {one['version']}"
                for one in other.entries
                if one["hash"] not in hashes
            ),
            *(
                f"a change of the owners of {mod_id}"
                for mod_id, records in other.owners.items()
                if self.owners.get(mod_id, [])[: len(records)] != records
            ),
        ]

    def require_key(self, key: Key) -> None:
        if key != self.key:
            raise InvalidInput(
                f"The index's key is {self.key}, but yours is {key}. Use the index's key. If you "
                "have replaced it with `landwright key new`, run `landwright index rekey` first."
            )
