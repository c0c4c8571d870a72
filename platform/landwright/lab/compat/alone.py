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
"""By mod, what `jobs.alone` gave."""

_BATCH = 12


def run(pool: Pool, runner: Runner) -> Outcomes:
    cases = {mod_id: _case(pool, mod_id) for mod_id in pool.closures}
    keys = {mod_id: runner.key("alone", _identity(case)) for mod_id, case in cases.items()}
    found = {mod_id: runner.recall(key) for mod_id, key in keys.items()}
    new = [mod_id for mod_id, outcome in found.items() if outcome is None]

    def work(batch: Sequence[str]) -> None:
        for mod_id, outcome in zip(
            batch, runner.run(jobs.alone, [cases[i] for i in batch]), strict=True
        ):
            found[mod_id] = runner.keep(keys[mod_id], outcome)

    count = max(-(-len(new) // _BATCH), min(len(new), 2))
    each(work, [new[start::count] for start in range(count)])
    return found


def findings(pool: Pool, outcomes: Outcomes) -> Iterator[Finding]:
    """A mod is not blamed for what a dependency does by itself."""
    own = {i: list(map(Finding.from_json, outcome["findings"])) for i, outcome in outcomes.items()}
    failing = {i for i, found in own.items() if any(one.breaks_runs for one in found)}
    for mod_id, found in own.items():
        needed = {*pool.closures[mod_id], *([] if mod_id in pool.base else pool.base)} - {mod_id}
        if blockers := sorted(needed & failing):
            message = (
                f"{mod_id} could not be judged, as it needs {', '.join(blockers)}, which fails."
            )
            yield Finding("warning", "blocked", (mod_id,), message)
        else:
            yield from (one for one in found if not _borrowed(one, mod_id, own))


def _borrowed(finding: Finding, mod_id: str, own: Mapping[str, list[Finding]]) -> bool:
    """Whether it is a dependency's, and is reported for that."""
    theirs = own.get(finding.mods[0], []) if finding.mods[0] != mod_id else []
    return any(
        (one.kind, one.contribution) == (finding.kind, finding.contribution) for one in theirs
    )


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
        for path, data in case.mod.content.papers.items()
        if path.startswith("tests/")
    }
    hashes = [
        sorted(mod.hash for mod in mods)
        for mods in (case.surroundings.mods, case.for_goldens.values())
    ]
    return case.mod.hash, hashes, tests
