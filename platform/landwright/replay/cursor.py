"""Reading a log forward, in a way that skips to a tick without decoding the lines before it."""

import bisect
from collections.abc import Callable, Iterable, Iterator

from landwright.replay.format import timeline


class Cursor:
    def __init__(
        self,
        blocks: Iterable[list[bytes]],
        tick_of: Callable[[bytes], int] = lambda line: timeline.decode(line).tick,
    ) -> None:
        """`blocks` gives the log's lines, some at a time."""
        self._blocks, self._tick_of = filter(None, blocks), tick_of
        self._lines, self._next = list[bytes](), 0
        self.offset, self.last = 0, b""
        """How many bytes have been read or skipped, and the last of those lines."""

    def read(self, count: int) -> list[bytes]:
        """The next lines. There are fewer than `count` only at the end."""
        lines: list[bytes] = []
        while len(lines) < count and self._has_more():
            lines += self._take(self._next + count - len(lines))
        return lines

    def through(self, tick: int) -> Iterator[list[bytes]]:
        """The lines up to those of this tick, some at a time."""
        while self._has_more():
            end = bisect.bisect_right(self._lines, tick, self._next, key=self._tick_of)
            if end == self._next:
                return
            yield self._take(end)

    def skip(self, tick: int) -> None:
        for _ in self.through(tick):
            pass

    def _has_more(self) -> bool:
        if self._next == len(self._lines):
            self._lines, self._next = next(self._blocks, []), 0
        return bool(self._lines)

    def _take(self, end: int) -> list[bytes]:
        lines = self._lines[self._next : end]
        self._next += len(lines)
        self.offset, self.last = self.offset + sum(map(len, lines)), lines[-1]
        return lines
