"""Finding the exact releases that a save or a lock file names."""

from collections.abc import Callable, Sequence
from typing import Protocol

from landwright.base import advice
from landwright.base.errors import MissingMods
from landwright.base.text import counted
from landwright.mods.content.mod import Mod
from landwright.mods.installing.offers import Offers, failure_of
from landwright.mods.release import Release
from landwright.mods.sources import BY_HAND
from landwright.mods.store import Store


class ExactMod(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def version(self) -> str: ...

    @property
    def hash(self) -> str: ...


def find(
    needed: Sequence[ExactMod],
    offers: Offers,
    name: str,
    carried: Callable[[str], Mod | None] = lambda mod_id: None,
) -> list[Release]:
    """Looks among the installed mods, then in the file, then in indexes. Raises MissingMods."""
    installed, found, missing = Store(offers.home.store).installed(), [], []
    with offers.holding_notes():
        for one in needed:
            copies = (c for c in installed if c.id == one.id and c.mod and c.mod.hash == one.hash)
            if (copy := next(copies, None)) and copy.mod:
                found.append(Release.of(copy.mod, copy.kind, copy=copy))
            elif mod := carried(one.id):
                found.append(Release.of(mod, name, source=BY_HAND))
            elif release := offers.by_hash(one.id, one.hash):
                found.append(release)
            elif failure := failure_of(offers.first_index_with(one.id)):
                raise failure
            else:
                missing.append(one)
    if missing:
        raise MissingMods(
            f"{advice.ASK_SENDER()}\n{name} needs {counted(len(missing), 'mod')} that "
            + advice.NOT_IN_AN_INDEX()
            + "".join(
                f"\n  {one.id}  {one.version}{advice.HASH(digits=one.hash[3:])}" for one in missing
            ),
            mods=[{"id": m.id, "needed": {"version": m.version, "hash": m.hash}} for m in missing],
        )
    return found
