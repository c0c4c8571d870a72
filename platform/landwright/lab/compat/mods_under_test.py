"""Resolves the mods under test, and finds which can share a world. Runs no mod's code."""

import functools
import itertools
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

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

Pair = frozenset[str]


class ModsUnderTest:
    """The newest given version of each id.

    A dependency comes from the given mods, or else the installed ones, or else an index.
    """

    def __init__(self, given: Sequence[Release], offers: Offers) -> None:
        self.findings: list[Finding] = []
        self._offers, self._given = offers, _by_id(given)
        copies = Store(offers.home.store).installed()
        usual = (copy for copy in copies if copy.kind == "bundled" or copy.id not in bundled_ids())
        self._installed = _by_id(list(filter(None, map(installed_release, usual))))
        self._offer, self._fetch = functools.cache(self._offered), functools.cache(_fetched)
        self.by_id = {i: self._fetch(releases[0]) for i, releases in sorted(self._given.items())}
        self.bundled = {
            i: self._fetch(self._offer(i)[0]) for i in sorted(bundled_ids()) if self._offer(i)
        }
        self.closures: dict[str, dict[str, Mod]] = {}
        """For each mod that can be resolved: itself and everything that it requires, by id."""
        for mod_id in self.by_id:
            self.findings += self._duplicate_findings(mod_id)
            try:
                self.closures[mod_id] = self._resolved([mod_id])
            except (Unresolvable, InvalidInput, DownloadFailed) as error:
                self.findings.append(Finding("error", "unresolvable", (mod_id,), _reasons(error)))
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

    def dependencies(self, mod_id: str) -> Dependencies:
        return Dependencies(self.closures[mod_id], list(self.bundled.values()))

    def find_local(self, mod_id: str) -> Mod | None:
        """Find a mod among the given and the installed ones, without asking an index."""
        found = self._given.get(mod_id) or self._installed.get(mod_id)
        return self._fetch(found[0]) if found else None

    def _offered(self, mod_id: str) -> list[Release]:
        own = self._given.get(mod_id) or self._installed.get(mod_id)
        return own or newest_first(
            self._offers.listed(mod_id, self._offers.first_index_with(mod_id))
        )

    def _resolved(self, mod_ids: Sequence[str]) -> dict[str, Mod]:
        wants = [Want(i, self._given[i][:1], i) for i in mod_ids]
        return {i: self._fetch(release) for i, release in resolve(wants, [], self._offer).items()}

    def _duplicate_findings(self, mod_id: str) -> Iterator[Finding]:
        newest, *others = self._given[mod_id]
        for twin in (other for other in others if other.number == newest.number):
            message = (
                f"Two mods are both {newest}: {newest.where} and {twin.where}. Only the first was "
                "tried.\nFix: give one another id, or a new version."
            )
            yield Finding("error", "clash", (mod_id,), message)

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
