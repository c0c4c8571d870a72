"""One named grid of cells, which knows which of its tiles changed when."""

import hashlib

import numpy as np

from landwright.engine.rules import TILE
from landwright_sdk import Area, Cells

FIRST_REVISION = 1


class Layer:
    def __init__(self, cells: Cells) -> None:
        tiles = -(-len(cells) // TILE)
        self.cells = cells
        self.revision = FIRST_REVISION
        self._changed_at = np.full((tiles, tiles), FIRST_REVISION, np.int64)
        self._leaves = [b""] * (tiles * tiles)
        self._hash = ""
        self._hashed_at = 0
        self._boxes: dict[int, Area] = {}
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
        changed = []
        for index in np.flatnonzero(self._changed_at > revision).tolist():
            top, left = (TILE * n for n in divmod(index, len(self._changed_at)))
            changed.append(
                (index, Area(left, top, left + TILE, top + TILE).clipped(len(self.cells)))
            )
        return changed

    def active(self) -> list[Area]:
        """For each tile that is not all 0, the box around its other cells, row by row."""
        for index, (left, top, right, bottom) in self.tiles_since(self._boxed_at):
            tile = self.cells[top:bottom, left:right]
            self._boxes.pop(index, None)
            if ys := np.flatnonzero(tile.any(1)).tolist():
                xs = np.flatnonzero(tile.any(0)).tolist()
                box = Area(left + xs[0], top + ys[0], left + xs[-1] + 1, top + ys[-1] + 1)
                self._boxes[index] = box
        self._boxed_at = self.revision
        return [self._boxes[index] for index in sorted(self._boxes)]

    def hash(self) -> str:
        if self._hashed_at != self.revision:
            for index, area in self.tiles_since(self._hashed_at):
                self._leaves[index] = hashlib.sha256(to_bytes(self.cells[area.slices])).digest()
            self._hash = hashlib.sha256(b"".join(self._leaves)).hexdigest()
            self._hashed_at = self.revision
        return self._hash


def to_bytes(cells: Cells) -> bytes:
    return cells.astype("<i4", copy=False).tobytes()


def from_bytes(data: bytes, rows: int, columns: int) -> Cells:
    return np.frombuffer(data, "<i4").reshape(rows, columns).astype(np.int32)
