"""The engine, driven by lines of inputs and answering with lines of timeline."""

import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, Protocol

import numpy as np

from landwright.engine import ticks
from landwright.engine.blame import Halted
from landwright.engine.catalog import Catalog
from landwright.engine.loading.registry import Registry
from landwright.engine.rules import deeds, genesis, readouts
from landwright.engine.rules.commands import Asked
from landwright.engine.rules.readouts import Reading
from landwright.engine.rules.receipt import AnyReceipt, Receipt
from landwright.engine.state.origin import Origin
from landwright.engine.state.world import Block, Checkpoint, World
from landwright.engine.watch import UNWATCHED, Watch
from landwright.mods.composition import ModSet
from landwright.replay.format import inputs, timeline


class Stretch(NamedTuple):
    """What happened over some ticks."""

    timeline: list[bytes]
    failures: list[AnyReceipt]
    """Commands, wishes and steps that were refused or raised, which the timeline leaves out."""


class Simulation(Protocol):
    """One composition and one world, in this process or in a worker."""

    catalog: Catalog
    world: World

    def begin(self, origin: Origin) -> None: ...

    def restore(self, world: World) -> None: ...

    def rewind(self, header: Mapping[str, Any], patches: Sequence[Block]) -> None: ...

    def play(self, lines: Sequence[bytes], until: int, cells: bool = True) -> Iterator[Stretch]:
        """Consume inputs up to tick `until`. At each stretch, `world` is as it ended.

        If this raises Halted, the world is as the last stretch left it. Without `cells`, its
        layers may lag until a later call with them, which is quicker.
        """

    def preview(self, asked: Asked) -> Receipt: ...

    def quote(self, asked: Sequence[Asked]) -> dict[str, int]: ...

    def read(self, names: Sequence[str]) -> list[Reading]: ...

    @property
    def running(self) -> str: ...

    def close(self) -> None: ...


class InProcess:
    world: World
    running = ""

    def __init__(self, modset: ModSet, watch: Watch = UNWATCHED) -> None:
        with _only_warning():
            self.registry = Registry(modset, watch)
        self.catalog = self.registry.catalog

    def begin(self, origin: Origin) -> None:
        with _only_warning():
            self.world = genesis.begin(self.registry, origin)

    def restore(self, world: World) -> None:
        self.world = world

    def rewind(self, header: Mapping[str, Any], patches: Sequence[Block]) -> None:
        self.world.update(header, patches)

    def play(self, lines: Sequence[bytes], until: int, cells: bool = True) -> Iterator[Stretch]:
        events, more = self._events(lines, until), True
        while more:
            stretch = Stretch([], [])
            try:
                with _only_warning():
                    more = _fill(stretch, events)
            except Halted:
                yield stretch
                raise
            yield stretch

    def preview(self, asked: Asked) -> Receipt:
        self.world.tick += 1  # that of the deed, if it were done now
        try:
            with _only_warning():
                return deeds.perform(self.registry, self.world, asked, self.world.budget, False)
        finally:
            self.world.tick -= 1

    def quote(self, asked: Sequence[Asked]) -> dict[str, int]:
        with _only_warning():
            costs = {one.verb: deeds.quote(self.registry, self.world, one) for one in asked}
        return {verb: cost for verb, cost in costs.items() if cost is not None}

    def read(self, names: Sequence[str]) -> list[Reading]:
        with _only_warning():
            return list(readouts.read(self.registry, self.world, names))

    def close(self) -> None:
        self.registry.close()

    def _events(self, lines: Iterable[bytes], until: int) -> Iterator[AnyReceipt | Checkpoint]:
        world = self.world
        for line in lines:
            if world.tick >= until:
                return
            run = inputs.decode(line)
            count = min(run.ticks, until - world.tick)
            yield from ticks.play(self.registry, world, run.begin(world), count)


def _fill(stretch: Stretch, events: Iterator[AnyReceipt | Checkpoint]) -> bool:
    """Take events up to the next checkpoint. Returns whether there may be more."""
    for event in events:
        if isinstance(event, Checkpoint):
            stretch.timeline.append(timeline.checkpoint_line(event))
            return True
        if event.committed:
            stretch.timeline.append(timeline.line_of(event))
        else:
            stretch.failures.append(event)
    return False


@contextmanager
def _only_warning() -> Iterator[None]:
    """A caller that turns warnings into errors must not change what a mod does."""
    with warnings.catch_warnings(action="default"), np.errstate(all="warn", under="ignore"):
        yield
