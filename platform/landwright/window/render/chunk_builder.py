"""Builds chunks' meshes and textures on a background thread, so that a frame only uploads them."""

import queue
import threading
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from landwright.engine.constants import HEIGHT
from landwright.engine.state.layers import Block
from landwright.view import mesh, paint, scatter
from landwright.view.looks import Layers, Looks, tint
from landwright.view.paint import Floats, Pixels
from landwright_sdk import CELL, Area

COARSEST = 32

_SOUTH_WEST: paint.Sun = (-0.76, 0.20, 0.62)  # from behind the left shoulder of the first view
_THIN_FROM_STEP = 4


Bounds = tuple[list[float], list[float]]
"""A bounding box: the minimum x, y and z, and the maximum."""


class TextureUpdate(NamedTuple):
    area: Area
    ground: Pixels
    glow: Pixels | None


class ChunkUpdate(NamedTuple):
    """One chunk's whole mesh, and the part of its texture that has changed."""

    chunk: int
    texture: TextureUpdate | None
    grid: Floats
    top: float
    shapes: NDArray[np.uint8]
    """The scattered shapes' vertices. Each row is a position and a colour."""
    bounds: Bounds
    """Encloses both the ground and the shapes."""


class ChunkBuilder:
    """Any thread may call its methods. Only the builder's own thread writes to the layers."""

    def __init__(self, layers: Layers, looks: Looks) -> None:
        self._layers, self._looks = dict(layers), looks
        self.heights, size = layers[HEIGHT], len(layers[HEIGHT])
        self._span = span = max(64, 1 << (size - 1).bit_length() - 4)  # at most 16 by 16 chunks
        self._starts = range(0, size - 1, span)
        areas = (Area(x, y, x + span + 1, y + span + 1) for y in self._starts for x in self._starts)
        self.areas = [area.clipped(size) for area in areas]
        self.updates: queue.SimpleQueue[ChunkUpdate] = queue.SimpleQueue()
        self._steps: list[int] = []
        self._stale: dict[int, Area | None] = dict(enumerate(self.areas))
        """The chunks that need a new mesh, each with the area to repaint, if any."""
        self._jobs: queue.Queue[Callable[[], None] | None] = queue.Queue()
        threading.Thread(target=self._run, name="chunk builder", daemon=True).start()

    @property
    def busy(self) -> bool:
        return bool(self._jobs.unfinished_tasks or self._stale or not self.updates.empty())

    def apply(self, block: Block) -> None:
        self._jobs.put(partial(self._apply, block))

    def change_mods(self, layers: Layers, looks: Looks) -> None:
        """Follow a hot reload. Everything is repainted only if the looks have changed."""
        self._jobs.put(partial(self._change_mods, layers, looks))

    def refine(self, steps: list[int]) -> None:
        """Set each chunk's vertex spacing, in cells. Nothing is built before the first call."""
        self._jobs.put(partial(self._refine, steps))

    def near(self, area: Area) -> Iterator[int]:
        """The indices of the chunks that may overlap `area`."""
        across = len(self._starts)
        left, top, right, bottom = (min(max(n // self._span, 0), across - 1) for n in area.grown(1))
        return (y * across + x for y in range(top, bottom + 1) for x in range(left, right + 1))

    def close(self) -> None:
        self._jobs.put(None)

    def _run(self) -> None:
        while True:
            # A steady stream of jobs must not starve the building of chunks.
            for _ in range(self._jobs.qsize() or int(not (self._stale and self._steps))):
                if (job := self._jobs.get()) is None:
                    return
                job()
                self._jobs.task_done()
            if self._stale and self._steps:
                index = min(self._stale, key=self._urgency)
                self.updates.put(self._build(index, self._stale[index]))
                del self._stale[index]

    def _urgency(self, index: int) -> tuple[bool, int]:
        """A sort key: small edits come before whole chunks, and near chunks before far ones."""
        return self._stale[index] in (None, self.areas[index]), self._steps[index]

    def _apply(self, block: Block) -> None:
        cells = self._layers[block.layer][block.area.slices]
        differing = cells != block.cells
        if rows := np.flatnonzero(differing.any(1)).tolist():
            cells[:] = block.cells
            columns, (x, y, _, _) = np.flatnonzero(differing.any(0)).tolist(), block.area
            changed = Area(x + columns[0], y + rows[0], x + columns[-1] + 1, y + rows[-1] + 1)
            self._mark_stale(changed.grown(paint.MARGIN))

    def _change_mods(self, layers: Layers, looks: Looks) -> None:
        whole = Area(0, 0, len(self.heights), len(self.heights))
        for name, cells in layers.items():
            self._layers.setdefault(name, np.zeros_like(cells))
            self._apply(Block(name, whole, cells))
        if list(looks.items()) != list(self._looks.items()):
            self._looks = looks
            self._mark_stale(whole)

    def _refine(self, steps: list[int]) -> None:
        for index, (old, new) in enumerate(zip(self._steps, steps, strict=False)):
            if old != new:
                self._stale.setdefault(index, None)
        self._steps = steps

    def _mark_stale(self, changed: Area) -> None:
        for index in self.near(changed):
            if part := changed.overlap(self.areas[index]):
                lefts, tops, rights, bottoms = zip(
                    part, self._stale.get(index) or part, strict=True
                )
                self._stale[index] = Area(min(lefts), min(tops), max(rights), max(bottoms))

    def _build(self, index: int, stale: Area | None) -> ChunkUpdate:
        area, step, size = self.areas[index], self._steps[index], len(self.heights)
        top = max(int(self.heights[area.slices].max()), 0) / CELL
        grid = mesh.vertices(self.heights, area, step if top > 0 else COARSEST)  # water is flat
        right, bottom = (edge - (edge < size) for edge in area[2:])  # chunks overlap by a cell
        own, thinning = Area(area.left, area.top, right, bottom), max(step // _THIN_FROM_STEP, 1)
        shapes = [np.empty((0, 16), np.uint8)]
        extremes = [(area.left, 0, -area.bottom), (area.right, top + 1, -area.top)]
        for group in scatter.shapes_in(self._layers, self._looks, own, thinning):
            corners, colours = scatter.triangles(group, _SOUTH_WEST)
            shapes.append(np.concatenate([corners.view(np.uint8), colours], axis=1))
            extremes += [corners.min(0), corners.max(0)] if len(corners) else []
        bounds = np.min(extremes, axis=0).tolist(), np.max(extremes, axis=0).tolist()
        return ChunkUpdate(
            index, stale and self._texture(stale), grid, top, np.concatenate(shapes), bounds
        )

    def _texture(self, area: Area) -> TextureUpdate:
        over = tint(self._layers, self._looks, area)
        glow = over.shining.clip(0, 255).astype(np.uint8) if over and over.shining.any() else None
        return TextureUpdate(area, paint.ground(self.heights, area, _SOUTH_WEST, over), glow)
