"""Shared memory in which a worker shows whose code it is running.

The host can still read it after the worker hangs or crashes, and so knows which mod to blame.
"""

import itertools
import mmap
import os
import struct
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

_HEAD, _CALLEE = struct.Struct("<qq200p"), struct.Struct("<q200p")
_SIZE = 2**16  # room for more calls and signals than can be nested


class Activity(NamedTuple):
    who: str
    """The contribution that is running, or the mod that is loading."""
    tick: int
    call: int
    """A serial number, which tells one deed, step or query from the next."""
    callees: tuple[tuple[int, str], ...]
    """The serial number and id of each nested call in progress, outermost first."""


class Beacon:
    def __init__(self, address: str) -> None:
        """`address` is a file descriptor in decimal, or else a path."""
        self.address, self._calls, self._end = address, 0, _HEAD.size
        self._shown = 0
        self.worker_fds = (int(address),) if address.isdigit() else ()
        source = os.dup(int(address)) if self.worker_fds else os.open(address, os.O_RDWR)
        with os.fdopen(source, "r+b") as file:
            self._memory = mmap.mmap(file.fileno(), _SIZE)

    @classmethod
    def create(cls) -> "Beacon":
        if sys.platform == "linux" and hasattr(os, "memfd_create"):
            import fcntl

            number = os.memfd_create("beacon", os.MFD_CLOEXEC | os.MFD_ALLOW_SEALING)
            os.ftruncate(number, _SIZE)
            # Seal the size: a mod that truncated the file would crash the host.
            fcntl.fcntl(number, fcntl.F_ADD_SEALS, fcntl.F_SEAL_SHRINK | fcntl.F_SEAL_GROW)
            return cls(str(number))
        number, path = tempfile.mkstemp(prefix="landwright-")
        with os.fdopen(number, "wb") as file:
            file.write(bytes(_SIZE))
        return cls(path)

    def show(self, who: str, tick: int) -> None:
        if self._end == _HEAD.size:
            self._shown = self._calls = self._calls + 1
        _HEAD.pack_into(self._memory, 0, self._shown, tick, who.encode())

    def enter(self, callee: str, kind: str) -> None:
        self._calls += 1
        _CALLEE.pack_into(self._memory, self._end, self._calls, callee.encode())
        self._end += _CALLEE.size

    def leave(self) -> None:
        self._end -= _CALLEE.size
        _CALLEE.pack_into(self._memory, self._end, 0, b"")

    def read(self) -> Activity:
        call, tick, who = _HEAD.unpack_from(self._memory)
        places = range(_HEAD.size, _SIZE - _CALLEE.size, _CALLEE.size)
        slots = (_CALLEE.unpack_from(self._memory, place) for place in places)
        used = itertools.takewhile(lambda slot: slot[0], slots)
        callees = tuple((number, name.decode(errors="replace")) for number, name in used)
        who, names = who.decode(errors="replace"), [name for _, name in callees]
        # Leave out the calls that led to a signal's listener, as they are its emitter's.
        first = len(names) - 1 - names[::-1].index(who) if who in names else 0
        return Activity(who, tick, call, callees[first:])

    def unlink(self) -> None:
        with suppress(OSError):  # Windows cannot delete a file while it is mapped
            if not self.worker_fds:
                Path(self.address).unlink()

    def close(self) -> None:
        self._memory.close()
        self.unlink()
        for fd in self.worker_fds:
            os.close(fd)
