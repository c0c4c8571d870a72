"""Where a layer was written at scattered points, and when."""

import itertools
from collections import deque

import numpy as np
from numpy.typing import NDArray

from landwright.engine.constants import TILE

Indices = NDArray[np.intp]
"""Cells of a layer, counted row by row."""

_ENTRY_COST = 16  # what an entry of the log costs by itself, counted in points
_MARK_BATCH = 2**14


class PointLog:
    """Knows the cells of the recent writes, and the tiles of all of them."""

    def __init__(self, size: int) -> None:
        self._size, self._room = size, size * size // 4  # past that, whole tiles cost no more
        self._entries: deque[tuple[int, Indices]] = deque()
        self._complete_after = self.last = 0
        """Revisions: every write after the first is in `_entries`. The second is the latest."""
        tiles = -(-size // TILE)
        self._marks = np.zeros((tiles, tiles), np.int64)
        self._unmarked: list[Indices] = []
        self._unmarked_cost = self._asked_at = 0
        self._mostly_marked = False

    def add(self, revision: int, indices: Indices) -> None:
        self.last, cost = revision, len(indices) + _ENTRY_COST
        self._entries.append((revision, indices))
        self._room -= cost
        while self._room < 0:
            self._complete_after, dropped = self._entries.popleft()
            self._room += len(dropped) + _ENTRY_COST
        if not self._mostly_marked:
            self._unmarked.append(indices)
            self._unmarked_cost += cost
            if self._unmarked_cost > _MARK_BATCH:
                self._mark_tiles()

    def cells_since(self, revision: int) -> Indices | None:
        """The cells written after `revision`. None if there are none, or too many to have kept."""
        if not self._complete_after <= revision < self.last:
            return None
        recent = itertools.takewhile(lambda entry: entry[0] > revision, reversed(self._entries))
        return np.concatenate([indices for _, indices in recent])

    def tile_revisions(self) -> NDArray[np.int64]:
        """For each tile, a revision no earlier than its last write."""
        if self._mostly_marked:  # so it was not worth finding out which few tiles were spared
            self._marks.fill(self.last)
        elif self._unmarked:
            self._mark_tiles()
        self._asked_at, self._mostly_marked = self.last, False
        return self._marks

    def _mark_tiles(self) -> None:
        indices, marks = np.concatenate(self._unmarked).astype(np.int32), self._marks
        y = indices // self._size
        marks[y // TILE, (indices - y * self._size) // TILE] = self.last
        self._unmarked, self._unmarked_cost = [], 0
        self._mostly_marked = 4 * int(np.count_nonzero(marks > self._asked_at)) > 3 * marks.size
