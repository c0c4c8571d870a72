"""A log of lines that is only appended to or cut short.

All but its tail is kept deflated and hashed, as a save holds it. So saving packs only the tail.
"""

import copy
import hashlib
import zlib
from collections.abc import Iterator, Sequence
from concurrent import futures
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, Self

from landwright.base import background
from landwright.base.span import Span, SpanStore
from landwright.replay.format import segments
from landwright.replay.format.limits import MAX_LINE_BYTES
from landwright.replay.format.segments import END, TEXT_LEVEL, Deflated
from landwright.replay.reader import ReplayFile

_BLOCK = 2**18  # bytes, which take a few milliseconds to deflate


@dataclass
class _Block:
    segment: Span
    sums: tuple[int, Any] | None = None
    """The CRC and the running SHA-256 of the log up to the end of this block."""

    def data(self) -> bytes:
        with suppress(zlib.error):  # damage that was sealed into a file must not stop later saves
            return segments.inflate(self.segment, _BLOCK)
        return bytes(_BLOCK)


class Log:
    def __init__(self) -> None:
        self._store, self._blocks, self._tail = SpanStore(), list[_Block](), bytearray()
        self._hashing: futures.Future[Any] | None = None

    @classmethod
    def of(cls, file: ReplayFile, part: str) -> Self:
        """A file's log. If a log wrote it, it is hashed on another thread, and not packed again."""
        log, (full, rest) = cls(), divmod(file.size(part), _BLOCK)
        found = segments.split(file.raw(part)) if file.is_deflated(part) else []
        with suppress(zlib.error):
            if full and len(found) == full + bool(rest):
                segments.inflate(found[full - 1], _BLOCK)
                log._tail += segments.inflate(found[full], rest) if rest else b""
                log._blocks = list(map(_Block, found[:full]))
                log._hashing = background.start(partial(_sums, list(log._blocks)))
                return log
        for chunk in file.salvage_chunks(part):
            log.append(chunk)
        return log

    @property
    def size(self) -> int:
        return _BLOCK * len(self._blocks) + len(self._tail)

    def append(self, data: bytes) -> None:
        self._tail += data
        while len(self._tail) >= _BLOCK:
            full = bytes(self._tail[:_BLOCK])
            block = _Block(self._store.add(segments.deflate(full, TEXT_LEVEL)))
            before = self._blocks[-1].sums if self._blocks else _sums([])
            if before:  # or else the blocks of a file are still being hashed
                block.sums = _added(before, full)
            self._blocks.append(block)
            del self._tail[:_BLOCK]

    def cut(self, size: int) -> None:
        count, rest = divmod(size, _BLOCK)
        if count < len(self._blocks):
            self._tail = bytearray(self._blocks[count].data())
            del self._blocks[count:]
        del self._tail[rest:]

    def pop_line(self) -> bytes:
        """Remove the last line, and return it."""
        end = b"".join(self.chunks(max(self.size - MAX_LINE_BYTES, 0)))
        line = end[end.rfind(b"\n", 0, -1) + 1 :]
        self.cut(self.size - len(line))
        return line

    def chunks(self, first: int = 0) -> Iterator[bytes]:
        """Its bytes from offset `first` on."""
        for number, block in enumerate(self._blocks[first // _BLOCK :], first // _BLOCK):
            yield block.data()[max(first - number * _BLOCK, 0) :]
        yield bytes(self._tail[max(first - _BLOCK * len(self._blocks), 0) :])

    def copy(self) -> Self:
        """A copy that later changes do not reach. It shares the blocks, so it is cheap."""
        other = copy.copy(self)
        other._blocks, other._tail = list(self._blocks), bytearray(self._tail)
        return other

    def deflated(self, last_line: bytes) -> Deflated:
        """The log with one more line, as a part of a file."""
        if self._hashing:
            futures.wait([self._hashing])
        (log := self.copy()).append(last_line)
        crc, digest = _added(_sums(log._blocks), tail := bytes(log._tail))
        end = segments.deflate(tail, TEXT_LEVEL) + END if tail else END
        stream: list[Span | bytes] = [*(block.segment for block in log._blocks), end]
        return Deflated(stream, log.size, crc, digest.hexdigest())


def _sums(blocks: Sequence[_Block]) -> tuple[int, Any]:
    """The sums of the last block. This fills in any that the blocks lack."""
    sums: tuple[int, Any] = 0, hashlib.sha256()
    for block in blocks:
        sums = block.sums = block.sums or _added(sums, block.data())
    return sums


def _added(sums: tuple[int, Any], data: bytes) -> tuple[int, Any]:
    (digest := sums[1].copy()).update(data)
    return zlib.crc32(data, sums[0]), digest
