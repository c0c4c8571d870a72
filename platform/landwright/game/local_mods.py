"""The player's local mods, kept up to date as they are enabled, configured and edited."""

import threading
from contextlib import suppress
from pathlib import Path

from landwright.base.errors import LandwrightError
from landwright.base.home import Home
from landwright.mods.composition import Composition, ModSet
from landwright.mods.content import archive
from landwright.mods.store import Store
from landwright.worker.setup import Setup

_POLL_S = 0.4


class LocalMods:
    """Any thread may read `current`. It is a new object only when something has changed."""

    def __init__(self, setup: Setup) -> None:
        self.current = ModSet(Composition(()), ())
        self._setup, self._home = setup, Home.find(setup.home)
        self._folders: list[Path] = []
        self._stamp: object = None
        self._closed = threading.Event()
        self._refresh()
        threading.Thread(target=self._poll, name="local mods", daemon=True).start()

    def close(self) -> None:
        self._closed.set()

    def _poll(self) -> None:
        while not self._closed.wait(_POLL_S):
            self._refresh()

    def _refresh(self) -> None:
        # Whatever next opens a world reports a profile that cannot be read.
        with suppress(LandwrightError, OSError):
            profile = self._home.profile
            stamps = list(map(archive.change_stamp, self._folders))
            if (stamp := (profile.is_file() and profile.read_bytes(), stamps)) == self._stamp:
                return
            self._stamp, found = stamp, self._setup.enabled().local()
            # A linked mod that no longer reads may be a local one in the middle of an edit.
            self._folders = [
                copy.folder
                for copy in Store(self._home.store).installed()
                if copy.mutable and (copy.mod is None or copy.mod.manifest.local)
            ]
            if _identity(found) != _identity(self.current):
                self.current = found


def _identity(modset: ModSet) -> object:
    return modset.composition.id, modset.local_settings, modset.notes
