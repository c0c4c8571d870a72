"""The cells of one layer. A grid knows when each tile last changed, and re-hashes only those."""

import functools
import hashlib
from typing import Any

import numpy as np

from landwright.engine.constants import TILE
from landwright_sdk import Area, Cells


class Grid:
    def __init__(self, cells: Cells) -> None:
        tiles = -(-len(cells) // TILE)
        self.cells = cells
        self.revision = 1
        self._changed_at = np.ones((tiles, tiles), np.int64)
        self._leaves = [b""] * (tiles * tiles)
        self._hash = ""
        self._hashed_at = 0
        self._boxes: dict[int, Area] = {}
        self._active: list[Area] = []
        self._boxed_at = 0

    def write(self, area: Area, cells: Cells) -> None:
        left, top, right, bottom = area
        self.cells[top:bottom, left:right] = cells
        self.revision += 1
        rows = slice(top // TILE, (bottom - 1) // TILE + 1)
        self._changed_at[rows, left // TILE : (right - 1) // TILE + 1] = self.revision

    def tiles_since(self, revision: int) -> list[tuple[int, Area]]:
        """The index and area of each tile written after `revision`, row by row."""
        if revision == self.revision:
            return []
        tiles = _tiles(len(self.cells))
        return [tiles[index] for index in np.flatnonzero(self._changed_at > revision).tolist()]

    def active(self) -> list[Area]:
        """For each tile that is not all 0, the box around its other cells, row by row."""
        if self._boxed_at == self.revision:
            return self._active
        for index, (left, top, right, bottom) in self.tiles_since(self._boxed_at):
            tile = self.cells[top:bottom, left:right]
            self._boxes.pop(index, None)
            if ys := np.flatnonzero(tile.any(1)).tolist():
                xs = np.flatnonzero(tile.any(0)).tolist()
                box = Area(left + xs[0], top + ys[0], left + xs[-1] + 1, top + ys[-1] + 1)
                self._boxes[index] = box
        self._boxed_at = self.revision
        self._active = [self._boxes[index] for index in sorted(self._boxes)]
        return self._active

    def hash(self) -> str:
        if self._hashed_at != self.revision:
            for index, area in self.tiles_since(self._hashed_at):
                self._leaves[index] = hashlib.sha256(stored(self.cells[area.slices])).digest()
            self._hash = hashlib.sha256(b"".join(self._leaves)).hexdigest()
            self._hashed_at = self.revision
        return self._hash


@functools.lru_cache(maxsize=4)
def _tiles(size: int) -> list[tuple[int, Area]]:
    starts = range(0, size, TILE)
    return list(
        enumerate(Area(x, y, x + TILE, y + TILE).clipped(size) for y in starts for x in starts)
    )


def stored(cells: Cells) -> Any:
    """Cells as files and hashes take them: a buffer of little-endian int32, row by row."""
    return np.ascontiguousarray(cells, "<i4")


def from_bytes(data: bytes, rows: int, columns: int) -> Cells:
    """The inverse of `stored`. Raises ValueError if `data` has the wrong length."""
    return np.frombuffer(data, "<i4").reshape(rows, columns).astype(np.int32)
