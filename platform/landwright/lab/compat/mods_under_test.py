"""Resolves the mods under test, and finds which can share a world. Runs no mod's code."""

import functools
import itertools
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from packaging.version import Version

from landwright.base.errors import DownloadFailed, InvalidInput, Unresolvable
from landwright.lab.check.dependencies import Dependencies
from landwright.lab.findings import Finding
from landwright.mods.composition import ModSet, compose
from landwright.mods.content import pack
from landwright.mods.content.mod import Mod
from landwright.mods.installing.offers import Offers, installed_release, newest_first
from landwright.mods.release import Release
from landwright.mods.resolving.resolver import resolve
from landwright.mods.resolving.terms import Want
from landwright.mods.store import Store, bundled_ids
from landwright.mods.trust.revocations import Revocations

Pair = frozenset[str]
Closure = dict[str, Mod]
"""A mod and everything that it requires, by id."""


class ModsUnderTest:
    """The given releases. Each is run alone, and the newest version of each id also in groups.

    A dependency comes from the given mods, or else the installed ones, or else an index.
    """

    def __init__(
        self, given: Sequence[Release], offers: Offers, submitted: Collection[str] | None = None
    ) -> None:
        """`submitted` has hashes, for an index's gate. Those stand in for the newest of their ids.

        Few older versions are then run, and no installed mod is used, as players lack those.
        """
        self.findings: list[Finding] = []
        self._offers, self._all = offers, _by_id(given)
        live = [one for one in given if one.yanked is None]
        self._given = {
            i: sorted(releases, key=lambda one: one.hash not in (submitted or ()))
            for i, releases in sorted(_by_id(live).items())
        }
        self._by_hash = {one.hash: one for one in reversed(given)}
        usual = (
            copy
            for copy in Store(offers.home.store).installed()
            if copy.kind == "bundled" or (submitted is None and copy.id not in bundled_ids())
        )
        revoked, copies = Revocations(offers.home), filter(None, map(installed_release, usual))
        self._installed = _by_id([one for one in copies if not revoked.of(one)])
        self._offer, self._fetch = functools.cache(self._offered), functools.cache(_fetched)
        self._resolve = functools.cache(self._resolved_or_why_not)
        self.by_id = {i: self._fetch(releases[0]) for i, releases in self._given.items()}
        self._is_gate = submitted is not None
        self.releases = [
            self._fetch(one)
            for releases in self._given.values()
            for one in (releases if submitted is None else self._affected(releases, submitted))
        ]
        self.bundled = {
            i: self._fetch(self._offer(i)[0]) for i in sorted(bundled_ids()) if self._offer(i)
        }
        self.closures = {i: found for i, mod in self.by_id.items() if (found := self.closure(mod))}
        """By id, for each of the newest that can be resolved."""
        for mod_id in self.by_id:
            self.findings += self._duplicate_findings(mod_id)
        self.conflicts: set[Pair] = set()
        """Pairs with a declared conflict, between the two mods or between their dependencies."""
        self.unresolvable: set[Pair] = set()
        self.need_other_versions: set[Pair] = set()
        """Pairs that fit together only with other versions of their dependencies."""
        self.excluding_bundled = {
            i for i, mods in self.closures.items() if _conflicts_with(mods, self.bundled)
        }
        """The mods that conflict with a bundled mod, and so run without it."""
        self._classify_pairs()

    def modset(self, mod_ids: Collection[str]) -> ModSet:
        """Compose these mods with their dependencies and the bundled mods, on default settings."""
        mods = {i: mod for mod_id in mod_ids for i, mod in self.closures[mod_id].items()}
        if any(
            Pair(pair) in self.need_other_versions for pair in itertools.combinations(mod_ids, 2)
        ):
            mods = self._resolved(sorted(mod_ids))
        mods = {
            i: mod for i, mod in self.bundled.items() if not _conflicts_with(mods, {i: mod})
        } | mods
        return compose(mods, lambda mod: mod.manifest.settings({}, mod.id))

    @property
    def runnable(self) -> list[Mod]:
        return [mod for mod in self.releases if self.closure(mod)]

    def closure(self, mod: Mod) -> Closure:
        """Of a given release. Empty if it cannot be resolved."""
        found = self._resolve(mod.hash)
        return {} if isinstance(found, Finding) else found

    def why_unresolvable(self, mod: Mod) -> Finding | None:
        return found if isinstance(found := self._resolve(mod.hash), Finding) else None

    def closure_with(self, mod: Mod, other: Mod) -> Closure:
        """With that version of a dependency. Both are given releases. Raises Unresolvable."""
        return self._solved([self._by_hash[one.hash] for one in (mod, other)])

    def dependencies(self, closure: Closure) -> Dependencies:
        return Dependencies(closure, list(self.bundled.values()))

    def given(self, mod_hash: str) -> Mod | None:
        """Even a yanked one."""
        return self._fetch(self._by_hash[mod_hash]) if mod_hash in self._by_hash else None

    def earlier(self, mod: Mod) -> list[Mod]:
        """The given versions that a world may move on from, newest first. Some may be yanked."""
        own = [one for one in self._all.get(mod.id, ()) if one.number < Version(mod.version)]
        former = [one for i in mod.manifest.former_ids for one in self._all.get(i, ())]
        return list(map(self._fetch, [*own, *former]))

    def later(self, mod: Mod) -> list[Mod]:
        """For a backport at an index's gate, the newest version."""
        newest = newest_first(self._given[mod.id])[0]
        return [self._fetch(newest)] * (self._is_gate and newest.number > Version(mod.version))

    def with_optional(self, mod: Mod, closure: Closure, usable: Callable[[Mod], bool]) -> Closure:
        """The closure, and each given optional dependency that is `usable` and fits beside it."""
        for other in mod.manifest.optional:
            more = self.closures.get(other, {})
            agree = all(closure[i].hash == more[i].hash for i in closure.keys() & more.keys())
            if more and agree and usable(more[other]):
                with suppress(Unresolvable):
                    self.dependencies(closure | more).modsets(mod)
                    closure = closure | more
        return closure

    def labelled(self, finding: Finding, mod: Mod) -> Finding:
        """The finding, with the release's version unless that is the newest."""
        is_newest = self.by_id.get(mod.id, mod).hash == mod.hash
        return finding if is_newest else replace(finding, version=mod.version)

    def find_local(self, mod_id: str) -> Mod | None:
        """Find a mod among the given and the installed ones, without asking an index."""
        found = self._given.get(mod_id) or self._installed.get(mod_id)
        return self._fetch(found[0]) if found else None

    def _affected(self, releases: Sequence[Release], submitted: Collection[str]) -> list[Release]:
        """The first of one mod's releases, and for each submission, the first that requires it."""
        found = [releases[0]]
        for new in (self._by_hash[one] for one in sorted(submitted)):
            ranges = ((one, one.manifest.requires.get(new.id)) for one in releases if one.manifest)
            found += [one for one, wanted in ranges if wanted is not None and new.number in wanted][
                :1
            ]
        return list(dict.fromkeys(found))

    def _offered(self, mod_id: str) -> list[Release]:
        own = self._given.get(mod_id) or self._installed.get(mod_id)
        return own or newest_first(
            self._offers.listed(mod_id, self._offers.first_index_with(mod_id))
        )

    def _heirs(self, old: str) -> list[str]:
        at_hand = itertools.chain(*self._given.values(), *self._installed.values())
        return self._offers.heirs(old, at_hand)

    def _resolved(self, mod_ids: Sequence[str]) -> Closure:
        return self._solved([self._given[i][0] for i in mod_ids])

    def _solved(self, wanted: Sequence[Release]) -> Closure:
        exact = {one.id: [one] for one in wanted}
        wants = [Want(i, releases, i) for i, releases in exact.items()]
        found = resolve(
            wants, [], lambda mod_id: exact.get(mod_id) or self._offer(mod_id), self._heirs
        )
        return {i: self._fetch(release) for i, release in found.items()}

    def _resolved_or_why_not(self, mod_hash: str) -> Closure | Finding:
        try:
            return self._solved([release := self._by_hash[mod_hash]])
        except (Unresolvable, InvalidInput, DownloadFailed) as error:
            return Finding("error", "unresolvable", (release.id,), _reasons(error))

    def _duplicate_findings(self, mod_id: str) -> Iterator[Finding]:
        for one, twin in itertools.pairwise(self._given[mod_id]):
            if one.number == twin.number:
                message = (
                    f"Two mods are both {one}: {one.where} and {twin.where}.\n"
                    "Fix: give one another id, or a new version."
                )
                yield self.labelled(Finding("error", "clash", (mod_id,), message), self._fetch(one))

    def _classify_pairs(self) -> None:
        named = {
            i: {
                other
                for mod in mods.values()
                for other in (*mod.manifest.optional, *mod.manifest.conflicts)
            }
            for i, mods in self.closures.items()
        }
        for (one, ours), (other, theirs) in itertools.combinations(self.closures.items(), 2):
            agree = all(ours[i].hash == theirs[i].hash for i in ours.keys() & theirs.keys())
            if agree and named[one].isdisjoint(theirs) and named[other].isdisjoint(ours):
                continue
            pair = Pair((one, other))
            if _conflicts_with(ours, theirs) or _conflicts_with(theirs, ours):
                self.conflicts.add(pair)
                continue
            try:
                found = self._resolved([one, other])
            except (Unresolvable, InvalidInput, DownloadFailed) as error:
                self.unresolvable.add(pair)
                self.findings += self._unresolvable_pair(one, other, error)
            else:
                if any(found.get(i) is not mod for i, mod in (*ours.items(), *theirs.items())):
                    self.need_other_versions.add(pair)

    def _unresolvable_pair(self, one: str, other: str, error: Exception) -> Iterator[Finding]:
        """This is only a warning if one mod declares which versions of the other it takes."""
        said = self.by_id[one].depends_on(other) or self.by_id[other].depends_on(one)
        yield Finding("warning" if said else "error", "unresolvable", (one, other), _reasons(error))

    def direct_findings(self) -> list[Finding]:
        """The findings, without pairs that are unresolvable only because their dependencies are."""
        errors = {
            Pair(one.mods)
            for one in self.findings
            if one.severity == "error" and len(one.mods) == 2
        }

        def inherited(mods: Sequence[str]) -> bool:
            below = itertools.product(*(self.closures[i] for i in mods))
            return any(Pair(pair) != Pair(mods) and Pair(pair) in errors for pair in below)

        return [one for one in self.findings if len(one.mods) != 2 or not inherited(one.mods)]


def _fetched(release: Release) -> Mod:
    """Fetch a mod, with its id in place of its path, so that findings match across machines."""
    mod = release.fetch()
    pack.keep_whole(mod.content)  # or an edit midway would give a false finding, which is cached
    return replace(mod, place=mod.id, linked=False)


def _by_id(releases: Sequence[Release]) -> dict[str, list[Release]]:
    found: dict[str, list[Release]] = {}
    for release in newest_first(releases):
        found.setdefault(release.id, []).append(release)
    return found


def _conflicts_with(ours: Mapping[str, Mod], theirs: Mapping[str, Mod]) -> bool:
    rules = (rule for mod in ours.values() for rule in mod.manifest.conflicts.items())
    return any(other in theirs and theirs[other].version in versions for other, versions in rules)


def _reasons(error: Exception) -> str:
    """The resolver's reasons, without its advice, which is meant for a player."""
    _, because, reasons = str(error).partition("Nothing was changed, because:")
    return f"No set of versions fits, because:{reasons}" if because else str(error)
