"""Running a file again from its origin, comparing each deed and checkpoint as it comes."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from landwright import canonical
from landwright.engine.blame import Halted
from landwright.engine.catalog import Catalog, mod_of
from landwright.engine.origin import Recipe
from landwright.engine.params import Params
from landwright.engine.receipt import AnyReceipt, StepReceipt
from landwright.engine.world import World
from landwright.errors import InvalidInput, Unverifiable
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
    summary, origin = file.envelope.summary, file.origin()
    if origin.parent is None:
        _check_recipe(origin.recipe, simulation.catalog)
    try:
        simulation.begin(origin)
    except InvalidInput as error:
        raise Malformed(f"its origin gives no world: {error}") from None
    world, recorded = simulation.world, _Comparison(file, simulation.catalog.dice)
    recorded.compare(Stretch([timeline.checkpoint_line(world.checkpoint())], []))

    for batch in _batches(file.input_lines()):
        try:
            for stretch in simulation.play(batch, until):
                for step in stretch.failures:
                    if isinstance(step, StepReceipt) and step.halted:
                        raise Halted(step.system, step.tick, "crash", step.reason)
                recorded.compare(stretch)
                progress(world.tick - origin.ticks, until - origin.ticks)
        except Halted as halted:
            raise _unverifiable(file, halted) from None
        if world.tick == until < summary.ticks:
            return
    recorded.compare(Stretch([timeline.checkpoint_line(world.checkpoint(), final=True)], []))
    recorded.expect_end()
    if list(file.envelope.looks.items()) != list(simulation.catalog.looks.items()):
        raise Malformed("its looks are not those of its mods.")
    if Summary.of(world) != summary:
        raise Malformed("its counts are not those of its world.")


def restore(simulation: Simulation, world: World) -> None:
    """Take a file's last state on trust, as far as it has what the mods need."""
    if missing := [name for name in simulation.catalog.layers if name not in world.layers]:
        raise Malformed(f"its state lacks the layer {missing[0]}.")
    simulation.restore(world)


def _check_recipe(recipe: Recipe, catalog: Catalog) -> None:
    if not (card := catalog.generators.get(recipe.generator)):
        raise Malformed(f"none of its mods has its generator, {recipe.generator}.")
    try:
        card.check_attachments(recipe.attachments)
        card.fill(Params(recipe.params))
    except InvalidInput as error:
        raise Malformed(f"its recipe does not fit its generator: {error}") from None


class _Comparison:
    def __init__(self, file: ReplayFile, dice: Mapping[str, str]) -> None:
        self._file, self._dice = file, dice
        self._recorded = file.lines(timeline.PART)
        self._deeds = file.envelope.parent.deeds if file.envelope.parent else 0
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
