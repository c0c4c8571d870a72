"""Recovering a crashed game from its journal, which is kept until the result is verified."""

import glob
import shutil
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from filelock import Timeout

from landwright.base import advice, documents
from landwright.base.errors import (
    DamagedFile,
    Divergence,
    InvalidInput,
    LandwrightError,
    MissingMods,
    Unverifiable,
)
from landwright.base.home import Home
from landwright.base.text import counted
from landwright.game.journal.crashes import CrashedGame
from landwright.game.journal.disk_format import (
    BASE,
    LOCK,
    NO_HASH,
    RECOVERED,
    Entry,
    delete,
    lock_of,
)
from landwright.game.session import Session
from landwright.mods import recorded
from landwright.replay import reader
from landwright.replay.comparison import Comparison
from landwright.replay.cursor import Cursor
from landwright.replay.format.validation import Malformed
from landwright.replay.reader import ReplayFile
from landwright.saves import library
from landwright.worker.setup import Setup


class Recovered(NamedTuple):
    path: Path
    proved: bool
    """Whether the save is known to be the whole game, as it was played."""
    failure: LandwrightError | None
    """Why the save stops short of what the journal holds."""


def recover(game: CrashedGame, setup: Setup) -> Recovered:
    """Save as much of the game as replays identically. Raises if no save can be made."""
    home, lock = Home.find(setup.home), lock_of(game.folder)
    try:
        lock.acquire()
    except (Timeout, OSError):
        raise InvalidInput(f"{game.name} is being recovered by another Landwright.") from None
    with ExitStack() as held:
        held.callback(lock.release)
        file, setup = _open_base(game, setup, held)
        session, failure = _replay_matching_part(game, file, setup)
        with session:
            path = _save(session, f"{game.name}-recovered", home, reuse=failure is not None)
        if failure:
            return Recovered(path, False, _partial_recovery_error(failure, game, path, session))
        if game.damaged:
            with documents.reading(kept := home.damaged_journals / game.folder.name):
                shutil.copytree(game.folder, kept, ignore=lambda *_: [LOCK], dirs_exist_ok=True)
            setup.note(
                f"warning: the journal of {game.name} was damaged, so {path.name} ends early, "
                f"on tick {session.world.tick:,}. What could not be read is kept in {kept}."
            )
        if not game.provable:
            setup.note(
                f"warning: {path.name} is unproved: all of its journal was played, but Landwright "
                f"0.1.0 recorded no hashes to check. The journal is kept in {game.folder}."
            )
            with suppress(OSError):
                (game.folder / RECOVERED).touch()
        else:
            held.close()
            delete(game.folder, lock)
    return Recovered(path, game.provable and not game.damaged, None)


def _open_base(game: CrashedGame, setup: Setup, held: ExitStack) -> tuple[ReplayFile, Setup]:
    """The save that the journal starts from, and a setup that has its mods."""
    try:
        with reader.copied(game.folder / BASE) as file:
            members, carried = file.envelope.composition.members, file.envelope.carried
            # The carried mods need no `mod sync`: the player was just running them.
            carried_mods = [file.carried(member) for member in members if member.id in carried]
    except (DamagedFile, InvalidInput) as error:
        raise DamagedFile(
            f"{game.name} cannot be recovered: {str(error).splitlines()[0]}\n"
            + advice.OPEN_LAST_SAVE()
        ) from None
    held.callback(file.close)
    # Check the mods here. `Session.open` would advise `migrate`, which drops the journal's deeds.
    try:
        home = Home.find(setup.home)
        recorded.for_saved_world(home, file.envelope.composition, file.name, extra=carried_mods)
    except MissingMods as error:
        raise MissingMods(
            f"{game.name} cannot be recovered yet, and its journal is kept. "
            f"{advice.RECOVER_AGAIN()}\n{error}",
            **error.details,
        ) from None
    file.name = game.name
    return file, replace(setup, mods=carried_mods)


def _replay_matching_part(
    game: CrashedGame, file: ReplayFile, setup: Setup
) -> tuple[Session, LandwrightError | None]:
    """Replay ever shorter parts of the journal until one matches. Also returns the first error."""
    after, entries, first = game.after, game.entries, None
    while True:
        try:
            return _replayed(replace(game, after=after, entries=entries), file, setup), first
        except (Divergence, Unverifiable) as failure:
            first, tick = first or failure, failure.details["tick"]
            if entries and tick > after:
                entries = [entry for entry in entries[:-1] if entry.runs[-1].last < tick]
            elif after < file.envelope.summary.ticks:  # an undo went to a tick that won't replay
                after, entries = file.envelope.summary.ticks, []
            else:  # release 0.1.0 could start a journal from a lean save, which has no land
                raise type(first)(
                    f"{game.name} cannot be recovered yet, and its journal is kept.\n{first}",
                    **first.details,
                ) from None
        setup = replace(setup, note=lambda text: None)


def _replayed(game: CrashedGame, file: ReplayFile, setup: Setup) -> Session:
    with ExitStack() as unless_done:
        session = unless_done.enter_context(Session.open(game.folder / BASE, setup, game.after))
        hashed = [n for n, entry in enumerate(game.entries, 1) if entry.world_hash != NO_HASH]
        last_hashed = max(hashed, default=0)
        for entries in filter(None, (game.entries[:last_hashed], game.entries[last_hashed:])):
            _replay_entries(session, entries, game, file, setup)
        unless_done.pop_all()
    return session


def _replay_entries(
    session: Session, entries: Sequence[Entry], game: CrashedGame, file: ReplayFile, setup: Setup
) -> None:
    runs = [run for entry in entries for run in entry.runs]
    lines = Cursor(list(entry.timeline) for entry in entries) if game.provable else None
    comparison = Comparison(file, session.catalog.dice, lines, last := runs[-1].last)
    halfway = (game.after + last) // 2 + 1  # the next try stops here, if the tick is unknown
    try:
        session.replay(runs, comparison)
    except Malformed as problem:
        text = f"The journal of {game.name} does not hold what a game would write: {problem}"
        raise Divergence(text, tick=halfway, mod=None) from None
    for mod, count in comparison.unverified_failures.items():
        setup.note(
            f"warning: in {game.name}, {mod} refused or failed {counted(count, 'deed')}. "
            "Its journal does not say whether it did so in the game too."
        )
    if game.provable and entries[-1].world_hash not in (NO_HASH, session.world_hash):
        raise Divergence(
            f"{game.name} replayed with the same deeds, but gave a different world.",
            tick=halfway,
            mod=None,
        )


def _save(session: Session, stem: str, home: Home, reuse: bool) -> Path:
    """With `reuse`, return an identical earlier save, so that retries do not pile up copies."""
    for path in home.saves.glob(f"{glob.escape(stem)}*{library.SUFFIX}") if reuse else ():
        with suppress(LandwrightError):
            found = reader.envelope_of(path)
            if (found.summary, found.composition) == (session.summary, session.composition):
                return path
    return library.save_new(session.save, stem, [home.saves])


def _partial_recovery_error(
    failure: LandwrightError, game: CrashedGame, path: Path, session: Session
) -> LandwrightError:
    mod, world = failure.details["mod"], session.world
    who = f"the mod {mod}" if mod else "a mod"
    why = (
        "was stopped" if isinstance(failure, Unverifiable) else "did not do what it did in the game"
    )
    cause = str(failure).removesuffix("\nThat does not mean that the file is wrong.")
    return type(failure)(
        f"{game.name} was recovered only in part, because {who} {why}.\n"
        f"{path} has the part that replays correctly: {counted(world.deeds, 'deed')}, to tick "
        f"{world.tick:,}. {advice.DISCARD_JOURNAL()}\n{cause}",
        **failure.details,
    )
