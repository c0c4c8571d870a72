"""Writing a running game to its file, autosaves and journal, never over another world."""

import secrets
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, NamedTuple

from landwright.base import advice, background, disk
from landwright.base.errors import InvalidInput, LandwrightError, explained
from landwright.base.home import Home
from landwright.game.journal.writer import Journal
from landwright.game.session import Session
from landwright.language.wording import joined
from landwright.replay import reader, wrappers
from landwright.replay.format.envelope import Envelope
from landwright.saves import filing, library, needs
from landwright.saves.saver import Present
from landwright_sdk import Phrase

_GRACE_TICKS = 200  # for this long after a save, systems' steps do not count as unsaved work


class Schedule(NamedTuple):
    """How often a game is autosaved, and how many of its autosaves are kept."""

    seconds: int = 300
    kept: int = 3


class _Written(NamedTuple):
    path: Path
    envelope: Envelope
    journal_problem: str | None


class _Writing(NamedTuple):
    """A save or an autosave that another thread is writing, and the journal that follows it."""

    written: "Future[_Written]"
    journal: Journal
    saved_at: tuple[int, dict[str, int]]
    remarks: list[str] | None
    """What else to tell the player, or None for an autosave."""


class Autosave:
    """A new world has no file until it is first saved.

    Files are written on another thread, one at a time, so the game never waits for the disk.
    """

    def __init__(
        self, path: Path | None, name: str, schedule: Schedule, warn: Callable[[str], None]
    ) -> None:
        self._home, self._schedule, self._warn = Home.find(), schedule, warn
        self.path, self.name = path, library.stem_for(path.stem if path else name)
        # Autosaves get overwritten, so a game that was opened from one needs a file of its own.
        if path and library.is_autosave(self._home, path):
            self.path, self.name = None, library.stem_for(library.world_name(self._home, path))
        elif path and wrappers.is_wrapper(path):  # a zip that was mailed may hold more than a save
            self.path, self.name = None, self.name.removesuffix(library.SUFFIX)
        self.unsaved = False
        self._writing: _Writing | None = None
        self._changed_since = False  # since the save that is being written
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
        journal = self._new_journal(self.unsaved)
        self._follow(journal, self._hand_over(journal, None, self.path if as_saved else None))
        self._written_counters = dict(session.world.counters)
        self._saved_at = session.world.tick, self._written_counters

    @property
    def writing(self) -> "Future[Any] | None":
        """The writing of a file, from its start until `finish`."""
        return self._writing and self._writing.written

    def note_change(self) -> None:
        self.unsaved = self._changed_since = True

    def save(self) -> str | None:
        """Save, and wait for it. Returns what to tell the player."""
        self.start_save()
        return self.finish()

    def save_as(self, path: Path) -> str | None:
        """Like `save`, but to `path`, which is replaced, and is the game's file from then on."""
        if path == self.path:
            return self.save()
        with library.Claim(self._home, path):
            name, self.name = self.name, library.stem_for(path.stem)
            try:
                self._start(path, [], [])
                return self.finish()
            except LandwrightError:
                self.name = name
                raise

    def rename(self, name: str) -> Path:
        """Give the game's file another name. No file may be being written."""
        assert self.path
        self._take_claim(None)
        try:
            self.path = filing.rename(self._home, self.path.resolve(), name)
        finally:
            self._take_claim(self.path)
        self.name = self.path.stem
        journal = self._new_journal(self.unsaved)  # so that a recovery gives the new name
        self._follow(journal, self._hand_over(journal, None, None if self.unsaved else self.path))
        return self.path

    def trash(self) -> None:
        """Put the game's file in the trash. The game goes on, as one that was never saved."""
        assert self.path
        self._take_claim(None)
        try:
            filing.trash(self._home, self.path.resolve())
            self.path, self._file_hash, self.unsaved = None, None, True
        finally:
            self._take_claim(self.path)

    def write(self) -> None:
        """Autosave, and wait for it."""
        self._start_autosave()
        self.finish()

    def start_save(self) -> None:
        """Call `finish` before this, and again after it."""
        path, remarks = self.path, list[str]()
        if path is None:
            folders = [self._home.saves]
        elif (ours := self._take_claim(path)) and (
            not path.exists() or _hash_of(path) == self._file_hash
        ):
            folders = []
        else:
            remarks.append(
                Phrase("Another program changed {file}, so it was left alone.", file=path.name)
                if ours
                else Phrase("Another game is using {file}, so it was left alone.", file=path.name)
            )
            folders = [path.parent, self._home.saves]
        self._start(path, folders, remarks)

    def finish(self) -> str | None:
        """Wait for any file that is being written. For a save, returns what to tell the player."""
        writing, self._writing = self._writing, None
        if writing is None:
            return None
        try:
            path, envelope, journal_problem = writing.written.result()
        except (OSError, InvalidInput) as error:
            if writing.remarks is not None:
                why = str(explained(error)).removeprefix(advice.NOT_SAVED()).lstrip()
                raise InvalidInput(f"{advice.NOT_SAVED()} {why}") from None
            self._warn_once(str(error))
            return None
        self._follow(writing.journal, journal_problem)
        self._written_counters = writing.saved_at[1]
        if writing.remarks is None:
            return None
        self._take_claim(path)
        self.path, self._file_hash = path, envelope.hash
        self.unsaved, self._saved_at = self._changed_since, writing.saved_at
        return joined(" ", [*writing.remarks, Phrase("Saved {file}", file=str(path))])

    def update(self) -> None:
        """Sync the journal, and autosave if that is due. Call this often, even while paused."""
        self._take_claim(self.path)  # another game that held the claim may have ended
        world, (tick, counters) = self._session.world, self._saved_at
        self.unsaved |= world.tick > tick + _GRACE_TICKS and world.counters != counters
        if self._journal:
            self._journal.update(self.unsaved)
            if self._journal.problem:
                self._warn_once(self._journal.problem)
        if self._writing:
            self._writing.journal.update(self._changed_since)
        elif time.monotonic() - self._written_at > self._schedule.seconds:
            self._written_at = time.monotonic()
            if self.unsaved and self._schedule.kept and world.counters != self._written_counters:
                self._start_autosave()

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
        """The autosave paths. A game that has no file of its own tags them at random."""
        stem = f"{self.name}-autosave-{self._tag}"
        if self._take_claim(self.path) and self.path:
            stem = library.autosave_stem(self.path)
        slots = range(1, self._schedule.kept + 1)
        return [self._home.autosaves / f"{stem}-{slot}{library.SUFFIX}" for slot in slots]

    def _start_autosave(self) -> None:
        self._start(min(self._autosaves(), key=_modified_ns), [], None)

    def _start(self, path: Path | None, folders: list[Path], remarks: list[str] | None) -> None:
        """Write the game under a new name in one of `folders` or, if there is none, over `path`."""
        assert self._writing is None
        world, saver = self._session.world, self._session.saver
        present = self._session.present.frozen()
        journal, written = self._new_journal(self.unsaved and remarks is None), list[Envelope]()
        # Once a world has a file, no later game would rotate the autosaves that it had before.
        outdated = self._autosaves() if remarks is not None and not self.path else []

        def save(target: Path, overwrite: bool = False) -> None:
            written.append(saver.write(present(), target, overwrite))

        def write() -> _Written:
            with ExitStack() as unless_done:
                unless_done.callback(journal.close)
                if folders or path is None:
                    target = library.save_new(save, self.name, folders)
                else:
                    if remarks is None:
                        path.parent.mkdir(parents=True, exist_ok=True)
                    save(target := path, overwrite=True)
                if remarks is not None:
                    needs.note_written(self._home, target)
                unless_done.pop_all()
            for old in outdated:
                with suppress(OSError):
                    disk.delete(old)
            return _Written(target, written[-1], self._hand_over(journal, present(), target))

        saved_at, self._changed_since = (world.tick, dict(world.counters)), False
        self._writing = _Writing(background.start(write), journal, saved_at, remarks)

    def _new_journal(self, unsaved: bool) -> Journal:
        """Each save starts a journal, so that recovery has little to replay."""
        self._written_at = time.monotonic()
        return Journal(self._home, self._session, self.name, unsaved)

    def _hand_over(
        self, journal: Journal, present: Present | None, save: Path | None
    ) -> str | None:
        """Delete the old journal once the new one is on disk. Returns any reason why it is not."""
        try:
            journal.begin(present, save)
        except InvalidInput as error:
            return str(error)
        if self._journal:
            self._journal.close()
        return None

    def _follow(self, journal: Journal, problem: str | None) -> None:
        if problem:
            self._warn_once(problem)
        else:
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
