"""Timing each contribution. A timing enters no hash and no file."""

import sys
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from time import perf_counter, thread_time
from typing import NamedTuple

from landwright.engine.catalog import mod_of
from landwright.engine.watch import Watch

if sys.platform == "linux":
    import resource

ENGINE = ""
"""The name under which the engine's own work is timed, such as hashing the world."""
_PAUSE_S = 0.0005  # a shorter time off the CPU is not looked into


class Timing(NamedTuple):
    """A contribution's own time. That of the verbs, services and listeners it calls is theirs."""

    seconds: float = 0.0
    """CPU time, and `asleep`. Time that other programs took from it does not count."""
    asleep: float = 0.0
    """The seconds for which it slept or was blocked."""
    ticks: int = 0
    """On how many ticks it ran."""
    ticks_asleep: int = 0
    """On how many of them it slept."""
    worst: float = 0.0
    """The most seconds that it took on one tick."""

    def plus(self, more: "Timing") -> "Timing":
        return Timing(
            self.seconds + more.seconds,
            self.asleep + more.asleep,
            self.ticks + more.ticks,
            self.ticks_asleep + more.ticks_asleep,
            max(self.worst, more.worst),
        )


class Timings(dict[str, Timing]):
    """By contribution. Those of separate stretches add up, wherever each was played."""

    def add(self, more: Mapping[str, Timing]) -> None:
        for name, timing in more.items():
            self[name] = self[name].plus(timing) if name in self else timing

    @property
    def seconds(self) -> float:
        return sum(timing.seconds for timing in self.values())

    @property
    def engine_seconds(self) -> float:
        return self.get(ENGINE, Timing()).seconds

    def slowest(self, mod: str | None = None) -> list[tuple[str, Timing]]:
        """The contributions of one mod or of all, slowest first."""
        found = (one for one in self.items() if one[0] != ENGINE and mod in (None, mod_of(one[0])))
        return sorted(found, key=lambda one: -one[1].seconds)

    def slowest_mods(self) -> list[tuple[str, float]]:
        """Each mod with its seconds, slowest first."""
        seconds = defaultdict[str, float](float)
        for name, timing in self.slowest():
            seconds[mod_of(name)] += timing.seconds
        return sorted(seconds.items(), key=lambda one: -one[1])


@dataclass(slots=True)
class _Tally:
    """A `Timing` that is changed in place, which is far quicker."""

    seconds: float = 0.0
    asleep: float = 0.0
    ticks: int = 0
    ticks_asleep: int = 0
    worst: float = 0.0
    tick: int = -1
    this_tick_s: float = 0.0
    slept_on: int = -1

    def timing(self) -> Timing:
        return Timing(self.seconds, self.asleep, self.ticks, self.ticks_asleep, self.worst)


class Timer:
    """A `Watch` that charges the time between `start` and `stop` to whoever is running.

    A contribution also pays for the engine's work on its writes, which it alone can lessen.
    """

    def __init__(self, watch: Watch, names: Mapping[str, Mapping[str, str]]) -> None:
        """`names` are the `timed_names` of the contributions that can run. A signal is not one."""
        self._watch, self._names = watch, names
        self._running, self._tick = [ENGINE], 0
        self._tallies = defaultdict[str, _Tally](_Tally)
        self.start()

    def start(self, kind: str = "") -> None:
        """`kind` is that of the contributions that will be shown, if it is known."""
        self._shown = self._names[kind]
        self._running[:] = [ENGINE]
        self._sleeps, self._clock, self._cpu = _sleeps(), perf_counter(), thread_time()

    def stop(self) -> None:
        """Charge whoever was running. Whatever follows is the engine's, until another is shown."""
        self._charge()
        self._running[:] = [ENGINE]

    def show(self, who: str, tick: int) -> None:
        self._watch.show(who, tick)
        self._charge()
        self._running[-1], self._tick = self._shown.get(who, ENGINE), tick

    def enter(self, callee: str, kind: str) -> None:
        self._charge()
        self._watch.enter(callee, kind)
        self._running.append(self._names[kind].get(callee, self._running[-1]))

    def leave(self) -> None:
        self._watch.leave()
        self._charge()
        self._running.pop()

    def take(self) -> Timings:
        """The timings since the last call."""
        timings = Timings({name: tally.timing() for name, tally in self._tallies.items()})
        self._tallies.clear()
        return timings

    def _charge(self) -> None:
        tally, clock, cpu = self._tallies[self._running[-1]], perf_counter(), thread_time()
        seconds = cpu - self._cpu
        if (away := clock - self._clock - seconds) > _PAUSE_S and self._has_slept():
            seconds += away
            tally.asleep += away
            tally.ticks_asleep += tally.slept_on != self._tick
            tally.slept_on = self._tick
        if tally.tick != self._tick:
            tally.tick, tally.this_tick_s = self._tick, 0.0
            tally.ticks += 1
        tally.seconds += seconds
        tally.this_tick_s += seconds
        if tally.this_tick_s > tally.worst:
            tally.worst = tally.this_tick_s
        self._clock, self._cpu = clock, cpu

    def _has_slept(self) -> bool:
        """Whether the thread has slept since this was last asked, other than to swap memory in."""
        (sleeps, swaps), self._sleeps = self._sleeps, _sleeps()
        return self._sleeps[0] > sleeps and self._sleeps[1] == swaps


def _sleeps() -> tuple[int, int]:
    """How often this thread has given up the CPU, and how often for memory that was on disk.

    Only Linux tells a thread that sleeps from one that waits for a CPU.
    """
    if sys.platform != "linux":
        return 0, 0
    usage = resource.getrusage(resource.RUSAGE_THREAD)
    return usage.ru_nvcsw, usage.ru_majflt
