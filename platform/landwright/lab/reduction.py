"""Test-case reduction: cuts a trial down to the fewest steps that still show a symptom."""

from collections.abc import Sequence
from contextlib import suppress

from landwright.base.shrinking import minimal
from landwright.engine.snapshot import asks_for_a_deed
from landwright.lab import symptoms
from landwright.lab.check.trials import Play, Trial
from landwright.lab.symptoms import Symptom


class _OutOfRuns(Exception):
    pass


def reduce_steps(trial: Trial, symptom: Symptom, max_runs: int) -> tuple[Trial, Symptom, int]:
    """Return the shortest trial found, the symptom as it shows there, and the runs spent."""
    best, runs = (trial.truncated(symptom.tick), symptom), 0

    def fails(plays: Sequence[Play]) -> bool:
        nonlocal best, runs
        if runs == max_runs:
            raise _OutOfRuns
        runs, shorter = runs + 1, Trial.of(trial.modset, trial.origin, plays)
        if found := symptoms.reproduce(symptom, shorter):
            best = shorter.truncated(found.tick), found
        return found is not None

    with suppress(_OutOfRuns):
        plays = best[0].plays()
        minimal(plays[:-1], lambda some: fails([*some, *plays[-1:]]))
        # Then bisect the number of times that each remaining deed is repeated.
        for place in range(len(plays := best[0].plays())):
            (snapshot, high), low = plays[place], 1
            while low < high and asks_for_a_deed(snapshot):
                middle = (low + high) // 2
                if fails([*plays[:place], (snapshot, middle), *plays[place + 1 :]]):
                    plays[place], high = (snapshot, middle), middle
                else:
                    low = middle + 1
    return *best, runs
