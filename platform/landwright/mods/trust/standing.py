"""What the pinned indexes say of the key that signed a mod."""

from collections.abc import Sequence
from typing import NamedTuple

from landwright.mods.trust.minisign import Key
from landwright.mods.trust.pins import IndexPin, authors

_WORDS = {
    "owner": "That key owns the id in {pin}.",
    "coauthor": "That key is a co-author's in {pin}.",
    "former": "That key once held the id in {pin}, where it now belongs to {owner}.",
    "stranger": "The id belongs to another key in {pin}: {owner}",
}


class Standing(NamedTuple):
    pin: IndexPin
    role: str
    """A key of `_WORDS`."""
    owner: Key

    def __str__(self) -> str:
        return _WORDS[self.role].format(pin=self.pin, owner=self.owner)

    @property
    def ownership(self) -> str:
        """For a mod with no key to compare, which may well be the owner's own work."""
        return f"In {self.pin}, the id belongs to {self.owner}"

    def to_json(self) -> dict[str, str]:
        return {"index": self.pin.location, "role": self.role, "owner": self.owner}


def of(mod_id: str, signer: Key | None, pins: Sequence[IndexPin]) -> list[Standing]:
    """One for each of these indexes that knows the id."""
    found = []
    for pin in pins:
        if history := pin.owners.get(mod_id):
            roles = {key: "former" for record in history for key in authors(record)}
            roles |= dict.fromkeys(history[-1]["coauthors"], "coauthor")
            roles[owner := history[-1]["owner"]] = "owner"
            found.append(Standing(pin, roles.get(signer or "", "stranger"), owner))
    return found


def sentences(name: str, signer: Key | None, standings: Sequence[Standing]) -> list[str]:
    """Whole keys, since anyone can copy a part of one."""
    if signer is None:
        return [f"{name} is unsigned.", *(one.ownership for one in standings)]
    unknown = ["No index that you have pinned knows the id."] * (not standings)
    return [f"{name} is signed by {signer}", *map(str, standings), *unknown]


def how_it_moved(mod_id: str, old: Key | None, new: Key | None, pin: IndexPin | None) -> str:
    """Why a release of the index `pin` has the signer `new`, where the player's has `old`."""
    history = pin.owners.get(mod_id, ()) if pin else ()
    held = list(map(authors, history))
    if not any(new in keys for keys in held):
        return "No index vouches for that change."
    if not any(old in keys for keys in held):
        return f"Yours is not by an owner of the id in {pin}."
    left = min(place for place, keys in enumerate(held) if old in keys)
    came = max(n for n, keys in enumerate(held) if new in keys and not (n and new in held[n - 1]))
    owned = [record["owner"] == new for record in history]
    came = max([came, *(n for n in range(1, len(owned)) if owned[n] and not owned[n - 1])])
    if came <= left:
        return "Each of those keys has been entitled to publish it."
    if any(record.get("by_keeper") for record in history[left + 1 : came + 1]):
        return "The index's keeper moved the id to the new key. Its old owner did not sign that."
    if new == history[came]["owner"]:
        return "Its old owner handed the id over."
    return "Its owner added the new key as a co-author."
