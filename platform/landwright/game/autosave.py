"""Writing a running game to its file, autosaves and journal, never over another world."""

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
from landwright.language.wording import joined
from landwright.replay import reader
from landwright.replay.format.envelope import Envelope
from landwright.saves import library, needs
from landwright_sdk import Phrase

_GRACE_TICKS = 200  # for this long after a save, systems' steps do not count as unsaved work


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
        # Autosaves get overwritten, so a game that was opened from one needs a file of its own.
        if path and path.parent.resolve() == self._home.autosaves.resolve():
            self.path, self.name = None, self.name.partition("-autosave")[0]
        self.unsaved = False
        self._claim: library.Claim | None = None
        self._take_claim(self.path)
        self._file_hash: str | None = None
        """The hash of the file as this game last read or wrote it."""
        self._tag = secrets.token_hex(3)
        self._journal: Journal | None = None
        self._warned = False
        self._written_at, self._written_counters = 0.0, dict[str, int]()

    def adopt(self, session: Session, as_saved: bool) -> None:
        """Start following `session`. `as_saved` says that the file holds exactly its state."""
        self._session, self._file_hash = session, self._file_hash or session.file_hash
        self._restart_journal(self.path if as_saved else None)
        self._saved_at = session.world.tick, dict(session.world.counters)

    def save(self) -> str:
        """Returns what to tell the player."""
        path, why, written = self.path, list[str](), list[Envelope]()

        def save(target: Path, overwrite: bool = False) -> None:
            written.append(self._session.save(target, overwrite=overwrite))

        if path is None:
            path = library.save_new(save, self.name, [self._home.saves])
        elif (ours := self._take_claim(path)) and (
            not path.exists() or _hash_of(path) == self._file_hash
        ):
            save(path, overwrite=True)
        else:
            why.append(
                Phrase("Another program changed {file}, so it was left alone.", file=path.name)
                if ours
                else Phrase("Another game is using {file}, so it was left alone.", file=path.name)
            )
            path = library.save_new(save, self.name, [path.parent, self._home.saves])
        for old in () if self.path else self._autosaves():  # no later game would rotate them
            with suppress(OSError):
                old.unlink()
        self._take_claim(path)
        self.path, self._file_hash, self.unsaved = path, written[-1].hash, False
        needs.note_written(self._home, path)
        self.adopt(self._session, as_saved=True)
        return joined(" ", [*why, Phrase("Saved {file}", file=str(path))])

    def update(self) -> None:
        """Sync the journal, and autosave if that is due. Call this often, even while paused."""
        self._take_claim(self.path)  # another game that held the claim may have ended
        world, (tick, counters) = self._session.world, self._saved_at
        self.unsaved |= world.tick > tick + _GRACE_TICKS and world.counters != counters
        if self._journal:
            self._journal.update(self.unsaved)
            if self._journal.problem:
                self._warn_once(self._journal.problem)
        if time.monotonic() - self._written_at > self._schedule.seconds:
            self._written_at = time.monotonic()
            if self.unsaved and self._schedule.kept and world.counters != self._written_counters:
                self.write()

    def write(self) -> None:
        """Autosave now, over the oldest autosave."""
        path = min(self._autosaves(), key=_modified_ns)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._session.save(path, overwrite=True)
        except (OSError, InvalidInput) as error:
            self._warn_once(str(error))
        else:
            self._restart_journal(path)

    def close(self, rescue: bool) -> Path | None:
        """With `rescue`, save unsaved work under a new name, in any folder that works."""
        rescued = None
        if rescue and self.unsaved:
            folders = [self._home.saves, *([self.path.parent] if self.path else [])]
            with suppress(OSError):
                folders.append(Path(tempfile.gettempdir()))
            stem = f"{self.name.partition('-unsaved')[0]}-unsaved"
            rescued = library.save_new(self._session.save, stem, folders)
            needs.note_written(self._home, rescued)
        if self._journal:
            self._journal.close()
        self._take_claim(None)
        return rescued

    def _take_claim(self, path: Path | None) -> bool:
        """Claim `path` in place of any other file. Returns whether this game holds the claim."""
        if self._claim and path != self.path:
            self._claim.release()
            self._claim = None
        self._claim = self._claim or (library.Claim(self._home, path) if path else None)
        return bool(self._claim and self._claim.take())

    def _autosaves(self) -> list[Path]:
        """The autosave paths. Their tag separates worlds of one name, and games of one file."""
        path_tag = hashlib.sha256(os.fsencode(self.path or "")).hexdigest()[:6]
        tag = path_tag if self._take_claim(self.path) else self._tag
        names = (f"{self.name}-autosave-{tag}-{n + 1}" for n in range(self._schedule.kept))
        return [self._home.autosaves / f"{name}{library.SUFFIX}" for name in names]

    def _restart_journal(self, path: Path | None) -> None:
        """Start a new journal here, so recovery has little to replay. On failure, keep the old."""
        self._written_at = time.monotonic()
        self._written_counters = dict(self._session.world.counters)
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
            self._warn(Phrase("A crash would now lose what you have not saved: {why}", why=why))


def _hash_of(path: Path) -> str:
    try:
        return reader.envelope_of(path).hash
    except LandwrightError:
        return ""


def _modified_ns(path: Path) -> int:
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return 0
