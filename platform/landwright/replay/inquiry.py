"""Finding the entity and the field behind a divergence, by playing more after `verify` has failed.

A line of the timeline has only a digest. So the divergent tick is played several times, to see what
varies. If nothing does, the game is played on to where the file records more.
"""

import itertools
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from typing import Any, NamedTuple

from landwright.base.errors import Divergence
from landwright.engine.catalog import mod_of
from landwright.engine.constants import CHECKPOINT_TICKS
from landwright.engine.rules.receipt import AnyDeed, StepReceipt
from landwright.engine.run import Run
from landwright.engine.state.checkpoint import Checkpoint
from landwright.engine.state.entities import Population, Populations
from landwright.engine.state.history import History
from landwright.engine.ticks import Result
from landwright.replay import divergence, entity_diff, verify
from landwright.replay.format import timeline
from landwright.replay.format.inputs import Batch
from landwright.replay.reader import ReplayFile
from landwright.replay.simulation import Simulation
from landwright.replay.verify import Start

_PLAYS = 12  # so a mod that tosses a coin looks steady once in 2,000 inquiries
_PLAYS_TO_BLAME = 120  # more, or a listener would be blamed for an emitter that seldom varies
_BEGINNINGS = 4  # fewer, as making a world is slow
_BATCH_RUNS = 4096


class _Finding(NamedTuple):
    rows: Mapping[str, str]
    """More lines for the message, by their labels."""
    details: Mapping[str, Any]


class _Play(NamedTuple):
    lines: tuple[bytes, ...]
    """The line of the deed or step that diverged, if it had one."""
    entities: Populations


def explained(file: ReplayFile, error: Divergence, start: Start) -> Divergence:
    """`error` with whatever more can be found. If the search fails in any way, `error` as it is."""
    with suppress(Exception), closing(start()) as simulation:
        verify.begin(file, simulation)
        if error.details["tick"] == file.envelope.first_tick:
            found = _by_beginning_again(file, error, simulation)
        else:
            _advance(file, simulation, error.details["tick"] - 1)
            found = _by_repeating(file, error, simulation, start)
        if found := found or _by_playing_on(file, error, simulation):
            return divergence.extended(error, *found)
    return error


def _by_beginning_again(
    file: ReplayFile, error: Divergence, simulation: Simulation
) -> _Finding | None:
    def again() -> Populations:
        verify.begin(file, simulation)
        return simulation.world.entities

    first = simulation.world.entities
    others = (again() for _ in range(_BEGINNINGS - 1) if "field" in error.details)
    return _variation(error, first, others, "making the world's first state again")


def _by_repeating(
    file: ReplayFile, error: Divergence, simulation: Simulation, start: Start
) -> _Finding | None:
    """Play the tick several times from the present state, which `simulation` is left in."""
    tick, system = error.details["tick"], error.details.get("system")
    run, systems = next(_runs(file, tick, tick)), simulation.catalog.contributions["systems"]
    later = _steps_after(file, tick, system)
    listeners = itertools.takewhile(lambda name: name not in systems, later)
    quiet = [name for name in later if name in systems]  # they would only spread the difference

    def repeated(times: int, *without: str) -> list[_Play]:
        # One play has the mods' memory as the replay had it. The first of the others has it blank,
        # as a game has after it is reopened.
        with closing(start()) as fresh:
            fresh.restore(simulation.world.copy())
            warm = _plays(simulation, run, system, [*quiet, *without], 1)
            return warm + _plays(fresh, run, system, [*quiet, *without], times - 1)

    first, *_ = plays = repeated(_PLAYS)
    if _steady(plays):
        return None
    # An emitter's digest covers what it writes after a listener has changed it.
    trials = ((listener, repeated(_PLAYS_TO_BLAME, listener)) for listener in listeners)
    culprit = next((name for name, found in trials if _steady(found) and found[0].lines), None)
    how = f"playing tick {tick:,} again from one state"
    others = (play.entities for play in plays if play.lines != first.lines)
    found = _variation(error, first.entities, others, how, culprit)
    if culprit is None:
        return found
    cause = f"the listener {culprit}: the result varies only when that hears a signal"
    rows, details = found or ({}, {})
    blame = {"mod": mod_of(culprit), "system": culprit}
    return _Finding({"cause": cause, **rows}, {**details, **blame})


def _by_playing_on(file: ReplayFile, error: Divergence, simulation: Simulation) -> _Finding | None:
    """Compare with the file's last state if that is near, or else with its next checkpoint."""
    tick, last, mod = error.details["tick"], file.envelope.summary.ticks, error.details["mod"]
    if not simulation.world.entities:
        return None
    if last - tick <= CHECKPOINT_TICKS and (saved := file.world()):
        _advance(file, simulation, last)
        sides = saved.entities, simulation.world.entities
        found = _first_difference(*sides, mod, ("in the file", "in the replay"))
        return found and _based_on(found, "state", "the file's last state", last, tick)
    recorded = next(one for one in _results_from(file, tick) if isinstance(one, Checkpoint))
    if recorded.tick == tick and "field" in error.details:
        return None
    _advance(file, simulation, recorded.tick)
    if not (fields := divergence.fields_between(recorded, simulation.world.checkpoint(), mod)):
        return None
    rows = {"differs": divergence.listed({"entities": fields})}
    found = _Finding(rows, divergence.field_details(fields[0]))
    return _based_on(found, "checkpoint", "the next checkpoint", recorded.tick, tick)


def _based_on(found: _Finding, evidence: str, what: str, tick: int, diverged: int) -> _Finding:
    basis = f"comparing with {what}, of tick {tick:,}"
    if tick > diverged:
        basis += ". That is later, so this may be an effect rather than the cause"
    details = {**found.details, "evidence": evidence, "evidence_tick": tick}
    return _Finding({**found.rows, "found by": basis}, details)


def _variation(
    error: Divergence,
    first: Populations,
    others: Iterable[Populations],
    how: str,
    culprit: str | None = None,
) -> _Finding | None:
    mod = mod_of(culprit) if culprit else error.details["mod"]
    for other in others:
        if found := _first_difference(first, other, mod, ("one time", "another time")):
            details = {"evidence": "repetition", "evidence_tick": error.details["tick"]}
            rows = {"found by": f"{how}, which gave varying results"}
            return _Finding({**found.rows, **rows}, {**found.details, **details})
    return None


def _first_difference(
    a: Mapping[str, Population], b: Mapping[str, Population], mod: str | None, sides: Sequence[str]
) -> _Finding | None:
    """The first entity and field that differ, preferring the types of `mod`."""
    types = (one for one in entity_diff.compare(a, b) if len(one.ids))
    if not (found := min(types, key=lambda one: mod_of(one.type) != mod, default=None)):
        return None
    ours, theirs = found.values(entity := int(found.ids[0]))
    values: list[int | None]
    if ours and theirs:
        field = next(iter(ours))
        values = [ours[field], theirs[field]]
        what = f"its {field} is {values[0]} {sides[0]}, and {values[1]} {sides[1]}"
    else:
        field, values = "id", [entity if row else None for row in (ours, theirs)]
        what = "it exists {}, but not {}".format(*(sides if ours else reversed(sides)))
    details = {"entity_type": found.type, "entity": entity, "field": field, "values": values}
    return _Finding({"entity": f"{found.type} {entity}: {what}"}, details)


def _plays(
    simulation: Simulation, run: Run, system: str | None, quiet: Sequence[str], times: int
) -> list[_Play]:
    """Play `run` with the `quiet` steps suspended and take it back, until two plays differ."""

    def diverged(result: Result) -> bool:
        if system is None:
            return isinstance(result, AnyDeed)
        return isinstance(result, StepReceipt) and result.system == system

    batch = Batch([run._replace(suspend=tuple(sorted({*run.suspend, *quiet})))])
    history, plays = History[None](simulation.world), list[_Play]()
    history.add(None)
    for _ in range(times):
        stretches = list(simulation.play(batch, run.tick))
        pairs = (pair for one in stretches for pair in zip(one.results, one.lines, strict=True))
        lines = tuple(line for result, line in pairs if diverged(result))
        plays[1:] = [_Play(lines, simulation.world.entities.snapshot())]
        history.go_to(0, simulation.apply)
        if not _steady(plays):
            break
    return plays


def _steady(plays: Sequence[_Play]) -> bool:
    return len({play.lines for play in plays}) == 1


def _steps_after(file: ReplayFile, tick: int, system: str | None) -> list[str]:
    """The steps that the file has on this tick after that of `system`, or after the deed."""
    results = itertools.takewhile(lambda one: one.tick == tick, _results_from(file, tick))
    steps = [one.system for one in results if isinstance(one, StepReceipt)]
    if system is None:
        return steps
    return [name for name in itertools.dropwhile(system.__ne__, steps) if name != system]


def _results_from(file: ReplayFile, tick: int) -> Iterator[Result]:
    return (one for one in map(timeline.decode, file.lines(timeline.PART)) if one.tick >= tick)


def _runs(file: ReplayFile, first: int, last: int) -> Iterator[Run]:
    """The runs that cover these ticks. The last may go on beyond them."""
    for run in itertools.takewhile(lambda run: run.tick <= last, file.runs()):
        if run.last >= first:
            yield run if run.tick >= first else run.split(first)[1]


def _advance(file: ReplayFile, simulation: Simulation, until: int) -> None:
    """Play to a tick, and compare nothing: a mod that varies could now diverge sooner."""
    runs = _runs(file, simulation.world.tick + 1, until)
    while batch := list(itertools.islice(runs, _BATCH_RUNS)):
        deque(simulation.play(Batch(batch), until, brief=True), 0)
    deque(simulation.play(Batch([]), until), 0)  # fetch what `brief` left out
