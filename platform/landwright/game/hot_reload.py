"""Hot reload: when a linked mod's files change, the running world migrates to the new code."""

import time
from collections.abc import Iterable
from pathlib import Path

from landwright.base import advice
from landwright.base.errors import InvalidInput
from landwright.base.home import Home
from landwright.game import migration
from landwright.game.session import Session
from landwright.mods import replaced
from landwright.mods.composition import ModSet
from landwright.mods.content import archive, credentials
from landwright.mods.content.mod import Mod
from landwright.mods.store import Store
from landwright.replay import chapters, reader
from landwright.worker.connection import WorkerProcess
from landwright.worker.process.child import ChildProcess
from landwright.worker.setup import Setup
from landwright.worker.simulation_proxy import InWorker

_POLL_S = 0.1
_POLL_SHARE = 0.05  # of the time, at most, goes to looking at a mod with many files


class Reloader:
    def __init__(self, session: Session, setup: Setup) -> None:
        self._setup, self._home = setup, Home.find(setup.home)
        hashes = {mod.hash for mod in session.modset.mods}
        linked = (copy.mod for copy in Store(self._home.store).installed() if copy.mutable)
        in_use = [mod for mod in linked if mod and mod.hash in hashes]
        self._folders = _folders([*in_use, *session.modset.mods])
        self._loaded_stamps: object = None  # a file may have changed since the session read it
        self._stamps: object = None
        self._next_poll_at = 0.0
        # Starting Python takes most of a reload's time, so start a worker in advance.
        self._spare = WorkerProcess(ChildProcess()) if self._folders else None

    def due(self) -> bool:
        """Whether files have changed and then settled, since editors save in several steps."""
        if not self._folders or time.monotonic() < self._next_poll_at:
            return False
        began = time.thread_time()
        before, self._stamps = self._stamps, list(map(archive.change_stamp, self._folders.values()))
        took_s = time.thread_time() - began
        self._next_poll_at = time.monotonic() + max(_POLL_S, took_s / _POLL_SHARE)
        return before == self._stamps != self._loaded_stamps

    def reload(self, session: Session) -> Session | None:
        """Returns the new session, or None if no mod's hash changed. `session` stays usable."""
        self._loaded_stamps = self._stamps
        fresh = [self._read(mod_id) for mod_id in self._folders]
        if {mod.hash for mod in fresh} <= (running := {mod.hash for mod in session.modset.mods}):
            return None
        modset = self._setup.enabled().for_reload(session.modset, fresh)
        for mod in modset.mods:
            if mod.linked and mod.hash not in running:
                unscanned = session.carried_mods.unscanned(mod)
                credentials.refuse_if_any(mod, unscanned, "Every save would carry that.")
        spare, self._spare = self._spare, None
        try:
            child = child_of(session, modset, self._setup, spare)
            self._folders |= _folders(modset.mods)
            return child
        finally:
            self._spare = WorkerProcess(ChildProcess())

    def close(self) -> None:
        if self._spare:
            self._spare.stop()

    def _read(self, mod_id: str) -> Mod:
        mod = Mod.read(self._folders[mod_id], linked=True, cache=self._setup.hash_cache)
        if mod.id != mod_id or mod.manifest.local:
            raise InvalidInput(
                f"{mod.place}: a running mod cannot change its 'id' or 'scope'. Change it back, or "
                + advice.REINSTALL()
            )
        return mod


def child_of(
    session: Session, modset: ModSet, setup: Setup, spare: WorkerProcess | None = None
) -> Session:
    """Migrate a running game to other mods. The game so far becomes an earlier chapter."""
    simulation, home = InWorker(modset, spare), Home.find(setup.home)
    try:
        with reader.reporting_damage(Path("This game's save")):
            game = session.saver.contents(session.present, lean=False)
            carried = session.carried_mods.files
            states = session.origin.inherited, session.world
            earlier = chapters.append(session.chapters, game, carried, *states)
        origin = migration.child_origin(earlier[-1].envelope, session.world.copy())
    except BaseException:
        simulation.close()
        raise
    child = Session.begin(modset, simulation, lambda: origin, setup, earlier, session.carried_mods)
    session.carried_mods.store_withheld()
    replaced.remember(session.modset.mods, home)
    return child


def _folders(mods: Iterable[Mod]) -> dict[str, Path]:
    return {mod.id: Path(mod.place) for mod in mods if mod.linked and Path(mod.place).is_dir()}
