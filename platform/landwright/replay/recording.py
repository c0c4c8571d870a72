"""The two logs of a game that is being played."""

import tempfile
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from landwright.engine.snapshot import IDLE
from landwright.errors import InvalidInput
from landwright.replay import inputs
from landwright.replay.inputs import Run

_CHUNK = 2**20


class Log:
    """Bytes that only grow or are cut. A long game's move to a temporary file."""

    def __init__(self) -> None:
        self._file = tempfile.SpooledTemporaryFile(8 * _CHUNK)  # noqa: SIM115
        self.size = 0

    def append(self, data: bytes) -> None:
        try:
            self._file.write(data)
        except OSError as error:
            raise InvalidInput(
                f"The game could not be recorded in {tempfile.gettempdir()}: {error.strerror}. "
                "Make room there, or set TMPDIR to another folder."
            ) from None
        self.size += len(data)

    def cut(self, size: int) -> None:
        self._file.seek(size)
        self._file.truncate()
        self.size = size

    def chunks(self) -> Iterator[bytes]:
        for start in range(0, self.size, _CHUNK):
            self._file.seek(start)
            chunk = self._file.read(_CHUNK)
            self._file.seek(self.size)
            yield chunk

    def close(self) -> None:
        self._file.close()


class Place(NamedTuple):
    """A moment that a recording can be cut back to."""

    inputs: int
    timeline: int
    open_run: Run | None


class Recording:
    def __init__(self, first_tick: int) -> None:
        self._first_tick = first_tick
        self.timeline = Log()
        """Every line but the final checkpoint, which belongs to a file and not to the game."""
        self._inputs = Log()
        self._open_run: Run | None = None
        self.follower: Callable[[Run], None] | None = None
        """Told of each run. After a cut, it is told of one with no ticks."""

    @property
    def ticks(self) -> int:
        return self._open_run.last if self._open_run else self._first_tick

    def add(self, run: Run) -> None:
        if self.follower:
            self.follower(run)
        last = self._open_run
        if last and (last.snapshot, last.fault) == (run.snapshot, run.fault) and not run.suspend:
            run = last._replace(ticks=last.ticks + run.ticks)
        elif last:
            self._inputs.append(inputs.encode(last))
        self._open_run = run

    def take_over(self, input_lines: Iterable[bytes], timeline_lines: Iterable[bytes]) -> None:
        """Start with a file's logs, so that going on gives the bytes of an unbroken game."""
        last = b""
        for line in input_lines:
            self._inputs.append(last)
            last = line
        self._open_run = inputs.decode(last) if last else None
        for line in timeline_lines:
            self.timeline.append(line)

    def input_chunks(self) -> Iterator[bytes]:
        yield from self._inputs.chunks()
        if self._open_run:
            yield inputs.encode(self._open_run)

    def place(self) -> Place:
        return Place(self._inputs.size, self.timeline.size, self._open_run)

    def cut(self, place: Place) -> None:
        self._inputs.cut(place.inputs)
        self.timeline.cut(place.timeline)
        self._open_run = place.open_run
        if self.follower:
            self.follower(Run(self.ticks + 1, 0, IDLE))

    def close(self) -> None:
        self._inputs.close()
        self.timeline.close()
