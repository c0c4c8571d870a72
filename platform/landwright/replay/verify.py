"""Replaying a file from its origin or from a keyframe, and checking it against its timeline."""

import itertools
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress

from landwright.base.errors import Divergence, InvalidInput, Unverifiable
from landwright.engine.catalog import Catalog
from landwright.engine.constants import BUILT_IN_FIELDS
from landwright.engine.params import Params
from landwright.engine.state.origin import Recipe
from landwright.engine.state.world import World
from landwright.replay.comparison import Comparison
from landwright.replay.cursor import Cursor
from landwright.replay.format import inputs, limits, timeline
from landwright.replay.format.inputs import Batch
from landwright.replay.format.keyframes import Keyframe
from landwright.replay.format.validation import Malformed
from landwright.replay.keyframes import Keyframes
from landwright.replay.reader import ReplayFile
from landwright.replay.simulation import Simulation

Progress = Callable[[int, int], None]
"""Called with the number of ticks that are done, and the total."""
Start = Callable[[], Simulation]
"""Loads the file's mods afresh."""


class Replayer:
    """Takes a simulation forward through a file. Call `begin` or `jump` first."""

    def __init__(self, file: ReplayFile, simulation: Simulation) -> None:
        self._file, self._simulation = file, simulation
        self._inputs = Cursor(file.line_blocks(inputs.PART), inputs.first_tick)
        self._timeline = Cursor(file.line_blocks(timeline.PART))
        self._comparison = Comparison(file, simulation.catalog.dice, self._timeline)

    @property
    def place(self) -> tuple[int, int]:
        """How far it has read in each of the logs."""
        return self._inputs.offset, self._timeline.offset

    @property
    def last_line(self) -> bytes:
        return self._timeline.last

    def begin(self) -> None:
        begin(self._file, self._simulation)
        self._comparison.checkpoint(self._simulation.world)

    def jump(self, keyframe: Keyframe) -> None:
        """Raises Malformed, with the simulation untouched, unless the keyframe is sound."""
        self._inputs.skip(keyframe.tick)
        self._timeline.skip(keyframe.tick)
        restore(self._simulation, self._file.keyframe_world(keyframe, self.last_line))

    def play(self, until: int, brief: bool = True) -> Iterator[int]:
        """Yields the tick after each stretch. If `brief`, call `settle` before using the world."""
        batches = self._batches(until)
        upcoming = next(batches, None)
        while batch := upcoming:
            upcoming = None
            try:
                for _ in self._comparison.play(self._simulation, batch, until, brief):
                    upcoming = upcoming or next(batches, None)  # read on while the worker is busy
                    yield self._simulation.world.tick
            except InvalidInput:  # a worker found the lines wrong, but only the host is believed
                _ = batch.runs
                raise

    def settle(self) -> None:
        """Bring the world up to date, and check that the timeline has nothing more by then."""
        simulation = self._simulation
        list(self._comparison.play(simulation, Batch([]), simulation.world.tick))
        if simulation.world.tick == self._file.envelope.summary.ticks:
            self._comparison.finish(simulation)
        else:
            self._comparison.check_no_lines_left(simulation.world, later_ones_too=False)

    def _batches(self, until: int) -> Iterator[Batch]:
        """Only each batch's last line is decoded here. Whoever plays it checks the others."""
        covered, last = self._simulation.world.tick, self._file.envelope.summary.ticks
        blocks = self._inputs.through(until if until < last else limits.MAX_TICKS)
        if self._inputs.last and (run := inputs.decode(self._inputs.last)).last > covered:
            blocks = itertools.chain([[inputs.encode(run.split(covered + 1)[1])]], blocks)
        for lines in blocks:
            batch = Batch.of_lines(lines, covered, last)
            covered = batch.last
            yield batch
        if covered < until:
            raise inputs.gap(covered + 1)


def rebuild(file: ReplayFile, simulation: Simulation, until: int, progress: Progress) -> None:
    """Replay from the origin to tick `until`. Going to the last tick proves every deed."""
    (replayer := Replayer(file, simulation)).begin()
    _go_on(replayer, simulation, until, progress)


def seek(
    file: ReplayFile, start: Start, until: int, progress: Progress, kept: Keyframes | None = None
) -> Simulation:
    """A simulation on tick `until`, from the nearest sound keyframe, or else from the origin.

    `kept` gets the keyframes that the game has by then: the file's, and any that it lacked.
    """
    usable = [one for one in file.usable_keyframes() if one.tick <= until]
    if kept and until == file.envelope.summary.ticks:
        usable = _sound_from_the_first(file, usable)
    while True:
        with ExitStack() as unless_done:
            unless_done.callback((simulation := start()).close)
            replayer = _from_nearest(file, simulation, usable)
            if kept:
                kept.adopt(file, usable)
            try:
                _go_on(replayer, simulation, until, progress, kept)
            except (Divergence, Unverifiable):
                if not usable:
                    raise
                usable.clear()  # a mod that keeps a global replays only from the origin
                continue
            unless_done.pop_all()
        return simulation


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
    """Continue from a saved state with no replay. Checks only that it has the mods' parts."""
    check_fit(simulation.catalog, world)
    simulation.restore(world)


def check_fit(catalog: Catalog, world: World) -> None:
    if missing := [name for name in catalog.layers if name not in world.layers]:
        raise Malformed(f"its state lacks the layer {missing[0]}.")
    for name, fields in catalog.entities.items():
        held = world.entities[name].columns if name in world.entities else {}
        if held.keys() != {*BUILT_IN_FIELDS, *fields}:
            raise Malformed(f"its state lacks the entity type {name}, or has other fields for it.")


def _sound_from_the_first(file: ReplayFile, keyframes: list[Keyframe]) -> list[Keyframe]:
    """The keyframes before the first that is not sound. A replay makes the rest again."""
    lines = Cursor(file.line_blocks(timeline.PART))
    for place, keyframe in enumerate(keyframes):
        try:
            lines.skip(keyframe.tick)
            file.keyframe_world(keyframe, lines.last)
        except Malformed:
            return keyframes[:place]
    return keyframes


def _from_nearest(file: ReplayFile, simulation: Simulation, usable: list[Keyframe]) -> Replayer:
    """Start from the last keyframe that is sound. Those after it are removed from `usable`."""
    while usable:
        with suppress(Malformed):
            (replayer := Replayer(file, simulation)).jump(usable[-1])
            return replayer
        usable.pop()
    (replayer := Replayer(file, simulation)).begin()
    return replayer


def _go_on(
    replayer: Replayer,
    simulation: Simulation,
    until: int,
    progress: Progress,
    keyframes: Keyframes | None = None,
) -> None:
    first = simulation.world.tick
    for tick in replayer.play(until, brief=keyframes is None):
        progress(tick - first, until - first)
        if keyframes:
            keyframes.consider(simulation.world)
    replayer.settle()


def _check_recipe(recipe: Recipe, catalog: Catalog) -> None:
    if not (spec := catalog.generators.get(recipe.generator)):
        raise Malformed(f"none of its mods has its generator, {recipe.generator}.")
    try:
        spec.check_attachments(recipe.attachments)
        spec.fill(Params(recipe.params))
    except InvalidInput as error:
        raise Malformed(f"its recipe does not fit its generator: {error}") from None
