"""Where a game is kept: its file, its autosaves and its journal. No world replaces another."""

import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from landwright import library
from landwright.errors import InvalidInput
from landwright.home import Home
from landwright.journal import Journal
from landwright.session import Session
from landwright.window.preferences import Preferences

_GRACE_TICKS = 200  # for which what systems do after a save is not worth keeping


class Shelf:
    """A new world has no file until it is first saved."""

    def __init__(
        self, path: Path | None, name: str, preferences: Preferences, warn: Callable[[str], None]
    ) -> None:
        self.path, self.name = path, (path.stem if path else name)[:100]
        self.unsaved = False
        self._home, self._preferences, self._warn = Home.find(), preferences, warn
        self._seen = _stamp(path) if path else None
        self._journal: Journal | None = None
        self._warned = False
        self._kept_at, self._kept = 0.0, dict[str, int]()

    def adopt(self, session: Session, as_saved: bool) -> None:
        """`as_saved` says that the file holds just this game."""
        self._session = session
        self._note_kept(self.path if as_saved else None)
        self._saved_at = session.world.tick, dict(session.world.counters)

    def save(self) -> str:
        """Returns what to tell the player."""
        path, why, save = self.path, "", self._session.save
        if path is None:
            path = library.save_new(save, self.name, [self._home.saves])
        elif _stamp(path) in (None, self._seen):
            save(path, overwrite=True)
        else:
            why = f"Another program changed {path.name}, so it was left alone. "
            path = library.save_new(save, self.name, [path.parent, self._home.saves])
        self.path, self._seen, self.unsaved = path, _stamp(path), False
        library.remember(self._home, path)
        self.adopt(self._session, as_saved=True)
        return f"{why}Saved {path}"

    def tend(self) -> None:
        """Call it after each tick."""
        world, (tick, counters) = self._session.world, self._saved_at
        self.unsaved |= world.tick > tick + _GRACE_TICKS and world.counters != counters
        if self._journal and self._journal.problem:
            self._warn_once(self._journal.problem)
        if time.monotonic() - self._kept_at > self._preferences.autosave_seconds:
            self._kept_at = time.monotonic()
            if self.unsaved and self._preferences.autosaves and world.counters != self._kept:
                self._autosave()

    def close(self, rescue: bool) -> Path | None:
        """Keep unsaved work under another name. There may be no later chance, so try anywhere."""
        kept = None
        if rescue and self.unsaved:
            folders = [self._home.saves, *([self.path.parent] if self.path else [])]
            with suppress(OSError):
                folders.append(Path(tempfile.gettempdir()))
            stem = f"{self.name.partition('-unsaved')[0]}-unsaved"
            library.remember(
                self._home, kept := library.save_new(self._session.save, stem, folders)
            )
        if self._journal:
            self._journal.close()
        return kept

    def _autosave(self) -> None:
        """The oldest gives way. The seed keeps worlds of one name apart."""
        stem = f"{self.name.partition('-autosave')[0]}-autosave-{self._session.recipe.seed % 10**6}"
        folder, numbers = self._home.autosaves, range(1, self._preferences.autosaves + 1)
        paths = [folder / f"{stem}-{number}{library.SUFFIX}" for number in numbers]
        path = min(paths, key=lambda path: (_stamp(path) or (0, 0, 0))[2])
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._session.save(path, overwrite=True)
        except (OSError, InvalidInput) as error:
            self._warn_once(str(error))
        else:
            self._note_kept(path)

    def _note_kept(self, path: Path | None) -> None:
        """A journal that starts here has little to replay. The old one stays until then."""
        self._kept_at, self._kept = time.monotonic(), dict(self._session.world.counters)
        try:
            journal = Journal(self._home, self._session, self.name, self.unsaved, path)
        except InvalidInput as error:
            self._warn_once(str(error))
            return
        if self._journal:
            self._journal.close()
        self._journal = journal

    def _warn_once(self, why: str) -> None:
        if not self._warned:
            self._warned = True
            self._warn(f"A crash would now lose what you have not saved: {why}")


def _stamp(path: Path) -> tuple[int, int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns
