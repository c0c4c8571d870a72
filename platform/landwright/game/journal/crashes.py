"""Finding the journals that crashes left, and reading what they hold."""

import itertools
import json
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from landwright.base import disk
from landwright.base.errors import LandwrightError
from landwright.base.home import Home
from landwright.engine.snapshot import asks_for_a_deed
from landwright.game.journal.disk_format import (
    BASE,
    LINES,
    RECOVERED,
    UNSAVED,
    CrcChain,
    Entry,
    delete,
    lock_of,
)
from landwright.replay import reader
from landwright.replay.format.validation import Malformed
from landwright.saves import library

_ABANDONED_S = 3600


@dataclass(frozen=True)
class CrashedGame:
    folder: Path
    name: str
    written: float
    after: int
    """The tick of the base save that the entries follow. After an undo, it may not be the last."""
    entries: list[Entry]
    damaged: bool
    """Whether more was lost than a half-written last line."""

    @property
    def provable(self) -> bool:
        """Whether recovery can be checked against world hashes, which 0.1.0 did not write."""
        return all(entry.world_hash for entry in self.entries)

    def discard(self) -> None:
        disk.discard(self.folder)


def crashed(home: Home, recovered_too: bool = False) -> list[CrashedGame]:
    """The games that ended without closing their journals, and had unsaved work. Newest first."""
    folders = (f for f in home.journals.glob("*/") if recovered_too or not (f / RECOVERED).exists())
    return sorted(_crashed(folders), key=lambda game: -game.written)


def _crashed(folders: Iterator[Path]) -> Iterator[CrashedGame]:
    for folder in folders:
        with suppress(OSError):
            # A folder with no lines file was still being created or deleted.
            begun = (folder / LINES).exists()
            if begun or folder.stat().st_mtime < time.time() - _ABANDONED_S:
                with lock_of(folder) as lock:
                    if game := _read(folder) if begun else None:
                        yield game
                    else:
                        delete(folder, lock)


def _read(folder: Path) -> CrashedGame | None:
    """Read a journal up to its first incomplete or corrupt line. None if nothing is unsaved."""
    with (folder / LINES).open("rb") as stream:
        written = stream.readlines()
    lines = [line for line in itertools.takewhile(bool, map(CrcChain().check, written)) if line]
    try:
        header = json.loads(lines[0])
        name, unsaved = library.stem_for(str(header["name"])), bool(header["unsaved"])
    except (ValueError, LookupError, TypeError, RecursionError):
        name, unsaved = "world", True  # the base save may be all that is left
    game = partial(CrashedGame, folder, name, (folder / LINES).stat().st_mtime)
    try:
        after = now = reader.envelope_of(folder / BASE).summary.ticks
    except LandwrightError:
        return game(0, [], damaged=True)  # `recover` reports the cause
    entries, unread = list[Entry](), len(written) - len(lines[:1])
    for line in lines[1:]:
        if line == UNSAVED:
            unsaved = True
        elif line[:-1].isdigit() and len(line) < 10 and 0 < int(line) <= now + 1:
            now, unsaved = int(line) - 1, True
            after = min(after, now)
            while entries and entries[-1].runs[-1].last > now:  # an undo ends between two entries
                entries.pop()
            now = entries[-1].runs[-1].last if entries else after
        elif entry := _entry_after(now, line):
            entries.append(entry)
            now = entry.runs[-1].last
            unsaved |= any(asks_for_a_deed(run.snapshot) for run in entry.runs)
        else:
            break
        unread -= 1
    # A crash only cuts the last line short, so a complete line with a bad CRC means damage.
    damaged = unread > 1 or (unread == 1 and written[-1].endswith(b"\n"))
    return game(after, entries, damaged) if unsaved or damaged else None


def _entry_after(tick: int, line: bytes) -> Entry | None:
    try:
        entry = Entry.decode(line)
    except Malformed:
        return None
    ends = [tick, *(run.last for run in entry.runs)]
    unbroken = all(run.tick == end + 1 for run, end in zip(entry.runs, ends, strict=False))
    return entry if unbroken else None
