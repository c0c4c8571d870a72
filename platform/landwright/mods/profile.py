"""One profile's file: which copy of each mod new worlds get, and with which settings."""

from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import tomli_w

from landwright.base import advice, documents
from landwright.base.atomic_write import atomic_file
from landwright.base.errors import InvalidInput
from landwright.mods.content.load_order import dependents
from landwright.mods.content.manifest import Manifest, is_id
from landwright.mods.store import BUNDLED, PIP, RELEASED, Installed

# The only contributions that the host knows by name.
DEFAULT_GENERATOR = "worldgen:island"
FLAT_GENERATOR = "worldgen:flat"
DEFAULT_VERB = "core_verbs:raise"


@dataclass
class Choice:
    """A profile's entry for one mod. The fields are its keys in the file."""

    use: str
    """The key of an installed copy."""
    enabled: bool = True
    settings: dict[str, Any] = field(default_factory=dict)
    pin: str = ""
    """The version of a bundled mod to keep, when a later Landwright bundles another."""
    held: bool = False
    """Whether the version changes only when the player names this mod in an install."""
    aside: dict[str, Any] = field(default_factory=dict)
    """Settings that this version does not accept, kept for one that does."""

    def split_settings(self, manifest: Manifest) -> tuple[dict[str, Any], dict[str, Any]]:
        """The settings that `manifest` accepts, and the ones to set aside."""
        accepted, aside = dict[str, Any](), dict[str, Any]()
        for name, value in (*self.aside.items(), *self.settings.items()):
            try:
                manifest.settings({name: value}, "")
                accepted[name] = value
            except InvalidInput:
                aside[name] = value
        return accepted, aside

    def switch_to(self, key: str, manifest: Manifest) -> None:
        self.use, self.pin = key, self.pin if key == self.use else ""
        self.settings, self.aside = self.split_settings(manifest)


@dataclass
class Profile:
    path: Path
    choices: dict[str, Choice]

    @classmethod
    def load(cls, path: Path, installed: list[Installed]) -> "Profile":
        """The profile at `path`. Bundled and pip's mods are enabled unless it says otherwise."""
        choices = cls.defaults(installed)
        from_pip = {copy.id for copy in installed if copy.key == PIP}
        with documents.reading(path):
            data = path.read_bytes() if path.exists() else b""
        try:
            table = documents.parse_toml(data, str(path))
            documents.check(table, documents.schema("profile"), str(path))
        except InvalidInput as error:
            raise InvalidInput(f"{error}\n{advice.RESET_PROFILE()}") from None
        choices |= {mod_id: Choice(**entry) for mod_id, entry in table.get("mods", {}).items()}
        for copy in installed:
            choice = choices.get(copy.id)
            if choice and (choice.use, copy.key) == (BUNDLED, f"{RELEASED}:{choice.pin}"):
                choice.use, choice.pin = copy.key, ""
        # Forget the mods that pip has uninstalled.
        return cls(path, {i: c for i, c in choices.items() if c.use != PIP or i in from_pip})

    @staticmethod
    def defaults(installed: list[Installed]) -> dict[str, Choice]:
        from_pip = {c.id: Choice(PIP) for c in installed if c.key == PIP and is_id(c.id)}
        return from_pip | {copy.id: Choice(BUNDLED) for copy in installed if copy.key == BUNDLED}

    def save(self) -> None:
        table = {"mods": {mod_id: _entry(self.choices[mod_id]) for mod_id in sorted(self.choices)}}
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with atomic_file(self.path, overwrite=True) as stream:
            tomli_w.dump(table, stream)

    def enables(self, copy: Installed) -> bool:
        choice = self.choices.get(copy.id)
        return choice is not None and choice.enabled and choice.use == copy.key

    def dependents(self, installed: list[Installed], mod_id: str) -> list[str]:
        """The enabled mods that require this one, directly or not."""
        return dependents((c.mod for c in installed if self.enables(c) and c.mod), [mod_id])

    def enable(self, manifest: Manifest, key: str) -> None:
        choice = self.choices.setdefault(manifest.id, Choice(key))
        choice.switch_to(key, manifest)
        choice.enabled = True


def _entry(choice: Choice) -> dict[str, Any]:
    return {
        key: value
        for key, value in asdict(choice).items()
        if value or key in ("enabled", "settings")
    }
