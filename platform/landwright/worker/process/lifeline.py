"""Killing a worker when its host dies, on Linux.

The lifeline is a pipe that nobody writes to. When the host's end closes, the kernel kills the
worker's process group. The worker also has a thread that exits when the host is gone, but a mod
that is stuck in C code keeps that thread from running.
"""

import os
import signal
import sys


class Lifeline:
    def __init__(self) -> None:
        self._ends = os.pipe() if sys.platform == "linux" else ()

    @property
    def worker_fds(self) -> tuple[int, ...]:
        return self._ends[:1]

    def tie(self, group_leader: int) -> None:
        if sys.platform == "linux":
            import fcntl

            (end,) = self.worker_fds
            fcntl.fcntl(end, fcntl.F_SETOWN, -group_leader)
            fcntl.fcntl(end, fcntl.F_SETSIG, signal.SIGKILL)
            fcntl.fcntl(end, fcntl.F_SETFL, os.O_ASYNC)

    def close(self) -> None:
        for end in self._ends:
            os.close(end)
