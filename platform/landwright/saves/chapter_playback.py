"""Seekable playback of one chapter. Each tick that is played is checked against the timeline."""

import bisect
from array import array
from contextlib import ExitStack
from pathlib import Path

from landwright.base.errors import DamagedFile, Divergence, Unverifiable
from landwright.engine.constants import CHECKPOINT_TICKS
from landwright.engine.cues import Cued
from landwright.engine.rules.receipt import AnyDeed, WishReceipt
from landwright.engine.run import Run
from landwright.engine.state.history import History
from landwright.engine.state.world import World
from landwright.engine.ticks import Result
from landwright.replay import reader, verify
from landwright.replay.comparison import Comparison
from landwright.replay.cursor import Cursor
from landwright.replay.format import inputs, timeline
from landwright.replay.format.inputs import Batch
from landwright.replay.format.keyframes import Keyframe
from landwright.replay.format.validation import Malformed
from landwright.replay.reader import ReplayFile
from landwright.worker.setup import Setup

_MARK_TICKS = 400
_MAX_MARK_BYTES = 2**29


class ChapterPlayback:
    """It seeks from the file's keyframes, and from its own marks of what it has played."""

    def __init__(self, file: ReplayFile, setup: Setup) -> None:
        """`file` must stay open."""
        self._file, self._keyframes = file, file.usable_keyframes()
        file.check_contents(setup.hash_cache)
        self._inputs = list(file.lines(inputs.PART))  # lines take less room than runs
        self._starts = array("l", (run.tick for run in file.runs()))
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
        """Every tick up to this one is known to replay correctly."""
        self.finished = False
        """Whether the last tick has been played, though perhaps from a keyframe."""
        self._marks, self._spacing = History[int](self.world), _MARK_TICKS
        self._marks.add(self.first)

    @property
    def world(self) -> World:
        return self.simulation.world

    def toward(self, tick: int, cues: list[Cued] | None = None) -> list[Result] | None:
        """Take one step toward `tick`. Returns the results on the way, or None if already there."""
        tick, now = min(max(tick, self.first), self.last), self.world.tick
        until = now + _MARK_TICKS - now % _MARK_TICKS
        if self.checked < self.first:
            until = now  # the first state is checked before anything else
        elif self._skip_toward(tick):
            return []
        elif now == tick and (tick < self.last or self.finished):
            return None
        try:
            with reader.reporting_damage(Path(self._file.name)):
                return self._play(now, min(tick, until), cues)
        except (Divergence, Unverifiable, DamagedFile):
            if now <= max(self.checked, self.first):
                raise
        self._keyframes.clear()  # only a replay from the origin can settle what went wrong
        self.back_to_checked()
        return []

    def back_to_checked(self) -> None:
        """Go back to the last verified mark. A divergence leaves the world beyond it."""
        self._marks.go_to(self._mark_for(max(self.checked, self.first)), self.simulation.apply)
        self._marks.drop_later()

    def close(self) -> None:
        self.simulation.close()
        self._file.close()

    def _mark_for(self, tick: int) -> int:
        """The index of the last mark that is not after `tick`."""
        return bisect.bisect_right(self._marks, tick) - 1

    def _skip_toward(self, tick: int) -> bool:
        """Go to a keyframe or a mark, if that is the way to `tick`. Returns whether it was."""
        now, mark = self.world.tick, self._mark_for(tick)
        # A short way that is unproved is played and not skipped, so watching proves every tick.
        marked, near = self._marks[mark], now + CHECKPOINT_TICKS if now <= tick else -1
        if keyframes := [one for one in self._keyframes if max(marked, near) < one.tick <= tick]:
            self._jump(keyframes[-1])
        elif marked > near or now < marked <= self.checked:
            self._marks.go_to(mark, self.simulation.apply)
        else:
            return False
        return True

    def _jump(self, keyframe: Keyframe) -> None:
        checkpoint = self._lines[bisect.bisect_right(self._ticks, keyframe.tick) - 1]
        try:
            world = self._file.keyframe_world(keyframe, checkpoint)
            verify.check_fit(self.catalog, world)
            if world.layers.keys() != self.world.layers.keys():
                raise Malformed("it has other layers.")
        except Malformed:
            self._keyframes.remove(keyframe)
            return
        self._marks.go_to(self._mark_for(keyframe.tick), self.simulation.apply)
        self._marks.drop_later()
        self.simulation.apply(self.world.changes_to(world))
        self._add_mark()

    def _play(self, now: int, until: int, cues: list[Cued] | None) -> list[Result]:
        self.simulation.cueing = cues is not None
        start, end = (bisect.bisect_right(self._ticks, tick) for tick in (now, until))
        first_play = self.checked < self.first
        recorded = self._lines[0 if first_play else start : None if until == self.last else end]
        comparison = Comparison(self._file, self.catalog.dice, Cursor([recorded]))
        if first_play:
            comparison.checkpoint(self.world)
        if until > self.checked:
            self._marks.drop_later()  # marks are added only at the end
        batch, passed = Batch(self._runs_between(now, until)), list[Result]()
        for stretch in comparison.play(self.simulation, batch, until):
            passed += stretch.results
            if cues is not None:
                cues += stretch.cues
        if until == self.last:
            comparison.finish(self.simulation)
            self.finished = True
        else:
            comparison.check_no_lines_left(self.world)
        if first_play or now <= self.checked:
            self.checked = max(self.checked, until)
        if until % self._spacing == 0 and until > self._marks[-1]:
            self._add_mark()
        return passed

    def _runs_between(self, now: int, until: int) -> list[Run]:
        first, last = (bisect.bisect_right(self._starts, tick) for tick in (now + 1, until))
        runs = list(
            map(inputs.decode, self._inputs[max(first - 1, 0) : last] if until > now else [])
        )
        if runs and runs[0].tick <= now:
            runs[0] = runs[0].split(now + 1)[1]
        return runs

    def _add_mark(self) -> None:
        self._marks.add(self.world.tick)
        if self._marks.size > _MAX_MARK_BYTES:
            self._spacing *= 2
            for index in reversed(range(1, len(self._marks) - 1)):
                if self._marks[index] % self._spacing:
                    self._marks.drop(index)
