"""What an install, an update or an enabling would do. Planning changes nothing."""

import functools
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from landwright.errors import InvalidInput, Unresolvable
from landwright.mods.changes import copies
from landwright.mods.market import Market, installed_release, newest_first
from landwright.mods.profile import Profile
from landwright.mods.release import Release
from landwright.mods.requests import Requirement
from landwright.mods.resolving import reasons
from landwright.mods.resolving.resolver import resolve
from landwright.mods.resolving.solver import Solution
from landwright.mods.resolving.terms import Offer, Want, is_open, rules_of
from landwright.mods.store import Installed
from landwright.text import suggestion


@dataclass(frozen=True)
class Step:
    release: Release
    replaces: Release | None
    """The one that is enabled now. It stays installed, for old worlds."""
    needed_by: tuple[str, ...]
    """Empty if it was asked for."""

    @property
    def action(self) -> str:
        if self.replaces is None:
            return "enable" if self.release.copy else "install"
        new, old = self.release.number, self.replaces.number
        return "update" if new > old else "downgrade" if new < old else "replace"


@dataclass(frozen=True)
class Plan:
    steps: Sequence[Step]
    kept: Sequence[Release] = ()
    """Those that were asked for, and are enabled already."""
    notes: Sequence[str] = field(default_factory=list)

    @property
    def brings_code(self) -> bool:
        return any(step.release.copy is None for step in self.steps)


class Planner:
    def __init__(self, installed: Sequence[Installed], profile: Profile, market: Market) -> None:
        self._market, self._copies = market, installed
        self._local: dict[str, list[Release]] = {}
        self.enabled: dict[str, Release] = {}
        for copy in installed:
            if release := installed_release(copy):
                self._local.setdefault(copy.id, []).append(release)
                if profile.enables(copy):
                    self.enabled[copy.id] = release
        self._last_used = {mod_id: choice.use for mod_id, choice in profile.choices.items()}
        self._everything = functools.cache(self._with_indexes)

    def install(self, requests: Sequence[Release | Requirement]) -> Plan:
        """A mod that is enabled, and fits what was asked, stays at its version."""
        wants: dict[str, Want] = {}
        for request in requests:
            want = self._want(request)
            if (earlier := wants.get(want.id)) is not None:
                both = [r for r in earlier.releases if r.hash in {o.hash for o in want.releases}]
                if not both:
                    raise InvalidInput(
                        f"Name {want.id} once: only one of {earlier.asked} and {want.asked} can be "
                        "enabled. Add --no-enable to keep both for old worlds."
                    )
                want = Want(want.id, both, want.asked)
            wants[want.id] = want
        try:  # with no network, if that will do
            return self._plan(list(wants.values()), self._installed)
        except Unresolvable:
            return self._plan(list(wants.values()), self._everything)

    def enable(self, mod_id: str, version: str | None) -> Plan:
        """That version, or the one last used, or the newest, with the installed mods it needs."""
        found = copies(self._copies, mod_id, version)
        if not (releases := [r for r in self.local(mod_id) if any(r.copy is c for c in found)]):
            raise InvalidInput(f"{mod_id} cannot be enabled. {found[0].problem} Install it again.")
        return self._plan(
            [Want(mod_id, self._preferred(mod_id, releases), mod_id)], self._installed
        )

    def update(self, mod_ids: Sequence[str]) -> Plan:
        """Of these mods, or else of all. Linked, bundled and pip's mods are not an index's."""
        for mod_id in mod_ids:
            if mod_id not in self.enabled:
                raise InvalidInput(
                    f"No mod called '{mod_id}' is enabled. {suggestion(mod_id, self.enabled)}"
                )
        wants, notes = [], []
        for now in (self.enabled[mod_id] for mod_id in mod_ids or self.enabled):
            if now.where == "store":
                offered = [r for r in self._everything(now.id) if r.number > now.number]
                offered = [
                    r for r in offered if now.number.is_prerelease or not r.number.is_prerelease
                ]
                wants.append(
                    Want(now.id, [*newest_first(list(filter(is_open, offered))), now], now.id)
                )
                notes += [f"{r} is passed over: {r.problem}" for r in offered if not r.manifest][:1]
            elif mod_ids:
                notes.append(f"{now} is not from an index ({now.where}), so it stays.")
        plan = self._plan(wants, self._everything)
        chosen = self.enabled | {step.release.id: step.release for step in plan.steps}
        for want in wants:
            notes += self._remarks(chosen[want.id], want.releases[0])
        return Plan(plan.steps, notes=[*plan.notes, *notes])

    def local(self, mod_id: str) -> list[Release]:
        return self._local.get(mod_id, [])

    def choose(self, request: Release | Requirement) -> Release:
        """The best release, whatever else is enabled."""
        return self._want(request).releases[0]

    def _remarks(self, chosen: Release, newest: Release) -> list[str]:
        listed = (r for r in self._market.listed(chosen.id) if r.hash == chosen.hash)
        remarks = [f"{chosen} was yanked: {r.yanked}" for r in listed if r.yanked is not None]
        if newest is not chosen:
            remarks.append(
                f"{newest} does not fit your other mods. "
                f"`landwright mod install {newest.id}=={newest.version}` says why."
            )
        return remarks

    def _installed(self, mod_id: str) -> list[Release]:
        return self._preferred(mod_id, self.local(mod_id))

    def _with_indexes(self, mod_id: str) -> list[Release]:
        local, listed = self.local(mod_id), self._market.listed(mod_id)
        withdrawn = {release.hash: release for release in listed if release.yanked is not None}
        kept = [r if r is self.enabled.get(mod_id) else withdrawn.get(r.hash, r) for r in local]
        hashes = {release.hash for release in local}
        others = newest_first([*kept, *(r for r in listed if r.hash not in hashes)])
        return sorted(others, key=lambda release: release is not self.enabled.get(mod_id))

    def _preferred(self, mod_id: str, releases: Sequence[Release]) -> list[Release]:
        last = self._last_used.get(mod_id)
        return sorted(newest_first(releases), key=lambda r: not (r.copy and r.copy.key == last))

    def _want(self, request: Release | Requirement) -> Want:
        if isinstance(request, Release):
            source = "linked" if request.link else "store"
            same = [
                r for r in self.local(request.id) if (r.hash, r.where) == (request.hash, source)
            ]
            return Want(request.id, same if same and not request.link else [request], str(request))
        mod_id, now = request.id, self.enabled.get(request.id)
        if now and now.number in request.versions:
            return Want(mod_id, [now], str(request))
        matching = [r for r in self._everything(mod_id) if r.number in request.versions]
        if usable := [r for r in matching if is_open(r) or (r.manifest and request.exact)]:
            return Want(mod_id, usable, str(request))
        fix = reasons.getting(mod_id, str(request), matching)
        if not self._everything(mod_id):
            near = suggestion(mod_id, {*self._market.ids, *self._local})
            fix = f"Check the name, or give an index with --index. {near}"
        because = "".join(
            f"\n  {line}" for line in reasons.shortfall(mod_id, matching, self._everything)
        )
        raise Unresolvable(f"{fix}\nNothing was changed, because:{because}", mods=[mod_id])

    def _plan(self, wants: Sequence[Want], offer: Offer) -> Plan:
        def held(now: Release) -> Want:
            others = [r for r in offer(now.id) if is_open(r) and r is not now]
            return Want(now.id, [now, *others] if now.where == "store" else [now])

        sound, asked = dict(self.enabled), {want.id for want in wants}
        while unfit := [
            i for i, release in sound.items() if i not in asked and not _fits(release, sound, asked)
        ]:
            sound = {i: release for i, release in sound.items() if i not in unfit}
        solution = resolve(wants, list(map(held, sound.values())), offer)
        steps = [
            Step(release, self.enabled.get(i), () if i in asked else _needing(i, solution))
            for i, release in sorted(solution.items())
            if release is not self.enabled.get(i)
        ]
        kept = [solution[i] for i in sorted(asked) if solution[i] is self.enabled.get(i)]
        notes = [
            f"{s.release} was yanked: {s.release.yanked}"
            for s in steps
            if s.release.yanked is not None
        ]
        return Plan(steps, kept, notes)


def _fits(release: Release, enabled: Solution, asked: Collection[str]) -> bool:
    """A mod that was amiss beforehand must not stand in the way of another."""
    return all(
        rule.other in asked or rule.admits(enabled.get(rule.other)) for rule in rules_of(release)
    )


def _needing(mod_id: str, solution: Solution) -> tuple[str, ...]:
    return tuple(
        i
        for i, release in sorted(solution.items())
        if any(r.other == mod_id for r in rules_of(release))
    )
