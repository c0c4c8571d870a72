"""The table of the deep checks. Each can run by itself, on any machine."""

from collections.abc import Callable, Sequence
from typing import Any

from landwright.base.errors import ModFault, Unresolvable
from landwright.engine import blame
from landwright.lab.check.baseline import CheckReport
from landwright.lab.check.dependencies import Dependencies
from landwright.lab.deep import long_play, own_tests, settings, upgrades, wishes
from landwright.lab.deep.case import DeepCase, Depth
from landwright.lab.findings import Finding
from landwright.lab.pool import job_pool
from landwright.replay.verify import Progress

CHECKS: dict[str, Callable[[DeepCase], Depth]] = {
    "tests": own_tests.check,
    "deeds": long_play.many_deeds,
    "days": long_play.many_days,
    "earning": long_play.earning,
    "size": long_play.large_maps,
    "settings": settings.check,
    "upgrades": upgrades.check,
    "wishes": wishes.check,
    "lines": long_play.short_games,
    "cost": long_play.cost,
}


def run_one(name: str, case: DeepCase) -> dict[str, Any]:
    """The result of one check, as plain data."""
    try:
        return CHECKS[name](case).to_json()
    except (ModFault, Unresolvable) as error:  # it loaded in the usual check, but now does not
        finding = Finding("error", "load", (case.mod.id,), blame.without_advice(error), case.mod.id)
        return Depth([finding]).to_json()


def deepen(
    reports: Sequence[CheckReport], dependencies: Dependencies, progress: Progress
) -> list[Depth | None]:
    """For `mod check`: add the deep findings to each report. A mod that fails already gets None."""
    cases = [DeepCase(report.mod, dependencies) for report in reports]
    work = [
        (number, name, case.among(cases))
        for number, case in enumerate(cases)
        if not any(one.breaks_runs for one in reports[number].findings)
        for name in CHECKS
    ]
    depths: list[Depth | None] = [None] * len(reports)
    with job_pool() as pool:
        for done, result in enumerate(pool.map(lambda one: run_one(*one[1:]), work)):
            number = work[done][0]
            depths[number] = (depths[number] or Depth()) + Depth.from_json(result)
            progress(done + 1, len(work))
    for report, depth in zip(reports, depths, strict=True):
        report.findings = depth.with_usual(report.findings) if depth else report.findings
    return depths
