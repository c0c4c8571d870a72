"""One run of `compat`, from sources to a report."""

from collections.abc import Sequence

from landwright.lab.compat import alone, clashes, sources
from landwright.lab.compat.pool import Pool
from landwright.lab.compat.report import CompatReport
from landwright.lab.compat.runner import Runner, build
from landwright.lab.compat.together import Together
from landwright.lab.findings import Finding
from landwright.mods.installing.offers import Offers


def survey(
    named: Sequence[str], market: Offers, runner: Runner, baseline: Sequence[Finding] | None
) -> CompatReport:
    releases, findings, notes = sources.read(named, market)
    pool = Pool(releases, market)
    by_hash = alone.run(pool, runner)
    own = list(alone.findings(pool, by_hash))
    outcomes = {mod_id: by_hash[pool.subjects[mod_id].hash] for mod_id in pool.closures}
    unsound = {one.mods[-1] for one in own if one.kind == "blocked" or one.breaks_runs}
    sound = [i for i in pool.closures if i not in unsound and not pool.subjects[i].manifest.local]
    together = Together(pool, runner, outcomes, sound)
    together.find()
    findings += [*pool.fewest_unresolvable(), *own, *together.findings]
    met = [*together.covering.passed, *(one.mods for one in together.findings)]
    findings += alone.unmet(pool, by_hash, met)
    findings += clashes.find(
        pool, {mod_id: outcome["names"] for mod_id, outcome in outcomes.items()}
    )
    distinct = {finding.key: finding for finding in sorted(findings, key=repr, reverse=True)}
    return CompatReport(
        build(),
        pool.subjects,
        sorted(distinct.values(), key=lambda one: (one.severity, len(one.mods), one.key)),
        {finding: picture for finding, picture in together.findings.items() if picture},
        together.covering.passed,
        pool.conflicts,
        runner.unconfined,
        [*notes, *sorted({*together.notes})],
        {"ran": runner.ran, "reused": runner.reused},
        baseline,
    )
