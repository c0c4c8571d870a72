"""Playing snapshots into a recording, and continuing after mod code hangs or crashes."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from landwright.base.errors import InvalidInput, LandwrightError
from landwright.engine.blame import Halted
from landwright.engine.catalog import Catalog
from landwright.engine.rules import deeds
from landwright.engine.rules.receipt import AnyReceipt, StepReceipt
from landwright.engine.run import Run
from landwright.engine.snapshot import Snapshot, asks_for_a_deed, raw_command_of
from landwright.replay import retries
from landwright.replay.comparison import Comparison
from landwright.replay.format import limits
from landwright.replay.format.inputs import Batch
from landwright.replay.recording import Recording
from landwright.replay.simulation import Simulation, Stretch
from landwright_sdk import DAY

_BATCH_RUNS = 4096
_MAX_BLAMELESS_HALTS = 3  # halts that skipping a deed or suspending a system cannot avoid


def play(
    simulation: Simulation,
    recording: Recording,
    snapshots: Iterable[tuple[Snapshot, int]],
    resume: tuple[str, ...] = (),
) -> Iterator[Stretch]:
    """Play each snapshot for its number of ticks. A stretch is recorded before it is yielded.

    The snapshots must be ones that a file can hold: see `inputs.recordable`.
    """
    pending: deque[Run] = deque()
    for snapshot, ticks in snapshots:
        tick = 1 + (pending[-1].last if pending else recording.ticks)
        if ticks != 0:
            pending.append(Run(tick, ticks, snapshot, resume=resume))
            if pending[-1].last > limits.MAX_TICKS:
                raise InvalidInput(f"A game cannot go past tick {limits.MAX_TICKS:,}.")
            resume = ()
        if len(pending) == _BATCH_RUNS:
            yield from _drain(simulation, recording, pending)
    yield from _drain(simulation, recording, pending)


def replay(
    simulation: Simulation, recording: Recording, runs: Sequence[Run], comparison: Comparison
) -> None:
    """Play and record runs again. Raises unless their results match the earlier ones."""
    for start in range(0, len(runs), _BATCH_RUNS):
        pending = deque(runs[start : start + _BATCH_RUNS])
        for stretch in comparison.play(simulation, Batch(list(pending)), limits.MAX_TICKS):
            recording.add(list(_take_until(pending, simulation.world.tick)), stretch.lines)
            recording.keyframes.consider(simulation.world)
    comparison.check_no_lines_left(simulation.world)


def _drain(simulation: Simulation, recording: Recording, pending: deque[Run]) -> Iterator[Stretch]:
    """Play and record all pending runs.

    After a halt, the ticks since the last stretch are played again without the deed or step that
    halted.
    """
    halts: list[AnyReceipt] = []
    blameless = 0
    while pending:
        if (first := pending[0]).tick % DAY == 0:
            pending[0] = _with_retries(first, simulation.world.suspended, recording)
        # Play one day at a time, because the retries at a dawn depend on the halts before it.
        eve = (first.tick // DAY + 1) * DAY - 1
        today = Batch([run for run in pending if run.tick <= eve])
        try:
            for stretch in simulation.play(today, eve):
                now = simulation.world.tick
                for step in stretch.failures:
                    if isinstance(step, StepReceipt) and step.halted:
                        _suspend(pending, step)
                recording.add(list(_take_until(pending, now)), stretch.lines)
                recording.keyframes.consider(simulation.world)
                due = [receipt for receipt in halts if receipt.tick <= now]
                halts = [receipt for receipt in halts if receipt.tick > now]
                failures = sorted([*stretch.failures, *due], key=lambda receipt: receipt.tick)
                yield stretch._replace(failures=failures)
        except Halted as halted:
            if receipt := _skip(pending, halted, simulation.catalog):
                halts.append(receipt)
            elif (blameless := blameless + 1) == _MAX_BLAMELESS_HALTS:
                raise LandwrightError(f"A mod keeps stopping the game: {halted}") from None


def _with_retries(run: Run, suspended: Sequence[str], recording: Recording) -> Run:
    """The run, changed to resume each suspended system whose retry is due."""
    ticks = {system: retries.due(system, recording.halts) for system in suspended}
    due = (system for system, tick in ticks.items() if tick and tick <= run.tick)
    return run._replace(resume=tuple(sorted({*run.resume, *due})))


def _take_until(pending: deque[Run], tick: int) -> Iterator[Run]:
    while pending and pending[0].tick <= tick:
        run = pending.popleft()
        if run.last > tick:
            run, rest = run.split(tick + 1)
            pending.appendleft(rest)
        yield run


def _skip(pending: deque[Run], halted: Halted, catalog: Catalog) -> AnyReceipt | None:
    """Mark the run that halted, so that it skips the halted deed or step when played again.

    Returns the fault's receipt, or None if there is nothing to skip.
    """
    if not any(run.tick <= halted.tick <= run.last for run in pending):
        return None
    if halted.who in catalog.recurring:
        step = StepReceipt(
            halted.tick, halted.who, "fault", reason=str(halted), culprit=halted.mod, halted=True
        )
        return step if _suspend(pending, step) else None
    run = pending[index := _starting_at(pending, halted.tick)]
    if run.fault or not asks_for_a_deed(run.snapshot):
        return None
    pending[index] = run._replace(fault=halted.halt)
    return _receipt(run.snapshot, halted, catalog)


def _suspend(pending: deque[Run], step: StepReceipt) -> bool:
    """Suspend the step's system from its tick on. Returns False if that was already done."""
    run = pending[index := _starting_at(pending, step.tick)]
    pending[index] = run._replace(suspend=tuple(sorted({*run.suspend, step.system})))
    return step.system not in run.suspend


def _starting_at(pending: deque[Run], tick: int) -> int:
    """The index of the run that starts on `tick`, after splitting one if necessary."""
    index = next(index for index, run in enumerate(pending) if tick <= run.last)
    if pending[index].tick == tick:
        return index
    before, pending[index] = pending[index].split(tick)
    pending.insert(index, before)
    return index + 1


def _receipt(snapshot: Snapshot, halted: Halted, catalog: Catalog) -> AnyReceipt:
    if answer := snapshot.answer:
        reason = f"{halted.who}: {halted}"
        stopped = replace(answer, reason=reason, trouble="fault", mod=halted.mod)
        return stopped.receipt(halted.tick)
    return deeds.failed_receipt(
        catalog, halted.tick, raw_command_of(snapshot), "fault", str(halted), halted.mod
    )
