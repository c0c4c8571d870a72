"""Where a game is kept: its file, its autosaves and its journal. No world replaces another."""

import hashlib
import os
import secrets
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from landwright.base.errors import InvalidInput, LandwrightError
from landwright.base.home import Home
from landwright.game.journal.writer import Journal
from landwright.game.session import Session
from landwright.replay import reader
from landwright.replay.format.envelope import Envelope
from landwright.saves import library, needs

_GRACE_TICKS = 200  # for which what systems do after a save is not worth keeping


class Schedule(NamedTuple):
    """How often a game is autosaved, and how many of its autosaves are kept."""

    seconds: int = 300
    kept: int = 3


class Autosave:
    """A new world has no file until it is first saved."""

    def __init__(
        self, path: Path | None, name: str, schedule: Schedule, warn: Callable[[str], None]
    ) -> None:
        self._home, self._schedule, self._warn = Home.find(), schedule, warn
        self.path, self.name = path, library.stem_for(path.stem if path else name)
        if path and path.parent.resolve() == self._home.autosaves.resolve():  # these get replaced
            self.path, self.name = None, self.name.partition("-autosave")[0]
        self.unsaved = False
        self._claim: library.Claim | None = None
        self._take(self.path)
        self._seen: str | None = None
        """The hash of the file as this game last read or wrote it."""
        self._tag = secrets.token_hex(3)
        self._journal: Journal | None = None
        self._warned = False
        self._kept_at, self._kept = 0.0, dict[str, int]()

    def adopt(self, session: Session, as_saved: bool) -> None:
        """`as_saved` says that the file holds just this game."""
        self._session, self._seen = session, self._seen or session.file_hash
        self._note_kept(self.path if as_saved else None)
        self._saved_at = session.world.tick, dict(session.world.counters)

    def save(self) -> str:
        """Returns what to tell the player."""
        path, why, written = self.path, "", list[Envelope]()

        def save(target: Path, overwrite: bool = False) -> None:
            written.append(self._session.save(target, overwrite=overwrite))

        if path is None:
            path = library.save_new(save, self.name, [self._home.saves])
        elif (ours := self._take(path)) and (not path.exists() or _hash_of(path) == self._seen):
            save(path, overwrite=True)
        else:
            why = "Another program changed" if ours else "Another game is using"
            why += f" {path.name}, so it was left alone. "
            path = library.save_new(save, self.name, [path.parent, self._home.saves])
        for old in () if self.path else self._autosaves():  # no later game would rotate them
            with suppress(OSError):
                old.unlink()
        self._take(path)
        self.path, self._seen, self.unsaved = path, written[-1].hash, False
        needs.note_written(self._home, path)
        self.adopt(self._session, as_saved=True)
        return f"{why}Saved {path}"

    def update(self) -> None:
        """Call it often, in a pause too."""
        self._take(self.path)  # the game that had it may have ended
        world, (tick, counters) = self._session.world, self._saved_at
        self.unsaved |= world.tick > tick + _GRACE_TICKS and world.counters != counters
        if self._journal:
            self._journal.update(self.unsaved)
            if self._journal.problem:
                self._warn_once(self._journal.problem)
        if time.monotonic() - self._kept_at > self._schedule.seconds:
            self._kept_at = time.monotonic()
            if self.unsaved and self._schedule.kept and world.counters != self._kept:
                self.write()

    def write(self) -> None:
        path = min(self._autosaves(), key=_written)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._session.save(path, overwrite=True)
        except (OSError, InvalidInput) as error:
            self._warn_once(str(error))
        else:
            self._note_kept(path)

    def close(self, rescue: bool) -> Path | None:
        """Keep unsaved work under another name. There may be no later chance, so try anywhere."""
        kept = None
        if rescue and self.unsaved:
            folders = [self._home.saves, *([self.path.parent] if self.path else [])]
            with suppress(OSError):
                folders.append(Path(tempfile.gettempdir()))
            stem = f"{self.name.partition('-unsaved')[0]}-unsaved"
            kept = library.save_new(self._session.save, stem, folders)
            needs.note_written(self._home, kept)
        if self._journal:
            self._journal.close()
        self._take(None)
        return kept

    def _take(self, path: Path | None) -> bool:
        """Whether this game holds the file, now or already."""
        if self._claim and path != self.path:
            self._claim.release()
            self._claim = None
        self._claim = self._claim or (library.Claim(self._home, path) if path else None)
        return bool(self._claim and self._claim.take())

    def _autosaves(self) -> list[Path]:
        """A tag keeps worlds of one name apart, and two games of one file."""
        lasting = hashlib.sha256(os.fsencode(self.path or "")).hexdigest()[:6]
        tag = lasting if self._take(self.path) else self._tag
        names = (f"{self.name}-autosave-{tag}-{n + 1}" for n in range(self._schedule.kept))
        return [self._home.autosaves / f"{name}{library.SUFFIX}" for name in names]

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
        self._journal, self._warned = journal, False

    def _warn_once(self, why: str) -> None:
        if not self._warned:
            self._warned = True
            self._warn(f"A crash would now lose what you have not saved: {why}")


def _hash_of(path: Path) -> str:
    try:
        return reader.envelope_of(path).hash
    except LandwrightError:
        return ""


def _written(path: Path) -> int:
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return 0
