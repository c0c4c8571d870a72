"""Replaying a file from its origin, and comparing each result with the recorded timeline."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping

from landwright.base import canonical
from landwright.base.errors import InvalidInput, Unverifiable
from landwright.engine.blame import Halted
from landwright.engine.catalog import Catalog
from landwright.engine.constants import BUILT_IN_FIELDS
from landwright.engine.params import Params
from landwright.engine.rules.receipt import AnyDeed, AnyReceipt, StepReceipt
from landwright.engine.run import Run
from landwright.engine.state.checkpoint import Checkpoint
from landwright.engine.state.origin import Recipe
from landwright.engine.state.world import World
from landwright.replay.divergence import diagnose
from landwright.replay.format import timeline
from landwright.replay.format.envelope import Census, Summary
from landwright.replay.format.inputs import Batch
from landwright.replay.format.validation import Malformed
from landwright.replay.reader import ReplayFile
from landwright.replay.simulation import Simulation, Stretch

Progress = Callable[[int, int], None]
"""Called with the number of ticks that are done, and the total."""

_BATCH_BYTES = 2**20


def rebuild(file: ReplayFile, simulation: Simulation, until: int, progress: Progress) -> None:
    """Bring `simulation` to tick `until`. Going to the last tick verifies the whole file."""
    begin(file, simulation)
    world, first = simulation.world, file.envelope.first_tick
    comparison = Comparison(file, simulation.catalog.dice, file.lines(timeline.PART), world.deeds)
    comparison.checkpoint(world)
    batches, whole = _batches(file.runs_with_lines()), until == file.envelope.summary.ticks
    upcoming = next(batches, None)
    while upcoming and (whole or world.tick < until):
        batch, upcoming = upcoming, None
        for _ in comparison.play(simulation, batch, until, clock_only=True):
            upcoming = upcoming or next(batches, None)  # read ahead while the worker is busy
            progress(world.tick - first, until - first)
    list(comparison.play(simulation, Batch([]), until))  # fetch what `clock_only` left out
    if whole:
        comparison.finish(simulation)


def begin(file: ReplayFile, simulation: Simulation) -> None:
    """Give `simulation` the file's first state."""
    origin = file.origin()
    if origin.parent is None:
        _check_recipe(origin.recipe, simulation.catalog)
    try:
        simulation.begin(origin)
    except InvalidInput as error:
        raise Malformed(f"no world can be made from its origin: {error}") from None


def restore(simulation: Simulation, world: World) -> None:
    """Continue from a file's last state with no replay. Checks only that it has the mods' parts."""
    if missing := [name for name in simulation.catalog.layers if name not in world.layers]:
        raise Malformed(f"its state lacks the layer {missing[0]}.")
    for name, fields in simulation.catalog.entities.items():
        held = world.entities[name].columns if name in world.entities else {}
        if held.keys() != {*BUILT_IN_FIELDS, *fields}:
            raise Malformed(f"its state lacks the entity type {name}, or has other fields for it.")
    simulation.restore(world)


class Comparison:
    """Compares a simulation's results with the `recorded` lines of a timeline.

    `deeds` is the number of deeds before those lines. `end` is the last tick, if it is not the
    file's: a journal's lines continue past its file. If `recorded` is None, every result is
    accepted.
    """

    def __init__(
        self,
        file: ReplayFile,
        dice: Mapping[str, str],
        recorded: Iterable[bytes] | None,
        deeds: int,
        end: int | None = None,
    ) -> None:
        self._file, self._dice, self._deeds = file, dice, deeds
        self._recorded, self._accept_all = iter(recorded or ()), recorded is None
        self._last = file.envelope.summary.ticks if end is None else end
        self._failures: list[AnyReceipt] = []
        self.unverified_failures = Counter[str]()
        """If `recorded` is None: by mod, the number of deeds that were refused or failed."""

    def play(
        self, simulation: Simulation, batch: Batch, until: int, clock_only: bool = False
    ) -> Iterator[Stretch]:
        """Like `Simulation.play`, but a stretch is yielded only once it has matched."""
        try:
            for stretch in simulation.play(batch, until, clock_only):
                for step in stretch.failures:
                    if isinstance(step, StepReceipt) and step.halted:
                        raise Halted(step.system, step.tick, "crash", step.reason, step.mod)
                self._compare(stretch)
                yield stretch
        except Halted as halted:
            raise Unverifiable(
                f"{self._file.name} could not be replayed: on tick {halted.tick:,}, {halted.who} "
                f"was stopped: {halted}\nThat does not mean that the file is wrong.",
                tick=halted.tick,
                mod=halted.mod,
            ) from None

    def checkpoint(self, world: World, final: bool = False) -> None:
        checkpoint = world.checkpoint()._replace(final=final)
        self._compare(Stretch([checkpoint], [timeline.encode(checkpoint)], []))

    def check_no_lines_left(self, world: World) -> None:
        """Raise if a recorded line is left over, which the replay failed to produce."""
        if (left := next(self._recorded, None)) is not None:
            self._recorded = iter([left])
            self.checkpoint(world, final=True)

    def finish(self, simulation: Simulation) -> None:
        """Check the final checkpoint, and that the envelope describes the replayed world."""
        self.checkpoint(simulation.world, final=True)
        if next(self._recorded, None) is not None:
            raise Malformed(f"{timeline.PART} goes on past its final checkpoint.")
        if list(self._file.envelope.looks.items()) != list(simulation.catalog.looks.items()):
            raise Malformed("the colours saved in it differ from those that its mods declare.")
        if Summary.of(simulation.world) != self._file.envelope.summary:
            raise Malformed("the summary in its envelope does not match the replayed world.")
        if Census.of(simulation.world, simulation.catalog) != self._file.envelope.census:
            raise Malformed("the census in its envelope does not match the replayed world.")

    def _compare(self, stretch: Stretch) -> None:
        if self._accept_all:
            deeds = (one for one in stretch.failures if not isinstance(one, StepReceipt))
            self.unverified_failures.update(deed.mod or "the engine" for deed in deeds)
            return
        # A recorded deed that now fails is noticed only at the next line, perhaps a stretch later.
        self._failures += stretch.failures
        pairs = zip(stretch.results, stretch.lines, strict=True)
        for result, line in pairs:
            # Playback passes only the lines up to its target. Past those, expect the file's end.
            recorded = next(self._recorded, None) or self._final_line()
            if line != recorded:
                expected, actual = timeline.to_json(recorded), timeline.to_json(line)
                if canonical.dumps(expected) != canonical.dumps(actual):
                    rest = (one for one, _ in pairs if one.tick == result.tick)
                    steps = [one.system for one in rest if isinstance(one, StepReceipt)]
                    raise diagnose(
                        self._file, self._deeds, expected, actual, self._failures, self._dice, steps
                    )
            self._deeds += isinstance(result, AnyDeed)
        if stretch.lines:
            self._failures = stretch.failures

    def _final_line(self) -> bytes:
        world_hash = self._file.envelope.summary.world_hash
        return timeline.encode(
            Checkpoint(self._last, world_hash, {"layers": {}, "state": {}}, True)
        )


def _check_recipe(recipe: Recipe, catalog: Catalog) -> None:
    if not (spec := catalog.generators.get(recipe.generator)):
        raise Malformed(f"none of its mods has its generator, {recipe.generator}.")
    try:
        spec.check_attachments(recipe.attachments)
        spec.fill(Params(recipe.params))
    except InvalidInput as error:
        raise Malformed(f"its recipe does not fit its generator: {error}") from None


def _batches(runs_with_lines: Iterable[tuple[Run, bytes]]) -> Iterator[Batch]:
    runs, encoded = list[Run](), bytearray()
    for run, line in runs_with_lines:
        runs.append(run)
        encoded += line
        if len(encoded) >= _BATCH_BYTES:
            yield Batch(runs, bytes(encoded))
            runs, encoded = [], bytearray()
    if runs:
        yield Batch(runs, bytes(encoded))
