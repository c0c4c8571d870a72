"""A private stream for bytes that may be too many to hold in memory."""

import io
import os
import shutil
import tempfile
import weakref
from contextlib import suppress
from typing import Any, BinaryIO, cast

_IN_MEMORY_BYTES = 2**23


def spool() -> BinaryIO:
    """It is in a temporary file once it is large, unless the disk is full. It needs no closing."""
    return cast(BinaryIO, _Spool())


class _Spool(io.BufferedIOBase):
    def __init__(self) -> None:
        self._stream: io.BytesIO | io.FileIO = io.BytesIO()
        self._tried_disk = False

    def write(self, data: Any) -> int:
        start = self.tell()
        if not self._tried_disk and start + len(data) > _IN_MEMORY_BYTES:
            self._move_to_disk()
        with suppress(OSError):
            if self._stream.write(data) == len(data):
                return len(data)
        self._move_to_memory()
        self._stream.seek(start)
        return self._stream.write(data)

    def read(self, size: int | None = -1) -> bytes:
        return self._stream.read(size)

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        return self._stream.seek(offset, whence)

    def seekable(self) -> bool:
        return True

    def close(self) -> None:
        self._stream.close()

    def _move_to_disk(self) -> None:
        assert isinstance(self._stream, io.BytesIO)
        self._tried_disk, held = True, self._stream.getvalue()
        with suppress(OSError):
            file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
            close = weakref.finalize(self, file.close)
            close.atexit = False  # a last save may still read it
            try:
                if file.write(held) == len(held):
                    file.seek(self.tell())
                    self._stream = file
            finally:
                if self._stream is not file:
                    close()

    def _move_to_memory(self) -> None:
        with self._stream as file:
            file.seek(0)
            shutil.copyfileobj(file, memory := io.BytesIO())
        self._stream = memory
