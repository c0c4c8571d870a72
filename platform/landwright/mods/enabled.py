"""Turning the enabled mods into a ModSet for a new world, a hot reload or a wish."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from landwright.base import advice
from landwright.base.errors import InvalidInput, Unresolvable
from landwright.base.home import Home
from landwright.base.text import suggestion
from landwright.mods.composition import Composition, Member, ModSet, compose
from landwright.mods.content.load_order import (
    dependents,
    incompatibilities,
    load_order,
    with_requirements,
)
from landwright.mods.content.mod import Mod
from landwright.mods.content.permission import NOTHING, Permission
from landwright.mods.grants import Grants
from landwright.mods.profile import Profile
from landwright.mods.store import BUNDLED, RELEASED, Store, bundled_hashes
from landwright.mods.trust.revocations import Revocations


class Enabled:
    """The profile's mods and settings. `extra` mods and `overrides` add to or replace them."""

    def __init__(
        self, home: Home, extra: Sequence[Mod], overrides: Mapping[str, Mapping[str, Any]]
    ) -> None:
        self._home, self._installed = home, (installed := Store(home.store).installed())
        self._profile, self._overrides = Profile.load(home.profile, installed), overrides
        self._mods = {mod.id: mod for mod in extra}
        self._unusable: dict[str, str] = {}
        self._local = {mod.id for mod in extra if mod.manifest.local}
        copies = {copy.id: copy for copy in installed if self._profile.enables(copy)}
        self._revocations = revocations = Revocations(home)
        self._revoked_extra = revocations.among(extra)
        self._left_out = {
            copy.id
            for copy in copies.values()
            if copy.content and not copy.mod and (copy.mutable or copy.content.hash == copy.key)
        }
        for mod_id, choice in self._profile.choices.items():
            if not choice.enabled or mod_id in self._mods:
                continue
            copy = copies.get(mod_id)
            if copy and copy.mod and copy.mod.manifest.local:
                self._local.add(mod_id)
            if copy and (revoked := revocations.of(copy.mod)):
                self._unusable[mod_id] = revoked.with_advice
                self._left_out.add(mod_id)
            elif copy and copy.mod and not copy.problem:
                self._mods[mod_id] = copy.mod
            else:
                self._unusable[mod_id] = (
                    f"The mod {mod_id} is enabled but cannot be used. "
                    f"{copy.problem if copy else 'It is no longer installed.'}\n"
                    + advice.REPAIR(mod=mod_id)
                )
        known = {mod.id for mod in extra} | {copy.id for copy in installed}
        for mod_id in sorted(overrides.keys() - known):
            raise InvalidInput(f"'settings' names no mod: '{mod_id}'. {suggestion(mod_id, known)}")

    def for_new_world(self) -> ModSet:
        """A revoked mod, or one with a bad manifest, is left out. A damaged one is an error."""
        for revoked in self._revoked_extra:
            raise Unresolvable(f"{revoked} No new world can use it.", mods=[revoked.id])
        broken = {i: why for i, why in self._unusable.items() if i not in self._local}
        if damaged := [why for mod_id, why in broken.items() if mod_id not in self._left_out]:
            raise Unresolvable("\n".join(damaged))
        notes = [f"New worlds leave out {mod_id}. {why}" for mod_id, why in broken.items()]
        if dependent := dependents(self._mods.values(), broken):
            notes.append(f"New worlds also leave out the dependent mods: {', '.join(dependent)}.")
        mods = {mod_id: mod for mod_id, mod in self._mods.items() if mod_id not in dependent}
        return replace(compose(mods, self._settings), notes=tuple(notes))

    def bundled_with(self, others: Sequence[Mod]) -> ModSet:
        """The bundled mods, whether they are enabled or not, and only `others`."""
        bundled = (copy.mod for copy in self._installed if copy.key == BUNDLED and copy.mod)
        return compose({mod.id: mod for mod in (*bundled, *others)}, self._settings)

    def for_reload(self, world: ModSet, fresh: Sequence[Mod]) -> ModSet:
        """A world's mods, with the `fresh` versions swapped in and their new requirements added."""
        old = {mod.id: mod for mod in world.mods}
        chosen = {
            member.id: old[member.id].manifest.chosen(member.settings)
            for member in world.composition.members
        }

        def settings(mod: Mod) -> dict[str, Any]:
            if mod.id not in chosen:
                return self._settings(mod)
            declared = mod.manifest.world_settings
            kept = {key: value for key, value in chosen[mod.id].items() if key in declared}
            return mod.manifest.settings(kept, "This world's settings")

        return compose(with_requirements([*world.mods, *fresh], self._mods), settings)

    def for_wishes(self, world: ModSet, adjudicating: Collection[str]) -> ModSet:
        """A world's `adjudicating` mods, and the local mods that fit it.

        A replay never calls an adjudicator, so a bundled one is swapped for its latest version.
        """
        members = {member.id: member for member in world.composition.members}
        present = [
            self._latest_if_bundled(mod) if mod.id in adjudicating else mod for mod in world.mods
        ]
        local = fitting(self.local(), present)
        mods = (*(mod for mod in present if mod.id in adjudicating), *local.mods)
        return ModSet(
            Composition(tuple(_member(mod, members.get(mod.id)) for mod in mods)),
            mods,
            local.notes,
            {mod.id: self._local_settings(mod) for mod in mods},
        )

    def local(self, known: Collection[str] = ()) -> ModSet:
        """The local mods, in the order of their ids. `fitting` chooses those for one world.

        The `known` mods were local before, which a manifest that no longer reads cannot say.
        """
        mods = tuple(self._mods[i] for i in sorted(self._local & self._mods.keys()))
        return ModSet(
            Composition(tuple(_member(mod, None) for mod in mods)),
            mods,
            tuple(
                why for mod_id, why in self._unusable.items() if mod_id in {*self._local, *known}
            ),
            {mod.id: self._local_settings(mod) for mod in mods},
        )

    def allowed(self, modset: ModSet) -> dict[str, Permission]:
        """The permission granted to each mod of `modset` that is not bundled, if not revoked."""
        grants, bundled = Grants(self._home, self._installed), bundled_hashes()
        return {
            mod.id: NOTHING if self._revocations.of(mod) else grants.of_mod(mod)
            for mod in modset.mods
            if mod.hash not in bundled
        }

    def _latest_if_bundled(self, mod: Mod) -> Mod:
        copies = {c.key: c.mod for c in self._installed if c.id == mod.id and c.mod}
        released = (one.hash for key, one in copies.items() if key.startswith(RELEASED))
        return copies.get(BUNDLED, mod) if mod.hash in released else mod

    def _local_settings(self, mod: Mod) -> dict[str, Any]:
        settings = self._settings(mod)
        return {key: settings[key] for key in mod.manifest.local_settings}

    def _settings(self, mod: Mod) -> dict[str, Any]:
        choice, given = self._profile.choices.get(mod.id), self._overrides.get(mod.id, {})
        kept, current = choice.settings if choice else {}, self._mods.get(mod.id)
        if choice and not (current and current.hash == mod.hash):  # an old world's version
            kept, _ = choice.split_settings(mod.manifest)
        try:
            settings = mod.manifest.settings(kept, str(self._profile.path))
        except InvalidInput as error:
            raise InvalidInput(f"{error}\n{advice.RESET_SETTINGS(mod=mod.id)}") from None
        return mod.manifest.settings({**kept, **given}, "'settings'") if given else settings


def fitting(local: ModSet, world: Sequence[Mod]) -> ModSet:
    """The `local` mods that fit a world's, in load order, with a note on each that does not."""
    taken, notes = {mod.id for mod in world}, list(local.notes)
    mods = {mod.id: mod for mod in local.mods if mod.id not in taken}
    while unfit := _first_unfit(mods, world):
        notes.append(f"This world goes on without {mods.pop(unfit[0])}. {unfit[1]}")
    return replace(local.with_mods(load_order(mods.values())), notes=tuple(notes))


def _member(mod: Mod, recorded: Member | None) -> Member:
    return Member.of(
        mod, {**mod.manifest.settings({}, ""), **(recorded.settings if recorded else {})}
    )


def _first_unfit(local: Mapping[str, Mod], world: Sequence[Mod]) -> tuple[str, str] | None:
    """The id of the first local mod that does not fit the world, and why."""
    present = {**{mod.id: mod for mod in world}, **local}
    checked: list[Mod] = []
    for mod in local.values():
        for other, versions in mod.manifest.requires.items():
            has = other in present and present[other].version in versions
            if not has and other not in local:  # enabling it would not change this world
                return mod.id, f"It needs {other}{versions}, which this world does not have."
        checked.append(mod)  # adding them one by one finds the mod that closes a cycle
        if problem := next(incompatibilities(present, checked), None):
            return mod.id, problem
    return None
