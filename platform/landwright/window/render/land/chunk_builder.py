"""Builds chunks' meshes and textures on a background thread, so that a frame only uploads them."""

import itertools
import queue
import threading
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from functools import partial

import numpy as np

from landwright.engine.constants import HEIGHT
from landwright.engine.state.cells import tiles
from landwright.engine.state.layers import Block
from landwright.game.news import PointsChanged
from landwright.view import paint
from landwright.view.looks import Layers
from landwright.window.render.land import chunk_update
from landwright.window.render.land.chunk_update import ChunkUpdate, LandStyle
from landwright.window.render.land.repaint_backlog import RepaintBacklog
from landwright_sdk import Area, Cells

_BRUSH_WEIGHT = 50  # how much sooner scattered writes are repainted under the brush
_BACKLOG_PATIENCE_S = 1.0  # after this, the backlog no longer waits for a gap between edits


class ChunkBuilder:
    """Any thread may call its methods. Only the builder's own thread writes to the layers."""

    def __init__(self, layers: Layers, style: LandStyle) -> None:
        self._layers, self._style = dict(layers), style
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
        self._held: dict[int, float] = {}
        """The chunks that keep their old look for now, and until when."""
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

    def hold(self, area: Area, until: float) -> None:
        """Show no later change to `area` before this time."""
        self._jobs.put(partial(self._hold, area, until))

    def change_mods(self, layers: Layers, style: LandStyle) -> None:
        """Follow a hot reload. Everything is repainted only if the style has changed."""
        self._jobs.put(partial(self._change_mods, layers, style))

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
        now = time.monotonic()
        waits = [self._held.get(index, now) - now for index in self._stale]
        if (wait_s := self._backlog.wait_s(now)) is not None:
            waits.append(wait_s)
        return max(min(waits), 0) if waits else None

    def _build_next(self) -> None:
        wait_s = self._backlog.wait_s(now := time.monotonic())
        self._held = {index: until for index, until in self._held.items() if until > now}
        due = self._stale.keys() - self._held.keys()
        if wait_s is not None and wait_s <= -_BACKLOG_PATIENCE_S * bool(due):
            weights = 1 / np.square(self._steps)
            weights[list(self.under_brush)] *= _BRUSH_WEIGHT
            index = self._backlog.take(weights, now)
            if index in self._held:
                self._stale[index] = self.areas[index]
            else:
                self.updates.put(self._build(index, self.areas[index]))
            self._backlog.repainted(now, time.monotonic())
        elif due:
            index = min(due, key=self._urgency)
            self.updates.put(self._build(index, self._stale[index]))
            del self._stale[index]

    def _urgency(self, index: int) -> tuple[bool, int]:
        """A sort key: small edits come before whole chunks, and near chunks before far ones."""
        return self._stale[index] in (None, self.areas[index]), self._steps[index]

    def _apply(self, block: Block) -> None:
        cells = self._layers[block.layer][block.area.slices]
        differing = cells != block.cells
        if rows := np.flatnonzero(differing.any(1)).tolist():
            np.copyto(cells, block.cells, where=differing)  # so zeros go on taking no memory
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

    def _hold(self, area: Area, until: float) -> None:
        for index in self.near(area):
            # A change that already waits must not wait longer, or a volley would hide it for ever.
            if not (index in self._held and index in self._stale):
                self._held[index] = until

    def _change_mods(self, layers: Layers, style: LandStyle) -> None:
        whole = Area(0, 0, len(self.heights), len(self.heights))
        for name, cells in layers.items():
            self._layers.setdefault(name, tiles.zeros(len(cells)))
            self._apply(Block(name, whole, cells))
        if style != self._style or list(style.looks) != list(self._style.looks):
            self._style = style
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
        area, step = self.areas[index], self._steps[index]
        return chunk_update.build(self._layers, self._style, index, area, step, stale)
