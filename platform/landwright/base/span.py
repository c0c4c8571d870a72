"""A stretch of a stream's bytes, which many readers and threads can share without a copy."""

import errno
import io
import os
import threading
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, BinaryIO, cast

from landwright.base.spool import spool

CHUNK = 2**20


@dataclass(frozen=True)
class Span:
    _stream: BinaryIO
    _lock: threading.Lock
    _start: int
    _size: int

    @classmethod
    def of(cls, stream: BinaryIO) -> "Span":
        """All of a stream, which nothing else may then read or write."""
        return cls(stream, threading.Lock(), 0, stream.seek(0, os.SEEK_END))

    @classmethod
    def copy_of(cls, chunks: Iterable[bytes]) -> "Span":
        (stream := spool()).writelines(chunks)
        return cls.of(stream)

    def __len__(self) -> int:
        return self._size

    def part(self, start: int, size: int) -> "Span":
        return replace(self, _start=self._start + start, _size=self._clipped(start, size))

    def read(self, start: int, size: int) -> bytes:
        with self._lock:
            self._stream.seek(self._start + min(start, self._size))
            return self._stream.read(self._clipped(start, size))

    def chunks(self) -> Iterator[bytes]:
        return (self.read(start, CHUNK) for start in range(0, self._size, CHUNK))

    def open(self) -> BinaryIO:
        """A stream with a position of its own."""
        return cast(BinaryIO, _Cursor(self))

    def _clipped(self, start: int, size: int) -> int:
        return max(min(size, self._size - start), 0)


class SpanStore:
    """Keeps bytes out of memory, for as long as it or one of its spans is in use."""

    def __init__(self) -> None:
        self._stream, self._lock = spool(), threading.Lock()

    def add(self, data: bytes) -> Span:
        with self._lock:
            start = self._stream.seek(0, os.SEEK_END)
            return Span(self._stream, self._lock, start, self._stream.write(data))


class ChunkReader(io.RawIOBase):
    """Some chunks of bytes, as a stream."""

    def __init__(self, chunks: Iterable[bytes]) -> None:
        self._chunks, self._chunk = filter(None, chunks), io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if not (count := self._chunk.readinto(buffer)):
            self._chunk = io.BytesIO(next(self._chunks, b""))
        return count or self._chunk.readinto(buffer)


class _Cursor(io.BufferedIOBase):
    def __init__(self, span: Span) -> None:
        self._span, self._position = span, 0

    def read(self, size: int | None = -1) -> bytes:
        size = len(self._span) if size is None or size < 0 else size
        self._position += len(data := self._span.read(self._position, size))
        return data

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        if (position := offset + (0, self._position, len(self._span))[whence]) < 0:
            raise OSError(errno.EINVAL, os.strerror(errno.EINVAL))
        self._position = position
        return position

    def seekable(self) -> bool:
        return True
