"""Plans a mod's trials and plays each once, with no condition varied."""

import io
import itertools
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from landwright.base.errors import InvalidInput, ModFault, Unresolvable
from landwright.engine import blame
from landwright.engine.catalog import Catalog, mod_of
from landwright.engine.loading.kinds import KINDS
from landwright.game import origins
from landwright.game.script import Script
from landwright.lab.check import interfaces, trials, verdicts
from landwright.lab.check.buttons import ButtonSearch
from landwright.lab.check.dependencies import Dependencies
from landwright.lab.check.harness import Description, Harness
from landwright.lab.check.interfaces import Interface
from landwright.lab.check.observations import GROWING
from landwright.lab.check.trials import Trial
from landwright.lab.check.variations import (
    PREVIEW,
)
from landwright.lab.check.verdicts import TrialResult
from landwright.lab.findings import Finding
from landwright.mods import lab_mod
from landwright.mods.composition import ModSet
from landwright.mods.content import pack
from landwright.mods.content.local import shows
from landwright.mods.content.mod import Mod

_DRIVEN = [plural for plural, kind in KINDS.items() if kind.to_exercise]
_ASKED = [plural for plural, kind in KINDS.items() if kind.query]
_GLANCE_TICKS = 20
_SCRIPT = re.compile(rb"^\s*(\[\[step\]\]|step *=|generator *=)", re.MULTILINE)


@dataclass
class CheckReport:
    mod: Mod
    findings: list[Finding] = field(default_factory=list)
    driven: dict[str, list[str]] = field(default_factory=dict)
    """The ids of its verbs, generators, systems and listeners."""
    declared: dict[str, list[str]] = field(default_factory=dict)
    """The ids of its layers, entity types and signals."""
    deaf: dict[str, str] = field(default_factory=dict)
    """By listener, the absent mod whose signal it waits for."""
    modifiers: list[str] = field(default_factory=list)
    displays: list[str] = field(default_factory=list)
    """The ids of its readouts, panels and overlays."""
    buttons: int = 0
    """How many times it had a button pressed."""
    icons: set[str] = field(default_factory=set)
    """The files that its panels showed."""
    awaited: list[str] = field(default_factory=list)
    """The absent mods that its patches or modifiers apply to."""
    results: list[TrialResult] = field(default_factory=list)
    catalog: Catalog | None = None
    """The catalog of the first set of mods that it was checked in, if that loaded."""
    samples: dict[str, str] = field(default_factory=dict)
    """By verb, a digest of the result of one use, to compare with its result among other mods."""
    interface: Interface | None = None
    loaded: bool = False
    """Whether every set of mods that it was checked in loaded."""
    adjudicating: bool = False
    """Whether it may take part in judging wishes."""

    @property
    def suspect(self) -> bool:
        return any(one.severity == "error" or one.kind == "slow" for one in self.findings)


def play(
    harness: Harness, mod: Mod, dependencies: Dependencies, script: Script | None = None
) -> CheckReport:
    report = CheckReport(mod, adjudicating=mod.manifest.local)
    unusable: dict[str, str | None] = {}
    if mod.id == lab_mod.ID:  # the lab's own mod would take its place, and it would go unchecked
        report.findings.append(Finding("error", "load", (mod.id,), lab_mod.TAKEN))
        return report
    try:
        for world_mods in dependencies.modsets(mod):
            modset = dependencies.with_local(mod, world_mods) if shows(mod) else world_mods
            for one in modset.mods:
                pack.keep_whole(one.content)  # or an edit midway would give a false finding
            catalog, awaited, subjects, _ = described = harness.describe(modset)
            ids = {**catalog.contributions, "verbs": catalog.offered, "awaited": awaited}
            own = {table: [n for n in names if mod_of(n) == mod.id] for table, names in ids.items()}
            report.driven = {table: own[table] for table in _DRIVEN}
            report.declared = {table: own[table] for table in ("layers", "entities", "signals")}
            heard = {name: subjects[name] for name in own["listeners"] if ":" in subjects[name]}
            report.deaf = {n: mod_of(on) for n, on in heard.items() if on not in catalog.signals}
            report.adjudicating |= mod.id in catalog.adjudicating
            if report.adjudicating:
                harness.load_adjudicators(dependencies.with_local(mod, world_mods))
            report.awaited = [name.partition(":")[2] for name in own["awaited"]]
            report.modifiers, report.catalog = own["modifiers"], report.catalog or catalog
            report.displays = [name for kind in _ASKED for name in own[kind]]
            report.interface = report.interface or interfaces.of(mod.id, described)
            scripted = partial(_scripted, harness, modset, catalog)
            planned = itertools.chain(
                _planned(mod, modset, described, own, again=bool(report.results)),
                _own_trials(mod, scripted, unusable),
            )
            results = []
            for trial in [scripted(script)] if script else planned:
                results.append(_first_run(harness, trial))
                report.results.append(results[-1])
                if results[-1].events[-1].outcome == "halted":
                    break  # each further trial would wait for the same time-out
            else:
                if own["panels"] and not script:
                    _press_buttons(harness, report, results, catalog)
                if results and catalog.entities and catalog.recurring and not mod.manifest.local:
                    seeds = results[0].trial if script else trials.for_growth(modset, catalog)
                    report.findings += _growth(harness, seeds, results, mod.id)
            if not report.samples and all(
                one.events[-1].outcome != "halted" for one in report.results
            ):
                report.samples = harness.sample(trials.one_use_each(modset, catalog, own["verbs"]))
    except Unresolvable as error:
        report.findings.append(Finding("error", error.kind, (mod.id,), str(error)))
    except ModFault as fault:
        kind, mods = fault.details.get("cause", "load"), (fault.details["mod"], mod.id)
        message = blame.without_advice(fault)
        report.findings.append(Finding("error", kind, tuple(dict.fromkeys(mods)), message))
    else:
        report.loaded = True
        for why in filter(None, unusable.values()):
            report.findings.append(
                Finding("warning", "script", (mod.id,), f"A script in tests/ was not played. {why}")
            )
    return report


def _planned(
    mod: Mod, modset: ModSet, described: Description, own: Mapping[str, list[str]], again: bool
) -> Iterator[Trial]:
    """The generated trials.

    When run `again` with optional mods, only the full day and those mods' subjects are played.
    """
    catalog, _, subjects, _ = described
    if mod.manifest.local:
        yield from [trials.full_day(modset, catalog)] * shows(mod)
        return
    used = {name: subjects[name] for name in own["systems"] + own["listeners"] if name in subjects}
    wanted = dict.fromkeys([*own["entities"], *own["signals"], *used.values()])
    for name in (n for n in wanted if not again or mod_of(n) in mod.manifest.optional):
        if name in catalog.entities:
            periods = (catalog.recurring[user] for user, on in used.items() if on == name)
            yield from trials.for_entity_type(modset, catalog, name, max(periods, default=0))
        if name in catalog.signals:
            yield from trials.for_signal(modset, catalog, name)
    for name in () if again else own["verbs"]:
        yield from trials.for_verb(modset, catalog, catalog.verbs[name])
    for name in () if again else own["generators"]:
        if all(catalog.generators[name].attachments.values()):
            yield from trials.for_generator(modset, catalog.generators[name])
    yield trials.full_day(modset, catalog)
    if own["upgrades"] and not again:
        yield trials.for_upgrades(modset, mod.id)


def _own_trials(
    mod: Mod, scripted: Callable[[Script], Trial], unusable: dict[str, str | None]
) -> Iterator[Trial]:
    """The scripts in the mod's tests/.

    A script may need an optional mod, so `unusable` keeps its error only if it fits no set of mods.
    """
    for path, data in mod.content.unhashed.items():
        if path.startswith("tests/") and path.endswith(".toml") and _SCRIPT.search(data):
            try:
                yield scripted(Script.parse(io.BytesIO(data), Path(mod.place, path)))
                unusable[path] = None
            except InvalidInput as error:
                unusable.setdefault(path, str(error))


def _scripted(harness: Harness, modset: ModSet, catalog: Catalog, script: Script) -> Trial:
    if script.uses_lab:
        catalog = harness.describe(lab_mod.added(modset)).catalog
    world = dict(script.world)
    files = world.pop("attachments", {})
    origin = origins.of_recipe(origins.recipe_of(**world), files, catalog)
    plays = script.inputs(catalog, origin.recipe.size)
    return Trial.of(
        modset,
        origin,
        ((trials.wish(s["wish"]) if "wish" in s else one, n) for s, (one, n) in plays),
    )


def _first_run(harness: Harness, trial: Trial) -> TrialResult:
    """Play the baseline, which stops early if the mod is slow. Variations stop on the same tick."""
    events = harness.run(trial, hasty=True, bounded=True)
    result = TrialResult(trial := trial.lengthened(events[-1].tick), events)
    for event in events:
        if event.outcome == "fault" and event.who not in result.shorter:
            alone = trial.single_tick(event.tick)
            fails = any(one.outcome == "fault" for one in harness.run(alone))
            result.shorter[event.who] = alone if fails else trial.truncated(event.tick)
    return result


def _press_buttons(
    harness: Harness, report: CheckReport, results: Sequence[TrialResult], catalog: Catalog
) -> None:
    with closing(Harness(PREVIEW, harness.scratch)) as spotting:
        search = ButtonSearch(spotting, report.mod.id)
        played = [one.completed_part for one in results if one.began]
        if not any(verb.use == "panel" for verb in catalog.verbs.values()):
            played = [
                one.truncated(_GLANCE_TICKS) for one in played
            ]  # there are only icons to find
        for trial in search.presses(played, waits=bool(catalog.recurring)):
            report.results.append(_first_run(harness, trial))
            report.buttons += 1
            if report.results[-1].events[-1].outcome == "halted":
                break
    report.icons |= search.icons


def _growth(
    harness: Harness, seeds: Trial, results: Sequence[TrialResult], mod_id: str
) -> list[Finding]:
    """Look for unbounded growth from `seeds`, or failing that, in a trial that exploded."""
    exploded = [one.trial for one in results if one.events[-1].outcome == GROWING]
    for trial in dict.fromkeys([seeds, *exploded[:1]]):
        if events := harness.study_growth(trial):
            return list(verdicts.growth_findings(trial, events, mod_id))
    return []
