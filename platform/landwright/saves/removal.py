"""Removing a mod, and listing the saves, mods and profiles that this would affect."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from landwright.base import advice
from landwright.base.errors import InvalidInput
from landwright.base.home import Home
from landwright.mods.editor import edit_mods, find_copies, profiles_using
from landwright.mods.profile import Profile
from landwright.mods.store import Installed, Store
from landwright.saves import needs
from landwright.saves.needs import NeededMods

_SAVES_SHOWN = 20
_LEAN = "it is lean, so it is LOST unless you can get this exact copy of the mod again"
_GAME = "it is a running or crashed game, whose unsaved deeds need this exact copy of the mod"


@dataclass(frozen=True)
class Removal:
    home: Home
    to_remove: Sequence[Installed]
    another_copy_stays: bool
    saves: dict[str, str]
    """By path, what the removal means for each known save that needs one of the copies."""
    dependents: list[str]
    """The enabled mods that require the mod."""
    profiles: list[str]

    @classmethod
    def of(cls, home: Home, mod_id: str, version: str | None) -> "Removal":
        found = find_copies(installed := Store(home.store).installed(), mod_id, version)
        if not (to_remove := [copy for copy in found if copy.kind in ("store", "linked")]):
            why = advice.FROM_PIP() if found[0].kind == "pip" else "is bundled"
            raise InvalidInput(f"{mod_id} {why}. {advice.DISABLE_INSTEAD(mod=mod_id)}")
        left = [copy for copy in installed if copy.id == mod_id and copy not in to_remove]
        hashes = {copy.mod.hash if copy.mod else copy.key for copy in to_remove}
        hashes -= {copy.mod.hash for copy in left if copy.mod}
        saves = {
            need.path: _consequence(need, mod_id, hashes)
            for need in needs.known(home)
            if hashes and need.may_need(hashes)
        }
        using = [
            one for one, copy in profiles_using(home, installed, to_remove) if one.enables(copy)
        ]
        gone = mod_id not in Profile.defaults(installed)
        dependents = {other for one in using if gone for other in one.dependents(installed, mod_id)}
        return cls(
            home, to_remove, bool(left), saves, sorted(dependents), [one.path.stem for one in using]
        )

    def lines(self) -> Iterator[str]:
        if self.saves:
            yield f"These worlds need it. {advice.BUNDLE_FIRST()}"
            yield from [f"  {path}: {effect}" for path, effect in self.saves.items()][:_SAVES_SHOWN]
            if len(self.saves) > _SAVES_SHOWN:
                yield f"  and {len(self.saves) - _SAVES_SHOWN:,} more"
        else:
            yield "No game or save that Landwright knows of needs it."
        if self.dependents:
            yield f"These mods require it, and are disabled with it: {', '.join(self.dependents)}"
        if self.profiles:
            yield f"It is removed from these profiles: {', '.join(self.profiles)}"

    def execute(self) -> None:
        with edit_mods(self.home, save=False) as editor:
            editor.remove([copy for copy in self.to_remove if copy in editor.installed])


def _consequence(need: NeededMods, mod_id: str, hashes: set[str]) -> str:
    if need.hashes is None:
        return "it is out of reach or unreadable, and may need the mod"
    if hashes.isdisjoint(need.hashes):
        return advice.EARLIER_CHAPTERS()
    if need.game:
        return _GAME
    without = _LEAN if need.lean else advice.KEEPS_LAND()
    effect = advice.CARRIED() if mod_id in need.carried else without
    return f"it is out of reach now; {effect}" if need.unreachable else effect
