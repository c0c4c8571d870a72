"""Who may publish under an id: the first key that did, and then whom the signed records name."""

from typing import Any, NamedTuple

from landwright.mods.trust import minisign
from landwright.mods.trust.minisign import Key, SecretKey

Record = dict[str, Any]
"""`owner`, `coauthors`, and in all but an id's first record, a `signature`."""


class Owners(NamedTuple):
    """Each may publish. Only the owner, or the index, may change who they are."""

    owner: Key
    coauthors: tuple[Key, ...] = ()

    @classmethod
    def of(cls, record: Record) -> "Owners":
        return cls(record["owner"], tuple(record["coauthors"]))

    @property
    def keys(self) -> tuple[Key, ...]:
        return self.owner, *self.coauthors

    def to_json(self) -> Record:
        return {"owner": self.owner, "coauthors": list(self.coauthors)}


def statement(index_id: str, mod_id: str, place: int, owners: Owners) -> bytes:
    """What a record signs. It holds only in one index, and at one place in the id's history."""
    return f"landwright owners {index_id} {mod_id} {place} {' '.join(owners.keys)}\n".encode()


def change(index_id: str, mod_id: str, place: int, owners: Owners, key: SecretKey) -> Record:
    """The record that follows `place` others."""
    return owners.to_json() | {"signature": key.sign(statement(index_id, mod_id, place, owners))}


def signer(index_id: str, mod_id: str, place: int, record: Record) -> Key | None:
    message = statement(index_id, mod_id, place, Owners.of(record))
    return minisign.signer(message, record.get("signature"))
