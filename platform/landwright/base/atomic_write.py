"""Writing a file so that a crash leaves the old version or the new one, never a mixture."""

import os
import secrets
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from landwright.base import advice, disk
from landwright.base.errors import InvalidInput


def check_target(path: Path, overwrite: bool) -> None:
    """Raise now if `atomic_file` would reject `path`, before any work is spent on the file."""
    with _write_errors(path):
        if not path.parent.is_dir():
            raise InvalidInput(f"{path}: there is no folder {path.parent}. Create it first.")
        if path.exists() and not path.is_file():
            raise InvalidInput(f"{path} is a folder or a device. Give the name of a file.")
        if os.path.lexists(path) and not overwrite:
            raise FileExistsError


@contextmanager
def atomic_file(path: Path, overwrite: bool) -> Iterator[BinaryIO]:
    """A stream whose bytes appear at `path` all at once, if the block ends without an error."""
    check_target(path, overwrite)
    target = Path(os.path.realpath(path))
    temporary = target.with_name(f".landwright-{secrets.token_hex(6)}.tmp")
    with _write_errors(path):
        try:
            with temporary.open("x+b") as stream:
                yield stream
                stream.flush()
                disk.sync(stream.fileno())
            if overwrite:
                _keep_mode(target, temporary)
                disk.replace(temporary, target)
            else:
                _link_new(temporary, target)
            disk.sync_folder(target.parent)
        finally:
            disk.delete(temporary)


def sweep(folder: Path) -> None:
    """Delete the temporary files that crashes left. Those under an hour old may be in use."""
    for temporary in folder.glob(".landwright-????????????.tmp"):
        with suppress(OSError):
            if temporary.stat().st_mtime < time.time() - 3600:
                disk.delete(temporary)


def move_new(path: Path, target: Path) -> None:
    """Rename a file. Raises FileExistsError rather than replace another."""
    if path.name.casefold() == target.name.casefold() and target.exists() and path.samefile(target):
        disk.rename(path, target)  # only the case changes, on a system that ignores it
    else:
        _link_new(path, target)
        try:
            disk.delete(path)
        except OSError:
            disk.delete(target)
            raise
    disk.sync_folder(target.parent)


def _keep_mode(old: Path, new: Path) -> None:
    if sys.platform != "win32":  # whose only mode is read-only, and would make `new` undeletable
        with suppress(OSError):
            shutil.copymode(old, new)


def _link_new(temporary: Path, target: Path) -> None:
    if sys.platform == "win32":  # where a rename never replaces a file
        disk.rename(temporary, target)
        return
    try:
        os.link(temporary, target)  # unlike a rename, this fails if the name has just been taken
    except OSError:
        if target.exists():
            raise FileExistsError from None
        disk.rename(temporary, target)  # FAT and some network drives have no hard links


@contextmanager
def _write_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except FileExistsError:
        raise InvalidInput(f"{path} already exists. {advice.OVERWRITE()}") from None
    except OSError as error:
        if disk.is_in_use(error):
            raise InvalidInput(
                f"{path} could not be written: it is in use, or read-only. Nothing was replaced. "
                "Close the program that has it open, or choose another name."
            ) from None
        raise InvalidInput(
            f"{path} could not be written: {error.strerror}. Nothing was replaced; "
            "choose a writable folder with enough free space."
        ) from None
