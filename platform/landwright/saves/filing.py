"""Renaming a save, and putting one in the trash. Its autosaves go with it."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

from landwright.base.atomic_write import move_new
from landwright.base.errors import InvalidInput
from landwright.base.home import Home
from landwright.saves import library, names, needs
from landwright_sdk import Phrase


def renamed_path(home: Home, path: Path, name: str) -> Path:
    """Where `rename` would put a save. An autosave becomes a world of its own."""
    folder = home.saves.resolve() if library.is_autosave(home, path) else path.parent
    return names.path_for(home, folder, name, own=path)


def rename(home: Home, path: Path, name: str) -> Path:
    """No file is ever replaced. Returns the new path."""
    if (new := renamed_path(home, path, name)) == path:
        return path
    is_same_file = os.path.normcase(new) == os.path.normcase(path)
    with _claimed(home, path), nullcontext() if is_same_file else _claimed(home, new):
        try:
            move_new(path, new)
        except OSError as error:
            why = error.strerror or ""
            text = Phrase("{name} could not be renamed: {why}.", name=path.stem, why=why)
            raise InvalidInput(text) from None
        for old in library.autosaves_of(home, path):
            with suppress(OSError):  # it is then still listed, under its old name
                slot = old.name.rpartition("-")[2]
                move_new(old, old.with_name(f"{library.autosave_stem(new)}-{slot}"))
    needs.forget(home, needs.NeededMods(str(path), None))
    needs.note_written(home, new)
    return new


def trash(home: Home, path: Path) -> None:
    """The library still remembers the path, so a save that is put back is listed again."""
    with _claimed(home, path):
        try:
            _send_to_trash(path)
        except OSError as error:
            text = Phrase(
                "{name} could not be moved to the trash, so it was kept. Its drive may have no "
                "trash, or may be read-only.",
                name=path.stem,
            )
            raise InvalidInput(text) from error
        for autosave in library.autosaves_of(home, path):
            with suppress(OSError):
                _send_to_trash(autosave)


def _send_to_trash(path: Path) -> None:
    import psutil  # slow to import
    import send2trash  # it looks for the trash as it is imported

    if sys.platform == "win32":  # on other drives, Windows would delete the file for good
        fixed = (one.mountpoint for one in psutil.disk_partitions() if "fixed" in one.opts)
        if path.anchor.upper() not in map(str.upper, fixed):
            raise OSError
    send2trash.send2trash(path)


@contextmanager
def _claimed(home: Home, path: Path) -> Iterator[None]:
    if not (claim := library.Claim(home, path)).take():
        text = Phrase("{name} is open in another game. Quit that game first.", name=path.stem)
        raise InvalidInput(text)
    try:
        yield
    finally:
        claim.release()
