"""Verifying a signed index's list, by itself and against the player's pin."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from landwright.base import documents
from landwright.base.errors import Untrusted
from landwright.base.home import Home
from landwright.mods.trust import index_keys, minisign, owners, pins
from landwright.mods.trust.ledger import Row
from landwright.mods.trust.minisign import Key
from landwright.mods.trust.pins import History, IndexPin
from landwright.mods.trust.revocations import Revocation, Revocations

TRY_AGAIN = "It may have been read while it was being updated, so try again. If it stays so, "
TRY_AGAIN += "someone may be tampering with it: tell its keeper."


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
            raise Untrusted(
                f"{mod_id} {version} is refused: in {self.pin.location} it is "
                f"{why if signer else 'unsigned, or its signature is forged'}. Nothing was "
                "installed. Tell the index's keeper."
            )


def refusal(where: str, why: str, fix: str = "Tell its keeper.") -> Untrusted:
    return Untrusted(f"{where} is refused: {why} Nothing was installed. {fix}")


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
    # A key that was retired before the pin was made can have signed no change since.
    keepers = keys[len(old.keys) - 1 :] if old else keys
    histories = {
        mod_id: _history(signed["id"], mod_id, records, old.owners.get(mod_id, ()) if old else ())
        for mod_id, records in signed["owners"].items()
    }
    name, digest = " ".join(signed["name"].split()), hashlib.sha256(data).hexdigest()
    kept = {mod_id: history for mod_id, (history, _) in histories.items()}
    pin = IndexPin(signed["id"], name, keys, int(signed["serial"]), digest, kept, {address: where})
    if old:
        old.check_successor(pin)
    for mod_id, (_, outsiders) in histories.items():
        if not outsiders <= set(keepers):
            raise refusal(
                where,
                f"it changes who owns {mod_id}, and neither the owner nor the index signed that.",
            )
    return pin


def _history(
    index_id: str, mod_id: str, records: Sequence[Row], pinned: History
) -> tuple[History, set[Key | None]]:
    """The records as a pin keeps them, and who but the owner signed those that are new."""
    history, outsiders = list[Row](), set[Key | None]()
    for place, record in enumerate(records):
        history.append(kept := {key: record[key] for key in ("owner", "coauthors")})
        if place < len(pinned):
            history[-1] = {**pinned[place], **kept}
        elif place:
            signer = owners.signer(index_id, mod_id, place, record)
            if signer != records[place - 1]["owner"]:
                kept["by_keeper"] = True
                outsiders.add(signer)
    return history, outsiders
