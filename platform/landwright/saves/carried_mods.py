"""The mods that a game's saves carry. One with a secret in a hashed file is stored instead."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from landwright.base.errors import InvalidInput
from landwright.base.home import Home
from landwright.mods.content import credentials, pack
from landwright.mods.content.files import Files
from landwright.mods.content.h1 import Content
from landwright.mods.content.hash_cache import HashCache
from landwright.mods.content.mod import Mod
from landwright.mods.content.pack import Pack
from landwright.mods.installing import installer
from landwright.mods.release import Release
from landwright.mods.sources import BY_HAND


class CarriedMods:
    """Each mod is scanned and packed here, once, so that its author may then change it."""

    def __init__(
        self, mods: Iterable[Mod], home: Home, before: "CarriedMods | None" = None
    ) -> None:
        """`before` is from the same game on its earlier mods. Its work is not done again."""
        self.files: dict[str, Files] = {}
        """By mod, the files that a save carries."""
        self.packs: dict[str, Pack] = {}
        """By mod, the zip of those files."""
        self.warnings: list[str] = []
        self._home, self.withheld = home, list[Mod]()
        for mod in mods:
            secret = credentials.find(before.unscanned(mod) if before else mod.content.carried)
            # A hashed file cannot be left out: without it, this would be another mod.
            if mod.content.files.keys() & secret:
                self._withhold(mod)
                effect = f"This world's saves do not carry {mod.id}, and open only in this home."
            else:
                self._carry(mod, secret, before.packs.get(mod.id) if before else None)
                effect = "Saves leave that out."
            if secret:
                self.warnings.append(f"{credentials.advice(mod, secret)}\n{effect}")

    def unscanned(self, mod: Mod) -> Files:
        """The files that saves would carry of this version of a mod, and do not carry already."""
        files, clean = mod.content.carried, self.files.get(mod.id, Files({})).hashes
        return files.only(lambda path: clean.get(path) != files.hashes[path])

    def store_withheld(self) -> None:
        """Put the mods that no save may carry into the store. An unwritable home is no error."""
        if not self.withheld:
            return
        with suppress(InvalidInput):
            releases = [Release.of(mod, mod.place, source=BY_HAND) for mod in self.withheld]
            installer.store_only(releases, self._home)

    def _carry(self, mod: Mod, secret: list[str], earlier: Pack | None) -> None:
        self.files[mod.id] = files = mod.content.carried.only(lambda path: path not in secret)
        if earlier and earlier.hashes == files.hashes:
            earlier.adopt(files)
            self.packs[mod.id] = earlier
            return
        self.packs[mod.id] = packed = Pack(files)
        if packed.large:
            HashCache(self._home.hashes).note_zip(packed.sha256, mod.id, mod.hash)

    def _withhold(self, mod: Mod) -> None:
        """Unhashed files that are not in memory may change, so the store goes without them."""
        pack.keep(files := mod.content.files)
        self.withheld.append(replace(mod, content=Content(files, mod.content.unhashed.in_memory())))
