"""Searching, with resolvelib, for the best releases that satisfy every rule."""

import functools
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import resolvelib

from landwright.base.errors import Unresolvable
from landwright.mods.content.load_order import cycle_in
from landwright.mods.release import Release
from landwright.mods.resolving.narrowing import Domains, domains_of, narrowed
from landwright.mods.resolving.terms import ReleasesOf, Rule, Want, rules_of

Solution = dict[str, Release]

_MAX_ROUNDS, _MAX_SEARCHES = 5000, 2000


def solve(
    wants: Sequence[Want],
    releases_of: ReleasesOf,
    applies: Callable[[Rule], bool] = lambda rule: True,
) -> Solution | None:
    """A solution with no cycle of requirements, or None. `applies` selects the rules to obey."""
    rules = functools.cache(lambda release: list(filter(applies, rules_of(release))))
    waiting = [domains_of(wants, releases_of, rules)]
    for _ in range(_MAX_SEARCHES):
        if not waiting:
            return None
        if (domains := narrowed(waiting.pop(), rules)) is None:
            continue
        search = _Search(domains, rules)
        if (found := search.run()) is None:
            # resolvelib keeps a release ruled out after the choice that ruled it out is taken
            # back, so its "impossible" is no proof. So try each candidate of one mod separately.
            waiting += [domains | {search.suspect: [one]} for one in domains[search.suspect][::-1]]
            continue
        needs = {
            i: [r.other for r in rules(one) if r.kind == "requires"] for i, one in found.items()
        }
        if not (cycle := cycle_in(needs)):
            return _needed(found, [want.id for want in wants], needs)
        waiting += [domains | {i: [d for d in domains[i] if d is not found[i]]} for i in cycle[1:]]
    raise Unresolvable("Name fewer mods, or give their versions: there are too many combinations.")


def _needed(found: Solution, mod_ids: list[str], needs: Mapping[str, list[str]]) -> Solution:
    for mod_id in mod_ids:  # the list grows during the loop
        mod_ids += [other for other in needs[mod_id] if other not in mod_ids]
    return {mod_id: found[mod_id] for mod_id in mod_ids}


class _Candidate(NamedTuple):
    id: str
    release: Release | None


class _Need(NamedTuple):
    id: str
    allowed: frozenset[Release | None]


class _Search(resolvelib.AbstractProvider[_Need, _Candidate, str]):
    """One run of resolvelib. It takes quadratic time, so it gets only the undecided mods."""

    def __init__(self, domains: Domains, rules: Callable[[Release], list[Rule]]) -> None:
        self._fixed = {i: one for i, (one, *others) in domains.items() if one and not others}
        self._undecided = {mod_id: domain for mod_id, domain in domains.items() if len(domain) > 1}
        self._rank = {mod_id: rank for rank, mod_id in enumerate(self._undecided)}
        self._rules = rules
        self.suspect = next(iter(self._undecided), "")
        """The undecided mod to split the search on: one involved in the failure, if possible."""

    def run(self) -> Solution | None:
        needs = [
            _Need(i, frozenset(domain))
            for i, domain in self._undecided.items()
            if None not in domain
        ]
        try:
            result = resolvelib.Resolver(self, resolvelib.BaseReporter()).resolve(
                needs, _MAX_ROUNDS
            )
        except resolvelib.ResolutionImpossible as failure:
            self.suspect = min(_involved(failure.causes), default=self.suspect)
            return None
        except resolvelib.ResolutionTooDeep:
            return None
        return self._fixed | {i: one.release for i, one in result.mapping.items() if one.release}

    def identify(self, requirement_or_candidate: _Need | _Candidate) -> str:
        return requirement_or_candidate.id

    def get_preference(
        self,
        identifier: str,
        resolutions: Any,
        candidates: Any,
        information: Any,
        backtrack_causes: Any,
    ) -> Any:
        """A mod is left out only once nothing can come to require it."""
        can_leave_out = next(candidates[identifier]).release is None
        return can_leave_out, identifier not in _involved(backtrack_causes), self._rank[identifier]

    def find_matches(
        self,
        identifier: str,
        requirements: Mapping[str, Iterator[_Need]],
        incompatibilities: Mapping[str, Iterator[_Candidate]],
    ) -> Iterable[_Candidate]:
        allowed = frozenset.intersection(*(need.allowed for need in requirements[identifier]))
        allowed -= {choice.release for choice in incompatibilities[identifier]}
        return [
            _Candidate(identifier, one) for one in self._undecided[identifier] if one in allowed
        ]

    def is_satisfied_by(self, requirement: _Need, candidate: _Candidate) -> bool:
        return candidate.release in requirement.allowed

    def get_dependencies(self, candidate: _Candidate) -> Iterable[_Need]:
        # Needing itself makes resolvelib backtrack over a choice. It would otherwise replace the
        # choice in place, and keep what only the old one required.
        needs = [_Need(candidate.id, frozenset([candidate.release]))]
        for rule in self._rules(candidate.release) if candidate.release else ():
            if rule.other in self._undecided:
                needs.append(
                    _Need(rule.other, frozenset(filter(rule.admits, self._undecided[rule.other])))
                )
        return needs


def _involved(causes: Iterable[Any]) -> set[str]:
    return {one.id for cause in causes for one in (cause.requirement, cause.parent) if one}
