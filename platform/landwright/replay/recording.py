"""The inputs, the timeline and the keyframes of a running game. recorder.py adds to them."""

import copy
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple, Protocol, Self

from landwright.engine.run import Run
from landwright.engine.state.origin import Origin
from landwright.replay.cursor import Cursor
from landwright.replay.format import inputs, timeline
from landwright.replay.format.segments import Deflated
from landwright.replay.format.validation import Malformed
from landwright.replay.keyframes import Keyframes
from landwright.replay.log import Log
from landwright.replay.reader import ReplayFile

_HALT = re.compile(b'"suspend"|"resume"')


class Bookmark(NamedTuple):
    """A position in a recording, which it can be cut back to."""

    inputs: int
    timeline: int
    """These two are the sizes of the logs, in bytes."""
    open_run: Run | None
    keyframes: Keyframes


class RecordingObserver(Protocol):
    def played(self, runs: Sequence[Run], lines: Sequence[bytes]) -> None:
        """These runs were just played, and produced these lines of the timeline."""

    def undone(self, tick: int) -> None:
        """This tick and all later ones were undone."""


class Recording:
    """A game's two logs. One that continues a file has the bytes of an uninterrupted game."""

    def __init__(self, origin: Origin) -> None:
        self._first_tick, self.keyframes = origin.ticks, Keyframes(origin)
        self.timeline = Log()
        """This omits the final checkpoint, which is added only when a file is written."""
        self._inputs, self._past_inputs = Log(), Log()
        self._open_run: Run | None = None
        """The latest run. It is not yet in `_inputs`, because it may still grow."""
        self._halts: list[Run] = []
        self.observers: tuple[RecordingObserver, ...] = ()

    @property
    def ticks(self) -> int:
        return self._open_run.last if self._open_run else self._first_tick

    @property
    def halts(self) -> list[Run]:
        """The runs that suspend or resume anything, in order."""
        return [*self._past_halts, *self._halts]

    @cached_property
    def _past_halts(self) -> list[Run]:
        """The halts in the continued file. Read on first use, as a long log is slow to scan."""
        found, partial = list[Run](), b""
        for chunk in self._past_inputs.chunks():
            whole, _, partial = (partial + chunk).rpartition(b"\n")
            for line in filter(_HALT.search, whole.split(b"\n") if _HALT.search(whole) else ()):
                with suppress(Malformed):
                    found.append(inputs.decode(line))
        return found

    def add(self, runs: Sequence[Run], lines: Sequence[bytes]) -> None:
        """Record runs that were played, and the lines of the timeline that they produced."""
        self.timeline.append(b"".join(lines))
        for run in runs:
            self._add(run)
        for observer in self.observers if runs else ():
            observer.played(runs, lines)

    def _add(self, run: Run) -> None:
        if run.suspend or run.resume:
            self._halts.append(run)
        if self._open_run and (joined := self._open_run.joined(run)):
            run = joined
        elif self._open_run:
            self._inputs.append(inputs.encode(self._open_run))
        self._open_run = run

    def continue_from(self, file: ReplayFile, tick: int) -> None:
        """Continue from this tick of a file. The file must be private, and is never closed."""
        self._first_tick = tick
        self.timeline, self._inputs = Log.of(file, timeline.PART), Log.of(file, inputs.PART)
        if tick == file.envelope.summary.ticks:
            self.timeline.pop_line()
        else:
            for log, cursor in (
                (self.timeline, Cursor(file.line_blocks(timeline.PART))),
                (self._inputs, Cursor(file.line_blocks(inputs.PART), inputs.first_tick)),
            ):
                cursor.skip(tick)
                log.cut(cursor.offset)
        last = self._inputs.pop_line()  # its run may still grow
        self._past_inputs = self._inputs.copy()
        with suppress(Malformed):  # damage that was sealed into the file
            if last and (run := inputs.decode(last)).tick <= tick <= run.last:
                self._add(run.split(tick + 1)[0])

    def parts(self, final: bytes) -> dict[str, Deflated]:
        """The two logs for a file, given its final checkpoint."""
        latest = inputs.encode(self._open_run) if self._open_run else b""
        return {
            timeline.PART: self.timeline.deflated(final),
            inputs.PART: self._inputs.deflated(latest),
        }

    def copy(self) -> Self:
        """A copy to save, which later ticks do not reach."""
        other = copy.copy(self)
        other.timeline, other._inputs = self.timeline.copy(), self._inputs.copy()
        other.keyframes = self.keyframes.copy()
        return other

    def bookmark(self) -> Bookmark:
        sizes = self._inputs.size, self.timeline.size
        return Bookmark(*sizes, self._open_run, self.keyframes.copy())

    def since(self, bookmark: Bookmark) -> tuple[list[Run], list[bytes]]:
        """What was added after `bookmark`, as `add` takes it."""
        runs = inputs.decode_all(b"".join(self._inputs.chunks(bookmark.inputs)))
        runs += [self._open_run] if self._open_run else []
        if begun := bookmark.open_run:  # the first run was under way then, and may have grown since
            first, *runs = runs
            runs[:0] = [first.split(begun.last + 1)[1]] * (first.last > begun.last)
        return runs, b"".join(self.timeline.chunks(bookmark.timeline)).splitlines(keepends=True)

    def cut(self, bookmark: Bookmark) -> None:
        self._inputs.cut(bookmark.inputs)
        self.timeline.cut(bookmark.timeline)
        self._open_run, self.keyframes = bookmark.open_run, bookmark.keyframes.copy()
        self._halts = [run for run in self._halts if run.tick <= self.ticks]
        for observer in self.observers:
            observer.undone(self.ticks + 1)

    def close(self) -> None:
        """Let go of the temporary files. A copy that is being saved keeps those that it needs."""
        self.timeline = self._inputs = self._past_inputs = Log()
        self.keyframes.clear()
