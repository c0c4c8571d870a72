"""Renaming, deleting and syncing files, as each system needs it done.

Windows refuses to rename or delete a file that any program has open, or a folder with such a file
in it. Virus scanners, search indexers and OneDrive open every new file for a moment.
"""

import errno
import os
import shutil
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

if sys.platform != "win32":
    import fcntl

_IN_USE = 5, 32, 33, 145  # access denied, sharing violation, lock violation, folder not empty
_PAUSES_S = 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.8, 1.0
_UNSUPPORTED = errno.ENOTSUP, errno.EOPNOTSUPP, errno.EINVAL, errno.ENOTTY


def rename(path: Path, target: Path) -> Path:
    """Returns `target`. If that exists, Windows raises FileExistsError and others replace it."""
    _patiently(lambda: path.rename(target))
    return target


def replace(path: Path, target: Path) -> None:
    _patiently(lambda: path.replace(target))


def delete(file: Path) -> None:
    """A file that is already gone is no error."""
    _patiently(lambda: file.unlink(missing_ok=True))


def discard(folder: Path) -> None:
    """Delete as much of a folder as can be."""
    try:
        _patiently(lambda: shutil.rmtree(folder))
    except OSError:
        shutil.rmtree(folder, ignore_errors=True)


def sync(descriptor: int) -> None:
    """Make what was written survive a power cut."""
    if sys.platform != "win32" and (full_sync := getattr(fcntl, "F_FULLFSYNC", None)):
        try:
            fcntl.fcntl(descriptor, full_sync)  # macOS's fsync leaves it in the drive's cache
            return
        except OSError as error:
            if error.errno not in _UNSUPPORTED:  # as on a network drive
                raise
    os.fsync(descriptor)


def sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows cannot open a folder
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync(descriptor)
        finally:
            os.close(descriptor)


def is_in_use(error: OSError) -> bool:
    return getattr(error, "winerror", None) in _IN_USE


def opened_a_folder(error: OSError) -> bool:
    """Whether a folder was opened as a file. Windows calls that a lack of permission."""
    if sys.platform == "win32" and isinstance(error, PermissionError) and not error.winerror:
        return isinstance(error.filename, str | Path) and Path(error.filename).is_dir()
    return isinstance(error, IsADirectoryError)


def _patiently(change: Callable[[], object]) -> None:
    for pause_s in _PAUSES_S:
        try:
            change()
            return
        except OSError as error:
            if not is_in_use(error):
                raise
        time.sleep(pause_s)
    change()
