"""Remembering the hashes of large mods, so that each command need not work them out again.

A cache that is missing, unwritable or damaged only costs time.
"""

import hashlib
import json
import os
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from landwright.base.atomic_write import atomic_file
from landwright.base.errors import InvalidInput

Digests = Mapping[str, tuple[str, int]]
"""By a file's stamp, the SHA-256 and the size of its normalised bytes."""

_SETTLED_NS = 50_000_000  # several ticks of the clock that a file system stamps files with
_COARSE_NS = 10_000_000


def stamp(path: str, status: os.stat_result, now_ns: int) -> str | None:
    """Text that any later change to the file will change. None if that cannot be relied on.

    No program can set a ctime. But Windows and FAT keep none, and a file that changes twice in one
    tick of a coarse clock keeps its first.
    """
    changed = status.st_ctime_ns
    if sys.platform == "win32" or changed % _COARSE_NS == 0 or changed > now_ns - _SETTLED_NS:
        return None
    return f"{status.st_ino} {status.st_size} {status.st_mtime_ns} {changed} {path}"


class HashCache:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def digests(self, mod_folder: Path) -> Digests:
        with suppress(OSError, ValueError):
            check, _, body = self._entry(mod_folder).read_bytes().partition(b"\n")
            if check.decode() == _sha256(body):
                return {key: (sha256, size) for key, (sha256, size) in json.loads(body).items()}
        return {}

    def note_digests(self, mod_folder: Path, digests: Digests) -> None:
        body = json.dumps(digests).encode()
        with suppress(OSError, InvalidInput):
            self._folder.mkdir(parents=True, exist_ok=True)
            with atomic_file(self._entry(mod_folder), overwrite=True) as stream:
                stream.write(f"{_sha256(body)}\n".encode() + body)

    def forget(self, mod_folder: Path) -> None:
        with suppress(OSError):
            self._entry(mod_folder).unlink()

    def knows_zip(self, sha256: str, mod_id: str, mod_hash: str) -> bool:
        """Whether the bytes with this SHA-256 are known to be a sound zip of this mod."""
        return os.path.isfile(self._marker(sha256, mod_id, mod_hash))  # noqa: PTH113  (never raises)

    def note_zip(self, sha256: str, mod_id: str, mod_hash: str) -> None:
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            self._marker(sha256, mod_id, mod_hash).touch()

    def _entry(self, mod_folder: Path) -> Path:
        return self._folder / f"folder-{_sha256(os.fsencode(os.path.realpath(mod_folder)))}"

    def _marker(self, *facts: str) -> Path:
        return self._folder / f"zip-{_sha256(json.dumps(facts).encode())}"


def _sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
