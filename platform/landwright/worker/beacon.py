"""Whose code the worker is running, in shared memory that outlasts a hang or a crash."""

import mmap
import os
import struct
import tempfile
from contextlib import suppress
from pathlib import Path

_LAYOUT = struct.Struct("<qq200p")


class Beacon:
    def __init__(self, path: str) -> None:
        self.path = path
        self._calls = 0
        with Path(path).open("r+b") as file:
            self._memory = mmap.mmap(file.fileno(), _LAYOUT.size)

    @classmethod
    def create(cls) -> "Beacon":
        descriptor, path = tempfile.mkstemp(prefix="landwright-")
        with os.fdopen(descriptor, "wb") as file:
            file.write(bytes(_LAYOUT.size))
        return cls(path)

    def show(self, who: str, tick: int) -> None:
        self._calls += 1
        _LAYOUT.pack_into(self._memory, 0, self._calls, tick, who.encode())

    def read(self) -> tuple[str, int, int]:
        """Who, on which tick, and a number that tells one call of theirs from the next."""
        call, tick, who = _LAYOUT.unpack_from(self._memory)
        return who.decode(errors="replace"), tick, call

    def unlink(self) -> None:
        with suppress(OSError):  # Windows keeps a file while it is mapped
            Path(self.path).unlink()

    def close(self) -> None:
        self._memory.close()
        self.unlink()
