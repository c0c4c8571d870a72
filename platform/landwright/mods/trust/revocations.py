"""The releases that a pinned index has marked as harmful. None is ever forgotten."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Protocol

from landwright.base import advice
from landwright.base.home import Home
from landwright.mods.trust.ledger import Ledger


class Hashed(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def hash(self) -> str: ...


@dataclass(frozen=True)
class Revocation:
    id: str
    version: str
    hash: str
    reason: str
    index: str
    """Where the index that revoked it is."""

    def __str__(self) -> str:
        reason = self.reason.rstrip(".") or "it gave no reason"
        return f"{self.id} {self.version} was revoked as harmful by {self.index}: {reason}."

    @property
    def with_advice(self) -> str:
        return f"{self} {advice.REPLACE_REVOKED(mod=self.id)}"


class Revocations:
    """The home's, as they were when this was made."""

    def __init__(self, home: Home) -> None:
        self._home, rows = home, _ledger(home).read()
        # With the id, so that an index cannot revoke a hash by listing it under a mod of its own.
        self._known = {(row["id"], row["hash"]): Revocation(**row) for row in rows}

    def __iter__(self) -> Iterator[Revocation]:
        return iter(self._known.values())

    def of(self, mod: Hashed | None) -> Revocation | None:
        return self._known.get((mod.id, mod.hash)) if mod and self._known else None

    def among(self, mods: Iterable[Hashed]) -> list[Revocation]:
        return list(dict.fromkeys(filter(None, map(self.of, mods))))

    def add(self, found: Iterable[Revocation]) -> None:
        if fresh := [one for one in found if not self.of(one)]:
            with _ledger(self._home).changing() as rows:
                stored = {(row["id"], row["hash"]) for row in rows}
                rows += [vars(one) for one in fresh if (one.id, one.hash) not in stored]


def _ledger(home: Home) -> Ledger:
    return Ledger(
        home.revoked,
        "revoked",
        "It lists the mods that were revoked as harmful. If you delete it, look for updates "
        "before you play, so that your indexes name them again.",
    )
