"""What the player has seen of each signed index. A later list must lead on from it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from landwright.base import advice
from landwright.base.errors import Untrusted
from landwright.base.home import Home
from landwright.mods.trust.ledger import Ledger, Row
from landwright.mods.trust.minisign import Key

History = Sequence[Row]
"""An id's `owner` and `coauthors`, from the first to today's, and `by_keeper` if the index's."""


@dataclass(frozen=True)
class IndexPin:
    id: str
    name: str
    keys: Sequence[Key]
    """From the first to today's."""
    serial: int
    sha256: str
    """Of the list with that serial."""
    owners: Mapping[str, History]
    locations: Mapping[str, str]
    """Where it has been read, by the address that all spellings of that place share."""

    @property
    def key(self) -> Key:
        return self.keys[-1]

    @property
    def location(self) -> str:
        return next(iter(self.locations.values()))

    def __str__(self) -> str:
        return f"the index '{self.name or self.location}'"

    def refusal(self, where: str, why: str) -> Untrusted:
        """For a list at `where` that does not fit this pin."""
        return refusal(
            where,
            why,
            "Someone may be tampering with it, so ask its keeper. Only if they confirm the "
            f"change, {advice.FORGET_INDEX(index=self.location)}",
        )

    def check_successor(self, new: "IndexPin") -> None:
        """Raise unless `new` is this list or a later one. Its signatures are not checked here."""
        where, shared = new.location, min(len(self.keys), len(new.keys))
        if self.keys[:shared] != new.keys[:shared]:
            raise self.refusal(
                where,
                f"it is signed by another key, {new.key}, which does not lead on from {self.key}, "
                f"the key that you pinned for {self}.",
            )
        if new.id != self.id:
            raise self.refusal(where, f"it is the list of another index, and not that of {self}.")
        if len(new.keys) < len(self.keys):
            raise self.refusal(
                where, f"it is signed by the retired key {new.key}, and not by {self.key}."
            )
        if new.serial < self.serial:
            raise self.refusal(
                where,
                f"it is an older list, number {new.serial}, and you have seen {self.serial}. "
                "If that is a mirror or a cache that lags, try again later.",
            )
        if new.serial == self.serial and new.sha256 != self.sha256:
            raise self.refusal(
                where, f"it differs from the list with the same number, {new.serial}, that you saw."
            )
        for mod_id, history in self.owners.items():
            if mod_id not in new.owners:
                raise self.refusal(where, f"it no longer says who owns {mod_id}.")
            if new.owners[mod_id][: len(history)] != history:
                raise self.refusal(
                    where,
                    f"it rewrites who has owned {mod_id}, whose owner is {history[-1]['owner']}.",
                )


def refusal(what: str, why: str, fix: str = "Tell the index's keeper.") -> Untrusted:
    """`why` may quote the index."""
    return Untrusted(f"{what} is refused: {advice.inert(why)} Nothing was installed. {fix}")


def authors(record: Row) -> tuple[Key, ...]:
    return record["owner"], *record["coauthors"]


def load(home: Home) -> list[IndexPin]:
    return [IndexPin(**row) for row in _ledger(home).read()]


def find(pins: Sequence[IndexPin], address: str, index_id: str | None = None) -> IndexPin | None:
    """The pin of this address, or else that of the same index at another."""
    found = [pin for pin in pins if address in pin.locations]
    return next(iter(found or (pin for pin in pins if pin.id == index_id)), None)


def keep(home: Home, seen: IndexPin) -> None:
    """Pin a verified list. Another process may have pinned a later one meanwhile, which stays."""
    with _ledger(home).changing() as rows:
        pins = [IndexPin(**row) for row in rows]
        if (known := find(pins, next(iter(seen.locations)), seen.id)) is None:
            rows.append(vars(seen))
            return
        overtaken = (known.id, known.keys[0]) == (seen.id, seen.keys[0]) and (
            known.serial > seen.serial
        )
        old, new = (seen, known) if overtaken else (known, seen)
        old.check_successor(new)
        locations = {**known.locations, **seen.locations}
        rows[pins.index(known)] = vars(replace(new, locations=locations))


def drop(home: Home, address: str, is_added: Callable[[str], bool]) -> None:
    """Forget the pin of this address. It stays only for other addresses that are added."""
    with _ledger(home).changing() as rows:
        for place, row in reversed(list(enumerate(rows))):
            if address in row["locations"]:
                left = {one: at for one, at in row["locations"].items() if is_added(one)}
                if left:
                    rows[place] = row | {"locations": left}
                else:
                    del rows[place]


def _ledger(home: Home) -> Ledger:
    return Ledger(
        home.pins,
        "pins",
        "If you delete it, each index is pinned anew as it is next read, so compare the keys that "
        "are then shown with those that the keepers publish.",
    )
