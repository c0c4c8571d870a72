"""The player's saves: those in the home folder, and those that Landwright has written elsewhere."""

import glob
import hashlib
import itertools
import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from landwright.base import advice, atomic_write
from landwright.base.errors import InvalidInput, LandwrightError
from landwright.base.home import Home
from landwright.replay import reader
from landwright.replay.format.envelope import Envelope

SUFFIX = ".lw"

_AUTOSAVE = re.compile(r"-autosave(-[0-9a-f]{6})?-\d+$")


class Save(NamedTuple):
    path: Path
    written: float
    envelope: Envelope | None
    """None if the file cannot be read."""


class Claim:
    """A lock on a save. No other game or command of this home replaces a save that is claimed."""

    def __init__(self, home: Home, path: Path) -> None:
        from filelock import FileLock  # slow to import

        self._path = Path(os.path.realpath(path))
        name = hashlib.sha256(os.fsencode(os.path.normcase(self._path))).hexdigest()[:32]
        self._lock = FileLock(home.claims / name, timeout=0, thread_local=False)

    def take(self) -> bool:
        """False if another holds the claim. True in an unwritable home, so saving still works."""
        try:
            if not self._lock.is_locked:
                self._lock.acquire()
                atomic_write.sweep(self._path.parent)
        except TimeoutError:
            return False
        except OSError:
            pass
        return True

    def release(self) -> None:
        self._lock.release()

    def __enter__(self) -> None:
        if not self.take():
            raise InvalidInput(
                f"{self._path} is in use by another Landwright. Quit that, or choose another name."
            )

    def __exit__(self, *_: object) -> None:
        self.release()


def is_open(home: Home, path: Path) -> bool:
    """Whether a game has claimed the path, even if it has not yet written there."""
    free = (claim := Claim(home, path)).take()
    claim.release()
    return not free


def is_autosave(home: Home, path: Path) -> bool:
    return path.parent.resolve() == home.autosaves.resolve()


def world_name(home: Home, path: Path) -> str:
    return _AUTOSAVE.sub("", path.stem) if is_autosave(home, path) else path.stem


def autosave_stem(path: Path) -> str:
    """How the autosaves of a save begin. The tag separates worlds of one name."""
    tag = hashlib.sha256(os.fsencode(os.path.realpath(path))).hexdigest()[:6]
    return f"{stem_for(path.stem)}-autosave-{tag}"


def autosaves_of(home: Home, path: Path) -> list[Path]:
    with suppress(OSError):
        return sorted(home.autosaves.glob(f"{glob.escape(autosave_stem(path))}-*{SUFFIX}"))
    return []


def remember(home: Home, path: Path) -> None:
    """Add a save to the library. This is only a convenience, so an unwritable home is no error."""
    with suppress(OSError):
        if (path := path.resolve()) not in remembered(home) and "\n" not in str(path):
            home.folder.mkdir(parents=True, exist_ok=True)
            with home.remembered.open("ab") as stream:
                stream.write(os.fsencode(path) + b"\n")


def forget(home: Home, path: Path) -> None:
    with suppress(OSError, InvalidInput):
        if path in (known := remembered(home)):
            with atomic_write.atomic_file(home.remembered, overwrite=True) as stream:
                stream.writelines(os.fsencode(one) + b"\n" for one in known if one != path)


def paths(home: Home, *folders: Path) -> list[tuple[Path, float]]:
    """Each save's path and modification time, newest first."""
    found = {}
    for path in _candidates(home, folders):
        with suppress(OSError, ValueError):
            if path.is_file():
                found[path.resolve()] = path.stat().st_mtime
    return sorted(found.items(), key=lambda save: (-save[1], save[0]))


def saves(home: Home, *folders: Path) -> Iterator[Save]:
    """The saves, newest first. Only their envelopes are read."""
    for path, written in paths(home, *folders):
        try:
            yield Save(path, written, reader.envelope_of(path))
        except LandwrightError:
            yield Save(path, written, None)


def stem_for(name: str) -> str:
    """`name` as a file stem, short enough for any file system even after suffixes are added."""
    return Path(name.replace("\0", "")).name.encode(errors="ignore")[:150].decode(errors="ignore")


def free_path(folder: Path, stem: str, suffix: str = SUFFIX, *other_suffixes: str) -> Path:
    """An unused path in `folder`, whose stem is also unused with each of `other_suffixes`."""
    folder.mkdir(parents=True, exist_ok=True)
    stems = itertools.chain([stem], (f"{stem}-{n}" for n in itertools.count(2)))
    choices = ([folder / f"{one}{end}" for end in (suffix, *other_suffixes)] for one in stems)
    return next(paths[0] for paths in choices if not any(map(Path.exists, paths)))


def save_new(save: Callable[[Path], object], stem: str, folders: Sequence[Path]) -> Path:
    """Save under an unused name, in the first of `folders` where that succeeds."""
    problems = []
    for folder in folders:
        try:
            save(path := free_path(folder, stem))
        except OSError as error:
            problems.append(
                f"{folder} cannot be used: {error.strerror}. Make it a writable folder."
            )
        except InvalidInput as error:
            problems.append(str(error))
        else:
            return path
    raise InvalidInput("\n".join([advice.NOT_SAVED(), *problems]))


def _candidates(home: Home, folders: tuple[Path, ...]) -> Iterator[Path]:
    for folder in (home.saves, home.autosaves, *folders):
        with suppress(OSError):
            yield from folder.glob(f"*{SUFFIX}")
    yield from remembered(home)


def remembered(home: Home) -> list[Path]:
    with suppress(OSError):
        return [Path(os.fsdecode(one)) for one in home.remembered.read_bytes().split(b"\n") if one]
    return []
