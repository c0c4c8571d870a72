"""Jobs that may run on another machine. Each is sent with its mods, and returns plain data."""

import base64
import hashlib
import io
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any, NamedTuple

from landwright.base.errors import ModFault
from landwright.engine.catalog import mod_of
from landwright.engine.state.world import World
from landwright.lab import reduction, symptoms
from landwright.lab.check import checker, trials
from landwright.lab.check.baseline import CheckReport
from landwright.lab.check.dependencies import Dependencies
from landwright.lab.check.trials import Trial
from landwright.lab.check.variations import BASELINE, MIXTURES
from landwright.lab.compat import goldens, group_planner
from landwright.lab.findings import Finding, Severity
from landwright.lab.symptoms import GROWTH, UNSTEADY, Symptom
from landwright.mods.composition import ModSet
from landwright.mods.content.mod import Mod
from landwright.view import differences

Plain = dict[str, Any]

_MAX_STEP_RUNS = {"halt": 3, UNSTEADY: 8, "slow": 4, "fault": 20, "load": 0}
_AFFECTS_OTHERS = "systems", "listeners", "modifiers"
_EXERCISED = "verbs", "generators", "entities", "signals"


class Case(NamedTuple):
    mod: Mod
    dependencies: Dependencies
    for_goldens: Mapping[str, Mod]


def check_singly(cases: Sequence[Case]) -> list[Plain]:
    """Run `mod check` on a batch of mods, which share the variations' processes for speed.

    A mod with an error or a slow step is checked again alone, in case another caused it.
    """
    reports = checker.check([case[:2] for case in cases], threads=1 if len(cases) > 1 else None)
    return [
        check_singly([case])[0] if len(cases) > 1 and report.suspect else _outcome(case, report)
        for case, report in zip(cases, reports, strict=True)
    ]


def exercise(modset: ModSet, mixtures: Sequence[int], timed: bool, attempt: int) -> Plain:
    """Play a day with every verb, and return its symptoms and a digest of its `outcome`.

    The digest is the same for all load orders that give the same game. `attempt` only changes the
    cache key, so that the same job can be run again.
    """
    with symptoms.fresh_harness() as harness:
        try:
            trial = trials.full_day(modset, harness.describe(modset)[0].sorted())
        except ModFault as fault:
            return {"symptoms": [symptoms.from_load_fault(fault)], "outcome": ""}
        events = harness.run(trial, bounded=True)
    found = symptoms.failures(events) or symptoms.nondeterminism(trial, events, mixtures)
    found += symptoms.slowness(trial, events) if timed and not found else []
    results = [event.result for event in events if not event.is_step]
    return {"symptoms": found, "outcome": hashlib.sha256(repr(results).encode()).hexdigest()}


def samples(modset: ModSet) -> dict[str, str]:
    with symptoms.fresh_harness() as harness:
        try:
            catalog = harness.describe(modset).catalog
        except ModFault:
            return {}
        return harness.sample(trials.one_use_each(modset, catalog, sorted(catalog.offered)))


def explain_symptom(modset: ModSet, mods: Sequence[str], wanted: Symptom) -> Plain:
    """Given the fewest mods, find the fewest steps, and the cause if results vary."""
    severity: Severity = "warning" if wanted.kind in ("slow", GROWTH) else "error"
    finding = Finding(severity, wanted.kind, tuple(mods), wanted.message, wanted.who, "size = 64\n")
    if wanted.kind == "load":
        return _plain(finding)
    if wanted.kind == GROWTH:  # with fewer steps, it might explode sooner and go on unchecked
        return _plain(replace(finding, script=_day(modset).truncated(wanted.tick).script()))
    trial, symptom, _ = reduction.reduce_steps(_day(modset), wanted, _MAX_STEP_RUNS[wanted.kind])
    finding = replace(
        finding, message=symptom.message, contribution=symptom.who, script=trial.script()
    )
    if symptom.kind != UNSTEADY:
        return _plain(finding)
    causes = [one for one in checker.check_trial(trial, symptom.mod)[1] if one.kind != "fault"]
    finding = replace(finding, message=causes[0].message) if causes else finding
    return _plain(finding, _picture(trial, trial, symptom.mixture))


def explain_influence(without: ModSet, together: ModSet, mods: Sequence[str], verb: str) -> Plain:
    with symptoms.fresh_harness() as harness:
        trial = trials.one_use_each(without, harness.describe(without)[0], [verb])
    others = " with ".join(mod for mod in mods if mod != mod_of(verb))
    message = f"{others} changes what {verb} does or costs. That may be intended."
    finding = Finding("warning", "influence", tuple(mods), message, verb, trial.script())
    return _plain(finding, _picture(trial, replace(trial, modset=together)))


def explain_order(modset: ModSet, mods: Sequence[str]) -> Plain:
    trial = _day(modset)
    backwards = replace(trial, modset=modset.backwards())
    played = (symptoms.play(one, bounded=True) for one in (trial, backwards))
    ours, theirs = ([event for event in events if not event.is_step] for events in played)
    pairs = zip(ours, theirs, strict=False)
    tick = next((one.tick for one, other in pairs if one.result != other.result), trial.until)
    order = ", ".join(mod.id for mod in modset.mods if mod.id in mods)
    message = (
        f"By tick {tick:,}, the result depends on the order in which they load: {order}. That "
        "order is fixed, so replays are safe, but it follows only from their ids.\n"
        "Fix: if it matters, list one under the other's [optional], or give modifiers an `order`."
    )
    finding = Finding(
        "warning", "order", tuple(mods), message, None, trial.truncated(tick).script()
    )
    return _plain(finding, _picture(trial.truncated(tick), backwards.truncated(tick)))


def _outcome(case: Case, report: CheckReport) -> Plain:
    mod, catalog = case.mod, report.catalog
    findings = [*report.findings, *goldens.check(mod, case.for_goldens)]
    names = report.driven | report.declared | {"modifiers": report.modifiers}
    dice = bool(catalog and mod.id in map(mod_of, catalog.dice.values()))
    affects_others = (
        dice or bool(mod.manifest.patches) or any(names.get(table) for table in _AFFECTS_OTHERS)
    )
    ran = affects_others or report.displays or any(names.get(table) for table in _EXERCISED)
    if catalog and mod.entry and not ran:
        message = (
            f"{mod.id} loads, but has no verb, generator, entity type, signal, system, listener, "
            "modifier, readout or panel, so none of its code was exercised."
        )
        findings.append(Finding("warning", "unexercised", (mod.id,), message))
    return {
        "findings": list(map(asdict, findings)),
        "names": names,
        "contents": group_planner.contents(catalog) if catalog else {},
        "affects_others": affects_others,
        "awaited": report.awaited,
        "deaf": report.deaf,
        "interface": report.interface,
        "samples": report.samples,
    }


def _day(modset: ModSet) -> Trial:
    with symptoms.fresh_harness() as harness:
        return trials.full_day(modset, harness.describe(modset)[0].sorted())


def _picture(one: Trial, other: Trial, mixture: int | None = None) -> str | None:
    worlds = []
    for trial, variation in (
        (one, BASELINE),
        (other, BASELINE if mixture is None else MIXTURES[mixture]),
    ):
        with symptoms.fresh_harness(variation) as harness:
            worlds.append(harness.world_after(trial))
    if not (worlds[0] and worlds[1] and _differ(worlds[0], worlds[1])):
        return None
    stream = io.BytesIO()
    differences.heat_map(worlds[0], worlds[1], shared=True, least=256).save(
        stream, "PNG", optimize=True
    )
    return base64.b64encode(stream.getvalue()).decode()


def _differ(one: World, other: World) -> bool:
    """Whether a picture would show anything: a difference in a layer or a type that both have."""
    fields = one.checkpoint().differences(other.checkpoint()).get("entities", ())
    types = {field.partition(".")[0] for field in fields} & {*one.entities} & {*other.entities}
    return bool(types or differences.of_layers(one, other, shared=True))


def _plain(finding: Finding, picture: str | None = None) -> Plain:
    return {"finding": asdict(finding), "picture": picture}
