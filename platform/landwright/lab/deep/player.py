"""Playing a long trial inside the deep checks' worker. Only what goes wrong is reported."""

from collections.abc import Iterator, Sequence
from time import process_time as cpu_clock  # imported before the instruments replace it
from typing import NamedTuple

from landwright.engine import ticks
from landwright.engine.catalog import mod_of
from landwright.engine.loading.registry import Registry
from landwright.engine.rules import systems
from landwright.engine.rules.receipt import AnyReceipt, WishReceipt
from landwright.engine.run import Run
from landwright.engine.snapshot import asks_for_a_deed
from landwright.engine.state.world import World
from landwright.lab.check.buttons import PanelSpotter
from landwright.lab.check.meter import Meter
from landwright.lab.check.observations import Observation
from landwright.lab.check.player import actor
from landwright_sdk import DAY

_MOST_FAULTS, _OVERTIME = 20, 5
_SAMPLE_DEEDS, _SAMPLE_TICKS = 50, DAY // 4


class Sample(NamedTuple):
    """What may grow, at one moment of the game."""

    tick: int
    deeds: int
    state: str
    entities: dict[str, int]


class LongPlayer:
    def __init__(self, registry: Registry, world: World, meter: Meter, mod_id: str) -> None:
        """`registry` must report to `meter`."""
        self.registry, self.world, self.meter, self.mod_id = registry, world, meter, mod_id
        self.deeds, self.faults = 0, 0
        self.own_s = 0.0
        """The time in the mod's own systems and listeners."""
        self.samples = [self._sample()]
        self._spotter, self._failed = PanelSpotter(), set[str]()

    def play(
        self, runs: Sequence[Run], until: int, budget_s: float, least: int = 0
    ) -> Iterator[Observation]:
        """Yield each contribution's first fault. The game ends early when its CPU time is spent.

        It has several times as long in which to reach tick `least`.
        """
        began = cpu_clock()
        for run in runs:
            while self.world.tick < min(run.last, until):
                allowed_s = budget_s * (_OVERTIME if self.world.tick < least else 1)
                if cpu_clock() - began > allowed_s or self.faults >= _MOST_FAULTS:
                    yield from self._look()
                    return
                yield from self._advance(run, min(run.last, until))
                last = self.samples[-1]
                deeds, waited = self.deeds - last.deeds, self.world.tick - last.tick
                if deeds >= _SAMPLE_DEEDS or waited >= _SAMPLE_TICKS:
                    yield from self._look()
        yield from self._look()

    def _advance(self, run: Run, end: int) -> Iterator[Observation]:
        """Play up to the next tick on which anything can happen."""
        registry, world, tick = self.registry, self.world, self.world.tick + 1
        if asks_for_a_deed(run.snapshot):
            self.deeds += 1
        else:
            tick = systems.next_due(registry, world, min(end, world.tick + _SAMPLE_TICKS))
        results = list(ticks.play(registry, world, [run], tick))
        self.meter.stop()
        for (who, _), seconds in self.meter.seconds.items():
            if mod_of(who) == self.mod_id and who in registry.catalog.recurring:
                self.own_s += seconds
        self.meter.seconds.clear()
        self.meter.emitters.clear()
        for one in results:
            if isinstance(one, AnyReceipt) and one.outcome == "fault":
                self.faults += 1
                who, mod = ("a wish", one.mod) if isinstance(one, WishReceipt) else actor(one)
                yield from self._first(Observation(one.tick, who, mod, "fault", reason=one.reason))

    def _look(self) -> Iterator[Observation]:
        """Take a sample, and ask all that the window would."""
        self.samples.append(self._sample())
        for _, (name, _, why, mod) in self._spotter.ask_all(self.registry, self.world):
            yield from self._first(Observation(self.world.tick, name, mod, "fault", reason=why))

    def _first(self, fault: Observation) -> Iterator[Observation]:
        if fault.who not in self._failed:
            self._failed.add(fault.who)
            yield fault

    def _sample(self) -> Sample:
        world = self.world
        state = world.state.text(self.mod_id)
        return Sample(world.tick, self.deeds, state, world.entities.counts())
