"""The releases that a plan may choose for each mod. Every list has the preferred release first."""

import functools
from collections.abc import Sequence
from dataclasses import replace

from landwright.mods.installing.offers import Offers, installed_release, marked, newest_first
from landwright.mods.installing.suppliers import Suppliers
from landwright.mods.installing.targets import Requirement, Target
from landwright.mods.profile import Profile
from landwright.mods.release import Release
from landwright.mods.store import Installed
from landwright.mods.trust.revocations import Revocations


class Candidates:
    def __init__(self, installed: Sequence[Installed], profile: Profile, offers: Offers) -> None:
        self.usable_copies: dict[str, list[Release]] = {}
        self.enabled: dict[str, Release] = {}
        revocations = Revocations(offers.home)
        for copy in installed:
            if release := installed_release(copy):
                release = marked(release, revocations)
                self.usable_copies.setdefault(copy.id, []).append(release)
                if profile.enables(copy):
                    self.enabled[copy.id] = release
        self.choices = profile.choices
        self.suppliers = Suppliers(installed, profile.choices, offers)
        self.for_install = functools.cache(self._for_install)
        self._named: set[str] = set()

    def mark_named(self, target: Target) -> None:
        """Record that the player named this mod, which lets it leave its source or its hold."""
        self._named.add(target.id)
        if isinstance(target, Requirement):
            self.suppliers.switch_if_needed(target, self.is_met(target), self.installed(target.id))

    def is_met(self, requirement: Requirement) -> bool:
        """Whether the enabled release satisfies the requirement."""
        sound = (one for one in self.current(requirement.id) if not one.revoked)
        return any(one.number in requirement.versions for one in sound)

    def may_replace(self, release: Release) -> bool:
        """Whether a plan may pick another version of this mod although the player named none."""
        return release.where == "store" and not self.choices[release.id].held

    def current(self, mod_id: str) -> list[Release]:
        """The enabled release alone, or nothing."""
        return [self.enabled[mod_id]] if mod_id in self.enabled else []

    def installed(self, mod_id: str) -> list[Release]:
        """The installed releases: the last one used, and then the newest. Revoked ones go last."""
        last = self.choices[mod_id].use if mod_id in self.choices else None
        releases = newest_first(self.usable_copies.get(mod_id, []))
        return sorted(
            releases, key=lambda r: (bool(r.revoked), not (r.copy and r.copy.key == last))
        )

    def for_update(self, mod_id: str) -> list[Release]:
        """The enabled release, and then the later ones that its index lists."""
        if (now := self.enabled.get(mod_id)) is None or not self.may_replace(now):
            return self.current(mod_id) or self.for_install(mod_id)
        listed = {release.hash for release in self.suppliers.listed(mod_id)}
        later = (r for r in self.for_install(mod_id) if r.hash in listed and r.number > now.number)
        return [now, *(r for r in later if now.number.is_prerelease or not r.number.is_prerelease)]

    def _for_install(self, mod_id: str) -> list[Release]:
        """The enabled release, and then the index's releases, or else the installed ones.

        An installed copy that the mod's index does not list was fetched for some save, so it is
        no candidate.
        """
        current = [] if mod_id in self.suppliers.switching else self.current(mod_id)
        copies = self.usable_copies.get(mod_id, [])
        by_hash, choice = {r.hash: r for r in copies}, self.choices.get(mod_id)
        chosen = [r for r in copies if choice and r.copy and r.copy.key == choice.use]
        if chosen and mod_id not in self._named and not self.may_replace(chosen[0]):
            return chosen

        def prefer_installed(listed: Release) -> Release:
            if listed.yanked is not None or listed.revoked or listed.hash not in by_hash:
                return listed
            same = (release for release in current if release.hash == listed.hash)
            if now := next(same, None):
                return now
            differs = listed.signature not in (None, (copy := by_hash[listed.hash]).signature)
            if differs and (listed.signed_list or not copy.signer):
                return listed  # installing it gives the stored copy the index's signature
            return replace(copy, source=listed.source, signed_list=listed.signed_list)

        if mod_id in self.suppliers.chosen:  # another copy with this id may have another author
            copies = chosen
        others = list(map(prefer_installed, self.suppliers.listed(mod_id))) or copies
        # If the enabled copy is damaged, the same release comes first, so installing repairs it.
        enabled_key = choice.use if choice and choice.enabled else None
        others = sorted(newest_first(others), key=lambda release: release.hash != enabled_key)
        return [*current, *(release for release in others if release not in current)]
