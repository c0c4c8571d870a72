"""The deep checks that play for long or far: many deeds, many days, and large maps."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from landwright.lab.check import baseline
from landwright.lab.check.trials import Trial
from landwright.lab.deep import limits, verdicts
from landwright.lab.deep.case import DeepCase, Depth
from landwright.lab.deep.games import Games
from landwright.lab.deep.harness import Course, DeepHarness
from landwright_sdk import DAY

LARGE, LARGEST = 1030, 4096  # the first leaves partial tiles at the edges

_DEEDS_S, _EARNING_S, _DAYS_S, _MAP_S, _COST_S = 10.0, 3.0, 12.0, 3.0, 3.0
_QUICK_MAKING_S = 1.0


@contextmanager
def playing(
    case: DeepCase, traced: bool = True, size: int = 0
) -> Iterator[tuple[DeepHarness, Games]]:
    with DeepHarness.fresh(case.mod if traced else None, size) as harness:
        modset = case.modset()
        yield harness, Games(case.mod.id, modset, harness.describe(modset))


def many_deeds(case: DeepCase) -> Depth:
    found, course = _long_game(case, Games.many_deeds, _DEEDS_S, "deeds")
    return found + Depth(tried={"deeds": course.deeds})


def many_days(case: DeepCase) -> Depth:
    found, course = _long_game(case, Games.many_days, _DAYS_S, "days")
    return found + Depth(tried={"days": course.ticks // DAY})


def earning(case: DeepCase) -> Depth:
    game = partial(Games.many_deeds, creative=False)
    return _long_game(case, game, _EARNING_S, when=" outside creative mode")[0]


def large_maps(case: DeepCase) -> Depth:
    """The largest map is tried if the large one was quick to make.

    Running out of time there, or while a world is made, depends on the machine, so it only warns.
    """
    found = Depth()
    with playing(case, size=LARGEST) as (harness, games):
        for size in LARGE, LARGEST:
            slowest_s, when = 0.0, f" on a map of {size:,} by {size:,} cells"
            for trial in [games.far_corners(size), *games.new_worlds(size)]:
                course = harness.play_long(trial, case.mod.id, _MAP_S, least=trial.deeds)
                slowest_s = max(slowest_s, course.making_s)
                for event in course.events:
                    late = event.outcome == "halted" or event.reason.startswith("MemoryError")
                    excused = late and (size == LARGEST or not event.tick)
                    for one in verdicts.findings(trial, [event], case.mod.id, "large_map", when):
                        found.findings.append(replace(one, severity="warning") if excused else one)
            found.tried["size"] = size
            if found.findings or slowest_s > _QUICK_MAKING_S:
                break
        return found + Depth(unrun=harness.unrun)


def short_games(case: DeepCase) -> Depth:
    """The games of the usual check, again, only to learn which lines they reach."""
    with DeepHarness.fresh(case.mod) as harness:
        baseline.play(harness, case.mod, case.dependencies)
        harness.tally()
        return Depth(unrun=harness.unrun)


def cost(case: DeepCase) -> Depth:
    with playing(case, traced=False) as (harness, games):
        course = harness.play_long(games.one_day(), case.mod.id, _COST_S)
    return Depth(tried={"tick_us": round(course.own_s * 1e6 / max(course.ticks, 1))})


def _long_game(
    case: DeepCase, game: Callable[[Games], Trial], budget_s: float, unit: str = "", when: str = ""
) -> tuple[Depth, Course]:
    with playing(case) as (harness, games):
        trial, least = game(games), limits.ENOUGH_TICKS.get(unit, 0)
        course = harness.play_long(trial, case.mod.id, budget_s, least)
        growth = harness.study_limits(trial, unit) if unit and course.ticks else []
    findings = verdicts.findings(trial, [*course.events, *growth], case.mod.id, "long_game", when)
    return Depth(list(findings), unrun=harness.unrun), course
