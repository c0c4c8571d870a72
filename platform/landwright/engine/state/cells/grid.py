"""The cells of one layer. A grid knows when each tile last changed, and re-hashes only those."""

import functools
import hashlib
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from landwright.engine.constants import TILE
from landwright.engine.state.cells import tiles
from landwright.engine.state.cells.loan import Loan
from landwright.engine.state.cells.point_log import Indices, PointLog
from landwright.engine.state.cells.tiles import Mask, Tiled
from landwright_sdk import Area, Cells

LARGE = 512 * 512
"""Over this many cells, it pays to find the tiles that need no copying."""

_SPARE_TILES = 64  # that have gone back to 0, and may keep their memory


class Points(NamedTuple):
    """Scattered cells of one layer. If a cell repeats, its last value counts."""

    indices: Indices
    values: Cells


class Grid:
    def __init__(self, size: int) -> None:
        self._size, self.cells = size, tiles.zeros(size)
        self.revision = self._used_at = self._packed_at = 1
        self.shared: Cells | None = None
        """A copy for mods to read. Any write drops it."""
        self._used = tiles.mask(size, False)  # the tiles that were not all 0 at `_used_at`
        self._packed = self._used  # the tiles that took memory at `_packed_at`
        self._block_at = self._used.astype(np.int64)  # by tile, the last write of a block
        self._block_items = self._block_at.data
        self._loans: list[Loan] = []
        self._points = PointLog(size)
        self._leaves = list(_blank_leaves(size))
        self._hash = ""
        self._hashed_at = self._hashed_tiles = 0
        self._boxes: dict[int, Area] = {}
        self._active: list[Area] = []
        self._boxed_at = 0

    def read(self, area: Area) -> Cells:
        """A copy of some cells."""
        left, top, right, bottom = area
        cells = self.cells[top:bottom, left:right]
        return self.whole().copy().cells if LARGE < cells.size == self._size**2 else cells.copy()

    def whole(self) -> Tiled:
        """It is valid until the next write."""
        if self._used_at != self.revision:
            written = self._written_since(self._used_at)
            self._used = (self._used & ~written) | tiles.used_among(written, self.cells)
            self._used_at = self.revision
        return Tiled(self.cells, self._used, borrowed=True)

    def lend(self) -> Callable[[], Tiled]:
        """A function that gives a copy of the layer as it is now. Any thread may call it, once."""
        self._loans.append(loan := Loan(self.whole()))

        def finish() -> Tiled:
            try:
                return loan.finish()
            finally:
                self._loans.remove(loan)

        return finish

    def replace(self, whole: Tiled) -> None:
        before = self.whole().used
        self.cells, self._used, _ = whole.copy() if whole.borrowed else whole
        self.revision = self._used_at = self._packed_at = self.revision + 1
        self._packed, self.shared = self._used, None
        self._block_at[before | self._used] = self.revision

    def write(self, area: Area, cells: Cells) -> None:
        self.revision += 1
        self.shared = None
        left, top, right, bottom = area
        if self._loans:
            self._before_writing(range(top // TILE, (bottom - 1) // TILE + 1))
        if cells.size > LARGE:
            self._write_what_differs(area, cells)
            if self.cells.base is not None and (whole := self.whole()).dense:
                self.cells = whole.copy().cells  # whose huge pages make scattered access quicker
            return
        self.cells[top:bottom, left:right] = cells
        west, east = left // TILE, (right - 1) // TILE
        north, south = top // TILE, (bottom - 1) // TILE
        if east - west < 2 > south - north:  # as for most brushes. This is quicker than a slice.
            at = self._block_items
            at[north, west] = at[north, east] = at[south, west] = at[south, east] = self.revision
        else:
            self._block_at[north : south + 1, west : east + 1] = self.revision

    def _write_what_differs(self, area: Area, cells: Cells) -> None:
        """So a mod that opens a whole layer costs memory, hashing and undo only where it wrote."""
        left, top, right, bottom = area
        edges = np.arange(left - left % TILE, right + TILE, TILE).clip(left, right) - left
        for y in range(top - top % TILE, bottom, TILE):
            new = cells[max(y - top, 0) : y + TILE - top]
            old = self.cells[max(y, top) : min(y + TILE, bottom), left:right]
            differing = np.logical_or.reduceat((old != new).any(0), edges[:-1])
            for first, last in tiles.runs(differing):
                columns = slice(edges[first], edges[last])
                old[:, columns] = new[:, columns]
                self._block_at[y // TILE, left // TILE :][first:last] = self.revision

    def write_points(self, points: Points) -> None:
        self.open_points(points.indices)
        self.cells.put(*points)

    def open_points(self, indices: Indices) -> None:
        """Call this just before these cells are written in place."""
        if self._loans:
            self._before_writing(np.bincount(indices // (TILE * self._size)).nonzero()[0].tolist())
        self.revision += 1
        self.shared = None
        self._points.add(self.revision, indices)

    def _before_writing(self, rows: Sequence[int]) -> None:
        for loan in list(self._loans):
            loan.copy_rows(rows)

    def tiles_since(self, revision: int) -> list[tuple[int, Area]]:
        """The index and area of each tile that may have changed after `revision`, row by row.

        At revision 0, every cell was 0.
        """
        if revision == self.revision:
            return []
        return tiles.where(self._written_since(revision), self._size)

    def writes_since(self, revision: int) -> tuple[list[tuple[int, Area]], Points | None]:
        """Like `tiles_since`, but recent point writes come as points, and not as their tiles."""
        if (indices := self._points.cells_since(revision)) is None:
            return self.tiles_since(revision), None
        points = Points(indices, self.cells.take(indices))
        return tiles.where(self._block_at > revision, self._size), points

    def _written_since(self, revision: int) -> Mask:
        written: Mask = self._block_at > revision
        if self._points.last > revision:
            written |= self._points.tile_revisions() > revision
        return written

    def active(self) -> list[Area]:
        """For each tile that is not all 0, the box around its other cells, row by row."""
        if self._boxed_at == self.revision:
            return self._active
        for index, area in self.tiles_since(self._boxed_at):
            if box := box_within(self.cells, area):
                self._boxes[index] = box
            else:
                self._boxes.pop(index, None)
        self._boxed_at = self.revision
        self._active = [self._boxes[index] for index in sorted(self._boxes)]
        return self._active

    def hash(self) -> str:
        if self._hashed_at != self.revision:
            for index, area in (written := self.tiles_since(self._hashed_at)):
                self._leaves[index] = hashlib.sha256(stored(self.cells[area.slices])).digest()
            self._hash = hashlib.sha256(b"".join(self._leaves)).hexdigest()
            self._hashed_at = self.revision
            self._hashed_tiles += len(written)
            if self._hashed_tiles > len(self._leaves) + _SPARE_TILES:
                self._hashed_tiles = 0
                self._free_emptied_tiles()
        return self._hash

    def _free_emptied_tiles(self) -> None:
        """Move to new memory if most of the old has gone back to 0, as it does behind a storm."""
        whole, held = self.whole(), self._packed | self._written_since(self._packed_at)
        if np.count_nonzero(held) > 2 * np.count_nonzero(whole.used) + _SPARE_TILES:
            self.cells, self._packed, _ = whole.copy()
            self._packed_at = self.revision


def box_within(cells: Cells, area: Area) -> Area | None:
    """The box around the cells of `area` that are not 0."""
    left, top, right, bottom = area
    active = cells[top:bottom, left:right].astype(bool)
    if not len(ys := np.logical_or.reduce(active, 1).nonzero()[0]):
        return None
    xs = np.logical_or.reduce(active, 0).nonzero()[0]
    return Area(left + xs.item(0), top + ys.item(0), left + xs.item(-1) + 1, top + ys.item(-1) + 1)


@functools.lru_cache(maxsize=4)
def _blank_leaves(size: int) -> tuple[bytes, ...]:
    counts = [
        (right - left) * (bottom - top) for _, (left, top, right, bottom) in tiles.areas(size)
    ]
    digests = {count: hashlib.sha256(bytes(4 * count)).digest() for count in set(counts)}
    return tuple(map(digests.__getitem__, counts))


def stored(cells: NDArray[np.integer[Any]] | int) -> Any:
    """Cells as files and hashes take them: a buffer of little-endian int32, row by row."""
    return np.ascontiguousarray(cells, "<i4")


def from_bytes(data: bytes, *shape: int) -> Cells:
    """The inverse of `stored`. Raises ValueError if `data` has the wrong length."""
    return np.frombuffer(data, "<i4").reshape(shape).astype(np.int32)
