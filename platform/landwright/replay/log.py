"""Bytes that only grow or are cut. Most move to a temporary file, for as long as that has room."""

import tempfile
from collections.abc import Iterator
from contextlib import suppress
from typing import BinaryIO

_CHUNK = 2**20


class Log:
    def __init__(self) -> None:
        self._file: BinaryIO | None = None
        self._filed, self._tail = 0, bytearray()

    @property
    def size(self) -> int:
        return self._filed + len(self._tail)

    def append(self, data: bytes) -> None:
        chunks = len(self._tail) // _CHUNK
        self._tail += data
        if len(self._tail) // _CHUNK > chunks:
            with suppress(OSError):
                self._file = self._file or tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
                self._file.seek(self._filed)
                self._filed += (written := self._file.write(self._tail))
                del self._tail[:written]

    def cut(self, size: int) -> None:
        self._filed = min(self._filed, size)
        del self._tail[size - self._filed :]

    def chunks(self, first: int = 0) -> Iterator[bytes]:
        """Its bytes from offset `first` on."""
        for start in range(first, self._filed, _CHUNK):
            assert self._file
            self._file.seek(start)
            yield self._file.read(min(_CHUNK, self._filed - start))
        yield bytes(self._tail[max(first - self._filed, 0) :])

    def close(self) -> None:
        if self._file:
            self._file.close()
