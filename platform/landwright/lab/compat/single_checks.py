"""Checks each mod with only its dependencies: `mod check`, its scripts and its golden replays."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from landwright.lab.compat import goldens, jobs
from landwright.lab.compat.jobs import Case
from landwright.lab.compat.mods_under_test import ModsUnderTest
from landwright.lab.compat.runner import Runner, map_concurrently
from landwright.lab.findings import Finding

Outcomes = Mapping[str, Mapping[str, Any]]
"""The result of `jobs.check_singly`, by hash, for each mod under test and each dependency."""

_BATCH = 12


def run(tested: ModsUnderTest, runner: Runner) -> Outcomes:
    cases = {
        mod.hash: Case(mod, tested.dependencies(user), {})
        for user, closure in tested.closures.items()
        for mod in closure.values()
        if mod.id not in tested.bundled
    }
    cases |= {tested.by_id[mod_id].hash: _case(tested, mod_id) for mod_id in tested.closures}
    keys = {name: runner.key("alone", _cache_key(case)) for name, case in cases.items()}
    found = {name: runner.load_cached(key) for name, key in keys.items()}
    new = [name for name, outcome in found.items() if outcome is None]

    def work(batch: Sequence[str]) -> None:
        outcomes = runner.run(jobs.check_singly, [cases[name] for name in batch])
        for name, outcome in zip(batch, outcomes, strict=True):
            found[name] = runner.store(keys[name], outcome)

    count = max(-(-len(new) // _BATCH), min(len(new), 2))
    map_concurrently(work, [new[start::count] for start in range(count)])
    return found


def findings(tested: ModsUnderTest, outcomes: Outcomes) -> Iterator[Finding]:
    """Each mod's findings, without those that a dependency has on its own."""
    own = {name: list(map(Finding.from_json, one["findings"])) for name, one in outcomes.items()}
    for mod_id, closure in tested.closures.items():
        needed = (closure if mod_id in tested.bundled else tested.bundled | closure).values()
        theirs = [(mod, f) for mod in needed if mod.id != mod_id for f in own.get(mod.hash, ())]
        found = own[tested.by_id[mod_id].hash]
        if blocker := next((pair for pair in theirs if pair[1].breaks_runs), None):
            why = blocker[1].message.partition("\n")[0]
            message = (
                f"{mod_id} was only partly checked, as it needs {blocker[0]}, which fails: {why}"
            )
            yield Finding("warning", "blocked", (mod_id,), message)
            yield from (one for one in found if one.mods == (mod_id,) and _is_surely_its_own(one))
        else:
            borrowed = {(one.mods[0], one.kind, one.contribution) for _, one in theirs}
            yield from (f for f in found if (f.mods[0], f.kind, f.contribution) not in borrowed)


def unexercised_patches(
    tested: ModsUnderTest, outcomes: Outcomes, groups: Sequence[Sequence[str]]
) -> Iterator[Finding]:
    """Warn of each mod that patches or modifies another, but shared none of `groups` with it."""
    for mod_id in tested.closures:
        for other in outcomes[tested.by_id[mod_id].hash]["awaited"]:
            if not any(mod_id in group and other in group for group in groups):
                message = f"{mod_id} changes verbs of {other}, but they never ran together."
                yield Finding("warning", "unexercised", (mod_id,), message, other)


def heard_in_a_group(finding: Finding, outcomes: Outcomes, groups: Sequence[Sequence[str]]) -> bool:
    """Whether this finds a listener unexercised that has since heard an optional mod's signal.

    `outcomes` are by id.
    """
    mod_id = finding.mods[0]
    other = finding.kind == "unexercised" and outcomes[mod_id]["deaf"].get(finding.contribution)
    return any(mod_id in group and other in group for group in groups)


def _is_surely_its_own(finding: Finding) -> bool:
    """Whether an error points at the mod's own code.

    A hang or a varying result might instead come from another mod's verb that it invokes.
    """
    sure = finding.kind == "fault" or (finding.script is None and finding.kind != "golden")
    return sure and finding.severity == "error"


def _case(tested: ModsUnderTest, mod_id: str) -> Case:
    mod = tested.by_id[mod_id]
    named = {i: found for i in goldens.mod_ids(mod) if (found := tested.find_local(i))}
    needed = {i: one for name in named for i, one in tested.closures.get(name, {}).items()}
    return Case(
        mod, tested.dependencies(mod_id), needed | named | tested.closures[mod_id] if named else {}
    )


def _cache_key(case: Case) -> object:
    tests = case.mod.content.unhashed.only(lambda path: path.startswith("tests/")).hashes
    hashes = [
        sorted(mod.hash for mod in mods)
        for mods in (case.dependencies.mods, case.for_goldens.values())
    ]
    return case.mod.hash, hashes, tests
