"""The cells of one layer. A grid knows when each tile last changed, and re-hashes only those."""

import functools
import hashlib
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from landwright.engine.constants import TILE
from landwright.engine.state.point_log import Indices, PointLog
from landwright_sdk import Area, Cells


class Points(NamedTuple):
    """Scattered cells of one layer. If a cell repeats, its last value counts."""

    indices: Indices
    values: Cells


class Grid:
    def __init__(self, cells: Cells) -> None:
        tiles = -(-len(cells) // TILE)
        self.cells = cells
        self.revision = 1
        self._block_at = np.ones((tiles, tiles), np.int64)  # by tile, the last write of a block
        self._points = PointLog(len(cells))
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
        self.note_points(points.indices)

    def note_points(self, indices: Indices) -> None:
        """Record that these cells were written in place."""
        self.revision += 1
        self._points.add(self.revision, indices)

    def tiles_since(self, revision: int) -> list[tuple[int, Area]]:
        """The index and area of each tile that may have changed after `revision`, row by row."""
        if revision == self.revision:
            return []
        written = self._block_at > revision
        if self._points.last > revision:
            written |= self._points.tile_revisions() > revision
        return self._tiles_where(written)

    def writes_since(self, revision: int) -> tuple[list[tuple[int, Area]], Points | None]:
        """Like `tiles_since`, but recent point writes come as points, and not as their tiles."""
        if (indices := self._points.cells_since(revision)) is None:
            return self.tiles_since(revision), None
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
