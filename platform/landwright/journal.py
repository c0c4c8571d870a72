"""A running game's inputs, on disk as they happen, so that a crash loses none of it.

A journal is a folder: a save, the inputs since, and a lock that the game holds while it lives.
"""

import json
import os
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from filelock import FileLock, Timeout

from landwright import library
from landwright.engine.snapshot import asks_for_a_deed
from landwright.errors import InvalidInput, LandwrightError
from landwright.home import Home
from landwright.publish import publish, sync_folder
from landwright.replay import inputs, reader
from landwright.replay.inputs import Run
from landwright.replay.records import Malformed
from landwright.saves import Setup
from landwright.session import Session

_BASE, _INPUTS, _LOCK = "base.lw", "inputs.jsonl", "lock"
_UNSAVED = b"unsaved"
_SYNC_S = 0.5
_BINARY = getattr(os, "O_BINARY", 0)


class Journal:
    def __init__(
        self, home: Home, session: Session, name: str, unsaved: bool, saved_as: Path | None
    ) -> None:
        """`saved_as` is a file that holds the game just as it now is. Raises InvalidInput."""
        self._folder, self._session = home.journals / secrets.token_hex(8), session
        self._lock, self._file, self._synced = _lock(self._folder), -1, time.monotonic()
        self._unsaved, self._unsynced = unsaved, False
        self.problem: str | None = None
        """Why it has stopped."""
        try:
            self._folder.mkdir(parents=True)
            self._lock.acquire()
            if not (saved_as and _copied(saved_as, self._folder / _BASE, session.world_hash)):
                session.save(self._folder / _BASE)
            self._file = os.open(self._folder / _INPUTS, os.O_WRONLY | os.O_CREAT | _BINARY, 0o666)
            self._write(json.dumps({"name": name, "unsaved": unsaved}).encode() + b"\n")
            for folder in (self._folder, home.journals):
                sync_folder(folder)
        except BaseException as error:
            self.close()
            if isinstance(error, OSError):
                raise InvalidInput(
                    f"{home.journals} cannot be written: {error.strerror}."
                ) from None
            raise
        session.recording.follower = self._record

    def tend(self, unsaved: bool) -> None:
        """Call it often."""
        if unsaved and not self._unsaved:
            self._unsaved = True
            self._write(_UNSAVED + b"\n")
        if self._unsynced and time.monotonic() - self._synced > _SYNC_S:
            self._unsynced, self._synced = False, time.monotonic()
            try:
                os.fsync(self._file)
            except OSError as error:
                self.problem = error.strerror

    def close(self) -> None:
        """The game has ended properly, or has another journal."""
        if self._session.recording.follower == self._record:
            self._session.recording.follower = None
        if self._file >= 0:
            os.close(self._file)
            self._file = -1
        _delete(self._folder, self._lock)

    def _record(self, run: Run) -> None:
        """A run of no ticks marks an undo."""
        self._write(inputs.encode(run) if run.ticks else b"%d\n" % run.tick)

    def _write(self, line: bytes) -> None:
        if self.problem:
            return
        try:
            if os.write(self._file, line) < len(line):
                self.problem = "the disk is full"
            self._unsynced = True
        except OSError as error:
            self.problem = error.strerror


@dataclass(frozen=True)
class Crashed:
    folder: Path
    name: str
    written: float
    after: int
    """The tick of its save that the runs follow. An undo may have gone back before the last."""
    runs: list[Run]

    def recover(self, setup: Setup) -> Path:
        """Make a save of it. If that fails, the journal stays."""
        home, base, lock = Home.find(setup.home), self.folder / _BASE, _lock(self.folder)
        try:
            lock.acquire()
        except (Timeout, OSError):
            raise InvalidInput(f"{self.name} is being recovered by another Landwright.") from None
        try:
            with reader.opened(base) as file:
                members = [
                    m for m in file.envelope.composition.members if m.id in file.envelope.carried
                ]
                own = list(map(file.carried, members))  # the player was running these a moment ago
            with Session.open(base, replace(setup, mods=own), self.after) as session:
                session.replay(self.runs)
                path = library.save_new(session.save, f"{self.name}-recovered", [home.saves])
            _delete(self.folder, lock)
        finally:
            lock.release()
        return path

    def discard(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)


def crashed(home: Home) -> list[Crashed]:
    """The games that ended without closing their journals, and had unsaved work. Newest first."""
    return sorted(_crashed(home), key=lambda game: -game.written)


def _crashed(home: Home) -> Iterator[Crashed]:
    for path in home.journals.glob(f"*/{_INPUTS}"):
        with suppress(OSError, LandwrightError), _lock(path.parent) as lock:
            game, unsaved = _read(path)
            if unsaved:
                yield game
            else:
                _delete(path.parent, lock)


def _read(path: Path) -> tuple[Crashed, bool]:
    """Up to a line that the crash tore."""
    head, *lines, _ = [*path.read_bytes().split(b"\n"), b""]
    try:
        about = json.loads(head)
        name, unsaved = Path(str(about["name"])).name[:100], bool(about["unsaved"])
    except (ValueError, KeyError, TypeError, RecursionError):
        name, unsaved = "world", bool(lines)
    after = now = reader.envelope_of(path.with_name(_BASE)).summary.ticks
    runs: list[Run] = []
    for line in lines[:-1]:
        if line == _UNSAVED:
            unsaved = True
            continue
        try:
            run = None if line.isdigit() and len(line) < 10 else inputs.decode(line)
        except Malformed:
            break
        if run is None and 0 < int(line) <= now + 1:
            now, unsaved = int(line) - 1, True
            after = min(after, now)
            while runs and runs[-1].tick > now:
                runs.pop()
            runs[-1:] = [last.split(now + 1)[0] for last in runs[-1:]]
        elif run is not None and run.tick == now + 1:
            runs.append(run)
            now, unsaved = run.last, unsaved or asks_for_a_deed(run.snapshot)
        else:
            break
    return Crashed(path.parent, name, path.stat().st_mtime, after, runs), unsaved


def _copied(source: Path, target: Path, world_hash: str) -> bool:
    """Quicker than saving, unless another program has changed the file."""
    with suppress(OSError, LandwrightError):
        with source.open("rb") as old, publish(target, overwrite=False) as new:
            shutil.copyfileobj(old, new)
        if reader.envelope_of(target).summary.world_hash == world_hash:
            return True
    target.unlink(missing_ok=True)
    return False


def _lock(folder: Path) -> FileLock:
    return FileLock(folder / _LOCK, timeout=0, thread_local=False)


def _delete(folder: Path, lock: FileLock) -> None:
    with suppress(OSError):
        (folder / _INPUTS).unlink()  # first, so that what is left is no journal
    lock.release()
    shutil.rmtree(folder, ignore_errors=True)
