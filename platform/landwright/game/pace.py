"""Whether a game keeps up with the clock, and where its time goes."""

import time
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from landwright.engine.timer import ENGINE, Timings
from landwright_sdk import TICKS_PER_SECOND

TICK_S = 1 / TICKS_PER_SECOND
MAX_LATE_S = 0.25
"""A loop that is later than this gives up the rest, and does not hurry to make it good."""

_MODS_S = 0.8 * TICK_S  # the host needs the rest of a tick
_SAMPLE_S = 0.5
_RECENT_S = 3.0
_NOTICEABLE_S = 0.2  # of the recent seconds, lost


class Tempo(NamedTuple):
    """How the last few seconds went."""

    seconds: float
    turns: int
    """Of the loop. It takes at least 20 a second while it keeps up, paused or not."""
    timings: Timings
    behind: bool = False
    slow_mod: str | None = None
    """The slowest mod, if mods would have held the game back even on an idle machine."""


class _Sample(NamedTuple):
    seconds: float
    turns: int
    timings: Timings
    lost_s: float
    mods_were_late: bool


class _Lateness:
    """How late a loop is that sleeps when it is early, and hurries when it is late."""

    def __init__(self) -> None:
        self._late_s = 0.0

    def add(self, seconds: float) -> float:
        """Returns the time that is lost for good."""
        late_s = max(self._late_s + seconds, 0)
        self._late_s = min(late_s, MAX_LATE_S)
        return late_s - self._late_s


class Pace:
    """A loop calls `turn` on each of its turns. Any thread may read `tempo`."""

    def __init__(self) -> None:
        self.tempo = Tempo(0, 0, Timings())
        self._samples: deque[_Sample] = deque()
        self._turns, self._sampled_at = 0, 0.0
        self._real, self._mods_alone = _Lateness(), _Lateness()
        self._sleepers: set[str] = set()

    def turn(self, take_timings: Callable[[], Timings], extra_ticks: int = 0) -> None:
        """Extra ticks count as turns, so a fast game is behind only if it is slower than usual."""
        self._turns += 1 + extra_ticks
        if (seconds := (now := time.monotonic()) - self._sampled_at) < _SAMPLE_S:
            return
        timings, turns, first = take_timings(), self._turns, not self._sampled_at
        self._turns, self._sampled_at = 0, now
        if first:
            return
        lost_s = self._real.add(seconds - turns * TICK_S)
        self._samples.append(_Sample(seconds, turns, timings, lost_s, self._late(timings, turns)))
        while sum(one.seconds for one in self._samples) - self._samples[0].seconds > _RECENT_S:
            self._samples.popleft()
        self.tempo = self._recent()

    def _late(self, timings: Timings, turns: int) -> bool:
        """Whether a loop that spent the mods' time, and no other, would have lost any."""
        own = {name: one for name, one in timings.items() if name != ENGINE}
        # A stopped process seems to sleep, so sleep counts only where it is a habit.
        sleepers = {name for name, one in own.items() if 2 * one.ticks_asleep > one.ticks}
        excused = {name: one.asleep for name, one in own.items()}
        excused |= dict.fromkeys(sleepers & self._sleepers, 0)
        self._sleepers = self._sleepers - own.keys() | sleepers
        seconds = sum(one.seconds - excused[name] for name, one in own.items())
        worst = max((one.worst - excused[name] for name, one in own.items()), default=0)
        return self._mods_alone.add(seconds - turns * _MODS_S) > 0 or worst - _MODS_S > MAX_LATE_S

    def _recent(self) -> Tempo:
        samples, timings = self._samples, Timings()
        for sample in samples:
            timings.add(sample.timings)
        behind = sum(one.lost_s for one in samples) > _NOTICEABLE_S
        guilty = behind and any(one.mods_were_late for one in samples)
        seconds, turns = sum(one.seconds for one in samples), sum(one.turns for one in samples)
        slowest = next((mod for mod, _ in timings.slowest_mods() if guilty), None)
        return Tempo(seconds, turns, timings, behind, slowest)
