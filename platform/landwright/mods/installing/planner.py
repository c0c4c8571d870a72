"""What an install, an update or an enabling would do. Planning changes nothing."""

import functools
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from landwright.base.errors import InvalidInput, Unresolvable
from landwright.base.text import suggestion
from landwright.mods.changes import copies
from landwright.mods.installing.offers import Offers, failure_of, installed_release, newest_first
from landwright.mods.installing.plan import Plan, Step
from landwright.mods.installing.requests import Requirement
from landwright.mods.installing.suppliers import Suppliers
from landwright.mods.profile import Profile
from landwright.mods.release import Release
from landwright.mods.resolving import reasons
from landwright.mods.resolving.resolver import resolve
from landwright.mods.resolving.terms import Offer, Want, is_open, rules_of
from landwright.mods.store import Installed

Request = Release | Requirement


class Planner:
    def __init__(self, installed: Sequence[Installed], profile: Profile, market: Offers) -> None:
        self._market, self._copies = market, installed
        self._local: dict[str, list[Release]] = {}
        self.enabled: dict[str, Release] = {}
        for copy in installed:
            if release := installed_release(copy):
                self._local.setdefault(copy.id, []).append(release)
                if profile.enables(copy):
                    self.enabled[copy.id] = release
        self._choices = profile.choices
        self._named: set[str] = set()
        self._suppliers = Suppliers(installed, profile.choices, market)
        self._offer = functools.cache(self._offered)

    def install(self, requests: Sequence[Request]) -> Plan:
        """No index is asked if the given files and the enabled mods are enough."""
        merged = _merged(requests)
        for request in merged:
            self._name(request)
        if not self._suppliers.moving and all(
            isinstance(one, Release) or self._has(one) for one in merged
        ):
            with suppress(Unresolvable):
                return self._plan([self._want(one, self._now) for one in merged], self._now)
        return self._plan([self._want(one, self._offer) for one in merged], self._offer)

    def enable(self, mod_id: str, version: str | None) -> Plan:
        """That version, or the one last used, or the newest, with the installed mods it needs."""
        found = copies(self._copies, mod_id, version)
        if not (releases := [r for r in self._stored(mod_id) if any(r.copy is c for c in found)]):
            raise InvalidInput(f"{mod_id} cannot be enabled. {found[0].problem} Install it again.")
        try:
            return self._plan([Want(mod_id, releases, mod_id)], self._stored)
        except Unresolvable as error:
            fetch = f"Run `landwright mod install {mod_id}`, which looks in your indexes too.\n"
            raise Unresolvable(re.sub(r"^Get .*\n", fetch, str(error)), **error.details) from None

    def update(self, mod_ids: Sequence[str]) -> Plan:
        """Of these mods, or else of all. Linked, bundled and pip's mods are not an index's."""
        for mod_id in sorted({*mod_ids} - self.enabled.keys()):
            raise InvalidInput(
                f"No mod called '{mod_id}' is enabled. {suggestion(mod_id, self.enabled)}"
            )
        mods = [self.enabled[mod_id] for mod_id in mod_ids or self.enabled]
        newer = {now.id: list(filter(is_open, self._newer(now.id)[1:])) for now in mods}
        wants = {i: Want(i, releases, i) for i, releases in newer.items() if releases}
        while True:
            try:
                plan = self._plan(list(wants.values()), self._newer)
                break
            except Unresolvable as error:
                if not (stuck := wants.keys() & error.details.get("mods", ())):
                    raise
                del wants[max(stuck)]
        chosen = self.enabled | {step.release.id: step.release for step in plan.steps}
        notes = [note for now in mods for note in self._remarks(chosen[now.id], bool(mod_ids))]
        return replace(plan, notes=notes)

    def choose(self, request: Request) -> Release:
        """The best release, whatever else is enabled."""
        self._name(request)
        return self._want(request, self._offer).releases[0]

    def _name(self, request: Request) -> None:
        """Only a mod that the player names can leave its source, or a version that is held."""
        self._named.add(request.id)
        if isinstance(request, Requirement):
            self._suppliers.name(request, self._has(request), self._stored(request.id))

    def _has(self, wanted: Requirement) -> bool:
        return any(now.number in wanted.versions for now in self._now(wanted.id))

    def _now(self, mod_id: str) -> list[Release]:
        return [self.enabled[mod_id]] if mod_id in self.enabled else []

    def _stored(self, mod_id: str) -> list[Release]:
        last = self._choices[mod_id].use if mod_id in self._choices else None
        releases = newest_first(self._local.get(mod_id, []))
        return sorted(releases, key=lambda release: not (release.copy and release.copy.key == last))

    def _offered(self, mod_id: str) -> list[Release]:
        """If an index has the mod, a copy that it lacks came for some save, and stays out."""
        now = [] if mod_id in self._suppliers.moving else self._now(mod_id)
        local = self._local.get(mod_id, [])
        stored, choice = {r.hash: r for r in local}, self._choices.get(mod_id)
        own = [r for r in local if choice and r.copy and r.copy.key == choice.use]
        if own and mod_id not in self._named and not self._may_move(own[0]):
            return own

        def offered(listed: Release) -> Release:
            if listed.yanked is not None or listed.hash not in stored:
                return listed
            same = (release for release in now if release.hash == listed.hash)
            return next(same, None) or replace(stored[listed.hash], source=listed.source)

        if mod_id in self._suppliers.chosen:  # another copy may be a stranger's
            local = own
        others = list(map(offered, self._suppliers.listed(mod_id))) or local
        damaged = choice.use if choice and choice.enabled else None  # installing it again mends it
        others = sorted(newest_first(others), key=lambda release: release.hash != damaged)
        return [*now, *(release for release in others if release not in now)]

    def _newer(self, mod_id: str) -> list[Release]:
        """The enabled release, and then those of an index that an update may take."""
        if (now := self.enabled.get(mod_id)) is None or not self._may_move(now):
            return self._now(mod_id) or self._offer(mod_id)
        listed = {release.hash for release in self._suppliers.listed(mod_id)}
        later = (r for r in self._offer(mod_id) if r.hash in listed and r.number > now.number)
        return [now, *(r for r in later if now.number.is_prerelease or not r.number.is_prerelease)]

    def _may_move(self, now: Release) -> bool:
        return now.where == "store" and not self._choices[now.id].held

    def _remarks(self, chosen: Release, named: bool) -> list[str]:
        if chosen.where == "released":
            newest = newest_first(self._stored(chosen.id))[0]
            move = f"landwright mod enable {chosen.id} --version {newest.version}"
            return [
                f"{chosen} came with an earlier Landwright, and stays. To move on, run `{move}`."
            ]
        if chosen.where in ("bundled", "linked", "pip"):
            return [f"{chosen} is not from an index ({chosen.where}), so it stays."] * named
        mod_id, remarks, listed = chosen.id, [], newest_first(self._suppliers.listed(chosen.id))
        if failure_of(self._suppliers.index(mod_id)):
            remarks.append(f"{chosen} stays, as its index is out of reach.")
        elif self._choices[mod_id].held:
            remarks.append(f"{chosen} is held, until `landwright mod hold {mod_id} --revoke`.")
        elif not listed:
            remarks += self._suppliers.why_unlisted(chosen, named)
        for release in listed:
            if release.hash == chosen.hash and release.yanked is not None:
                ways = [
                    f" `landwright mod install {mod_id}=={r.version}` leaves it."
                    for r in listed
                    if is_open(r)
                ]
                remarks.append(f"{chosen} was yanked: {release.yanked}.{''.join(ways[:1])}")
        later = (r for r in self._newer(mod_id) if r.number > chosen.number and r.yanked is None)
        for best in list(later)[:1]:
            why = f"`landwright mod install {mod_id}=={best.version}` says why."
            remarks.append(f"{best} does not fit. {best.problem or why}")
        return remarks

    def _want(self, request: Request, offer: Offer) -> Want:
        if isinstance(request, Release):
            same = [
                r
                for r in self._local.get(request.id, ())
                if (r.hash, r.where) == (request.hash, "store")
            ]
            return Want(request.id, same if same and not request.link else [request], str(request))
        mod_id = request.id
        offered = [*offer(mod_id), *(self._stored(mod_id) if request.exact else ())]
        matching = [r for r in dict.fromkeys(offered) if r.number in request.versions]
        if usable := [r for r in matching if is_open(r) or (r.manifest and request.exact)]:
            return Want(mod_id, usable, str(request))
        if failure := failure_of(self._suppliers.index(mod_id)):
            raise failure
        fix = reasons.getting(mod_id, str(request), matching)
        if not offered and mod_id not in self._market.ids:
            near = suggestion(mod_id, {*self._market.ids, *self._local})
            fix = f"Check the name, or give an index with --index. {near}"
        because = "".join(f"\n  {line}" for line in reasons.shortfall(mod_id, matching, offer))
        raise Unresolvable(f"{fix}\nNothing was changed, because:{because}", mods=[mod_id])

    def _plan(self, wants: Sequence[Want], offer: Offer) -> Plan:
        def held(now: Release) -> Want:
            others = [r for r in offer(now.id) if is_open(r) and r is not now]
            return Want(now.id, [now, *others] if self._may_move(now) else [now])

        asked = {want.id: want for want in wants}
        # A mod that is enabled, and fits what was asked, stays as long as the others do.
        kept = [want for want in wants if want.releases[0] is self.enabled.get(want.id)]
        moving = [want for want in wants if want not in kept]

        def solved(excused: Collection[str]) -> Mapping[str, Release]:
            others = (now for now in _sound(self.enabled, excused) if now.id not in asked)
            return resolve(moving, [*kept, *map(held, others)], offer)

        try:  # mending a mod that was amiss, if the asked ones can
            solution = solved(asked)
        except Unresolvable:
            if len(_sound(self.enabled, asked)) == len(_sound(self.enabled, ())):
                raise
            solution = solved(())
        steps = [
            self._step(release, () if i in asked else _needing(i, solution))
            for i, release in sorted(solution.items())
            if release is not self.enabled.get(i)
        ]
        return Plan(
            steps,
            [solution[i] for i in sorted(asked) if solution[i] is self.enabled.get(i)],
            [_held_back(w.releases[0]) for w in moving if solution[w.id] != w.releases[0]],
        )

    def _step(self, release: Release, needed_by: tuple[str, ...]) -> Step:
        notes, choice, manifest = [], self._choices.get(release.id), release.manifest
        if (index := self._suppliers.moving.get(release.id)) and release.source:
            notes.append(
                f"{release.id} changes its source, and from now on follows {index.source}."
            )
        for name, value in choice.sorted_for(manifest)[1].items() if choice and manifest else ():
            if choice and choice.settings.get(name) == value:
                notes.append(
                    f"{release} does not take your setting {name}={value}. That is set aside, and "
                    "comes back with a version that does."
                )
        return Step(release, self.enabled.get(release.id), needed_by, notes)


Planning = Callable[[Planner], Plan]


def _merged(requests: Sequence[Request]) -> list[Request]:
    merged: dict[str, Request] = {}
    for request in requests:
        earlier = merged.setdefault(request.id, request)
        if isinstance(earlier, Requirement) and isinstance(request, Requirement):
            merged[request.id] = Requirement(request.id, earlier.versions & request.versions)
        elif not (
            isinstance(earlier, Release)
            and isinstance(request, Release)
            and earlier.hash == request.hash
        ):
            raise InvalidInput(
                f"Name {request.id} once: only one of {earlier} and {request} can be enabled. "
                "Add --no-enable to keep both for old worlds."
            )
    return list(merged.values())


def _sound(enabled: Mapping[str, Release], excused: Collection[str]) -> list[Release]:
    """A mod that was amiss beforehand must not stand in the way of another."""
    left = dict(enabled)
    while unfit := [
        mod_id
        for mod_id, release in left.items()
        if not all(r.other in excused or r.admits(left.get(r.other)) for r in rules_of(release))
    ]:
        left = {mod_id: release for mod_id, release in left.items() if mod_id not in unfit}
    return list(left.values())


def _held_back(best: Release) -> str:
    return (
        f"{best} does not fit the other mods as they are. "
        f"`landwright mod install {best.id}=={best.version}` moves them, or says why not."
    )


def _needing(mod_id: str, solution: Mapping[str, Release]) -> tuple[str, ...]:
    needy = (
        i for i, release in solution.items() if any(r.other == mod_id for r in rules_of(release))
    )
    return tuple(sorted(needy))
