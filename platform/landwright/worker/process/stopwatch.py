"""Timing a worker, without counting the time that it loses to a busy or suspended machine."""

import sys
import time
from typing import NamedTuple


class TimeSpent(NamedTuple):
    cpu_s: float = 0.0
    clock_s: float = 0.0
    """CPU time, plus the time that the worker spent sleeping or blocked."""

    def plus(self, more: "TimeSpent") -> "TimeSpent":
        return TimeSpent(self.cpu_s + more.cpu_s, self.clock_s + more.clock_s)

    def since(self, earlier: "TimeSpent") -> "TimeSpent":
        return TimeSpent(self.cpu_s - earlier.cpu_s, self.clock_s - earlier.clock_s)


class Stopwatch:
    """Starts at the first `read`, and must then be read about every `poll_s` seconds."""

    def __init__(self, process: int, poll_s: float) -> None:
        self._process, self._poll_s, self._spent = process, poll_s, TimeSpent()
        self._last: tuple[float, float] | None = None

    def read(self) -> TimeSpent:
        import psutil  # most commands never wait long enough to need it

        now = time.monotonic()
        cpu_before, before = self._last or (None, now)
        try:
            worker = psutil.Process(self._process)
            cpu_s, status = sum(worker.cpu_times()[:2]), worker.status()
        except psutil.Error:  # a worker that cannot be inspected must still time out
            cpu_s, status = cpu_before or 0.0, "sleeping"
        # Only Linux tells a process that sleeps from one that waits for a CPU.
        asleep = status == "sleeping" if sys.platform == "linux" else status != "stopped"
        # A longer gap means that the host was not running either.
        waited_s = min(now - before, 2 * self._poll_s) if asleep else 0
        used_s, self._last = 0 if cpu_before is None else cpu_s - cpu_before, (cpu_s, now)
        self._spent = TimeSpent(
            self._spent.cpu_s + used_s, self._spent.clock_s + max(used_s, waited_s)
        )
        return self._spent
