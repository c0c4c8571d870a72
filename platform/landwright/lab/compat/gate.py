"""Judges submissions to an index, against the releases that it has published."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from packaging.version import Version

from landwright.base.text import shortened
from landwright.lab.compat.baseline import Baseline, PastRelease
from landwright.lab.compat.breakage import BREAKS
from landwright.lab.compat.group_checks import MOST_BROKEN_SETS
from landwright.lab.compat.mods_under_test import ModsUnderTest
from landwright.lab.compat.pipeline import Pipeline
from landwright.lab.compat.report import CompatReport, status_of
from landwright.lab.compat.runner import Runner
from landwright.lab.deep.case import Depth
from landwright.lab.deep.checks import CHECKS
from landwright.lab.findings import Finding
from landwright.mods.content.mod import Mod
from landwright.mods.index.client import StaticIndex
from landwright.mods.installing.offers import Offers
from landwright.mods.measured import Break, Measured
from landwright.mods.release import Release
from landwright.version import VERSION


class Judgement(NamedTuple):
    findings: Sequence[Finding]
    measured: Measured
    depth: Depth | None = None

    @property
    def passed(self) -> bool:
        return self.measured.verdict != "failed"


def judge(
    site: Path, submitted: Sequence[Mod], offers: Offers, runner: Runner
) -> dict[str, Judgement]:
    """By hash, the judgement of each submission. Raises ClusterLost.

    A failed one will not be published, so the others are then judged again without it.
    """
    index = StaticIndex(str(site), offers.progress, offers.note)
    listed = (one for mod_id in index.ids for one in index.releases(mod_id))
    published = [one for one in listed if one.manifest and one.revoked is None]
    examples, waiting = Offers(offers.home, examples_only=True), list(submitted)
    judged: dict[str, Judgement] = {}
    while waiting:
        for batch in _batches(waiting):
            judged |= _judge_batch(batch, waiting, published, examples, runner)
        failed = [mod for mod in waiting if not judged[mod.hash].passed]
        ids = {mod.id for mod in failed}
        guilty = [mod for mod in failed if ids.isdisjoint(mod.manifest.requires)] or failed
        waiting = [mod for mod in waiting if mod not in guilty] if failed else []
    return judged


def _batches(mods: Sequence[Mod]) -> list[list[Mod]]:
    """A world has one version of a mod, so no batch has two."""
    batches: list[dict[str, Mod]] = [{} for _ in mods]
    for mod in sorted(mods, key=lambda one: Version(one.version), reverse=True):
        next(batch for batch in batches if mod.id not in batch)[mod.id] = mod
    return [list(batch.values()) for batch in batches if batch]


def _judge_batch(
    batch: Sequence[Mod],
    waiting: Sequence[Mod],
    published: Sequence[Release],
    offers: Offers,
    runner: Runner,
) -> dict[str, Judgement]:
    """The batch gets every deep check, and each mod that requires one of it runs its own tests."""
    given = [*(Release.of(mod, mod.place) for mod in waiting), *published]
    hashes, ids = {mod.hash for mod in batch}, {mod.id for mod in batch}
    tested = ModsUnderTest(given, offers, submitted=hashes)
    deep: dict[str, Sequence[str]] = {
        mod.hash: ["tests"]
        for mod in tested.releases
        if any(one.hash in hashes for one in tested.closure(mod).values())
    }
    deep |= dict.fromkeys(hashes, tuple(CHECKS))
    report = Pipeline(tested, runner, _baseline(published, tested), deep, ids).run()
    if report.lost:
        raise report.lost
    return {mod.hash: _judgement(mod, report, tested) for mod in batch}


def _baseline(published: Sequence[Release], tested: ModsUnderTest) -> Baseline:
    releases = {
        one.hash: PastRelease(one.id, one.number, one.hash, yanked=one.yanked is not None)
        for one in published
    }
    baseline = Baseline(releases=releases, deep=True)
    current = {(baseline.replaced_by(mod) or mod).hash for mod in tested.by_id.values()}
    versions = {(one.id, one.version) for one in published if one.hash in current}
    pairs = {
        frozenset((one.id, other.id))
        for one in published
        for other in (one.measured.breaks_with if one.measured and one.hash in current else ())
        if (other.id, other.version) in versions
    }
    return replace(baseline, broken_pairs=pairs)


def _judgement(mod: Mod, report: CompatReport, tested: ModsUnderTest) -> Judgement:
    findings, breaks = list[Finding](), dict[str, Break]()
    for one in _concerning(mod, report, tested):
        strangers = _strangers(mod, one, tested)
        if strangers and len(one.mods) == 2:
            why = shortened(" ".join(one.message.partition("\n")[0].split()), 280)
            breaks.setdefault(strangers[0].id, Break(strangers[0].id, strangers[0].version, why))
        if one.kind == "blocked" and not one.contribution:
            one = replace(one, severity="error")
        findings.append(replace(one, severity="warning") if strangers else one)
    sets = {
        frozenset(f.mods)
        for f in report.findings
        if f.kind != "unresolvable" and _strangers(mod, f, tested)
    }
    if len(sets) >= MOST_BROKEN_SETS:
        message = (
            f"{mod} fails together with {len(sets)} sets of other mods, so it was tried with no "
            "more.\nFix: see the warnings, and correct it or declare [conflicts]."
        )
        findings.append(Finding("error", "fault", (mod.id,), message))
    depth = (report.depths or {}).get(mod.hash)
    tick_us = depth.tried.get("tick_us", 0) if depth else 0
    measured = Measured(status_of(findings), tick_us, VERSION, tuple(breaks.values()))
    return Judgement(sorted(findings, key=lambda one: one.severity), measured, depth)


def _concerning(mod: Mod, report: CompatReport, tested: ModsUnderTest) -> Iterator[Finding]:
    """Without the errors of mods that use it wrongly, unless a change of its own broke them."""
    for one in report.findings:
        users = (tested.by_id[i] for i in one.mods if i != mod.id and i in tested.by_id)
        misused = any(mod.id in tested.closures.get(user.id, ()) for user in users)
        own = one.mods[0] == mod.id if one.kind == BREAKS else mod.id in one.mods and not misused
        if own and one.version is None:
            yield one


def _strangers(mod: Mod, finding: Finding, tested: ModsUnderTest) -> list[Mod]:
    """The mods of an error that this one never claimed to work with.

    Such an error is recorded, and fails neither. Otherwise the first mod could bar all later ones.
    """
    if (
        finding.severity != "error"
        or finding.kind in (BREAKS, "clash")
        or mod.id not in finding.mods
    ):
        return []
    known = {*tested.closure(mod), *mod.manifest.optional, mod.id}
    return [tested.by_id[i] for i in finding.mods if i not in known and i in tested.by_id]
