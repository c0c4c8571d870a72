"""Getting a game back from the journal that a crash left."""

import itertools
import json
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from filelock import Timeout

from landwright import documents, library
from landwright.engine.snapshot import asks_for_a_deed
from landwright.errors import DamagedFile, InvalidInput, LandwrightError
from landwright.home import Home
from landwright.journal.folder import BASE, LINES, LOCK, UNSAVED, Chain, delete, lock_of
from landwright.replay import inputs, reader
from landwright.replay.inputs import Run
from landwright.replay.records import Malformed
from landwright.saves import Setup
from landwright.session import Session

_ABANDONED_S = 3600


@dataclass(frozen=True)
class Crashed:
    folder: Path
    name: str
    written: float
    after: int
    """The tick of its save that the runs follow. An undo may have gone back before the last."""
    runs: list[Run]
    damaged: bool
    """Whether more than a torn last line is lost."""

    def recover(self, setup: Setup) -> Path:
        """Make a save of it. If that fails, the journal stays. A damaged one is put aside."""
        home, lock = Home.find(setup.home), lock_of(self.folder)
        try:
            lock.acquire()
        except (Timeout, OSError):
            raise InvalidInput(f"{self.name} is being recovered by another Landwright.") from None
        try:
            with self._replayed(setup) as session:
                path = library.save_new(session.save, f"{self.name}-recovered", [home.saves])
            if self.damaged:
                with documents.reading(kept := home.damaged_journals / self.folder.name):
                    shutil.copytree(self.folder, kept, ignore=lambda *_: [LOCK], dirs_exist_ok=True)
                setup.note(
                    f"warning: the journal of {self.name} was damaged, so {path.name} ends early, "
                    f"on tick {session.world.tick:,}. What could not be read is kept in {kept}."
                )
            delete(self.folder, lock)
        finally:
            lock.release()
        return path

    def discard(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)

    @contextmanager
    def _replayed(self, setup: Setup) -> Iterator[Session]:
        try:
            with reader.opened(self.folder / BASE) as file:
                members, carried = file.envelope.composition.members, file.envelope.carried
                # The player was running these a moment ago.
                own = [file.carried(member) for member in members if member.id in carried]
        except (DamagedFile, InvalidInput) as error:
            raise DamagedFile(
                f"{self.name} cannot be recovered: {str(error).splitlines()[0]}\n"
                "Open its last save or autosave instead; `landwright saves` lists them. "
                "`landwright recover --discard` deletes the journal."
            ) from None
        with Session.open(self.folder / BASE, replace(setup, mods=own), self.after) as session:
            session.replay(self.runs)
            yield session


def crashed(home: Home) -> list[Crashed]:
    """The games that ended without closing their journals, and had unsaved work. Newest first."""
    return sorted(_crashed(home), key=lambda game: -game.written)


def _crashed(home: Home) -> Iterator[Crashed]:
    for folder in home.journals.glob("*/"):
        with suppress(OSError):
            # Without lines, it was being made or deleted.
            begun = (folder / LINES).exists()
            if begun or folder.stat().st_mtime < time.time() - _ABANDONED_S:
                with lock_of(folder) as lock:
                    if game := _read(folder) if begun else None:
                        yield game
                    else:
                        delete(folder, lock)


def _read(folder: Path) -> Crashed | None:
    """Up to a line that is torn or spoilt. None if that leaves nothing unsaved."""
    with (folder / LINES).open("rb") as stream:
        written = stream.readlines()
    lines = [line for line in itertools.takewhile(bool, map(Chain().unlink, written)) if line]
    try:
        about = json.loads(lines[0])
        name, unsaved = library.stem_for(str(about["name"])), bool(about["unsaved"])
    except (ValueError, LookupError, TypeError, RecursionError):
        name, unsaved = "world", True  # its save may be all that is left
    game = partial(Crashed, folder, name, (folder / LINES).stat().st_mtime)
    try:
        after = now = reader.envelope_of(folder / BASE).summary.ticks
    except LandwrightError:
        return game(0, [], damaged=True)  # recovering it says why
    runs, left = list[Run](), len(written) - len(lines[:1])
    for line in lines[1:]:
        if line == UNSAVED:
            unsaved = True
        elif line[:-1].isdigit() and len(line) < 10 and 0 < int(line) <= now + 1:
            now, unsaved = int(line) - 1, True
            after = min(after, now)
            while runs and runs[-1].tick > now:
                runs.pop()
            runs[-1:] = [last.split(now + 1)[0] for last in runs[-1:]]
        elif (run := _run_in(line)) and run.tick == now + 1:
            runs.append(run)
            now, unsaved = run.last, unsaved or asks_for_a_deed(run.snapshot)
        else:
            break
        left -= 1
    return game(after, runs, damaged=left > 1) if unsaved or left > 1 else None


def _run_in(line: bytes) -> Run | None:
    try:
        return inputs.decode(line)
    except Malformed:
        return None
