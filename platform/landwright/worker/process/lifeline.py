"""A pipe that nobody writes to. When the host's end closes, Linux kills the worker's group.

The worker also watches for that on a thread, but a mod that is stuck in C code starves it.
"""

import os
import signal
import sys


class Lifeline:
    def __init__(self) -> None:
        self._ends = os.pipe() if sys.platform == "linux" else ()

    @property
    def for_worker(self) -> tuple[int, ...]:
        return self._ends[:1]

    def tie(self, leader: int) -> None:
        if sys.platform == "linux":
            import fcntl

            (end,) = self.for_worker
            fcntl.fcntl(end, fcntl.F_SETOWN, -leader)
            fcntl.fcntl(end, fcntl.F_SETSIG, signal.SIGKILL)
            fcntl.fcntl(end, fcntl.F_SETFL, os.O_ASYNC)

    def close(self) -> None:
        for end in self._ends:
            os.close(end)
