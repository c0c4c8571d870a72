"""Each mod with only its dependencies: `mod check`, its scripts and its golden replays."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from landwright.lab.compat import goldens, jobs
from landwright.lab.compat.jobs import Case
from landwright.lab.compat.pool import Pool
from landwright.lab.compat.runner import Runner, each
from landwright.lab.findings import Finding

Outcomes = Mapping[str, Mapping[str, Any]]
"""By hash, what `jobs.alone` gave for each subject and each version that one of them requires."""

_BATCH = 12


def run(pool: Pool, runner: Runner) -> Outcomes:
    cases = {
        mod.hash: Case(mod, pool.surroundings(user), {})
        for user, closure in pool.closures.items()
        for mod in closure.values()
        if mod.id not in pool.base
    }
    cases |= {pool.subjects[mod_id].hash: _case(pool, mod_id) for mod_id in pool.closures}
    keys = {name: runner.key("alone", _identity(case)) for name, case in cases.items()}
    found = {name: runner.recall(key) for name, key in keys.items()}
    new = [name for name, outcome in found.items() if outcome is None]

    def work(batch: Sequence[str]) -> None:
        outcomes = runner.run(jobs.alone, [cases[name] for name in batch])
        for name, outcome in zip(batch, outcomes, strict=True):
            found[name] = runner.keep(keys[name], outcome)

    count = max(-(-len(new) // _BATCH), min(len(new), 2))
    each(work, [new[start::count] for start in range(count)])
    return found


def findings(pool: Pool, outcomes: Outcomes) -> Iterator[Finding]:
    """A mod is not blamed for what a dependency does by itself."""
    own = {name: list(map(Finding.from_json, one["findings"])) for name, one in outcomes.items()}
    for mod_id, closure in pool.closures.items():
        needed = (closure if mod_id in pool.base else pool.base | closure).values()
        theirs = [(mod, f) for mod in needed if mod.id != mod_id for f in own.get(mod.hash, ())]
        found = own[pool.subjects[mod_id].hash]
        if blocker := next((pair for pair in theirs if pair[1].breaks_runs), None):
            why = blocker[1].message.partition("\n")[0]
            message = f"{mod_id} could not be judged in full, as it needs {blocker[0]}: {why}"
            yield Finding("warning", "blocked", (mod_id,), message)
            yield from (one for one in found if one.mods == (mod_id,) and _has_a_line(one))
        else:
            borrowed = {(one.mods[0], one.kind, one.contribution) for _, one in theirs}
            yield from (f for f in found if (f.mods[0], f.kind, f.contribution) not in borrowed)


def unmet(pool: Pool, outcomes: Outcomes, groups: Sequence[Sequence[str]]) -> Iterator[Finding]:
    """Patches and modifiers for mods that were in none of the `groups` with theirs."""
    for mod_id in pool.closures:
        for other in outcomes[pool.subjects[mod_id].hash]["awaited"]:
            if not any(mod_id in group and other in group for group in groups):
                message = f"{mod_id} changes verbs of {other}, but they never ran together."
                yield Finding("warning", "unexercised", (mod_id,), message, other)


def _has_a_line(finding: Finding) -> bool:
    """A hang or a varying result might come from a verb that it invokes."""
    sure = finding.kind == "fault" or (finding.script is None and finding.kind != "golden")
    return sure and finding.severity == "error"


def _case(pool: Pool, mod_id: str) -> Case:
    mod = pool.subjects[mod_id]
    named = {i: found for i in goldens.named_in(mod) if (found := pool.at_hand(i))}
    needed = {i: one for name in named for i, one in pool.closures.get(name, {}).items()}
    return Case(
        mod, pool.surroundings(mod_id), needed | named | pool.closures[mod_id] if named else {}
    )


def _identity(case: Case) -> object:
    tests = {
        path: hashlib.sha256(data).hexdigest()
        for path, data in case.mod.content.unhashed.items()
        if path.startswith("tests/")
    }
    hashes = [
        sorted(mod.hash for mod in mods)
        for mods in (case.surroundings.mods, case.for_goldens.values())
    ]
    return case.mod.hash, hashes, tests
