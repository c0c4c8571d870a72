"""The chunks that scattered writes have outdated, and when to repaint each.

A grazing herd touches every chunk on every tick. So these are repainted in short bursts with rests
between, which leaves most of the time to the player's edits and to drawing.
"""

import numpy as np
from numpy.typing import NDArray

_BURST_S = 0.05
_SHORTEST_REST_S = 0.3
_REST_PER_WORK = 4


class RepaintBacklog:
    def __init__(self, chunks: int) -> None:
        self._since = np.full(chunks, np.inf)  # when each chunk became outdated
        self._due_at, self._spent_s = 0.0, 0.0

    def add(self, chunks: NDArray[np.int32], now: float) -> None:
        if self.wait_s(now) is None:
            self._due_at = max(self._due_at, now)
        self._since[chunks] = np.minimum(self._since[chunks], now)

    def wait_s(self, now: float) -> float | None:
        """The time until the next repaint, which is negative if it is late. None: there is none."""
        return self._due_at - now if np.isfinite(self._since).any() else None

    def take(self, weights: NDArray[np.float64], now: float) -> int:
        """The chunk whose wait, times its weight, is the longest."""
        index = int(np.argmax((now - self._since + _BURST_S) * weights))
        self._since[index] = np.inf
        return index

    def take_all(self) -> list[int]:
        indices: list[int] = np.flatnonzero(np.isfinite(self._since)).tolist()
        self._since[:] = np.inf
        return indices

    def repainted(self, began: float, now: float) -> None:
        self._spent_s += now - began
        if self._spent_s >= _BURST_S or self.wait_s(now) is None:
            self._due_at = now + max(_REST_PER_WORK * self._spent_s, _SHORTEST_REST_S)
            self._spent_s = 0
