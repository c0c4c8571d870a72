"""The cells of one layer. A grid knows when each tile last changed, and re-hashes only those."""

import functools
import hashlib
import itertools
from collections import deque
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from landwright.engine.constants import TILE
from landwright_sdk import Area, Cells

_LOG_ENTRY_POINTS = 16  # what an entry of the log costs by itself, counted in points


class Points(NamedTuple):
    """Scattered cells of one layer. If a cell repeats, its last value counts."""

    indices: NDArray[np.intp]
    """Counted row by row."""
    values: Cells


class Grid:
    def __init__(self, cells: Cells) -> None:
        tiles = -(-len(cells) // TILE)
        self.cells = cells
        self.revision = 1
        # By tile, the revision of the last write of a block, and that of the last write of points.
        self._block_at = np.ones((tiles, tiles), np.int64)
        self._points_at = np.zeros((tiles, tiles), np.int64)
        self._log: deque[tuple[int, NDArray[np.intp]]] = deque()
        """The revision and cells of each point write after the revision `_logged_from`."""
        self._logged_from = self._logged_points = 0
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
        self._block_at[rows, left // TILE : (right - 1) // TILE + 1] = self.revision

    def write_points(self, points: Points) -> None:
        self.cells.put(*points)
        self.revision += 1
        y = points.indices // len(self.cells)
        x = points.indices - y * len(self.cells)
        self._points_at.put(y // TILE * len(self._points_at) + x // TILE, self.revision)
        self._log.append((self.revision, points.indices))
        self._logged_points += len(points.indices) + _LOG_ENTRY_POINTS
        while self._logged_points > self.cells.size // 4:  # past this, whole tiles cost no more
            self._logged_from, dropped = self._log.popleft()
            self._logged_points -= len(dropped) + _LOG_ENTRY_POINTS

    def tiles_since(self, revision: int) -> list[tuple[int, Area]]:
        """The index and area of each tile written after `revision`, row by row."""
        if revision == self.revision:
            return []
        if self._log or self._logged_from:
            return self._tiles_where(np.maximum(self._block_at, self._points_at) > revision)
        return self._tiles_where(self._block_at > revision)

    def writes_since(self, revision: int) -> tuple[list[tuple[int, Area]], Points | None]:
        """Like `tiles_since`, but recent point writes come as points, and not as their tiles."""
        if revision < self._logged_from or not self._log or self._log[-1][0] <= revision:
            return self.tiles_since(revision), None
        recent = itertools.takewhile(lambda entry: entry[0] > revision, reversed(self._log))
        indices = np.concatenate([indices for _, indices in recent])
        points = Points(indices, self.cells.take(indices))
        return self._tiles_where(self._block_at > revision), points

    def _tiles_where(self, mask: NDArray[np.bool_]) -> list[tuple[int, Area]]:
        tiles = _tiles(len(self.cells))
        return [tiles[index] for index in np.flatnonzero(mask).tolist()]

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


def stored(cells: NDArray[np.integer[Any]] | int) -> Any:
    """Cells as files and hashes take them: a buffer of little-endian int32, row by row."""
    return np.ascontiguousarray(cells, "<i4")


def from_bytes(data: bytes, *shape: int) -> Cells:
    """The inverse of `stored`. Raises ValueError if `data` has the wrong length."""
    return np.frombuffer(data, "<i4").reshape(shape).astype(np.int32)
