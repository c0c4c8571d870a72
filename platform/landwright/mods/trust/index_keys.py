"""An index's keys, from its first to today's. Each names the next in a signed record."""

from collections.abc import Sequence
from typing import Any

from landwright.mods.trust import minisign
from landwright.mods.trust.minisign import Key, SecretKey

KeyRecord = dict[str, Any]
"""`key`, and in all but the first record, the `signature` of the key before it."""


def statement(index_id: str, place: int, key: Key) -> bytes:
    return f"landwright index key {index_id} {place} {key}\n".encode()


def succession(index_id: str, place: int, new: Key, old: SecretKey) -> KeyRecord:
    """The record that follows `place` others."""
    return {"key": new, "signature": old.sign(statement(index_id, place, new))}


def is_unbroken(index_id: str, records: Sequence[KeyRecord]) -> bool:
    """Whether the key before it signed each record. The records fit the schema."""
    return all(
        minisign.signer(statement(index_id, place, record["key"]), record.get("signature"))
        == records[place - 1]["key"]
        for place, record in enumerate(records[1:], 1)
    )
