"""A replay that can be taken to any tick. It checks every line that it passes."""

import bisect
from array import array
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple

from landwright.engine.constants import TILE
from landwright.engine.state.world import Block, PatchFeed, World
from landwright.replay import reader, verify
from landwright.replay.format import inputs, timeline
from landwright.worker.setup import Setup
from landwright_sdk import Area, Cells

KEYFRAME_TICKS = 400

_MAX_KEYFRAME_BYTES = 2**29

Tiles = dict[tuple[str, Area], Cells]


class _Keyframe(NamedTuple):
    header: Mapping[str, Any]
    tiles: Tiles
    """Those that did not change are shared with the keyframe before."""


class Playback:
    def __init__(self, path: Path, setup: Setup) -> None:
        with reader.opened(path) as file, ExitStack() as unless_done:
            self.path, self.envelope, self._file = path, file.envelope, file
            file.check_contents()
            self._inputs = list(file.input_lines())
            self._starts = array("l", (inputs.decode(line).tick for line in self._inputs))
            self._lines = list(file.lines(timeline.PART))
            self._ticks = array("l", map(timeline.tick_of, self._lines))
            self._simulation = setup.start(setup.mods_for(file))
            unless_done.callback(self._simulation.close)
            verify.begin(file, self._simulation)
            unless_done.pop_all()
        self.catalog = self._simulation.catalog
        self.first, self.last = file.envelope.first_tick, file.envelope.summary.ticks
        self.checked = self.first - 1
        """The latest tick that is known to come back right."""
        self._feed, self._tiles = PatchFeed(), Tiles()
        self._keyframes: dict[int, _Keyframe] = {}
        self._spacing, self._bytes = KEYFRAME_TICKS, 0
        self._keep_frame()

    @property
    def world(self) -> World:
        return self._simulation.world

    def moments(self) -> tuple[list[int], list[int]]:
        """The ticks of deeds, and those of wishes."""
        lines = list(zip(self._ticks, self._lines, strict=True))
        deeds = [tick for tick, line in lines if b'"verb":' in line]
        return deeds, [tick for tick, line in lines if b'"adjudicator":' in line]

    def seek(self, tick: int) -> None:
        """Raises Divergence or Unverifiable at the first wrong line on the way."""
        while self.toward(tick) is not None:
            pass

    def toward(self, tick: int) -> list[bytes] | None:
        """Go part of the way. Returns the lines that were passed, or None if it is there."""
        tick, now = min(max(tick, self.first), self.last), self.world.tick
        nearest = max(frame for frame in self._keyframes if frame <= tick)
        if tick < now or nearest > now:
            self._restore(self._keyframes[nearest])
            return []
        if now == tick <= self.checked:
            return None
        with reader.blaming(self.path):
            return self._play(now, min(tick, now + KEYFRAME_TICKS - now % KEYFRAME_TICKS))

    def forget(self) -> None:
        """After a divergence, go back to a keyframe: the world is past the wrong line."""
        self._restore(
            self._keyframes[max(t for t in self._keyframes if t <= max(self.checked, self.first))]
        )

    def close(self) -> None:
        self._simulation.close()

    def _play(self, now: int, until: int) -> list[bytes]:
        start, end = (bisect.bisect_right(self._ticks, tick) for tick in (now, until))
        fresh = self.checked < self.first
        recorded = self._lines[0 if fresh else start : None if until == self.last else end]
        comparison = verify.Comparison(self._file, self.catalog.dice, recorded, self.world.deeds)
        if fresh:
            comparison.checkpoint(self.world)
        first, last = (bisect.bisect_right(self._starts, tick) for tick in (now + 1, until))
        lines = self._inputs[max(first - 1, 0) : last] if until > now else []
        if lines and (run := inputs.decode(lines[0])).tick <= now:
            lines[0] = inputs.encode(run.split(now + 1)[1])
        passed = [line for some in comparison.play(self._simulation, lines, until) for line in some]
        if until == self.last:
            comparison.finish(self._simulation)
        else:
            comparison.pause(self.world)
        self.checked = max(self.checked, until)
        if until % self._spacing == 0 and until not in self._keyframes:
            self._keep_frame()
        return passed

    def _catch_up(self) -> None:
        for name, area, cells in self._feed.take(self.world):
            for top in range(0, len(cells), TILE):
                for left in range(0, cells.shape[1], TILE):
                    x, y = area.left + left, area.top + top
                    tile = Area(x, y, x + TILE, y + TILE)
                    self._tiles[name, tile.clipped(self.world.size)] = cells[
                        top : top + TILE, left : left + TILE
                    ]

    def _keep_frame(self) -> None:
        before = next(reversed(self._keyframes.values())).tiles if self._keyframes else {}
        self._catch_up()
        self._keyframes[self.world.tick] = _Keyframe(self.world.header(), dict(self._tiles))
        self._bytes += _size(one for key, one in self._tiles.items() if before.get(key) is not one)
        if self._bytes > _MAX_KEYFRAME_BYTES and before:
            self._spacing, self._bytes = 2 * self._spacing, self._bytes // 2
            kept = (
                tick for tick in self._keyframes if tick == self.first or tick % self._spacing == 0
            )
            self._keyframes = {tick: self._keyframes[tick] for tick in kept}

    def _restore(self, frame: _Keyframe) -> None:
        self._catch_up()
        other = [
            Block(*key, one) for key, one in frame.tiles.items() if self._tiles[key] is not one
        ]
        self._simulation.rewind(frame.header, other)
        self._feed.take(self.world)
        self._tiles = dict(frame.tiles)


def _size(tiles: Iterable[Cells]) -> int:
    return sum(tile.nbytes for tile in tiles)
