"""Checks each release with only its dependencies: `mod check`, golden replays, and in depth."""

import functools
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from landwright.base.errors import DownloadFailed, InvalidInput, Unresolvable
from landwright.lab.check.interfaces import Interface
from landwright.lab.compat import goldens, jobs
from landwright.lab.compat.jobs import Case
from landwright.lab.compat.mods_under_test import Closure, ModsUnderTest
from landwright.lab.compat.runner import Runner, map_concurrently
from landwright.lab.deep import checks
from landwright.lab.deep.case import DeepCase, Depth
from landwright.lab.findings import Finding
from landwright.mods.content.h1 import SIGNATURE
from landwright.mods.content.mod import Mod
from landwright.mods.store import example_mods

Outcomes = Mapping[str, Mapping[str, Any]]
"""The results of `jobs.check_singly`."""

_BATCH = 12


class SingleChecker:
    def __init__(
        self, tested: ModsUnderTest, runner: Runner, deep: Mapping[str, Collection[str]]
    ) -> None:
        """`deep` has, by a release's hash, the names of the deep checks that it gets."""
        self.outcomes: dict[str, Mapping[str, Any]] = {}
        """By hash, for each release under test and each dependency."""
        self.depths: dict[str, Depth] = {}
        self._tested, self._runner, self._deep = tested, runner, deep

    def run(self) -> None:
        """Fill in `outcomes` and `depths`. If it is cut short, they keep what has been done."""
        tested, mods = self._tested, self._tested.runnable
        cases = {
            mod.hash: Case(mod, tested.dependencies(closure), {})
            for closure in (tested.closure(user) for user in mods)
            for mod in closure.values()
            if mod.id not in tested.bundled
        }
        cases |= {mod.hash: self._case(mod, tested.closure(mod)) for mod in mods}
        self._check(cases, self.outcomes)
        sound = [m for m in mods if m.hash in self._deep and self.works(m)]

        def deepen(mod: Mod) -> None:
            self.depths[mod.hash] = self._depth(mod, tested.closure(mod))

        map_concurrently(deepen, sound)

    def usual(self, mod: Mod) -> list[Finding]:
        """A release's findings from short games, without those that a dependency has on its own."""
        if mod.hash not in self.outcomes:
            return [Finding("warning", "unexercised", (mod.id,), f"{mod} has not been run yet.")]
        found = _findings(self.outcomes[mod.hash])
        theirs = list(self._of_dependencies(mod))
        if not (blocker := self.blocker(mod)):
            borrowed = {(one.mods[0], one.kind, one.contribution) for _, one in theirs}
            return [f for f in found if (f.mods[0], f.kind, f.contribution) not in borrowed]
        why = blocker[1].message.partition("\n")[0]
        message = f"{mod.id} was only partly checked, as it needs {blocker[0]}, which fails: {why}"
        own = (one for one in found if one.mods == (mod.id,) and _is_surely_its_own(one))
        return [Finding("warning", "blocked", (mod.id,), message), *own]

    def findings(self, mod: Mod) -> list[Finding]:
        depth = self.depths.get(mod.hash)
        return depth.with_usual(self.usual(mod)) if depth else self.usual(mod)

    def works(self, mod: Mod) -> bool:
        """Whether it has run, and longer or larger games would not just fail in the same way."""
        stopped = (one.kind == "blocked" or one.breaks_runs for one in self.usual(mod))
        return mod.hash in self.outcomes and not any(stopped)

    def blocker(self, mod: Mod) -> tuple[Mod, Finding] | None:
        """A dependency that fails on its own, with its error."""
        return next((pair for pair in self._of_dependencies(mod) if pair[1].breaks_runs), None)

    def errors_with(self, mod: Mod, other: Mod) -> set[object] | None:
        """The keys of the mod's errors on this version of a dependency. None if it does not fit."""
        try:
            closure = self._tested.closure_with(mod, other)
        except (Unresolvable, InvalidInput, DownloadFailed):
            return None
        found = _findings(self._outcome(mod, closure))
        if mod.hash in self._deep and not any(one.breaks_runs for one in found):
            found += self._depth(mod, closure).findings
        return {one.key for one in found if one.severity == "error"}

    def interface(self, mod: Mod) -> Interface | None:
        """None if the release does not load."""
        if mod.hash not in self.outcomes and (closure := self._tested.closure(mod)):
            self.outcomes[mod.hash] = self._outcome(mod, closure)
        found: Interface | None = self.outcomes.get(mod.hash, {}).get("interface")
        return found

    def _of_dependencies(self, mod: Mod) -> Iterator[tuple[Mod, Finding]]:
        closure, bundled = self._tested.closure(mod), self._tested.bundled
        for other in (closure if mod.id in bundled else bundled | closure).values():
            if other.id != mod.id and other.hash in self.outcomes:
                yield from ((other, one) for one in _findings(self.outcomes[other.hash]))

    def _outcome(self, mod: Mod, closure: Closure) -> Mapping[str, Any]:
        found: dict[str, Mapping[str, Any]] = {}
        self._check({mod.hash: self._case(mod, closure)}, found)
        return found[mod.hash]

    def _check(self, cases: Mapping[str, Case], found: dict[str, Mapping[str, Any]]) -> None:
        runner = self._runner
        keys = {name: runner.key("alone", _cache_key(case)) for name, case in cases.items()}
        found |= {name: one for name, key in keys.items() if (one := runner.load_cached(key))}
        new = [name for name in cases if name not in found]

        def work(batch: Sequence[str]) -> None:
            outcomes = runner.run(jobs.check_singly, [cases[name] for name in batch])
            for name, outcome in zip(batch, outcomes, strict=True):
                found[name] = runner.store(keys[name], outcome)

        count = max(-(-len(new) // _BATCH), min(len(new), 2))
        map_concurrently(work, [new[start::count] for start in range(count)])

    def _depth(self, mod: Mod, closure: Closure) -> Depth:
        tested = self._tested
        case = DeepCase(mod, tested.dependencies(tested.with_optional(mod, closure, self.works)))

        def cases(mods: Sequence[Mod]) -> list[DeepCase]:
            return [DeepCase(m, tested.dependencies(c)) for m in mods if (c := tested.closure(m))]

        def one_check(name: str) -> Depth:
            whole, more = case, list[object]()
            if name == "upgrades":
                whole = DeepCase(*case[:2], cases(tested.earlier(mod)), cases(tested.later(mod)))
            elif name == "tests":  # they can read all of the mod's files, and the examples
                more = [
                    mod.content.unhashed.only(lambda path: path != SIGNATURE).hashes,
                    _examples(),
                ]
            parts = [_cache_key(Case(*one[:2], {})) for one in (case, *whole.earlier, *whole.later)]
            key = self._runner.key("deep", name, parts, more)
            return Depth.from_json(self._runner.once(key, checks.run_one, name, whole))

        return sum(map_concurrently(one_check, self._deep[mod.hash]), Depth())

    def _case(self, mod: Mod, closure: Closure) -> Case:
        tested = self._tested
        named = {i: found for i in goldens.mod_ids(mod) if (found := tested.find_local(i))}
        needed = {i: one for name in named for i, one in tested.closures.get(name, {}).items()}
        return Case(mod, tested.dependencies(closure), needed | named | closure if named else {})


def unexercised_patches(outcomes: Outcomes, groups: Sequence[Sequence[str]]) -> Iterator[Finding]:
    """Warn of each mod that patches or modifies another, but shared none of `groups` with it.

    `outcomes` are by id.
    """
    for mod_id, outcome in outcomes.items():
        for other in outcome["awaited"]:
            if not any(mod_id in group and other in group for group in groups):
                message = f"{mod_id} changes verbs of {other}, but they never ran together."
                yield Finding("warning", "unexercised", (mod_id,), message, other)


def heard_in_a_group(finding: Finding, outcomes: Outcomes, groups: Sequence[Sequence[str]]) -> bool:
    """Whether this finds a listener unexercised that has since heard an optional mod's signal.

    `outcomes` are by id.
    """
    deaf = outcomes.get(mod_id := finding.mods[0], {}).get("deaf", {})
    other = finding.kind == "unexercised" and deaf.get(finding.contribution)
    return any(mod_id in group and other in group for group in groups)


def _findings(outcome: Mapping[str, Any]) -> list[Finding]:
    return list(map(Finding.from_json, outcome["findings"]))


def _is_surely_its_own(finding: Finding) -> bool:
    """Whether an error points at the mod's own code.

    A hang or a varying result might instead come from another mod's verb that it invokes.
    """
    sure = finding.kind == "fault" or (finding.script is None and finding.kind != "golden")
    return sure and finding.severity == "error"


def _cache_key(case: Case) -> object:
    tests = case.mod.content.unhashed.only(lambda path: path.startswith("tests/")).hashes
    hashes = [
        sorted(mod.hash for mod in mods)
        for mods in (case.dependencies.mods, case.for_goldens.values())
    ]
    return case.mod.hash, hashes, tests


@functools.cache
def _examples() -> list[str]:
    return [mod.hash for mod in example_mods().values()]
