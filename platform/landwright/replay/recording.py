"""The inputs and the timeline of a running game. recorder.py adds to them."""

import itertools
import re
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple, Protocol

from landwright.engine.run import Run
from landwright.replay.format import inputs, limits, timeline
from landwright.replay.format.validation import Malformed
from landwright.replay.log import Log
from landwright.replay.reader import ReplayFile

_HALT = re.compile(b'"suspend"|"resume"')


class Bookmark(NamedTuple):
    """A position in a recording, which it can be cut back to."""

    inputs: int
    timeline: int
    """These two are the sizes of the logs, in bytes."""
    open_run: Run | None


class RecordingObserver(Protocol):
    def played(self, runs: Sequence[Run], lines: Sequence[bytes]) -> None:
        """These runs were just played, and produced these lines of the timeline."""

    def undone(self, tick: int) -> None:
        """This tick and all later ones were undone."""


class Recording:
    """A game's two logs. One that continues a file has the bytes of an uninterrupted game."""

    def __init__(self, first_tick: int) -> None:
        self._first_tick = first_tick
        self._file: ReplayFile | None = None
        self.timeline = Log()
        """This omits the final checkpoint, which is added only when a file is written."""
        self._inputs = Log()
        self._open_run: Run | None = None
        """The latest run. It is not yet in `_inputs`, because it may still grow."""
        self._halts: list[Run] = []
        self.observer: RecordingObserver | None = None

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
        for chunk in self._file.salvage_chunks(inputs.PART) if self._file else ():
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
        if self.observer and runs:
            self.observer.played(runs, lines)

    def _add(self, run: Run) -> None:
        if run.suspend or run.resume:
            self._halts.append(run)
        if self._open_run and (joined := self._open_run.joined(run)):
            run = joined
        elif self._open_run:
            self._inputs.append(inputs.encode(self._open_run))
        self._open_run = run

    def continue_from(self, file: ReplayFile, tick: int) -> None:
        """Continue from this tick of a file, which the recording now owns and will close.

        If that is the file's last tick, its logs are not unpacked until they are needed.
        """
        if tick == file.envelope.summary.ticks:
            self._file, self._first_tick = file, tick
            return
        for run in file.runs():
            if run.tick > tick:
                break
            self._add(run.split(min(run.last, tick) + 1)[0])
        for line in file.lines(timeline.PART):
            if timeline.decode(line).tick > tick:
                break
            self.timeline.append(line)
        file.close()

    def timeline_chunks(self) -> Iterator[bytes]:
        if self._file:
            yield from _all_but_last_line(self._file.salvage_chunks(timeline.PART))
        yield from self.timeline.chunks()

    def input_chunks(self) -> Iterator[bytes]:
        latest = inputs.encode(self._open_run) if self._open_run else b""
        own = filter(None, itertools.chain(self._inputs.chunks(), [latest]))
        if self._file:
            last = yield from _all_but_last_line(self._file.salvage_chunks(inputs.PART))
            first, end, rest = next(own, b"").partition(b"\n")
            yield _joined_lines(last, first + end) + rest
        yield from own

    def bookmark(self) -> Bookmark:
        return Bookmark(self._inputs.size, self.timeline.size, self._open_run)

    def since(self, bookmark: Bookmark) -> tuple[list[Run], list[bytes]]:
        """What was added after `place`, as `add` takes it."""
        runs = inputs.decode_all(b"".join(self._inputs.chunks(bookmark.inputs)))
        runs += [self._open_run] if self._open_run else []
        if begun := bookmark.open_run:  # the first run was under way then, and may have grown since
            first, *runs = runs
            runs[:0] = [first.split(begun.last + 1)[1]] * (first.last > begun.last)
        return runs, b"".join(self.timeline.chunks(bookmark.timeline)).splitlines(keepends=True)

    def cut(self, bookmark: Bookmark) -> None:
        self._inputs.cut(bookmark.inputs)
        self.timeline.cut(bookmark.timeline)
        self._open_run = bookmark.open_run
        self._halts = [run for run in self._halts if run.tick <= self.ticks]
        if self.observer:
            self.observer.undone(self.ticks + 1)

    def close(self) -> None:
        self._inputs.close()
        self.timeline.close()
        if self._file:
            self._file.close()


def _all_but_last_line(chunks: Iterable[bytes]) -> Generator[bytes, None, bytes]:
    """Yield the chunks without their last line, and return that line."""
    pending = b""
    for chunk in chunks:
        pending += chunk
        start = max(pending.rfind(b"\n", 0, -1) + 1, len(pending) - limits.MAX_LINE_BYTES)
        yield pending[:start]
        pending = pending[start:]
    return pending


def _joined_lines(line: bytes, following: bytes) -> bytes:
    """Two lines of inputs, merged into one if their runs can be joined."""
    with suppress(Malformed):
        if line and following and (run := inputs.decode(line).joined(inputs.decode(following))):
            return inputs.encode(run)
    return line + following
