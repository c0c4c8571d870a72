"""A journal's folder: a base save, a line for each later change, and the running game's lock."""

import zlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from landwright.base import disk
from landwright.engine.run import Run
from landwright.replay.format import inputs, timeline

BASE, LINES, LOCK = "base.lw", "lines", "lock"
RECOVERED = "recovered"
"""A file that marks a journal as already recovered: it is kept, but no longer offered."""
UNSAVED = b"unsaved\n"
NO_HASH = "-"
"""In place of a hash that would have been slow to take. The timeline's digests still check it."""


class Entry(NamedTuple):
    """Some ticks' inputs and results. They share a line, so a crash keeps both or neither."""

    runs: Sequence[Run]
    timeline: Sequence[bytes]
    world_hash: str
    """The world's hash after these ticks. Empty from release 0.1.0, which wrote only inputs."""

    def encode(self) -> bytes:
        fields = b"".join([*map(inputs.encode, self.runs), b"\n", *self.timeline])
        return fields.replace(b"\n", b"\t") + self.world_hash.encode() + b"\n"

    @classmethod
    def decode(cls, line: bytes) -> "Entry":
        """Raises Malformed."""
        played, _, outcome = line[:-1].partition(b"\t\t")
        *lines, world_hash = outcome.split(b"\t")
        runs = [inputs.decode(one + b"\n") for one in played.split(b"\t")]
        lines = [one + b"\n" for one in lines]
        for one in lines:
            timeline.decode(one)
        return cls(runs, lines, world_hash.decode(errors="replace"))


class CrcChain:
    """Prefixes each line with a CRC of all lines so far, so that a corrupt line is never played."""

    def __init__(self) -> None:
        self._crc = 0

    def link(self, line: bytes) -> bytes:
        self._crc = zlib.crc32(line, self._crc)
        return b"%08x %b" % (self._crc, line)

    def check(self, linked: bytes) -> bytes | None:
        """Returns the line without its CRC, or None if the CRC is wrong."""
        return linked[9:] if self.link(linked[9:]) == linked else None


def lock_of(folder: Path) -> FileLock:
    return FileLock(folder / LOCK, timeout=0, thread_local=False)


def delete(folder: Path, lock: FileLock) -> None:
    with suppress(OSError):
        disk.delete(folder / LINES)  # first, so that leftovers are not taken for a journal
    lock.release()
    disk.discard(folder)
