"""Finding populations that grow without bound, inside the lab's worker.

Watching alone cannot tell slow growth from growth toward a distant cap. So a population that is
still growing after some days is multiplied, again and again, to see whether anything then stops it.
"""

import itertools
from collections.abc import Iterator, Sequence
from time import process_time as cpu_clock  # imported before the instruments replace it
from typing import NamedTuple

import numpy as np

from landwright.engine import ticks
from landwright.engine.catalog import mod_of
from landwright.engine.loading.registry import Registry
from landwright.engine.rules import systems
from landwright.engine.rules.receipt import AnyReceipt, StepReceipt
from landwright.engine.run import Run
from landwright.engine.snapshot import IDLE, asks_for_a_deed
from landwright.engine.state.entities import SPAWNED
from landwright.engine.state.world import World
from landwright.lab.check.meter import Meter
from landwright.lab.check.observations import BOUNDED, GROWING, Observation
from landwright_sdk import DAY

_FIRST_DAYS, _MOST_DAYS = 3, 24
_WATCHING_S, _MULTIPLYING_S, _ONE_SIZE_S = 4.0, 3.0, 0.5
_FACTOR = 8
_LARGEST = 1_000_001
"""A population that still grows at this size has no cap."""
_COPY_TICKS = 100


class _Birth(NamedTuple):
    tick: int
    earlier: World
    """A copy of the world from a little before that tick."""


class GrowthStudy:
    def __init__(self, registry: Registry, runs: Sequence[Run], meter: Meter) -> None:
        """`registry` must report to `meter`. After the last of `runs`, the player is idle."""
        self._registry, self._runs, self._meter = registry, runs, meter
        self._counts: dict[int, dict[str, int]] = {}
        """By tick, the number of each type."""
        self._births: dict[str, _Birth] = {}
        """By type, the last time that a system or a listener added to it."""

    def run(self, world: World) -> Iterator[Observation]:
        """Yield any fault, and verdicts on the growing types. A type's last verdict counts.

        Each is sent at once, since a multiplied population may be more than the mod can survive.
        """
        self._start = world.tick
        for fault in self._watch(world):
            yield Observation(fault.tick, fault.system, fault.mod, "fault", reason=fault.reason)
        exploded = self._meter.exploded and self._meter.exploded[0]
        growing = [name for name in self._births if name == exploded or self._rose(name)]
        for name, who in [(name, self._meter.breeder(name)) for name in growing]:
            seen = Observation(world.tick, who, mod_of(who), GROWING, name)
            course = f"{name} grew to {len(world.entities[name]):,} in {world.tick:,} ticks"
            if name == exploded:
                yield seen._replace(reason=course)
            for size, grew in self._multiply(name):
                reason = f"{course}, and still grew when the lab made it {size:,}"
                yield seen._replace(reason=reason) if grew else seen._replace(outcome=BOUNDED)

    def _watch(self, world: World) -> list[StepReceipt]:
        """Play for some days, and for longer while any type reaches new heights."""
        self._meter.follow(self._registry, world)
        slowest = max(self._registry.catalog.recurring.values(), default=0)
        last = self._runs[-1].last if self._runs else 0
        end = min(last + _FIRST_DAYS * max(DAY, slowest), last + _MOST_DAYS * DAY)
        deadline, earlier, faults = cpu_clock() + _WATCHING_S, world.copy(), list[StepReceipt]()
        while world.tick < end and not (faults or self._meter.exploded or cpu_clock() > deadline):
            if world.tick >= earlier.tick + _COPY_TICKS:
                earlier = world.copy()
            added = {name: tally.total() for name, tally in self._meter.added.items()}
            faults = [one for one in self._advance(world, end) if isinstance(one, StepReceipt)]
            self._counts[world.tick] = world.entities.counts()
            for name, tally in self._meter.added.items():
                if tally.total() > added.get(name, 0):
                    self._births[name] = _Birth(world.tick, earlier)
            if world.tick == end and any(map(self._peaked, self._births)):
                end = min(2 * end, last + _MOST_DAYS * DAY)
        return faults

    def _advance(self, world: World, end: int) -> list[AnyReceipt]:
        """Play up to the next tick on which anything can happen. Returns the faults."""
        tick = world.tick + 1
        run = next((one for one in self._runs if one.last >= tick), Run(tick, end, IDLE))
        if not asks_for_a_deed(run.snapshot):
            latest = min(run.last, end, world.tick + _COPY_TICKS - world.tick % _COPY_TICKS)
            tick = systems.next_due(self._registry, world, latest)
        results = list(ticks.play(self._registry, world, [run], tick))
        self._meter.stop()
        self._meter.seconds.clear()
        return [one for one in results if isinstance(one, AnyReceipt) and one.outcome == "fault"]

    def _thirds(self, name: str) -> tuple[list[int], list[int]]:
        """The type's numbers in the middle third of the time so far, and in the last third."""
        span = max(self._counts) - self._start
        third = {tick: 3 * (tick - self._start) / span for tick in self._counts}
        middle, last = (
            [counts[name] for tick, counts in self._counts.items() if n < third[tick] <= n + 1]
            for n in (1, 2)
        )
        return middle or last, last

    def _peaked(self, name: str) -> bool:
        middle, last = self._thirds(name)
        return max(last) > max(middle)

    def _rose(self, name: str) -> bool:
        """A cycle may reach a new peak by chance, so its troughs must have risen too."""
        middle, last = self._thirds(name)
        return max(last) > max(middle) and min(last) > min(middle)

    def _multiply(self, name: str) -> Iterator[tuple[int, bool]]:
        """Replay the last birth among ever more copies. Yields each size, and whether it grew."""
        tick, before = self._births[name].tick, self._births[name].earlier.copy()
        while before.tick < tick - 1:
            self._advance(before, tick - 1)
        size, deadline = len(before.entities[name]), cpu_clock() + _MULTIPLYING_S
        while size and size < _LARGEST and cpu_clock() < deadline:
            size = min(size * _FACTOR, _LARGEST)
            if (grew := self._grows(_multiplied(before, name, size), name)) is None:
                return
            yield size, grew
            if not grew:
                return

    def _grows(self, world: World, name: str) -> bool | None:
        """Whether the type gains over a day, or as much of one as is quick. None on a fault."""
        population, end = world.entities[name], world.tick + DAY
        size, deadline = len(population), cpu_clock() + _ONE_SIZE_S
        for step in itertools.count():
            gone_far = not size // 2 < len(population) < size * 3 // 2
            if step and (world.tick == end or gone_far or cpu_clock() > deadline):
                break
            if self._advance(world, end):
                return None
        return len(population) > size


def _multiplied(world: World, name: str, size: int) -> World:
    """A copy of the world in which the type's entities repeat, with their places and ages."""
    world = world.copy()
    population = world.entities[name]
    more, spawned = size - len(population), population.spawned
    columns = {field: np.resize(column, size) for field, column in population.columns.items()}
    columns["id"][-more:] = np.arange(spawned + 1, spawned + more + 1)
    world.entities.apply({(name, field): column for field, column in columns.items()})
    world.entities.apply({(name, SPAWNED): spawned + more})
    return world
