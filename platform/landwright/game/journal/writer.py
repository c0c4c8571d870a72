"""Writing the journal of a running game."""

import errno
import json
import os
import secrets
import shutil
import threading
import time
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Self

from landwright.base import background, disk
from landwright.base.atomic_write import atomic_file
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
from landwright.saves.saver import Present

_SYNC_S = 0.5
_QUICK_HASH_S = 0.002
_HASH_SHARE = 0.02  # of the time, at most, goes to hashes that are not quick
_BINARY = getattr(os, "O_BINARY", 0)


class Journal:
    """It follows the game from the moment it is made, and reaches the disk with `begin`."""

    def __init__(self, home: Home, session: Session, name: str, unsaved: bool) -> None:
        self._folder, self._session = home.journals / secrets.token_hex(8), session
        self._lock, self._file, self._synced = lock_of(self._folder), -1, time.monotonic()
        self._unsaved, self._unsynced, self._chain = unsaved, False, CrcChain()
        self._next_hash_at = 0.0
        self._guard = threading.Lock()  # `begin` and `close` may run on another thread
        self._backlog: bytearray | None = bytearray()
        """The lines that wait for `begin`."""
        self._syncing: Future[None] | None = None
        self.problem: str | None = None
        """Why writing has stopped, if it has."""
        self._write(json.dumps({"name": name, "unsaved": unsaved}).encode() + b"\n")
        session.recording.observers += (self,)

    def begin(self, present: Present | None = None, saved_as: Path | None = None) -> Self:
        """Write its base. Raises InvalidInput, and is then closed.

        `present` is the game when the journal was made, if it has gone on since. `saved_as` is a
        save of that, if there is one.
        """
        present, base = present or self._session.present, self._folder / BASE
        try:
            self._folder.mkdir(parents=True)
            self._lock.acquire()
            if not (saved_as and _try_copy(saved_as, base, present.world.checkpoint().world)):
                self._session.saver.write(present, base)
            with self._guard:
                self._file = os.open(
                    self._folder / LINES, os.O_WRONLY | os.O_CREAT | _BINARY, 0o666
                )
                backlog, self._backlog = bytes(self._backlog or b""), None
                self._append(backlog)
            disk.sync(self._file)
            for folder in (self._folder, self._folder.parent):
                disk.sync_folder(folder)
        except BaseException as error:
            self.close()
            if isinstance(error, OSError):
                raise InvalidInput(
                    f"{self._folder.parent} cannot be written: {error.strerror}."
                ) from None
            raise
        return self

    def update(self, unsaved: bool) -> None:
        """Record that the game has unsaved work, and sync to disk when due. Call this often."""
        if unsaved and not self._unsaved:
            self._unsaved = True
            self._write(UNSAVED)
        with self._guard:
            due = self._unsynced and self._file >= 0 and time.monotonic() - self._synced > _SYNC_S
            if due and (self._syncing is None or self._syncing.done()):
                self._unsynced, self._synced = False, time.monotonic()
                self._syncing = background.start(partial(self._sync, self._file))

    def close(self) -> None:
        """Delete the journal, because the game has ended normally or has started a new one."""
        recording = self._session.recording
        recording.observers = tuple(one for one in recording.observers if one is not self)
        with self._guard:
            file, self._file, self._backlog = self._file, -1, None
        if self._syncing:
            self._syncing.result()
        if file >= 0:
            os.close(file)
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
        with self._guard:
            if self._backlog is not None:
                self._backlog += self._chain.link(line)
            elif self._file >= 0 and not self.problem:
                try:
                    self._append(self._chain.link(line))
                except OSError as error:
                    self.problem = error.strerror

    def _append(self, data: bytes) -> None:
        self._unsynced = True
        if os.write(self._file, data) < len(data):
            raise OSError(errno.ENOSPC, "the disk is full")

    def _sync(self, file: int) -> None:
        """This can take longer than a tick, above all while a save is being written."""
        try:
            disk.sync(file)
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
    disk.delete(target)
    return False
