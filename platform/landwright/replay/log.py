"""A byte buffer that is only appended to or truncated.

All but its last megabyte is moved to a temporary file, unless the disk is full.
"""

import tempfile
from collections.abc import Iterator
from contextlib import suppress
from typing import BinaryIO

_CHUNK = 2**20


class Log:
    def __init__(self) -> None:
        self._file: BinaryIO | None = None
        self._on_disk, self._tail = 0, bytearray()

    @property
    def size(self) -> int:
        return self._on_disk + len(self._tail)

    def append(self, data: bytes) -> None:
        chunks = len(self._tail) // _CHUNK
        self._tail += data
        if len(self._tail) // _CHUNK > chunks:
            with suppress(OSError):
                self._file = self._file or tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
                self._file.seek(self._on_disk)
                self._on_disk += (written := self._file.write(self._tail))
                del self._tail[:written]

    def cut(self, size: int) -> None:
        self._on_disk = min(self._on_disk, size)
        del self._tail[size - self._on_disk :]

    def chunks(self, first: int = 0) -> Iterator[bytes]:
        """Its bytes from offset `first` on."""
        for start in range(first, self._on_disk, _CHUNK):
            assert self._file
            self._file.seek(start)
            yield self._file.read(min(_CHUNK, self._on_disk - start))
        yield bytes(self._tail[max(first - self._on_disk, 0) :])

    def close(self) -> None:
        if self._file:
            self._file.close()
