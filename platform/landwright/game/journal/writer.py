"""Writing the journal of a running game."""

import json
import os
import secrets
import shutil
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from landwright.base.atomic_write import atomic_file, sync_folder
from landwright.base.errors import InvalidInput, LandwrightError
from landwright.base.home import Home
from landwright.engine.run import Run
from landwright.game.journal.disk_format import (
    BASE,
    LINES,
    NO_HASH,
    UNSAVED,
    CrcChain,
    Entry,
    delete,
    lock_of,
)
from landwright.game.session import Session
from landwright.replay import reader

_SYNC_S = 0.5
_QUICK_HASH_S = 0.002
_HASH_SHARE = 0.02  # of the time, at most, goes to hashes that are not quick
_BINARY = getattr(os, "O_BINARY", 0)


class Journal:
    def __init__(
        self, home: Home, session: Session, name: str, unsaved: bool, saved_as: Path | None
    ) -> None:
        """`saved_as` is a save of the game's present state, if any. Raises InvalidInput."""
        self._folder, self._session = home.journals / secrets.token_hex(8), session
        self._lock, self._file, self._synced = lock_of(self._folder), -1, time.monotonic()
        self._unsaved, self._unsynced, self._chain = unsaved, False, CrcChain()
        self._next_hash_at = 0.0
        self.problem: str | None = None
        """Why writing has stopped, if it has."""
        try:
            self._folder.mkdir(parents=True)
            self._lock.acquire()
            if not (saved_as and _try_copy(saved_as, self._folder / BASE, session.world_hash)):
                session.save(self._folder / BASE)
            self._file = os.open(self._folder / LINES, os.O_WRONLY | os.O_CREAT | _BINARY, 0o666)
            self._write(json.dumps({"name": name, "unsaved": unsaved}).encode() + b"\n")
            os.fsync(self._file)
            for folder in (self._folder, home.journals):
                sync_folder(folder)
        except BaseException as error:
            self.close()
            if isinstance(error, OSError):
                raise InvalidInput(
                    f"{home.journals} cannot be written: {error.strerror}."
                ) from None
            raise
        session.recording.observer = self

    def update(self, unsaved: bool) -> None:
        """Record that the game has unsaved work, and sync to disk when due. Call this often."""
        if unsaved and not self._unsaved:
            self._unsaved = True
            self._write(UNSAVED)
        if self._unsynced and time.monotonic() - self._synced > _SYNC_S:
            self._unsynced, self._synced = False, time.monotonic()
            try:
                os.fsync(self._file)
            except OSError as error:
                self.problem = error.strerror

    def close(self) -> None:
        """Delete the journal, because the game has ended normally or has started a new one."""
        if self._session.recording.observer is self:
            self._session.recording.observer = None
        if self._file >= 0:
            os.close(self._file)
            self._file = -1
        delete(self._folder, self._lock)

    def played(self, runs: Sequence[Run], lines: Sequence[bytes]) -> None:
        self._write(Entry(runs, lines, self._hash_if_affordable()).encode())

    def undone(self, tick: int) -> None:
        self._write(b"%d\n" % tick)

    def _hash_if_affordable(self) -> str:
        """Entities can touch every tile on every tick, and a hash then reads whole layers."""
        if time.monotonic() < self._next_hash_at:
            return NO_HASH
        began, world_hash = time.thread_time(), self._session.world_hash
        if (took_s := time.thread_time() - began) > _QUICK_HASH_S:
            self._next_hash_at = time.monotonic() + took_s / _HASH_SHARE
        return world_hash

    def _write(self, line: bytes) -> None:
        if self.problem:
            return
        try:
            if os.write(self._file, linked := self._chain.link(line)) < len(linked):
                self.problem = "the disk is full"
            self._unsynced = True
        except OSError as error:
            self.problem = error.strerror


def _try_copy(source: Path, target: Path, world_hash: str) -> bool:
    """Copy a save, which is quicker than saving. False if the file has changed, or is lean."""
    with suppress(OSError, LandwrightError):
        with source.open("rb") as old, atomic_file(target, overwrite=False) as new:
            shutil.copyfileobj(old, new)
        envelope = reader.envelope_of(target)
        if envelope.summary.world_hash == world_hash and not envelope.lean:
            return True
    target.unlink(missing_ok=True)
    return False
