"""The two logs of a game that is being played."""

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
    """A moment that a recording can be cut back to."""

    inputs: int
    timeline: int
    open_run: Run | None


class RecordingObserver(Protocol):
    def played(self, runs: Sequence[Run], lines: Sequence[bytes]) -> None:
        """The world is now as these runs, which gave these lines of timeline, have left it."""

    def undone(self, tick: int) -> None:
        """That tick and all after it were taken back."""


class Recording:
    """Going on from a file gives the bytes of an unbroken game."""

    def __init__(self, first_tick: int) -> None:
        self._first_tick = first_tick
        self._file: ReplayFile | None = None
        self.timeline = Log()
        """It leaves out the final checkpoint, which belongs to a file and not to the game."""
        self._inputs = Log()
        self._open_run: Run | None = None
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
        """A long log takes a while to read, so this waits until something is suspended."""
        found, held = list[Run](), b""
        for chunk in self._file.salvage_chunks(inputs.PART) if self._file else ():
            whole, _, held = (held + chunk).rpartition(b"\n")
            for line in filter(_HALT.search, whole.split(b"\n") if _HALT.search(whole) else ()):
                with suppress(Malformed):
                    found.append(inputs.decode(line))
        return found

    def add(self, runs: Sequence[Run], lines: Sequence[bytes]) -> None:
        """Some ticks, and the lines of timeline that they gave."""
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
        """Go on after that tick of a file, which this will close. A whole one stays packed."""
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
            yield from _to_the_last_line(self._file.salvage_chunks(timeline.PART))
        yield from self.timeline.chunks()

    def input_chunks(self) -> Iterator[bytes]:
        latest = inputs.encode(self._open_run) if self._open_run else b""
        own = filter(None, itertools.chain(self._inputs.chunks(), [latest]))
        if self._file:
            last = yield from _to_the_last_line(self._file.salvage_chunks(inputs.PART))
            first, end, rest = next(own, b"").partition(b"\n")
            yield _stitched(last, first + end) + rest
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


def _to_the_last_line(chunks: Iterable[bytes]) -> Generator[bytes, None, bytes]:
    """Returns that line."""
    held = b""
    for chunk in chunks:
        held += chunk
        start = max(held.rfind(b"\n", 0, -1) + 1, len(held) - limits.MAX_LINE_BYTES)
        yield held[:start]
        held = held[start:]
    return held


def _stitched(line: bytes, following: bytes) -> bytes:
    with suppress(Malformed):
        if line and following and (run := inputs.decode(line).joined(inputs.decode(following))):
            return inputs.encode(run)
    return line + following
