"""Permissions that the player granted to mods. They are in no profile, save or lock file."""

from collections.abc import Sequence

import tomli_w

from landwright.base import documents
from landwright.base.atomic_write import atomic_file
from landwright.base.errors import InvalidInput
from landwright.base.home import Home
from landwright.mods.content.mod import Mod
from landwright.mods.content.permission import NOTHING, Permission
from landwright.mods.sources import Sources
from landwright.mods.store import Installed


class Grants:
    def __init__(self, home: Home, installed: Sequence[Installed]) -> None:
        self._path, self._installed, self._sources = home.grants, installed, Sources(home)
        with documents.reading(self._path):
            data = self._path.read_bytes() if self._path.exists() else b""
        try:
            table = documents.parse_toml(data, str(self._path))
            documents.check(table, documents.schema("grants"), str(self._path))
        except InvalidInput as error:
            raise InvalidInput(
                f"{error}\nCorrect that file, or delete it to allow nothing."
            ) from None
        self._given = {
            (one["id"], one["source"]): Permission.from_json(one) for one in table.get("mod", ())
        }

    def of(self, copy: Installed) -> Permission:
        return self._given.get(self._key(copy), NOTHING)

    def of_mod(self, mod: Mod) -> Permission:
        """The grants for this mod's hash, and for each installed copy with the same files."""
        found = self._given.get((mod.id, mod.hash), NOTHING)
        for copy in self._installed:
            if copy.id == mod.id and copy.mod and copy.mod.hash == mod.hash and not copy.problem:
                found |= self.of(copy)
        return found

    def change(self, changes: dict[Installed, Permission]) -> None:
        """The caller holds the home's lock. Grants with no installed copy left are dropped."""
        given = self._given | {self._key(copy): one for copy, one in changes.items()}
        present = set(map(self._key, self._installed))
        given = {key: one for key, one in sorted(given.items()) if one and key in present}
        if given != self._given:
            self._given = given
            mods = [{"id": i, "source": s, **one.to_json()} for (i, s), one in given.items()]
            with atomic_file(self._path, overwrite=True) as stream:
                tomli_w.dump({"mod": mods}, stream)

    def _key(self, copy: Installed) -> tuple[str, str]:
        return copy.id, self._sources.lineage(copy)
