"""A record of which mods each known world needs, even if its save is on an unplugged drive."""

import hashlib
import json
import os
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from landwright.base import disk
from landwright.base.atomic_write import atomic_file
from landwright.base.errors import LandwrightError
from landwright.base.home import Home
from landwright.mods.composition import Composition
from landwright.replay import reader
from landwright.replay.format.envelope import Envelope
from landwright.saves import library


class NeededMods(NamedTuple):
    """The mods that one save or game needs."""

    path: str
    hashes: list[str] | None
    """The hashes of its mods, or None if they are unknown."""
    carried: list[str] = []  # noqa: RUF012
    lean: bool = False
    game: bool = False
    """Whether this is a running or crashed game that no save holds yet."""
    unreachable: bool = False
    """Whether the save cannot be read now, so that the other fields are as last recorded."""
    earlier: list[str] = []  # noqa: RUF012
    """The hashes of the mods that its earlier chapters ran on."""

    def may_need(self, hashes: Collection[str]) -> bool:
        return self.hashes is None or any(one in hashes for one in (*self.hashes, *self.earlier))

    @classmethod
    def of(cls, path: Path, envelope: Envelope) -> "NeededMods":
        hashes = [member.hash for member in envelope.composition.members]
        earlier = list(envelope.history.mods) if envelope.history else []
        return cls(str(path), hashes, envelope.carried, envelope.lean, earlier=earlier)


def note(home: Home, path: Path) -> None:
    """Record the needs of a save that was just read or written. Any other file is ignored."""
    with suppress(LandwrightError, OSError, ValueError):
        if not (path := path.resolve()).is_relative_to(home.journals.resolve()):
            _write(home, NeededMods.of(path, reader.envelope_of(path)), folder=_folder_id(path))


def note_written(home: Home, path: Path) -> None:
    """`note` a save that Landwright wrote, and add it to the library."""
    library.remember(home, path)
    note(home, path)


@contextmanager
def playing(home: Home, output: Path, composition: Composition) -> Iterator[None]:
    """Record the needs of a game that has no journal, while it is played and saved as `output`."""
    hashes = [member.hash for member in composition.members]
    need = NeededMods(f"{output.resolve()} (being played)", hashes, game=True)
    with suppress(LandwrightError, OSError):
        _write(home, need, process=os.getpid())
    try:
        yield
    finally:
        forget(home, need)


def forget(home: Home, need: NeededMods) -> None:
    with suppress(OSError):
        disk.delete(_record_path(home, need.path))
    library.forget(home, Path(need.path))


def known(home: Home) -> list[NeededMods]:
    """The needs of running and crashed games, of the library's saves, and of every noted save."""
    found = {}
    for base in (*home.journals.glob("*/base.lw"), *home.damaged_journals.glob("*/base.lw")):
        with suppress(LandwrightError):  # an unreadable journal cannot be recovered anyway
            need = NeededMods.of(base.parent, reader.envelope_of(base))
            found[need.path] = need._replace(game=True)
    noted = dict(_read_records(home))
    found |= {path: need for path, (need, _) in noted.items() if need.game}
    seen = [*library.remembered(home), *(Path(path) for path in noted if path not in found)]
    # Search the folders of known saves too, to find any that was renamed.
    listed = library.paths(home, Path(), home.parents, *{path.parent for path in seen})
    for path in dict.fromkeys([*(path for path, _ in listed), *seen]):
        last, folder = noted.get(str(path), (NeededMods(str(path), None), None))
        try:
            found[str(path)] = NeededMods.of(path, reader.envelope_of(path))
        except (LandwrightError, ValueError):
            if os.path.lexists(path) or not _is_deleted(path, folder):
                found[str(path)] = last._replace(unreachable=True)
    return list(found.values())


def _is_deleted(path: Path, folder: list[int] | None) -> bool:
    """Tell a deleted save from an unplugged drive, which leaves no folder, or a different one."""
    with suppress(OSError, ValueError):
        return _folder_id(path) == folder if folder else any(path.parent.iterdir())
    return False


def _folder_id(path: Path) -> list[int]:
    status = path.parent.stat()
    return [status.st_dev, status.st_ino]


def _read_records(home: Home) -> Iterator[tuple[str, tuple[NeededMods, Any]]]:
    import psutil  # slow to import, and most commands only write here

    for entry in home.needs.glob("*.json"):
        with suppress(OSError, ValueError, TypeError, LookupError):
            data = json.loads(entry.read_bytes())
            need = NeededMods(**data["need"])
            if not need.game or psutil.pid_exists(data["process"]):
                yield need.path, (need, data.get("folder"))


def _write(home: Home, need: NeededMods, **more: object) -> None:
    entry, data = _record_path(home, need.path), json.dumps({"need": need._asdict(), **more})
    if not (entry.exists() and entry.read_bytes() == data.encode()):
        home.needs.mkdir(parents=True, exist_ok=True)
        with atomic_file(entry, overwrite=True) as stream:
            stream.write(data.encode())


def _record_path(home: Home, path: str) -> Path:
    return home.needs / f"{hashlib.sha256(os.fsencode(path)).hexdigest()[:32]}.json"
