"""The engine, driven by lines of inputs and answering with lines of timeline."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from landwright.engine import ticks
from landwright.engine.catalog import Catalog
from landwright.engine.receipt import Receipt
from landwright.engine.registry import Registry, Watch
from landwright.engine.snapshot import IDLE
from landwright.engine.world import Checkpoint, Patch, Recipe, World
from landwright.mods.composition import ModSet
from landwright.replay import inputs, timeline
from landwright.replay.inputs import Halt
from landwright.replay.records import Malformed


class Stretch(NamedTuple):
    """What happened over some ticks."""

    timeline: list[bytes]
    failures: list[Receipt]
    """Commands that were refused or raised, which the timeline leaves out."""


class Halted(Exception):
    """Mod code never came back. The world is as the last stretch left it."""

    def __init__(self, who: str, tick: int, halt: Halt, what: str) -> None:
        super().__init__(what)
        self.who, self.tick, self.halt = who, tick, halt


class Simulation(Protocol):
    """One composition and one world, in this process or in a worker."""

    catalog: Catalog
    world: World

    def generate(self, recipe: Recipe) -> None: ...

    def restore(self, world: World) -> None: ...

    def rewind(self, header: Mapping[str, Any], patches: Sequence[Patch]) -> None: ...

    def play(self, lines: Sequence[bytes], until: int) -> Iterator[Stretch]:
        """Consume inputs up to tick `until`. At each stretch, `world` is as it ended."""

    def close(self) -> None: ...


class InProcess:
    world: World

    def __init__(self, modset: ModSet, watch: Watch = lambda who, tick: None) -> None:
        self._watch = watch
        self._registry = Registry(modset, watch)
        self.catalog = self._registry.catalog

    def generate(self, recipe: Recipe) -> None:
        self.world = ticks.generate(self._registry, recipe, self._watch)

    def restore(self, world: World) -> None:
        self.world = world

    def rewind(self, header: Mapping[str, Any], patches: Sequence[Patch]) -> None:
        self.world.update(header, patches)

    def play(self, lines: Sequence[bytes], until: int) -> Iterator[Stretch]:
        stretch = Stretch([], [])
        for event in self._events(lines, until):
            if isinstance(event, Checkpoint):
                stretch.timeline.append(timeline.checkpoint_line(event))
                yield stretch
                stretch = Stretch([], [])
            elif event.outcome == "done":
                stretch.timeline.append(timeline.deed_line(event))
            else:
                stretch.failures.append(event)
        yield stretch

    def close(self) -> None:
        self._registry.close()

    def _events(self, lines: Iterable[bytes], until: int) -> Iterator[Receipt | Checkpoint]:
        world = self.world
        for line in lines:
            if world.tick >= until:
                return
            run = inputs.decode(line)
            if run.tick > world.tick + 1:
                raise Malformed(f"{inputs.PART} has no input for tick {world.tick + 1:,}.")
            if run.tick <= world.tick:
                raise Malformed(f"{inputs.PART} has two inputs for tick {run.tick:,}.")
            snapshot, count = (
                IDLE if run.fault else run.snapshot,
                min(run.ticks, until - world.tick),
            )
            yield from ticks.play(self._registry, world, snapshot, count, self._watch)
