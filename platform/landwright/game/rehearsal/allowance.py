"""The time that one part of a rehearsal may take, and its workers."""

import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from typing import Self

from landwright.base.errors import ModFault
from landwright.mods.composition import ModSet
from landwright.replay.simulation import Simulation
from landwright.worker.connection import Cancelled
from landwright.worker.setup import Setup

# A busy worker gets this much longer, so that the watchdog can name a mod that hangs.
_GRACE_S = 90


class OutOfTime(Exception):
    """This says nothing against a mod: the machine may be slow, or the game long."""


class Allowance:
    def __init__(
        self,
        setup: Setup,
        seconds: float,
        progress: Callable[[float], object],
        cancelled: Callable[[], bool],
        unloadable: dict[str, ModFault],
    ) -> None:
        """`unloadable` is shared, by composition, so that a hang in loading is waited for once."""
        self._seconds, self._progress, self._cancelled = seconds, progress, cancelled
        self._unloadable, self._began = unloadable, time.monotonic()
        self.setup = replace(
            setup, isolated=True, progress=self.go_on, _spares=[], _cancelled=self._is_cancelled
        )

    def extended(self) -> Self:
        """For work that must get as far as some other work did, even on a busier machine."""
        self._seconds += _GRACE_S
        return self

    def start(self, modset: ModSet) -> closing[Simulation]:
        if known := self._unloadable.get(modset.composition.id):
            raise known
        try:
            return closing(self.setup.start(modset))
        except ModFault as error:
            self._unloadable[modset.composition.id] = error
            raise

    def go_on(self, done: int, total: int) -> None:
        """Report progress. Raises OutOfTime if some work is done, some is left, and no time is."""
        if self._cancelled():
            raise Cancelled
        if (spent := time.monotonic() - self._began) < self._seconds:
            self._progress(max(done / max(total, 1), spent / self._seconds))
        elif 0 < done < total:
            raise OutOfTime

    def _is_cancelled(self) -> bool:
        if time.monotonic() > self._began + self._seconds + _GRACE_S:
            raise OutOfTime
        return self._cancelled()
