"""Builds chunks' meshes and textures on a background thread, so that a frame only uploads them."""

import itertools
import queue
import threading
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from landwright.engine.constants import HEIGHT
from landwright.engine.state.layers import Block
from landwright.game.news import PointsChanged
from landwright.view import mesh, paint, scatter
from landwright.view.looks import Layers, Looks, layer_looks, tint
from landwright.view.paint import Floats, Pixels
from landwright.window.render.repaint_backlog import RepaintBacklog
from landwright_sdk import CELL, Area, Cells

COARSEST = 32

_THIN_FROM_STEP = 4
_BRUSH_WEIGHT = 50  # how much sooner scattered writes are repainted under the brush
_BACKLOG_PATIENCE_S = 1.0  # after this, the backlog no longer waits for a gap between edits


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
    step: int
    """The spacing of the grid's vertices, in cells."""
    top: float
    shapes: NDArray[np.uint8]
    """The scattered shapes' vertices. Each row is a position and a colour."""
    bounds: Bounds
    """Encloses both the ground and the shapes."""


class ChunkBuilder:
    """Any thread may call its methods. Only the builder's own thread writes to the layers."""

    def __init__(self, layers: Layers, looks: Looks) -> None:
        self._layers, self._looks = dict(layers), layer_looks(looks)
        self.heights, size = layers[HEIGHT], len(layers[HEIGHT])
        self._span = span = max(64, 1 << (size - 1).bit_length() - 4)  # at most 16 by 16 chunks
        self._starts = range(0, size - 1, span)
        areas = (Area(x, y, x + span + 1, y + span + 1) for y in self._starts for x in self._starts)
        self.areas = [area.clipped(size) for area in areas]
        self.updates: queue.SimpleQueue[ChunkUpdate] = queue.SimpleQueue()
        self._steps: list[int] = []
        self._stale: dict[int, Area | None] = dict(enumerate(self.areas))
        """The chunks that need a new mesh, each with the area to repaint, if any."""
        self._backlog = RepaintBacklog(len(self.areas))
        self.under_brush: Collection[int] = ()
        """The chunks that the player is pointing at."""
        self._jobs: queue.Queue[Callable[[], None] | None] = queue.Queue()
        threading.Thread(target=self._run, name="chunk builder", daemon=True).start()

    @property
    def busy(self) -> bool:
        """The backlog does not count, since a living world always has one."""
        return bool(self._jobs.unfinished_tasks or self._stale or not self.updates.empty())

    def apply(self, block: Block) -> None:
        self._jobs.put(partial(self._apply, block))

    def apply_points(self, change: PointsChanged) -> None:
        self._jobs.put(partial(self._apply_points, change))

    def change_mods(self, layers: Layers, looks: Looks) -> None:
        """Follow a hot reload. Everything is repainted only if the looks have changed."""
        self._jobs.put(partial(self._change_mods, layers, layer_looks(looks)))

    def refine(self, steps: list[int]) -> None:
        """Set each chunk's vertex spacing, in cells. Nothing is built before the first call."""
        self._jobs.put(partial(self._refine, steps))

    def near(self, area: Area) -> Iterator[int]:
        """The indices of the chunks that may overlap `area`."""
        across = len(self._starts)
        left, top, right, bottom = (min(max(n // self._span, 0), across - 1) for n in area.grown(1))
        return (y * across + x for y in range(top, bottom + 1) for x in range(left, right + 1))

    def chunks_at(self, x: Cells, y: Cells) -> Cells:
        """The index of the chunk that holds each cell. Off the map, it is the nearest chunk."""
        across = len(self._starts)
        column, row = ((n // self._span).clip(0, across - 1) for n in (x, y))
        found: Cells = row * across + column
        return found

    def close(self) -> None:
        self._jobs.put(None)

    def _run(self) -> None:
        while True:
            # A steady stream of jobs must not starve the building of chunks.
            with suppress(queue.Empty):
                for _ in range(self._jobs.qsize() or 1):
                    if (job := self._jobs.get(timeout=self._idle_s())) is None:
                        return
                    job()
                    self._jobs.task_done()
            if self._steps:
                self._build_next()

    def _idle_s(self) -> float | None:
        """How long there is nothing to build, unless a job comes. None is for ever."""
        if not self._steps:
            return None
        wait_s = 0 if self._stale else self._backlog.wait_s(time.monotonic())
        return wait_s and max(wait_s, 0)

    def _build_next(self) -> None:
        wait_s = self._backlog.wait_s(now := time.monotonic())
        if wait_s is not None and wait_s <= -_BACKLOG_PATIENCE_S * bool(self._stale):
            weights = 1 / np.square(self._steps)
            weights[list(self.under_brush)] *= _BRUSH_WEIGHT
            index = self._backlog.take(weights, now)
            self.updates.put(self._build(index, self.areas[index]))
            self._backlog.repainted(now, time.monotonic())
        elif self._stale:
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

    def _apply_points(self, change: PointsChanged) -> None:
        cells, (indices, values) = self._layers[change.layer], change.points
        differing = indices[cells.take(indices) != values].astype(np.int32)
        cells.put(indices, values)
        y, x = np.divmod(differing, len(cells))
        brushed = list(self.under_brush)
        if change.after_deed and len(x) and np.isin(self.chunks_at(x, y), brushed).all():
            # The player is waiting to see these, so they are an edit like any other.
            written = Area(int(x.min()), int(y.min()), int(x.max()) + 1, int(y.max()) + 1)
            self._mark_stale(written.grown(paint.MARGIN))
        else:
            reach = -paint.MARGIN - 1, paint.MARGIN  # chunks overlap by a cell
            for east, south in itertools.product(reach, reach):
                self._backlog.add(self.chunks_at(x + east, y + south), time.monotonic())
        if not change.smooth:
            self._stale |= {index: self.areas[index] for index in self._backlog.take_all()}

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
            corners, colours = scatter.triangles(group, paint.WINDOW_SUN)
            shapes.append(np.concatenate([corners.view(np.uint8), colours], axis=1))
            extremes += [corners.min(0), corners.max(0)] if len(corners) else []
        bounds = np.min(extremes, axis=0).tolist(), np.max(extremes, axis=0).tolist()
        texture = stale and self._texture(stale)
        return ChunkUpdate(index, texture, grid, step, top, np.concatenate(shapes), bounds)

    def _texture(self, area: Area) -> TextureUpdate:
        over = tint(self._layers, self._looks, area)
        glow = over.shining.clip(0, 255).astype(np.uint8) if over and over.shining.any() else None
        return TextureUpdate(area, paint.ground(self.heights, area, paint.WINDOW_SUN, over), glow)
