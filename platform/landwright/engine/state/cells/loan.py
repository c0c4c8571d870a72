"""A copy of a layer that another thread makes while the game goes on writing to the layer."""

import threading
from collections.abc import Iterable

import numpy as np

from landwright.engine.constants import TILE
from landwright.engine.state.cells import tiles
from landwright.engine.state.cells.tiles import Tiled


class Loan:
    """Each row of tiles is copied once: by `finish`, or sooner by whoever would write to it."""

    def __init__(self, whole: Tiled) -> None:
        self._source, self._dense, self._lock = whole, whole.dense, threading.Lock()
        self._copy = np.empty_like(whole.cells) if self._dense else tiles.zeros(len(whole.cells))
        self._waiting = set(range(len(whole.used)))

    def copy_rows(self, rows: Iterable[int]) -> None:
        cells, used, _ = self._source
        for row in filter(self._waiting.__contains__, rows):
            with self._lock:
                if row in self._waiting:
                    band = slice(row * TILE, (row + 1) * TILE)
                    for left, right in [(0, len(used))] if self._dense else tiles.runs(used[row]):
                        part = band, slice(left * TILE, right * TILE)
                        self._copy[part] = cells[part]
                    self._waiting.remove(row)

    def finish(self) -> Tiled:
        self.copy_rows(range(len(self._source.used)))
        return Tiled(self._copy, self._source.used)
