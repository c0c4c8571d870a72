"""`mod allow`: granting permissions to a mod, and revoking them."""

import os
from collections.abc import Iterator
from dataclasses import dataclass

from landwright.base import advice, documents
from landwright.base.errors import InvalidInput
from landwright.base.home import Home
from landwright.mods.content.permission import NOTHING, Permission
from landwright.mods.editor import edit_mods, find_copies
from landwright.mods.grants import Grants
from landwright.mods.profile import Profile
from landwright.mods.sources import Sources
from landwright.mods.store import BUNDLED, LINKED, PIP, RELEASED, Installed, Store


@dataclass(frozen=True)
class PendingGrant:
    """A permission for one installed copy, which waits for the player to confirm it."""

    home: Home
    copy: Installed
    wanted: Permission

    @classmethod
    def of(cls, home: Home, mod_id: str, version: str | None, wanted: Permission) -> "PendingGrant":
        """An empty `wanted` stands for what the mod's manifest asks for."""
        rules = documents.schema("manifest")["properties"]["permissions"]
        if documents.complaint(wanted.to_json(), rules):  # without the value, which may be a key
            raise InvalidInput("--key takes the name of a variable, such as ACME_API_KEY.")
        found = find_copies(installed := Store(home.store).installed(), mod_id, version)
        found = list(filter(Profile.load(home.profile, installed).enables, found)) or found
        if len(set(map(Sources(home).lineage, found))) > 1:
            hashes = ", ".join(copy.mod.hash[:11] for copy in found if copy.mod)
            raise InvalidInput(advice.WHICH_SOURCE(hashes=hashes, mod=mod_id))
        _refuse_bundled(found)
        copy = found[0]
        if copy.mod is None or copy.problem:
            raise InvalidInput(f"{mod_id} cannot be allowed anything. {copy.problem}")
        if not (wanted := wanted or copy.mod.manifest.permissions):
            raise InvalidInput(f"{copy.mod} asks for nothing. {advice.ASK_FOR_MORE()}")
        return cls(home, copy, wanted)

    def lines(self) -> Iterator[str]:
        yield f"{self.copy.mod} gets {self.wanted} while it judges wishes."
        lineage = Sources(self.home).lineage(self.copy)
        if lineage.startswith("h1:"):
            yield f"That holds for exactly these bytes, {lineage[:19]}, and for no other version."
        else:
            where = {LINKED: f"in {lineage}", PIP: "that pip installs"}.get(self.copy.key)
            yield f"That holds for every version of it {where or f'from {lineage}'}."
        if unset := sorted(self.wanted.keys - os.environ.keys()):
            yield f"This environment has no {', '.join(unset)}."
        if self.wanted.network:
            yield "It can then send what it has to any address, and sees your proxy's password."

    def accept(self) -> Permission:
        """Returns all that the mod is now allowed."""
        with edit_mods(self.home, save=False) as editor:
            grants = Grants(self.home, editor.installed)
            grants.change({self.copy: grants.of(self.copy) | self.wanted})
            return grants.of(self.copy)


def revoke(home: Home, mod_id: str, version: str | None, revoked: Permission) -> Permission:
    """Revoke `revoked` (everything, if it is empty) from each copy. Returns what is left."""
    with edit_mods(home, save=False) as editor:
        grants, found = (
            Grants(home, editor.installed),
            find_copies(editor.installed, mod_id, version),
        )
        _refuse_bundled(found)
        grants.change({copy: grants.of(copy) - revoked if revoked else NOTHING for copy in found})
        left = NOTHING
        for copy in found:
            left |= grants.of(copy)
        return left


def _refuse_bundled(found: list[Installed]) -> None:
    if all(copy.kind in (BUNDLED, RELEASED) for copy in found):
        raise InvalidInput(
            f"{found[0].id} is bundled, so nothing is granted to it or revoked. It uses the "
            f"network or a key only as its settings {advice.SEE_SETTINGS(mod=found[0].id)}"
        )
