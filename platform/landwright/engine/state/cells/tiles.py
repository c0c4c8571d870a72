"""Layers as ordinary arrays whose tiles of zeros take no memory, and as lists of the other tiles.

The system gives an anonymous mapping memory only where it is written. So zeros are never copied.
"""

import functools
import mmap
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from landwright.engine.constants import TILE
from landwright_sdk import Area, Cells

Mask = NDArray[np.bool_]
"""A flag for each tile of a layer, indexed `[y, x]`."""

_LEAST_MAPPED = 256  # a smaller layer is not worth a mapping


class Tiled(NamedTuple):
    """A whole layer."""

    cells: Cells
    used: Mask
    """The tiles that are not all 0."""
    borrowed: bool = False
    """Whether a grid owns the cells, so that another grid must copy them."""

    @property
    def dense(self) -> bool:
        return 2 * int(np.count_nonzero(self.used)) > self.used.size

    def copy(self) -> "Tiled":
        if self.dense:
            return Tiled(self.cells.astype(np.int32), self.used)
        cells = zeros(len(self.cells))
        for _, area in where(self.used, len(cells)):
            cells[area.slices] = self.cells[area.slices]
        return Tiled(cells, self.used)


def zeros(size: int) -> Cells:
    if size < _LEAST_MAPPED:
        return np.zeros((size, size), np.int32)
    try:
        memory = mmap.mmap(-1, 4 * size * size, access=mmap.ACCESS_COPY)
    except OSError:
        raise MemoryError from None
    with suppress(AttributeError, OSError):  # with huge pages, one cell would take 2 MB
        memory.madvise(mmap.MADV_NOHUGEPAGE)
    return np.ndarray((size, size), np.int32, memory)


def mask(size: int, value: bool) -> Mask:
    return np.full((-(-size // TILE),) * 2, value)


@functools.lru_cache(maxsize=4)
def areas(size: int) -> list[tuple[int, Area]]:
    """Each tile's index and area, row by row."""
    starts = range(0, size, TILE)
    return list(
        enumerate(Area(x, y, x + TILE, y + TILE).clipped(size) for y in starts for x in starts)
    )


def where(chosen: Mask, size: int) -> list[tuple[int, Area]]:
    every = areas(size)
    return [every[index] for index in chosen.ravel().nonzero()[0].tolist()]


def runs(flags: NDArray[np.bool_]) -> list[list[int]]:
    """The start and the end of each run of flags that are set."""
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False))
    found: list[list[int]] = edges.reshape(-1, 2).tolist()
    return found


def used_among(candidates: Mask, cells: Cells) -> Mask:
    """Those of the candidate tiles that are not all 0. It reads no other tile."""
    used, corners = np.zeros_like(candidates), cells[::TILE, ::TILE]
    used[candidates] = corners[candidates] != 0  # which settles most tiles of a dense layer
    for index, area in where(candidates & ~used, len(cells)):
        used.flat[index] = cells[area.slices].any()
    return used
