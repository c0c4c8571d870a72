"""Working out what an install, an update or `mod enable` would do. Planning changes nothing."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from landwright.base import advice
from landwright.base.errors import InvalidInput, Unresolvable
from landwright.base.text import suggestion
from landwright.mods.content.manifest import renamed
from landwright.mods.editor import find_copies
from landwright.mods.index import former_ids
from landwright.mods.installing import known_breaks
from landwright.mods.installing.candidates import Candidates
from landwright.mods.installing.offers import Offers, failure_of
from landwright.mods.installing.targets import Target, one_per_mod
from landwright.mods.installing.update_notes import update_notes
from landwright.mods.profile import Profile
from landwright.mods.release import Release
from landwright.mods.resolving import reasons
from landwright.mods.resolving.resolver import resolve
from landwright.mods.resolving.terms import ReleasesOf, Want, is_eligible, rules_of
from landwright.mods.store import Installed


@dataclass(frozen=True)
class PlanStep:
    """One release to enable, after installing it if necessary."""

    release: Release
    replaces: Release | None
    """The release that is enabled now. It stays installed, for old worlds."""
    needed_by: tuple[str, ...]
    """The mods that bring this one in. Empty if the player asked for it."""
    notes: Sequence[str] = ()

    @property
    def action(self) -> str:
        if self.replaces is None:
            return "enable" if self.release.copy else "install"
        new, old = self.release.number, self.replaces.number
        return "update" if new > old else "downgrade" if new < old else "replace"


@dataclass(frozen=True)
class Plan:
    """Proposed changes to the profile, for the player to confirm."""

    steps: Sequence[PlanStep]
    unchanged: Sequence[Release] = ()
    """The releases that the player asked for and that are enabled already."""
    notes: Sequence[str] = ()


class Planner:
    def __init__(self, installed: Sequence[Installed], profile: Profile, offers: Offers) -> None:
        self._offers, self._installed = offers, installed
        self._candidates = Candidates(installed, profile, offers)
        self.enabled = self._candidates.enabled
        self._given: list[Release] = []

    def install(self, targets: Sequence[Target]) -> Plan:
        """Reads no index if the given files and the enabled mods are enough."""
        candidates, targets = self._candidates, one_per_mod(targets)
        for target in targets:
            candidates.mark_named(target)
        self._given = [one for one in targets if isinstance(one, Release)]
        for release in self._given:
            release.fetch().refuse_pointers()

        def plan_from(releases_of: ReleasesOf) -> Plan:
            return self._plan([self._want(one, releases_of) for one in targets], releases_of)

        if not candidates.suppliers.switching and all(
            isinstance(one, Release) or candidates.is_met(one) for one in targets
        ):
            with suppress(Unresolvable):
                return plan_from(candidates.current)
        return plan_from(candidates.for_install)

    def enable(self, mod_id: str, version: str | None) -> Plan:
        """Enable `version` (default: last used, or newest) and the installed mods it needs."""
        if all(copy.id != mod_id for copy in self._installed):
            self._refuse_former(mod_id, "installed")
        found, installed = find_copies(self._installed, mod_id, version), self._candidates.installed
        if not (releases := [r for r in installed(mod_id) if any(r.copy is c for c in found)]):
            raise InvalidInput(f"{mod_id} cannot be enabled. {found[0].problem} Install it again.")
        try:
            return self._plan([Want(mod_id, releases, mod_id)], installed)
        except Unresolvable as error:
            fix = f"{advice.INSTALL_INSTEAD(mod=mod_id)}\n"
            raise Unresolvable(re.sub(r"(?m)^Get .*\n", fix, str(error)), **error.details) from None

    def update(self, mod_ids: Sequence[str]) -> Plan:
        """Update these mods, or all if none is given. Linked, bundled and pip's mods stay."""
        for mod_id in sorted({*mod_ids} - self.enabled.keys()):
            self._refuse_former(mod_id, "enabled")
            raise InvalidInput(
                f"No mod called '{mod_id}' is enabled. {suggestion(mod_id, self.enabled)}"
            )
        candidates, updating = self._candidates, list(mod_ids or self.enabled)
        newer = {i: list(filter(is_eligible, candidates.for_update(i)[1:])) for i in updating}
        wants = {i: Want(i, releases, i) for i, releases in newer.items() if releases}
        while True:  # give up on one conflicting update at a time
            try:
                plan = self._plan(list(wants.values()), candidates.for_update)
                break
            except Unresolvable as error:
                if not (stuck := wants.keys() & error.details.get("mods", ())):
                    raise
                del wants[max(stuck)]
        chosen = self.enabled | {step.release.id: step.release for step in plan.steps}
        notes = (update_notes(chosen[i], candidates, bool(mod_ids), self._fits) for i in updating)
        return replace(plan, notes=[note for some in notes for note in some])

    def choose(self, target: Target) -> Release:
        """The best release for `target`, regardless of the other enabled mods."""
        self._candidates.mark_named(target)
        return self._want(target, self._candidates.for_install).releases[0]

    def _heirs(self, old: str) -> list[str]:
        copies = (one for some in self._candidates.usable_copies.values() for one in some)
        return self._offers.heirs(old, [*copies, *self._given])

    def _refuse_former(self, mod_id: str, state: str) -> None:
        if news := renamed(mod_id, self._heirs(mod_id)):
            raise InvalidInput(f"No mod called '{mod_id}' is {state}. {news}.")

    def _fits(self, release: Release) -> bool:
        try:
            self._plan([Want(release.id, [release], release.id)], self._candidates.for_install)
        except Unresolvable:
            return False
        return True

    def _want(self, target: Target, releases_of: ReleasesOf) -> Want:
        """The releases that satisfy `target`. Raises if there are none."""
        mod_id, candidates = target.id, self._candidates
        if isinstance(target, Release):
            copies = candidates.usable_copies.get(mod_id, ())
            same = [r for r in copies if (r.hash, r.where) == (target.hash, "store")]
            return Want(mod_id, same if same and not target.link else [target], str(target))
        offered = [*releases_of(mod_id), *(candidates.installed(mod_id) if target.exact else ())]
        matching = [r for r in dict.fromkeys(offered) if r.number in target.versions]
        if usable := [r for r in matching if is_eligible(r) or (r.manifest and target.exact)]:
            return Want(mod_id, usable, str(target))
        if failure := failure_of(candidates.suppliers.index(mod_id)):
            raise failure
        fix = reasons.how_to_get(mod_id, str(target), matching)
        if not offered and mod_id not in self._offers.ids:
            near = suggestion(mod_id, {*self._offers.ids, *candidates.usable_copies})
            fix = f"{advice.CHECK_NAME()} {near}"
        if not matching and (news := renamed(mod_id, self._heirs(mod_id))):
            fix = f"Ask for it by its new name: {news}."
        facts = reasons.why_unavailable(mod_id, matching, releases_of)
        raise Unresolvable(reasons.message(fix, facts), mods=[mod_id])

    def _plan(self, wants: Sequence[Want], releases_of: ReleasesOf) -> Plan:
        def stay_enabled(now: Release) -> Want:
            others = [r for r in releases_of(now.id) if is_eligible(r) and r is not now]
            return Want(now.id, [now, *others] if self._candidates.may_replace(now) else [now])

        asked = {want.id: want for want in wants}
        # A mod that was asked for and is enabled already is as slow to move as any enabled mod.
        met = [want for want in wants if want.releases[0] is self.enabled.get(want.id)]
        unmet = [want for want in wants if want not in met]

        def solve(ignored: Collection[str]) -> Mapping[str, Release]:
            others = (now for now in _consistent(self.enabled, ignored) if now.id not in asked)
            return resolve(unmet, [*met, *map(stay_enabled, others)], releases_of, self._heirs)

        try:  # first try to satisfy the enabled mods whose only unmet rules are on the asked ones
            solution = solve(ignored=asked)
        except Unresolvable:
            if len(_consistent(self.enabled, asked)) == len(_consistent(self.enabled, ())):
                raise
            solution = solve(ignored=())
        incoming = {i: one for i, one in sorted(solution.items()) if one is not self.enabled.get(i)}
        breaks = known_breaks.warnings({**self.enabled, **solution}, incoming, self._listed)
        steps = [
            self._step(release, () if i in asked else _needed_by(i, solution), breaks.get(i, ()))
            for i, release in incoming.items()
        ]
        return Plan(
            steps,
            [solution[i] for i in sorted(asked) if solution[i] is self.enabled.get(i)],
            [_held_back_note(w.releases[0]) for w in unmet if solution[w.id] != w.releases[0]],
        )

    def _listed(self, mod_id: str) -> Sequence[Release]:
        """Nothing if the plan needed no index: a warning is not worth a trip to the network."""
        if not self._offers.is_read:
            return ()
        index = self._candidates.suppliers.index(mod_id) or self._offers.first_index_with(mod_id)
        return self._offers.listed(mod_id, index)

    def _step(
        self, release: Release, needed_by: tuple[str, ...], breaks: Sequence[str]
    ) -> PlanStep:
        notes = list(breaks)
        if self._offers.is_read and not release.copy:  # only its own index speaks for a mod
            own = self._candidates.suppliers.index(release.id)
            if news := renamed(release.id, former_ids.heirs_in(own, release.id)):
                notes.append(f"{news}. The two cannot be enabled together.")
        if (index := self._candidates.suppliers.switching.get(release.id)) and release.source:
            notes.append(
                f"{release.id} changes its source, and from now on follows {index.source}."
            )
        if (choice := self._candidates.choices.get(release.id)) and release.manifest:
            _, rejected = choice.split_settings(release.manifest)
            notes += [
                f"{release} does not accept your setting {name}={value}. The setting is set aside, "
                "and comes back with a version that accepts it."
                for name, value in rejected.items()
                if choice.settings.get(name) == value
            ]
        return PlanStep(release, self.enabled.get(release.id), needed_by, notes)


Planning = Callable[[Planner], Plan]
"""Makes a plan. The installer calls it again under the home's lock."""


def _consistent(enabled: Mapping[str, Release], ignored: Collection[str]) -> list[Release]:
    """The enabled mods whose rules hold, leaving aside rules on the `ignored` mods.

    The rest were broken beforehand, and must not block a change to other mods.
    """
    left = dict(enabled)
    while broken := [
        mod_id
        for mod_id, release in left.items()
        if not all(r.other in ignored or r.admits(left.get(r.other)) for r in rules_of(release))
    ]:
        left = {mod_id: release for mod_id, release in left.items() if mod_id not in broken}
    return list(left.values())


def _held_back_note(best: Release) -> str:
    fix = advice.FORCE_VERSION(mod=best.id, version=best.version)
    return f"{best} does not fit the other mods as they are. {fix}"


def _needed_by(mod_id: str, solution: Mapping[str, Release]) -> tuple[str, ...]:
    return tuple(
        sorted(i for i, one in solution.items() if any(r.other == mod_id for r in rules_of(one)))
    )
