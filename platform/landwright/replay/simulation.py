"""The interface to the engine, in this process or in a worker: runs go in, results come out."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple, Protocol

import numpy as np

from landwright.engine import ticks
from landwright.engine.blame import Halted, HaltedMidTick
from landwright.engine.catalog import Catalog
from landwright.engine.cues import Cued
from landwright.engine.loading import nouns, registration
from landwright.engine.rules import deeds, first_state, queries
from landwright.engine.rules.commands import RawCommand
from landwright.engine.rules.deeds import Quote
from landwright.engine.rules.queries import Reading, Selection
from landwright.engine.rules.receipt import AnyReceipt, Receipt, WishReceipt
from landwright.engine.state.checkpoint import Checkpoint
from landwright.engine.state.delta import Delta
from landwright.engine.state.origin import Origin
from landwright.engine.state.world import Feed, World
from landwright.engine.ticks import Result
from landwright.engine.timer import Timer, Timings
from landwright.engine.tracer import Tracer, Write
from landwright.engine.watch import UNWATCHED, Watch
from landwright.mods.composition import ModSet
from landwright.replay.format import timeline
from landwright.replay.format.inputs import Batch
from landwright_sdk import Point


class Stretch(NamedTuple):
    """What happened over some ticks, up to one checkpoint."""

    results: list[Result]
    """The deeds, wishes and steps that were committed, and the checkpoint."""
    lines: list[bytes]
    """Each result as a line of the timeline. These are only recorded and compared."""
    failures: list[AnyReceipt]
    """The commands, wishes and steps that were refused or raised. The timeline omits them."""
    cues: Sequence[Cued] = ()


class Simulation(Protocol):
    """One composition and one world, in this process or in a worker."""

    catalog: Catalog
    world: World
    cueing: bool
    """Whether `play` gives the cues of what is committed. Without that, a cue costs nothing."""

    def begin(self, origin: Origin) -> Sequence[str]:
        """Make the world's first state. Returns what its generator said."""

    def restore(self, world: World) -> None:
        """Continue from a saved world."""

    def apply(self, delta: Delta) -> None:
        """Change the world without running any mod, as undo and seeking do."""

    def play(self, batch: Batch, until: int, brief: bool = False) -> Iterator[Stretch]:
        """Play the runs, up to tick `until`. Each stretch is yielded with `world` at its end.

        If this raises Halted, the world is as the last stretch left it. `brief` is faster: a
        stretch may lack its `results`, and only the world's clock is sure to be up to date, until a
        later call without it.
        """

    def preview(self, raw: RawCommand) -> Receipt:
        """The receipt that the deed would get on the next tick."""

    def quote(self, raw: Sequence[RawCommand]) -> list[Quote]:
        """What each deed would cost now."""

    def query(
        self, kind: str, names: Sequence[str], selection: Selection | None = None
    ) -> list[Reading]:
        """The present values of some contributions, of a kind that has a `Query`."""

    def trace(self, cell: Point) -> None:
        """Note each change to this cell from now on. It must be on the map."""

    def take_writes(self) -> list[Write]:
        """The changes to the traced cell since the last call, in order."""

    def take_timings(self) -> Timings:
        """The time that mods took since the last call. Nothing is timed before the first."""

    @property
    def running(self) -> str:
        """The contribution that a worker ran last. Safe to read from any thread."""

    def close(self) -> None: ...


class InProcess:
    """A `Simulation` that runs the mods in this process."""

    world: World
    running, cueing = "", False

    def __init__(self, modset: ModSet, watch: Watch = UNWATCHED, disposable: bool = False) -> None:
        """A `disposable` simulation is never used after a halt, as a worker's is not."""
        with _default_warnings():
            self.registry = registration.load(modset, watch)
        self.catalog = self.registry.catalog
        # Only a signal's listener can halt part of the way through a tick.
        self._needs_backup = bool(self.registry.signal_listeners) and not disposable
        self._backup: tuple[World, Feed] | None = None
        self._timer: Timer | None = None

    def begin(self, origin: Origin) -> Sequence[str]:
        said: list[str] = []
        with self._running_mods(nouns.ORIGIN):
            self.world = first_state.build(self.registry, origin, said)
        if tracer := self.registry.tracer:
            tracer.commit()
        return said

    def restore(self, world: World) -> None:
        self.world = world

    def apply(self, delta: Delta) -> None:
        self.world.apply(delta)

    def play(self, batch: Batch, until: int, brief: bool = False) -> Iterator[Stretch]:
        results, more = ticks.play(self.registry, self.world, batch.runs, until), True
        if self._timer:
            results = _timed(results, self._timer)
        if tracer := self.registry.tracer:
            results = _traced(results, tracer, self.world)
        while more:
            stretch, cues = Stretch([], [], []), self.registry.cues
            cues.start(self.cueing)
            backup = self._backed_up() if self._needs_backup else None
            try:
                with self._running_mods():
                    more = _fill(stretch, results)
            except HaltedMidTick:
                if backup:
                    self.world.apply(self.world.changes_to(backup))
                raise
            except Halted:
                yield stretch._replace(cues=cues.take())
                raise
            yield stretch._replace(cues=cues.take())

    def _backed_up(self) -> World:
        """A copy of the world. It is kept up to date by deltas, like a host's copy."""
        if self._backup is None or self._backup[1].world is not self.world:
            self._backup = self.world.copy(), Feed(self.world)
        copy, feed = self._backup
        copy.apply(feed.take())
        return copy

    def preview(self, raw: RawCommand) -> Receipt:
        self.world.tick += 1
        try:
            with self._running_mods():
                order = deeds.order(self.registry, self.world.size, raw)
                return deeds.perform(self.registry, self.world, order, self.world.budget, False)
        finally:
            self.world.tick -= 1

    def quote(self, raw: Sequence[RawCommand]) -> list[Quote]:
        with self._running_mods():
            return [deeds.quote(self.registry, self.world, one) for one in raw]

    def query(
        self, kind: str, names: Sequence[str], selection: Selection | None = None
    ) -> list[Reading]:
        with self._running_mods(kind):
            return list(queries.query(self.registry, self.world, kind, names, selection))

    def trace(self, cell: Point) -> None:
        self.registry.tracer = Tracer(cell)

    def take_writes(self) -> list[Write]:
        tracer = self.registry.tracer
        assert tracer is not None
        writes, tracer.writes = tracer.writes, []
        return writes

    def take_timings(self) -> Timings:
        if self._timer is None:
            names = nouns.timed_names(self.catalog)
            self.registry.watch = self._timer = Timer(self.registry.watch, names)
        return self._timer.take()

    def close(self) -> None:
        self.registry.close()

    @contextmanager
    def _running_mods(self, kind: str = "") -> Iterator[None]:
        if self._timer:
            self._timer.start(kind)
        with _default_warnings():
            yield
        if self._timer:
            self._timer.stop()


def _timed(results: Iterator[Result], timer: Timer) -> Iterator[Result]:
    for result in results:
        timer.stop()
        yield result


def _traced(results: Iterator[Result], tracer: Tracer, world: World) -> Iterator[Result]:
    """Each result follows straight on the writes that it is for."""
    for result in results:
        if isinstance(result, WishReceipt):
            if not result.effects:  # they were only tried, on a copy of the world
                tracer.discard()
            tracer.commit(world.deeds, result.wish)
        else:
            tracer.commit(world.deeds if isinstance(result, Receipt) else None)
        yield result


def _fill(stretch: Stretch, results: Iterator[Result]) -> bool:
    """Take results up to the next checkpoint. Returns whether there may be more."""
    try:
        for result in results:
            if isinstance(result, Checkpoint):
                stretch.results.append(result)
                return True
            (stretch.results if result.committed else stretch.failures).append(result)
        return False
    finally:  # one short loop is quicker than the same work among each deed's other work
        stretch.lines.extend(map(timeline.encode, stretch.results))


@contextmanager
def _default_warnings() -> Iterator[None]:
    """Reset the warning filters, since a caller's "error" filter would change what mods do."""
    with warnings.catch_warnings(action="default"), np.errstate(all="warn", under="ignore"):
        yield
