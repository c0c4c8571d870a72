"""The stages of `compat`: read the mods, check each singly, check groups, and report."""

from collections.abc import Sequence

from landwright.lab.compat import clashes, single_checks, sources
from landwright.lab.compat.group_checks import GroupChecker
from landwright.lab.compat.mods_under_test import ModsUnderTest
from landwright.lab.compat.report import CompatReport
from landwright.lab.compat.runner import Runner, build_id
from landwright.lab.findings import Finding
from landwright.mods.installing.offers import Offers


def run_compat(
    named: Sequence[str], offers: Offers, runner: Runner, baseline: Sequence[Finding] | None
) -> CompatReport:
    releases, findings, notes = sources.read(named, offers)
    tested = ModsUnderTest(releases, offers)
    by_hash = single_checks.run(tested, runner)
    own = list(single_checks.findings(tested, by_hash))
    outcomes = {mod_id: by_hash[tested.by_id[mod_id].hash] for mod_id in tested.closures}
    broken = {one.mods[-1] for one in own if one.kind == "blocked" or one.breaks_runs}
    working = [i for i in tested.closures if i not in broken and not tested.by_id[i].manifest.local]
    groups = GroupChecker(tested, runner, outcomes, working)
    groups.run()
    met = [*groups.planner.passed, *(one.mods for one in groups.findings)]
    own = [one for one in own if not single_checks.heard_in_a_group(one, outcomes, met)]
    findings += [*tested.direct_findings(), *own, *groups.findings]
    findings += single_checks.unexercised_patches(tested, by_hash, met)
    findings += clashes.find(
        tested, {mod_id: outcome["names"] for mod_id, outcome in outcomes.items()}
    )
    distinct = {finding.key: finding for finding in sorted(findings, key=repr, reverse=True)}
    return CompatReport(
        build_id(),
        tested.by_id,
        sorted(distinct.values(), key=lambda one: (one.severity, len(one.mods), one.key)),
        {finding: picture for finding, picture in groups.findings.items() if picture},
        groups.planner.passed,
        tested.conflicts,
        runner.unconfined,
        [*notes, *sorted({*groups.notes})],
        {"ran": runner.ran, "reused": runner.reused},
        baseline,
    )
