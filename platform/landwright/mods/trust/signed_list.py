"""Verifying a signed index's list, by itself and against the player's pin."""

import hashlib
import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from landwright.base import advice, documents
from landwright.base.home import Home
from landwright.mods.content.manifest import is_id
from landwright.mods.trust import index_keys, minisign, owners, pins
from landwright.mods.trust.ledger import Row
from landwright.mods.trust.minisign import Key
from landwright.mods.trust.pins import History, IndexPin, refusal
from landwright.mods.trust.revocations import Revocation, Revocations

TRY_AGAIN = (
    "It may have been read while it was being updated, so try again. If it stays so, someone may "
    "be tampering with it: tell its keeper."
)


@dataclass(frozen=True)
class SignedList:
    """A list that has been verified, but for its authors' signatures, which wait until needed."""

    pin: IndexPin
    revoked: Sequence[Revocation]

    def keep(self, home: Home) -> None:
        pins.keep(home, self.pin)
        Revocations(home).add(self.revoked)

    def check_author(self, mod_id: str, version: str, signer: Key | None) -> None:
        """An earlier author counts, as their releases stay listed after a hand-over."""
        history = self.pin.owners.get(mod_id, ())
        if not any(signer in pins.authors(record) for record in history):
            why = f"signed by {signer}, a key that has never owned the id"
            why = why if signer else "unsigned, or its signature is forged"
            raise refusal(f"{mod_id} {version}", f"in {self.pin.location} it is {why}.")


def verified(
    data: bytes, signed: Any, signature: str, address: str, where: str, known: Sequence[IndexPin]
) -> IndexPin:
    """The pin of the list `data`, whose table `signed` is not yet checked. Raises Untrusted."""
    if problem := documents.complaint(signed, documents.schema("index")["$defs"]["signed"]):
        raise refusal(where, f"its list's table 'signed' is wrong: {problem}")
    keys = [record["key"] for record in signed["keys"]]
    if (signer := minisign.signer(data, signature)) is None:
        raise refusal(where, "its signature does not match its list.", TRY_AGAIN)
    if signer != keys[-1]:
        which = "the retired key" if signer in keys else "another key,"
        raise refusal(where, f"it is signed by {which} {signer}, and not by {keys[-1]}.")
    if not index_keys.is_unbroken(signed["id"], signed["keys"]):
        raise refusal(where, f"its key {signer} does not lead on from its earlier keys.")
    old = pins.find(known, address, signed["id"])
    pinned = old.owners if old else {}
    listed = {mod_id: records for mod_id, records in signed["owners"].items() if is_id(mod_id)}
    histories = {i: _history(records, pinned.get(i, ())) for i, records in listed.items()}
    name, digest = advice.inert(" ".join(signed["name"].split())), hashlib.sha256(data).hexdigest()
    serial = int(signed["serial"])
    pin = IndexPin(signed["id"], name, keys, serial, digest, histories, {address: where})
    if old:
        old.check_successor(pin)
    # A key that was already retired in the pinned list can have signed no change since.
    keepers = keys[len(old.keys) - 1 :] if old else keys
    for mod_id, records in listed.items():
        for place in range(len(pinned.get(mod_id, ())) or 1, len(records)):
            by = owners.signer(pin.id, mod_id, place, records[place])
            if by not in (owner := records[place - 1]["owner"], *keepers):
                why = "neither the owner nor the index signed that"
                raise refusal(where, f"it changes who owns {mod_id}, and {why}.")
            if by != owner:
                histories[mod_id][place]["by_keeper"] = True
    return pin


def _history(records: Sequence[Row], pinned: History) -> list[Row]:
    """The records with no signatures. Those that are pinned keep the note of who signed them."""
    notes = itertools.chain(pinned, itertools.repeat({}))
    return [
        {**note, "owner": record["owner"], "coauthors": record["coauthors"]}
        for record, note in zip(records, notes, strict=False)
    ]
