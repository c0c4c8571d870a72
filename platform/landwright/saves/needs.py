"""Which mods each known world needs, even one whose drive is not plugged in."""

import hashlib
import json
import os
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from landwright.base.atomic_write import atomic_file
from landwright.base.errors import LandwrightError
from landwright.base.home import Home
from landwright.mods.composition import Composition
from landwright.replay import reader
from landwright.replay.format.envelope import Envelope
from landwright.saves import library


class NeededMods(NamedTuple):
    path: str
    hashes: list[str] | None
    """None if there is no telling."""
    carried: list[str] = []  # noqa: RUF012
    lean: bool = False
    game: bool = False
    """Whether it is a game that is running or has crashed, and no save holds it yet."""
    unreachable: bool = False
    """Whether it is out of reach, so that this is only what was last seen of it."""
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
    """Of a save that was just read or written. Any other file is passed over."""
    with suppress(LandwrightError, OSError, ValueError):
        if not (path := path.resolve()).is_relative_to(home.journals.resolve()):
            _write(home, NeededMods.of(path, reader.envelope_of(path)), folder=_folder_of(path))


def note_written(home: Home, path: Path) -> None:
    """A save that Landwright wrote is also one that `library` lists."""
    library.remember(home, path)
    note(home, path)


@contextmanager
def playing(home: Home, output: Path, composition: Composition) -> Iterator[None]:
    """A block that plays a game with no journal, and saves it as `output`."""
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
        _entry(home, need.path).unlink(missing_ok=True)
    library.forget(home, Path(need.path))


def known(home: Home) -> list[NeededMods]:
    """Those of games, of the saves that `library` lists, and of all that were ever noted."""
    found = {}
    for base in (*home.journals.glob("*/base.lw"), *home.damaged_journals.glob("*/base.lw")):
        with suppress(LandwrightError):  # recovery could do nothing with it either
            need = NeededMods.of(base.parent, reader.envelope_of(base))
            found[need.path] = need._replace(game=True)
    noted = dict(_noted(home))
    found |= {path: need for path, (need, _) in noted.items() if need.game}
    seen = [*library.remembered(home), *(Path(path) for path in noted if path not in found)]
    # A save that was renamed is still beside the place where it was seen.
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
    """An unplugged drive leaves no folder, or another, empty one in its place."""
    with suppress(OSError, ValueError):
        return _folder_of(path) == folder if folder else any(path.parent.iterdir())
    return False


def _folder_of(path: Path) -> list[int]:
    status = path.parent.stat()
    return [status.st_dev, status.st_ino]


def _noted(home: Home) -> Iterator[tuple[str, tuple[NeededMods, Any]]]:
    import psutil  # slow to import, and most commands only write here

    for entry in home.needs.glob("*.json"):
        with suppress(OSError, ValueError, TypeError, LookupError):
            data = json.loads(entry.read_bytes())
            need = NeededMods(**data["need"])
            if not need.game or psutil.pid_exists(data["process"]):
                yield need.path, (need, data.get("folder"))


def _write(home: Home, need: NeededMods, **more: object) -> None:
    entry, data = _entry(home, need.path), json.dumps({"need": need._asdict(), **more})
    if not (entry.exists() and entry.read_bytes() == data.encode()):
        home.needs.mkdir(parents=True, exist_ok=True)
        with atomic_file(entry, overwrite=True) as stream:
            stream.write(data.encode())


def _entry(home: Home, path: str) -> Path:
    return home.needs / f"{hashlib.sha256(os.fsencode(path)).hexdigest()[:32]}.json"
