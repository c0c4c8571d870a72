"""`bisect`: shrinks a failing script or save to the fewest mods and deeds that still fail."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from landwright.base.errors import LandwrightError, ModFault
from landwright.base.shrinking import minimal
from landwright.engine.catalog import mod_of
from landwright.engine.state.origin import Origin
from landwright.game import migration, origins
from landwright.game.script import Script
from landwright.game.session import Session
from landwright.lab import reduction, symptoms
from landwright.lab.check import checker
from landwright.lab.check.harness import scratch
from landwright.lab.check.trials import Trial
from landwright.lab.check.variations import MIXTURES
from landwright.lab.symptoms import Symptom
from landwright.mods import lab_mod
from landwright.mods.composition import ModSet
from landwright.mods.content.load_order import with_requirements
from landwright.mods.content.mod import Mod
from landwright.mods.profile import DEFAULT_GENERATOR, FLAT_GENERATOR
from landwright.mods.store import bundled_ids
from landwright.replay import reader, wrappers
from landwright.replay.cursor import Cursor
from landwright.replay.format import timeline
from landwright.replay.format.validation import Malformed
from landwright.replay.reader import ReplayFile
from landwright.worker.setup import Setup

_MAX_DEED_RUNS = 60


class NoFailure(LandwrightError):
    kind = "no_failure"


@dataclass(frozen=True)
class Culprits:
    ids: list[str]
    symptom: Symptom
    trial: Trial
    """The reproduction. Besides the culprits, it has the bundled mods and the generator's mod."""
    runs: int
    """The number of runs spent on finding the mods."""
    keyframe_runs: int
    """How many of those started from a keyframe."""
    deed_runs: int
    """The number of runs spent on shrinking the deeds."""

    def script(self) -> str | None:
        mods = [f"# {mod} {mod.hash}" for mod in self.trial.modset.mods if mod.id in self.ids]
        steps = None if self.trial.origin.files else self.trial.script()
        return steps and "\n".join(["# It fails with these mods enabled:", *mods, "", steps])

    def save(self, path: Path, overwrite: bool, setup: Setup) -> bool:
        """Write a save that carries the mods. False if they make no world, or one holds a key."""
        trial, bundled = self.trial, bundled_ids()
        mods = tuple(replace(mod, linked=mod.id not in bundled) for mod in trial.needed_mods.mods)
        modset = replace(trial.needed_mods, mods=mods)
        try:
            with Session.begin(modset, setup.start(modset), lambda: trial.origin, setup) as game:
                if game.carried_mods.withheld:
                    return False
                game.play(trial.plays())
                game.save(path, lean=True, overwrite=overwrite)
        except ModFault:
            return False
        return True


def bisect(source: Path, setup: Setup) -> Culprits:
    trial, file, runs = _trial_in(source, setup)
    events, runs = symptoms.play(trial), runs + 1
    if not (found := symptoms.failures(events)):
        found, runs = symptoms.nondeterminism(trial, events, range(len(MIXTURES))), runs + 1
    if not found:
        raise NoFailure(
            f"No mod fails, hangs or gives varying results in {source}, so there is nothing to "
            "bisect. If a save does not verify, `landwright verify` names the deed that differs, "
            "and `landwright mod check` tests that deed's mod more thoroughly."
        )
    symptom, whole, first_origin = found[0], trial.modset, trial.origin
    trial = trial.truncated(symptom.tick)
    for origin in _without_files(trial.origin):
        runs += 1
        if shown := symptoms.reproduce(symptom, bare := replace(trial, origin=origin)):
            symptom, trial = shown, bare
            break
    kept = {symptom.mod, mod_of(symptom.who)}
    background = bundled_ids() | (
        {mod_of(trial.origin.recipe.generator)} if not trial.origin.parent else set()
    )

    suspects = [mod for mod in whole.mods if mod.id not in background | kept]

    def fails(played: Trial, mods: Sequence[Mod]) -> bool:
        nonlocal runs, symptom, trial
        ids = {*background, *kept, *(mod.id for mod in mods)}
        runs, fewer = runs + 1, replace(played, modset=_subset(whole, ids))
        setup.progress(runs, runs + 2 * len(whole.mods).bit_length())
        if (shown := symptoms.reproduce(symptom, fewer)) and played.origin is trial.origin:
            symptom, trial = shown, fewer
        return shown is not None

    # Runs from a keyframe are short, but cannot show that a mod's earlier work is needed. So what
    # they find is only tried first, from the origin.
    whole_game, worthwhile = trial, len(suspects) > 1 and trial.origin is first_origin
    late = _from_keyframe(file, trial) if file and worthwhile else None
    before = runs
    likely = minimal(suspects, partial(fails, late)) if late and fails(late, suspects) else suspects
    keyframe_runs = runs - before
    if likely != suspects and fails(whole_game, likely):
        suspects = likely
    # Dependencies load first, so a mod is never blamed just for requiring the culprit.
    needed = minimal(suspects, partial(fails, whole_game))
    roots = kept | {mod.id for mod in needed}
    ids = [
        mod.id
        for mod in _subset(whole, roots).mods
        if mod.id in roots or mod.id not in bundled_ids()
    ]
    trial, symptom, deed_runs = reduction.reduce_steps(trial, symptom, _MAX_DEED_RUNS)
    if symptom.kind == symptoms.UNSTEADY:
        causes = [one for one in checker.check_trial(trial, symptom.mod)[1] if one.kind != "fault"]
        symptom = symptom._replace(message=causes[0].message) if causes else symptom
    return Culprits(sorted(ids), symptom, trial, runs, keyframe_runs, deed_runs)


def _without_files(origin: Origin) -> list[Origin]:
    """Origins to try in place of one with attachments, which are too private for a bug report."""
    own = replace(origin.recipe, attachments={})
    usual = (replace(own, generator=one, params={}) for one in (FLAT_GENERATOR, DEFAULT_GENERATOR))
    return list(map(Origin, (*usual, own))) if origin.files else []


def _from_keyframe(file: ReplayFile, trial: Trial) -> Trial | None:
    """The end of the trial, as a world that inherits the file's last keyframe before it."""
    for keyframe in [one for one in file.usable_keyframes() if one.tick < trial.until][-1:]:
        with suppress(Malformed):
            (lines := Cursor(file.line_blocks(timeline.PART))).skip(tick := keyframe.tick)
            origin = migration.child_origin(
                file.envelope, file.keyframe_world(keyframe, lines.last)
            )
            runs = [run for run in trial.runs if run.last > tick]
            runs[0] = runs[0] if runs[0].tick > tick else runs[0].split(tick + 1)[1]
            return replace(trial, origin=origin, runs=runs)
    return None


def _subset(whole: ModSet, ids: set[str]) -> ModSet:
    offered = {mod.id: mod for mod in whole.mods}
    return whole.only(with_requirements((offered[i] for i in ids & offered.keys()), offered))


def _trial_in(source: Path, setup: Setup) -> tuple[Trial, ReplayFile | None, int]:
    """Read a save or a script as a trial. Also returns the save, and the runs that this took.

    A script is first played as `run` plays it, so that its wishes get their answers.
    """
    if not wrappers.may_hold_a_save(source):
        script = Script.read(source)
        with scratch() as folder:
            try:
                with script.begin(None, setup) as game:
                    script.play(game, setup)
                    game.save(folder / "game.lw")
            except ModFault:
                return _empty_trial(script, setup), None, 1
            return *_trial_in(folder / "game.lw", replace(setup, mods=game.modset.mods))[:2], 1
    with reader.copied(source, thorough=True) as file:
        # Drop the recorded faults and suspensions, so that code which hung is run again.
        runs = [run._replace(fault=None, suspend=(), resume=()) for run in file.runs()]
        modset = lab_mod.removed(setup.mods_for(file))
        return Trial(modset, file.origin(), runs, file.envelope.summary.ticks), file, 0


def _empty_trial(script: Script, setup: Setup) -> Trial:
    """A trial with no steps, for a script whose mods fail to load or to make the world."""
    modset, world = setup.for_new_world(), dict(script.world)
    files = world.pop("attachments", {})
    with symptoms.fresh_harness() as harness:
        try:
            catalog = harness.describe(modset).catalog
        except ModFault:
            return Trial.of(modset, Origin(origins.recipe_of(0, 64, FLAT_GENERATOR)), [])
    return Trial.of(modset, origins.of_recipe(origins.recipe_of(**world), files, catalog), [])
