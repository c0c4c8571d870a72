"""One snapshot held over several ticks: the unit of input that is played and recorded."""

from typing import NamedTuple

from landwright.engine.blame import Halt
from landwright.engine.snapshot import Snapshot


class Run(NamedTuple):
    """The same snapshot on `ticks` ticks, the first of which is `tick`."""

    tick: int
    ticks: int
    snapshot: Snapshot
    fault: Halt | None = None
    """Set if this run's deed was halted. A halt might not recur, so a replay skips the deed."""
    suspend: tuple[str, ...] = ()
    """The systems and listeners that were halted on its first tick."""
    resume: tuple[str, ...] = ()
    """The systems and listeners that resume on its first tick. One may also be in `suspend`."""

    @property
    def last(self) -> int:
        return self.tick + self.ticks - 1

    def split(self, tick: int) -> tuple["Run", "Run"]:
        """The part before `tick`, and the part from it on."""
        before = tick - self.tick
        rest = Run(tick, self.ticks - before, self.snapshot, self.fault)
        return self._replace(ticks=before), rest

    def joined(self, later: "Run") -> "Run | None":
        """This run merged with the one that follows it, or None if they cannot be one."""
        same = (self.snapshot, self.fault) == (later.snapshot, later.fault)
        halts = later.suspend or later.resume
        return self._replace(ticks=self.ticks + later.ticks) if same and not halts else None
