"""Running a file again from its origin, comparing each deed and checkpoint as it comes."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from landwright import canonical
from landwright.engine.blame import Halted
from landwright.engine.catalog import mod_of
from landwright.engine.receipt import AnyReceipt
from landwright.errors import Unverifiable
from landwright.replay import timeline
from landwright.replay.divergence import diagnose
from landwright.replay.envelope import Summary
from landwright.replay.reader import ReplayFile
from landwright.replay.records import Malformed
from landwright.replay.simulation import Simulation, Stretch

Progress = Callable[[int, int], None]
"""Told how many ticks are done, and of how many."""

_BATCH_BYTES = 2**20


def rebuild(file: ReplayFile, simulation: Simulation, until: int, progress: Progress) -> None:
    """Bring `simulation` to tick `until`. Going to the last tick verifies the whole file."""
    recipe, summary = file.envelope.recipe, file.envelope.summary
    if recipe.generator not in simulation.catalog.generators:
        raise Malformed(f"none of its mods has its generator, {recipe.generator}.")
    simulation.generate(recipe)
    world, recorded = simulation.world, _Comparison(file, simulation.catalog.dice)
    recorded.compare(Stretch([timeline.checkpoint_line(world.checkpoint())], []))

    for batch in _batches(file.input_lines()):
        try:
            for stretch in simulation.play(batch, until):
                recorded.compare(stretch)
                progress(world.tick, until)
        except Halted as halted:
            raise _unverifiable(file, halted) from None
        if world.tick == until < summary.ticks:
            return
    recorded.compare(Stretch([timeline.checkpoint_line(world.checkpoint(), final=True)], []))
    recorded.expect_end()
    if Summary.of(world) != summary:
        raise Malformed("its counts are not those of its world.")


class _Comparison:
    def __init__(self, file: ReplayFile, dice: Mapping[str, str]) -> None:
        self._file, self._dice = file, dice
        self._recorded = file.lines(timeline.PART)
        self._deeds = 0
        self._failures: list[AnyReceipt] = []

    def compare(self, stretch: Stretch) -> None:
        # A recorded deed that now fails shows only at the next line, perhaps a stretch later.
        self._failures += stretch.failures
        for line in stretch.timeline:
            recorded = next(self._recorded, b"")
            if line != recorded:
                expected, actual = timeline.parse(recorded), timeline.parse(line)
                if canonical.dumps(expected) != canonical.dumps(actual):
                    raise diagnose(
                        self._file, self._deeds, expected, actual, self._failures, self._dice
                    )
            self._deeds += timeline.is_deed(line)
        if stretch.timeline:
            self._failures = stretch.failures

    def expect_end(self) -> None:
        if next(self._recorded, None) is not None:
            raise Malformed(f"{timeline.PART} goes on past its final checkpoint.")


def _batches(lines: Iterable[bytes]) -> Iterator[list[bytes]]:
    batch: list[bytes] = []
    size = 0
    for line in lines:
        batch.append(line)
        size += len(line)
        if size >= _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _unverifiable(file: ReplayFile, halted: Halted) -> Unverifiable:
    return Unverifiable(
        f"{file.name} could not be replayed: on tick {halted.tick:,}, {halted.who} was stopped: "
        f"{halted}\nThat does not mean that the file is wrong.",
        tick=halted.tick,
        mod=mod_of(halted.who),
    )
