"""Seekable playback of one chapter. Each tick that is played is checked against the timeline."""

import bisect
from array import array
from contextlib import ExitStack
from pathlib import Path

from landwright.engine.cues import Cued
from landwright.engine.rules.receipt import AnyDeed, WishReceipt
from landwright.engine.run import Run
from landwright.engine.state.history import History
from landwright.engine.state.world import World
from landwright.engine.ticks import Result
from landwright.replay import reader, verify
from landwright.replay.format import inputs, timeline
from landwright.replay.format.inputs import Batch
from landwright.replay.reader import ReplayFile
from landwright.worker.setup import Setup

KEYFRAME_TICKS = 400

_MAX_KEYFRAME_BYTES = 2**29


class ChapterPlayback:
    def __init__(self, file: ReplayFile, setup: Setup) -> None:
        """This reads all that playback needs from `file`, which may then be closed."""
        self._file = file
        file.check_contents(setup.hash_cache)
        self._inputs, self._starts = list[bytes](), array("l")  # lines take less room than runs
        for run, line in file.runs_with_lines():
            self._inputs.append(line)
            self._starts.append(run.tick)
        self._lines, self._ticks = list(file.lines(timeline.PART)), array("l")
        self.deed_ticks, self.wish_ticks = list[int](), list[int]()
        for result in map(timeline.decode, self._lines):
            self._ticks.append(result.tick)
            self.deed_ticks += [result.tick] * isinstance(result, AnyDeed)
            self.wish_ticks += [result.tick] * isinstance(result, WishReceipt)
        self.modset = setup.mods_for(file)
        self.simulation = setup.start(self.modset)
        with ExitStack() as unless_done:
            unless_done.callback(self.simulation.close)
            verify.begin(file, self.simulation)
            unless_done.pop_all()
        self.catalog = self.simulation.catalog
        self.first, self.last = file.envelope.first_tick, file.envelope.summary.ticks
        self.checked = self.first - 1
        """The latest tick that is known to replay correctly."""
        self._keyframes = History[int](self.world)
        self._spacing = KEYFRAME_TICKS
        self._keyframes.add(self.first)

    @property
    def world(self) -> World:
        return self.simulation.world

    def toward(self, tick: int, cues: list[Cued] | None = None) -> list[Result] | None:
        """Take one step toward `tick`. Returns the results on the way, or None if already there."""
        tick, now = min(max(tick, self.first), self.last), self.world.tick
        if tick < now or self._keyframes[self._keyframe_for(tick)] > now:
            self._keyframes.go_to(self._keyframe_for(tick), self.simulation.apply)
            return []
        if now == tick <= self.checked:
            return None
        with reader.reporting_damage(Path(self._file.name)):
            return self._play(now, min(tick, now + KEYFRAME_TICKS - now % KEYFRAME_TICKS), cues)

    def back_to_checked(self) -> None:
        """Go back to the last verified keyframe. A divergence leaves the world beyond it."""
        index = self._keyframe_for(max(self.checked, self.first))
        self._keyframes.go_to(index, self.simulation.apply)

    def close(self) -> None:
        self.simulation.close()

    def _keyframe_for(self, tick: int) -> int:
        """The index of the last keyframe that is not after `tick`."""
        return bisect.bisect_right(self._keyframes, tick) - 1

    def _play(self, now: int, until: int, cues: list[Cued] | None) -> list[Result]:
        self.simulation.cueing = cues is not None
        start, end = (bisect.bisect_right(self._ticks, tick) for tick in (now, until))
        first_play = self.checked < self.first
        recorded = self._lines[0 if first_play else start : None if until == self.last else end]
        comparison = verify.Comparison(self._file, self.catalog.dice, recorded, self.world.deeds)
        if first_play:
            comparison.checkpoint(self.world)
        batch, passed = Batch(self._runs_between(now, until)), list[Result]()
        for stretch in comparison.play(self.simulation, batch, until):
            passed += stretch.results
            if cues is not None:
                cues += stretch.cues
        if until == self.last:
            comparison.finish(self.simulation)
        else:
            comparison.check_no_lines_left(self.world)
        self.checked = max(self.checked, until)
        if until % self._spacing == 0 and until > self._keyframes[-1]:
            self._add_keyframe()
        return passed

    def _runs_between(self, now: int, until: int) -> list[Run]:
        first, last = (bisect.bisect_right(self._starts, tick) for tick in (now + 1, until))
        runs = list(
            map(inputs.decode, self._inputs[max(first - 1, 0) : last] if until > now else [])
        )
        if runs and runs[0].tick <= now:
            runs[0] = runs[0].split(now + 1)[1]
        return runs

    def _add_keyframe(self) -> None:
        self._keyframes.add(self.world.tick)
        if self._keyframes.size > _MAX_KEYFRAME_BYTES:
            self._spacing *= 2
            for index in reversed(range(1, len(self._keyframes) - 1)):
                if self._keyframes[index] % self._spacing:
                    self._keyframes.drop(index)
