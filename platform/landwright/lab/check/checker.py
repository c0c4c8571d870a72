"""Runs `mod check`: plays each trial once as a baseline, then again under each variation."""

import itertools
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from landwright.base.errors import InvalidInput
from landwright.game.script import Script
from landwright.lab import translations
from landwright.lab.check import art, baseline, verdicts
from landwright.lab.check.baseline import CheckReport
from landwright.lab.check.dependencies import Dependencies
from landwright.lab.check.harness import Harness, scratch
from landwright.lab.check.linting.linter import Linter
from landwright.lab.check.observations import Observation
from landwright.lab.check.trials import Trial
from landwright.lab.check.variations import (
    BASELINE,
    HIDDEN_STATE,
    MIXTURES,
    MORE_HASH_SEEDS,
    OVERFLOW,
    VARIATIONS,
    WORKING_FOLDER,
    Variation,
)
from landwright.lab.check.verdicts import TrialResult
from landwright.lab.findings import Finding
from landwright.mods import lab_mod
from landwright.mods.content.local import unheard_hooks
from landwright.mods.content.mod import Mod
from landwright.replay.verify import Progress

_LONG_STEPS = 1000


def check(
    cases: Sequence[tuple[Mod, Dependencies]],
    script: Script | None = None,
    progress: Progress = lambda done, total: None,
    threads: int | None = None,
) -> list[CheckReport]:
    """Check each mod. A `script`, if given, replaces all the other trials."""
    linters = {mod.hash: Linter(mod) for mod, _ in cases}
    with scratch() as folder:
        reports = []
        # Each mod gets its own process, so that it cannot rely on what an earlier one left.
        for mod, dependencies in cases:
            with closing(Harness(BASELINE, folder)) as harness:
                reports.append(report := baseline.play(harness, mod, dependencies, script))
                report.findings += _read_files(harness, report, linters[mod.hash], dependencies)
        every = [result for report in reports for result in report.results]
        with_sets = [one for r in reports if linters[r.mod.hash].has_sets for one in r.results]
        steady = _steady_long_trials(every, folder, threads)
        work = {one: with_sets if one in MORE_HASH_SEEDS else every for one in VARIATIONS}
        for variation in work.keys() - {HIDDEN_STATE, WORKING_FOLDER, *MORE_HASH_SEEDS}:
            work[variation] = [one for one in work[variation] if one not in steady]
        _vary(work | {OVERFLOW: every}, folder, progress, threads)
    for report in reports:
        systems, mod_id = report.driven.get("systems", []), report.mod.id
        judged = (
            verdicts.trial_findings(one, mod_id, systems, report.modifiers, report.displays)
            for one in report.results
        )
        found = list(itertools.chain.from_iterable(judged))
        cut_short = script or any(one.events[-1].outcome == "halted" for one in report.results)
        idle = verdicts.unexercised_findings(report.results, {} if cut_short else report.driven)
        report.findings = _distinct([*found, *idle, *report.findings])
    return reports


def check_trial(trial: Trial, mod_id: str) -> tuple[TrialResult, list[Finding]]:
    """Play one trial under the variations. Returns the result, and the errors found in it."""
    with scratch() as folder:
        with closing(Harness(BASELINE, folder)) as harness:
            result = TrialResult(trial, harness.run(trial))
        _vary(
            {one: [result] for one in VARIATIONS if one not in MORE_HASH_SEEDS},
            folder,
            lambda *_: None,
        )
    return result, [f for f in verdicts.trial_findings(result, mod_id, ()) if f.severity == "error"]


def _read_files(
    harness: Harness, report: CheckReport, linter: Linter, dependencies: Dependencies
) -> Iterator[Finding]:
    """The findings in the mod's source, art and translations."""
    mod = report.mod
    if mod.id == lab_mod.ID:
        return
    try:
        mod.refuse_pointers()
    except InvalidInput as error:
        yield Finding("error", "invalid", (mod.id,), str(error))
    if report.loaded:
        yield from linter.hook_findings()
        for why in unheard_hooks(mod, {one.id: one for one in dependencies.mods}):
            yield Finding("error", "hook", (mod.id,), why)
    yield from linter.findings(report.adjudicating)
    yield from art.skin_findings(mod, dependencies, lambda one: harness.describe(one).catalog)
    yield from art.findings(mod, report.catalog, harness.take_cues(), linter.trees, report.icons)
    yield from translations.findings(mod, dependencies.mods)


def _steady_long_trials(
    results: Sequence[TrialResult], folder: Path, threads: int | None
) -> list[TrialResult]:
    """The long trials among entities that pass the mixed variations, so can skip most others."""
    long = [one for one in results if sum(e.entities > 0 for e in one.events) > _LONG_STEPS]
    copies = [TrialResult(one.trial, one.events) for one in long]
    _vary(dict.fromkeys(MIXTURES, copies), folder, lambda *_: None, threads)
    return [
        one
        for one, copy in zip(long, copies, strict=True)
        if not any(
            verdicts.first_difference(one, varied)
            or any(event.failed_queries or event.outcome == "halted" for event in varied)
            for varied in copy.varied.values()
        )
    ]


def _vary(
    work: Mapping[Variation, Sequence[TrialResult]],
    folder: Path,
    progress: Progress,
    threads: int | None = None,
) -> None:
    def run(variation: Variation) -> list[tuple[TrialResult, list[Observation]]]:
        with closing(Harness(variation, folder)) as harness:
            return [(one, harness.run(one.completed_part)) for one in work[variation] if one.began]

    with ThreadPoolExecutor(threads or os.cpu_count()) as pool:
        for done, (variation, runs) in enumerate(zip(work, pool.map(run, work), strict=True), 1):
            for result, events in runs:
                result.varied[variation] = events
            progress(done, len(work))


def _distinct(findings: Iterable[Finding]) -> list[Finding]:
    """Keep one finding of each kind for each contribution, and put errors first."""
    first: dict[object, Finding] = {}
    for finding in findings:
        # A faulty modifier makes every verb fail with the same reason. Report that once.
        alike = finding.message.partition("failed: ")[2] if finding.kind == "fault" else None
        if not (alike and any(alike in other.message for other in first.values())):
            first.setdefault((finding.kind, finding.contribution or finding.message), finding)
    return sorted(first.values(), key=lambda finding: finding.severity)
