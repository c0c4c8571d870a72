"""A profile's lock file: exact mods and world settings, which give the same composition."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import tomli_w

from landwright.base import advice, documents
from landwright.base.errors import InvalidInput
from landwright.mods import download
from landwright.mods.composition import ModSet, compose
from landwright.mods.content.mod import Mod

_MAX_BYTES = 2**24


@dataclass(frozen=True)
class Pin:
    id: str
    version: str
    hash: str
    settings: Mapping[str, Any]
    """The world settings that differ from their defaults. The mod's hash covers the defaults."""


@dataclass(frozen=True)
class LockFile:
    composition: str
    pins: Sequence[Pin]

    @classmethod
    def of(cls, modset: ModSet) -> "LockFile":
        pins = [
            Pin(mod.id, mod.version, mod.hash, mod.manifest.chosen(member.settings))
            for member, mod in zip(modset.composition.members, modset.mods, strict=True)
        ]
        return cls(modset.composition.id, pins)

    @classmethod
    def read(cls, path: Path) -> "LockFile":
        table = documents.parse_toml(download.fetch(str(path), _MAX_BYTES), str(path))
        if isinstance(table.get("format"), int) and table["format"] > 1:
            raise InvalidInput(f"{path} is a lock file of a newer format. Update Landwright.")
        documents.check(table, documents.schema("lock"), str(path))
        pins = [Pin(mod_id, **{"settings": {}, **pin}) for mod_id, pin in table["mods"].items()]
        return cls(table["composition"], pins)

    def encode(self) -> bytes:
        mods = {
            pin.id: {"version": pin.version, "hash": pin.hash}
            | ({"settings": pin.settings} if pin.settings else {})
            for pin in self.pins
        }
        return tomli_w.dumps({"format": 1, "composition": self.composition, "mods": mods}).encode()

    def check(self, mods: Sequence[Mod], name: str) -> None:
        """Raise unless `mods`, with the file's settings, give the composition that it names."""
        settings = {pin.id: pin.settings for pin in self.pins}
        found = compose(
            {m.id: m for m in mods}, lambda m: m.manifest.settings(settings[m.id], name)
        )
        again, given = LockFile.of(found), {pin.id: pin for pin in self.pins}
        if (again.composition, {pin.id: pin for pin in again.pins}) != (self.composition, given):
            raise InvalidInput(f"{name}: {advice.CHANGED_LOCK()}")
