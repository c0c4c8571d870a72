"""The player's local mods, kept up to date as they are enabled, configured and edited."""

import threading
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
        self._known: set[str] = set()
        self._closed = threading.Event()
        self._trouble = self._refresh()  # whatever opens a world reports this first one
        threading.Thread(target=self._poll, name="local mods", daemon=True).start()

    def close(self) -> None:
        self._closed.set()

    def _poll(self) -> None:
        while not self._closed.wait(_POLL_S):
            before, self._trouble = self._trouble, self._refresh()
            if self._trouble not in ("", before):
                self._setup.note(self._trouble)

    def _refresh(self) -> str:
        """Returns why the profile cannot be used, if so. The mods then stay as they were."""
        try:
            if (stamp := self._look()) == self._stamp:
                return self._trouble
            self._stamp = stamp
            # A linked mod that no longer reads may be a local one in the middle of an edit.
            self._folders = [
                copy.folder
                for copy in Store(self._home.store).installed()
                if copy.mutable and (copy.mod is None or copy.mod.manifest.local)
            ]
            found = self._setup.enabled().local(self._known)
        except (LandwrightError, OSError) as error:
            return str(error)
        self._known |= {mod.id for mod in found.mods}
        if _identity(found) != _identity(self.current):
            self.current = found
        return ""

    def _look(self) -> object:
        """Linking a mod to another folder changes no profile, but only the store's folder."""
        profile, store = self._home.profile, self._home.store
        return (
            profile.is_file() and profile.read_bytes(),
            store.is_dir() and store.stat().st_mtime_ns,
            self._home.revoked.exists() and self._home.revoked.stat().st_size,
            list(map(archive.change_stamp, self._folders)),
        )


def _identity(modset: ModSet) -> object:
    return modset.composition.id, modset.local_settings, modset.notes
