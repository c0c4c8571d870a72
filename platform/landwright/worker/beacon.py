"""Whose code the worker is running, in shared memory that outlasts a hang or a crash."""

import mmap
import os
import struct
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

_LAYOUT = struct.Struct("<qq200p")


class Beacon:
    def __init__(self, address: str) -> None:
        """The number of an open file, or else a path."""
        self.address, self._calls = address, 0
        self.for_worker = (int(address),) if address.isdigit() else ()
        source = os.dup(int(address)) if self.for_worker else os.open(address, os.O_RDWR)
        with os.fdopen(source, "r+b") as file:
            self._memory = mmap.mmap(file.fileno(), _LAYOUT.size)

    @classmethod
    def create(cls) -> "Beacon":
        if sys.platform == "linux" and hasattr(os, "memfd_create"):
            import fcntl

            number = os.memfd_create("beacon", os.MFD_CLOEXEC | os.MFD_ALLOW_SEALING)
            os.ftruncate(number, _LAYOUT.size)
            # A mod that cut it short would crash the host.
            fcntl.fcntl(number, fcntl.F_ADD_SEALS, fcntl.F_SEAL_SHRINK | fcntl.F_SEAL_GROW)
            return cls(str(number))
        number, path = tempfile.mkstemp(prefix="landwright-")
        with os.fdopen(number, "wb") as file:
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
            if not self.for_worker:
                Path(self.address).unlink()

    def close(self) -> None:
        self._memory.close()
        self.unlink()
        for number in self.for_worker:
            os.close(number)
