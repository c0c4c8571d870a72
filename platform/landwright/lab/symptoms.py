"""Plays one trial in fresh processes, and names what went wrong in it."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from typing import NamedTuple

from landwright.base.errors import ModFault
from landwright.engine import blame
from landwright.engine.catalog import mod_of
from landwright.lab.check import verdicts
from landwright.lab.check.harness import Harness, scratch
from landwright.lab.check.meter import CROWD
from landwright.lab.check.observations import GROWING, TICK_S, Observation
from landwright.lab.check.trials import Trial
from landwright.lab.check.variations import BASELINE, MIXTURES, Variation

UNSTEADY, GROWTH = "unsteady", "growth"


class Symptom(NamedTuple):
    kind: str
    """`load`, `fault`, `halt`, `slow`, `growth` or `unsteady`."""
    mod: str
    who: str
    """The contribution, or the mod if it did not load."""
    tick: int
    message: str
    mixture: int = 0
    """For an `unsteady` symptom, the index in MIXTURES of the variation that showed it."""

    def find_in(self, others: Sequence["Symptom"]) -> "Symptom | None":
        """The first of `others` with the same kind and mod, on whatever tick."""
        return next((other for other in others if other[:2] == self[:2]), None)


@contextmanager
def fresh_harness(variation: Variation = BASELINE, size: int = 0) -> Iterator[Harness]:
    """A harness with a new process. None is reused, because mods may have altered it."""
    with scratch() as folder, closing(Harness(variation, folder, size)) as harness:
        yield harness


def play(trial: Trial, variation: Variation = BASELINE, bounded: bool = False) -> list[Observation]:
    with fresh_harness(variation, trial.origin.recipe.size) as harness:
        return harness.run(trial, bounded=bounded)


def from_load_fault(fault: ModFault) -> Symptom:
    return Symptom(
        "load", fault.details["mod"], fault.details["mod"], 0, blame.without_advice(fault)
    )


def failures(events: Sequence[Observation]) -> list[Symptom]:
    found = []
    for event in events:
        if event.outcome == "unloaded":
            found.append(Symptom("load", event.mod, event.mod, 0, event.reason))
        elif event.outcome in ("fault", "unmade", "halted"):
            kind, how = (
                ("halt", "was stopped") if event.outcome == "halted" else ("fault", "failed")
            )
            message = f"{event.who} {how}: {event.reason}"
            found.append(Symptom(kind, event.mod, event.who, event.tick, message))
        elif event.outcome == GROWING:
            message = (
                f"{event.who} adds over {CROWD:,} entities in a day on a small map: "
                f"{event.reason}.\nThese mods are not played together again, and one that does "
                "this alone is played with no other.\nFix: spawn only while `len(...)` is below "
                "a cap, which may follow the map's `size`."
            )
            found.append(Symptom(GROWTH, event.mod, event.who, event.tick, message))
    return _distinct(found)


def slowness(trial: Trial, events: Sequence[Observation]) -> list[Symptom]:
    """A step is slow only if it takes over two ticks in two runs, as the machine may be busy."""
    if not any(event.seconds > event.allowance_s(2 * TICK_S) for event in events):
        return []
    found = []
    for event, again in zip(events, play(trial), strict=False):
        if (seconds := min(event.seconds, again.seconds)) > event.allowance_s(2 * TICK_S):
            message = f"{event.who} is slow: one step took {seconds * 1000:.0f} ms on a small map."
            found.append(Symptom("slow", mod_of(event.who), event.who, event.tick, message))
    return _distinct(found)


def nondeterminism(
    trial: Trial, events: list[Observation], mixtures: Sequence[int]
) -> list[Symptom]:
    """Rerun with many conditions changed at once. `checker.check_trial` tells which mattered."""
    for number in mixtures:
        result, varied = verdicts.TrialResult(trial, events), play(trial, MIXTURES[number])
        if event := verdicts.first_difference(result, varied):
            message = (
                f"{event.who} gives a different result in a second process, on tick {event.tick:,}."
                f"{verdicts.differing_fields(events, varied, event.tick)}"
            )
            return [Symptom(UNSTEADY, event.mod, event.who, event.tick, message, number)]
    return []


def reproduce(symptom: Symptom, trial: Trial) -> Symptom | None:
    """Play the trial, and return the matching symptom if it shows again."""
    events = play(trial)
    if symptom.kind == UNSTEADY:
        return symptom.find_in(nondeterminism(trial, events, [symptom.mixture]))
    return symptom.find_in(slowness(trial, events) if symptom.kind == "slow" else failures(events))


def _distinct(found: Sequence[Symptom]) -> list[Symptom]:
    return [symptom for symptom in found if symptom.find_in(found) is symptom]
