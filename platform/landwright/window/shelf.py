"""Where the window's worlds are saved, so that none is lost and none replaces another."""

import itertools
import tempfile
from contextlib import suppress
from pathlib import Path

from landwright import library
from landwright.errors import InvalidInput
from landwright.home import Home
from landwright.library import SUFFIX
from landwright.session import Session


class Slot:
    """The file that a game saves to. A new world has none until it is first saved."""

    def __init__(self, path: Path | None, seed: int) -> None:
        self.path = path
        self._stem = path.stem[:100] if path else f"world-{seed}"
        self._seen = _stamp(path) if path else None

    def save(self, session: Session) -> str:
        """Returns what to tell the player."""
        path, why = self.path, ""
        if path is None:
            path = _save_new(session, self._stem, _folders())
        elif _stamp(path) in (None, self._seen):
            session.save(path, overwrite=True)
        else:
            why = f"Another program changed {path.name}, so it was left alone. "
            path = _save_new(session, self._stem, [path.parent, *_folders()])
        self.path, self._seen = path, _stamp(path)
        library.remember(Home.find(), path)
        return f"{why}Saved {path}"

    def rescue(self, session: Session) -> Path:
        """Keep unsaved deeds under another name. There may be no later chance, so try anywhere."""
        folders = _folders(self.path)
        with suppress(OSError):
            folders.append(Path(tempfile.gettempdir()))
        return _save_new(session, f"{self._stem.partition('-unsaved')[0]}-unsaved", folders)


def saves(beside: Path | None) -> list[tuple[Path, float]]:
    """Each known save, and those next to `beside`, with when it was written, newest first."""
    return library.paths(Home.find(), *_folders(beside))


def _folders(beside: Path | None = None) -> list[Path]:
    return [Home.find().saves, *([beside.parent] if beside else [])]


def _stamp(path: Path) -> tuple[int, int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns


def _save_new(session: Session, stem: str, folders: list[Path]) -> Path:
    """Save under a free name, in the first folder that will take it."""
    problems = []
    for folder in folders:
        stems = itertools.chain([stem], (f"{stem}-{n}" for n in itertools.count(2)))
        try:
            folder.mkdir(parents=True, exist_ok=True)
            path = next(path for s in stems if not (path := folder / f"{s}{SUFFIX}").exists())
            session.save(path)
        except OSError as error:
            problems.append(
                f"{folder} cannot be used: {error.strerror}. Make it a writable folder."
            )
        except InvalidInput as error:
            problems.append(str(error))
        else:
            return path
    raise InvalidInput("\n".join(["The world's latest deeds could not be saved.", *problems]))
