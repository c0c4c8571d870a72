"""The mods that a saved world would have after an update."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from typing import Any

from packaging.version import Version

from landwright.base.errors import Unresolvable
from landwright.base.home import Home
from landwright.mods import lab_mod
from landwright.mods.composition import Composition, ModSet, compose
from landwright.mods.content.load_order import with_requirements
from landwright.mods.content.mod import Mod
from landwright.mods.installing import installer
from landwright.mods.installing.planner import Plan
from landwright.mods.profile import Choice, Profile
from landwright.mods.release import Release
from landwright.mods.resolving.terms import Rule, rules_of
from landwright.mods.store import Store
from landwright.mods.trust.revocations import Revocations
from landwright_sdk import Phrase


class NewVersions:
    """Nothing is downloaded until `fetch`, and nothing is ever installed."""

    def __init__(self, plan: Plan, home: Home) -> None:
        releases = [replace(one.release, fetch=cache(one.release.fetch)) for one in plan.steps]
        steps = [replace(s, release=r) for s, r in zip(plan.steps, releases, strict=True)]
        self.plan = replace(plan, steps=steps)
        """Executing this one installs the very bytes that were tried, with no second download."""
        self._releases = {release.id: release for release in releases}
        installed = Store(home.store).installed()
        self._profile = profile = Profile.load(home.profile, installed)
        enabled = (c.mod for c in installed if c.mod and not c.problem and profile.enables(c))
        revoked = Revocations(home)
        self._offered = {mod.id: mod for mod in enabled if not revoked.of(mod)}
        self.old_hashes = {c.key for c in installed if c.id in self._releases}
        self.old_hashes -= {release.hash for release in releases}

    def fetch(self) -> None:
        self._offered |= {i: installer.checked_mod(one) for i, one in self._releases.items()}

    def updated_in(self, composition: Composition) -> list[str]:
        """The ids of a world's mods that the update has a later version of."""
        return [
            member.id
            for member in composition.members
            if (new := self._releases.get(member.id)) and Version(member.version) < new.number
        ]

    def for_world(self, world: ModSet) -> tuple[ModSet, list[str]]:
        """Its mods with the new versions, and each `mod.setting` of its own that they refuse.

        Its other mods stay, unless only the enabled version fits. Raises Unresolvable if none does.
        """
        own, refused = lab_mod.removed(world), list[str]()
        mods = {mod.id: mod for mod in own.mods}
        choices = self._profile.choices | {
            member.id: Choice("", settings=mods[member.id].manifest.chosen(member.settings))
            for member in own.composition.members
        }

        def settings(mod: Mod) -> dict[str, Any]:
            kept, aside = choices.get(mod.id, Choice("")).split_settings(mod.manifest)
            refused.extend(f"{mod.id}.{name}" for name in aside if mod.id in own.ids)
            return mod.manifest.settings(kept, "This world's settings")

        mods |= {mod_id: self._offered[mod_id] for mod_id in self.updated_in(own.composition)}
        modset = compose(self._fitted(mods), settings)
        return lab_mod.added(modset) if lab_mod.ID in world.ids else modset, refused

    def _fitted(self, mods: dict[str, Mod]) -> dict[str, Mod]:
        while True:
            mods = with_requirements(mods.values(), self._offered)
            if not (rule := next(_broken_rules(mods), None)):
                return mods
            others = (self._offered.get(one) for one in (rule.other, rule.mod) if one in mods)
            if not (other := next((m for m in others if m and m.hash != mods[m.id].hash), None)):
                raise Unresolvable(_misfit(rule, mods), mod=rule.mod)
            mods[other.id] = other


def _broken_rules(mods: Mapping[str, Mod]) -> Iterator[Rule]:
    releases = {mod.id: Release.of(mod, "") for mod in mods.values()}
    rules = (rule for release in releases.values() for rule in rules_of(release))
    return (rule for rule in rules if not rule.admits(releases.get(rule.other)))


def _misfit(rule: Rule, mods: Mapping[str, Mod]) -> str:
    mod, other = str(mods[rule.mod]), str(mods.get(rule.other, rule.other))
    if rule.other not in mods:
        return Phrase("{mod} needs {other}, which is not enabled.", mod=mod, other=other)
    return Phrase("{mod} cannot be in one world with {other}.", mod=mod, other=other)
