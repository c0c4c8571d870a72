"""A journal on disk: a save, the lines since, and a lock that the game holds while it lives."""

import shutil
import zlib
from contextlib import suppress
from pathlib import Path

from filelock import FileLock

BASE, LINES, LOCK = "base.lw", "lines", "lock"
UNSAVED = b"unsaved\n"


class Chain:
    """Each line starts with a CRC of all so far, so that a spoilt one cannot pass as input."""

    def __init__(self) -> None:
        self._crc = 0

    def link(self, line: bytes) -> bytes:
        self._crc = zlib.crc32(line, self._crc)
        return b"%08x %b" % (self._crc, line)

    def unlink(self, linked: bytes) -> bytes | None:
        return linked[9:] if self.link(linked[9:]) == linked else None


def lock_of(folder: Path) -> FileLock:
    return FileLock(folder / LOCK, timeout=0, thread_local=False)


def delete(folder: Path, lock: FileLock) -> None:
    with suppress(OSError):
        (folder / LINES).unlink()  # first, so that what is left is no journal
    lock.release()
    shutil.rmtree(folder, ignore_errors=True)
