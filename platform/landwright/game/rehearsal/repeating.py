"""Repeating a save's deeds on some mods, only until they differ or the time is up."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from landwright.base.errors import InvalidInput, ModFault
from landwright.engine.blame import Halted
from landwright.engine.rules.receipt import AnyDeed, AnyReceipt
from landwright.engine.state.checkpoint import Checkpoint
from landwright.engine.ticks import Result
from landwright.game.rehearsal import recorded_deeds
from landwright.game.rehearsal.allowance import Allowance, OutOfTime
from landwright.game.rehearsal.difference import Difference, first_difference, last_difference
from landwright.game.rehearsal.failure import Failure
from landwright.mods.composition import ModSet
from landwright.replay.format import timeline
from landwright.replay.format.inputs import Batch
from landwright.replay.format.validation import Malformed
from landwright.replay.reader import ReplayFile
from landwright.replay.simulation import Simulation


class Repeat(NamedTuple):
    """How a save's latest chapter went on some mods."""

    ticks: int = 0
    """How many were compared."""
    difference: Difference | None = None
    failure: Failure | None = None
    """The fault or halt that is the first difference, if one is."""
    unmade: str = ""
    """Why the mods cannot make the chapter's first state, if they cannot."""
    out_of_time: bool = False

    @property
    def differs(self) -> bool:
        return bool(self.difference or self.failure or self.unmade)


def repeat(file: ReplayFile, modset: ModSet, allowance: Allowance, most: int) -> Repeat:
    """Stops at the first checkpoint that is `most` ticks in, or more."""
    found = Repeat()
    try:
        with allowance.start(modset) as simulation:
            simulation.begin(recorded_deeds.origin_for(file.origin(), simulation.catalog))
            for found in _compared(file, simulation, modset):
                if found.ticks >= most:
                    break
                allowance.go_on(found.ticks, most)
    except (ModFault, InvalidInput) as error:
        return found._replace(unmade=Failure.of(error).text)
    except Halted as halted:
        ticks = max(halted.tick - file.envelope.first_tick, found.ticks)
        return Repeat(ticks, failure=Failure.of(halted))
    except OutOfTime:
        return found._replace(out_of_time=True)
    return found


def _compared(file: ReplayFile, simulation: Simulation, modset: ModSet) -> Iterator[Repeat]:
    """The verdict so far, at each checkpoint.

    Equal hashes forgive all before them, such as a reworded message. A layer that only one side
    has does not end the search, as a deed that differs later says more.
    """
    envelope, world = file.envelope, simulation.world
    shared = modset.ids & {member.id for member in envelope.composition.members}
    deeds = envelope.parent.deeds if envelope.parent else 0
    halts = deque(run for run in file.runs() if run.suspend or run.resume)
    for old, results, was in _stretches(file):
        plain = recorded_deeds.runs_of(results, world.tick, was.tick, simulation.catalog)
        runs = list(recorded_deeds.with_halts(plain, halts))
        new, failures = list[bytes](), list[AnyReceipt]()
        for stretch in simulation.play(Batch(runs), was.tick) if runs else ():
            lines = zip(stretch.results, stretch.lines, strict=False)
            new += (line for result, line in lines if not isinstance(result, Checkpoint))
            failures += stretch.failures
        now, ticks = world.checkpoint(), was.tick - envelope.first_tick
        before, deeds = deeds, deeds + sum(isinstance(one, AnyDeed) for one in results)
        if now.world == was.world:
            yield Repeat(ticks)
        elif found := first_difference(old, [*new, timeline.encode(now)], failures, shared, before):
            faults = (one for one in failures if one.outcome == "fault" and one.tick == found.tick)
            yield Repeat(ticks, found, next(map(Failure.of, faults), None))
            return
        else:
            yield Repeat(ticks, last_difference(was, now, deeds))


def _stretches(file: ReplayFile) -> Iterator[tuple[list[bytes], list[Result], Checkpoint]]:
    """The timeline's lines and their results, up to and with each checkpoint."""
    lines, results = list[bytes](), list[Result]()
    tick, last = file.envelope.first_tick, file.envelope.summary.ticks
    for line in file.lines(timeline.PART):
        lines.append(line)
        results.append(result := timeline.decode(line))
        if isinstance(result, Checkpoint):
            if not tick <= result.tick <= last:
                break
            yield lines, results, result
            lines, results, tick = [], [], result.tick
    raise Malformed(f"the checkpoints of {timeline.PART} are out of order, or end too soon.")
