"""The engine, driven by lines of inputs and answering with lines of timeline."""

import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, Protocol

import numpy as np

from landwright.engine import ticks
from landwright.engine.blame import Halted
from landwright.engine.catalog import Catalog
from landwright.engine.loader import Watch
from landwright.engine.receipt import AnyReceipt
from landwright.engine.registry import Registry
from landwright.engine.snapshot import IDLE
from landwright.engine.world import Checkpoint, Patch, Recipe, World
from landwright.mods.composition import ModSet
from landwright.replay import inputs, timeline


class Stretch(NamedTuple):
    """What happened over some ticks."""

    timeline: list[bytes]
    failures: list[AnyReceipt]
    """Commands and wishes that were refused or raised, which the timeline leaves out."""


class Simulation(Protocol):
    """One composition and one world, in this process or in a worker."""

    catalog: Catalog
    world: World

    def generate(self, recipe: Recipe) -> None: ...

    def restore(self, world: World) -> None: ...

    def rewind(self, header: Mapping[str, Any], patches: Sequence[Patch]) -> None: ...

    def play(self, lines: Sequence[bytes], until: int) -> Iterator[Stretch]:
        """Consume inputs up to tick `until`. At each stretch, `world` is as it ended.

        If this raises Halted, the world is as the last stretch left it.
        """

    def close(self) -> None: ...


class InProcess:
    world: World

    def __init__(self, modset: ModSet, watch: Watch = lambda who, tick: None) -> None:
        self._watch = watch
        with _only_warning():
            self._registry = Registry(modset, watch)
        self.catalog = self._registry.catalog

    def generate(self, recipe: Recipe) -> None:
        with _only_warning():
            self.world = ticks.generate(self._registry, recipe, self._watch)

    def restore(self, world: World) -> None:
        self.world = world

    def rewind(self, header: Mapping[str, Any], patches: Sequence[Patch]) -> None:
        self.world.update(header, patches)

    def play(self, lines: Sequence[bytes], until: int) -> Iterator[Stretch]:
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

    def close(self) -> None:
        self._registry.close()

    def _events(self, lines: Iterable[bytes], until: int) -> Iterator[AnyReceipt | Checkpoint]:
        world = self.world
        for line in lines:
            if world.tick >= until:
                return
            run = inputs.decode(line)
            snapshot = IDLE if run.fault else run.snapshot
            count = min(run.ticks, until - world.tick)
            yield from ticks.play(self._registry, world, snapshot, count, self._watch)


def _fill(stretch: Stretch, events: Iterator[AnyReceipt | Checkpoint]) -> bool:
    """Take events up to the next checkpoint. Returns whether there may be more."""
    for event in events:
        if isinstance(event, Checkpoint):
            stretch.timeline.append(timeline.checkpoint_line(event))
            return True
        if event.committed:
            stretch.timeline.append(timeline.deed_line(event))
        else:
            stretch.failures.append(event)
    return False


@contextmanager
def _only_warning() -> Iterator[None]:
    """A caller that turns warnings into errors must not change what a mod does."""
    with warnings.catch_warnings(action="default"), np.errstate(all="warn", under="ignore"):
        yield
