"""The mods that a game's saves carry. One with a secret in a hashed file is stored instead."""

from collections.abc import Iterable
from contextlib import suppress

from landwright.base.errors import InvalidInput
from landwright.base.home import Home
from landwright.mods.content import credentials
from landwright.mods.content.mod import Mod
from landwright.mods.installing import installer
from landwright.mods.release import Release
from landwright.mods.sources import BY_HAND


class CarriedMods:
    def __init__(self, mods: Iterable[Mod], home: Home) -> None:
        self.files: dict[str, dict[str, bytes]] = {}
        """By mod, the files that a save carries."""
        self.warnings: list[str] = []
        self._home, self.withheld = home, list[Mod]()
        for mod in mods:
            files = mod.content.carried
            secret = credentials.find(files)
            # A hashed file cannot be left out: without it, this would be another mod.
            if mod.content.files.keys() & secret:
                self.withheld.append(mod)
                effect = f"This world's saves do not carry {mod.id}, and open only in this home."
            else:
                self.files[mod.id] = {p: data for p, data in files.items() if p not in secret}
                effect = "Saves leave that out."
            if secret:
                self.warnings.append(f"{credentials.advice(mod, secret)}\n{effect}")

    def store_withheld(self) -> None:
        """Put the mods that no save may carry into the store. An unwritable home is no error."""
        if not self.withheld:
            return
        with suppress(InvalidInput):
            releases = [Release.of(mod, mod.place, source=BY_HAND) for mod in self.withheld]
            installer.store_only(releases, self._home)
