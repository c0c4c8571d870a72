"""Writing a file so that a crash leaves the old one or the new one, never a part."""

import os
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from landwright.base.errors import InvalidInput


def check_target(path: Path, overwrite: bool) -> None:
    """Refuse early what `publish` would refuse after the work is done."""
    with _explained(path):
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
    draft = target.with_name(f".landwright-{secrets.token_hex(6)}.tmp")
    with _explained(path):
        try:
            with draft.open("x+b") as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            if overwrite:
                with suppress(OSError):
                    shutil.copymode(target, draft)
                draft.replace(target)
            else:
                _link_new(draft, target)
            sync_folder(target.parent)
        finally:
            draft.unlink(missing_ok=True)


def sweep(folder: Path) -> None:
    """Delete the drafts that crashes left. One that is still being written is younger."""
    for draft in folder.glob(".landwright-????????????.tmp"):
        with suppress(OSError):
            if draft.stat().st_mtime < time.time() - 3600:
                draft.unlink()


def _link_new(draft: Path, target: Path) -> None:
    try:
        os.link(draft, target)  # unlike a rename, this fails if the name has just been taken
    except OSError:
        if target.exists():
            raise FileExistsError from None
        draft.rename(target)  # FAT and some network drives have no links


def sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows cannot open a folder
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except FileExistsError:
        raise InvalidInput(
            f"{path} already exists. Choose another name, or add --overwrite to replace it."
        ) from None
    except OSError as error:
        raise InvalidInput(
            f"{path} could not be written: {error.strerror}. Nothing was replaced; "
            "choose a writable place with room to spare."
        ) from None
