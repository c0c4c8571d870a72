"""Changes to what is installed and enabled. Each holds the home's lock throughout."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import tomli_w
from filelock import FileLock, Timeout
from packaging.version import InvalidVersion, Version

from landwright.documents import typed_value
from landwright.errors import InvalidInput
from landwright.home import Home
from landwright.mods.mod import Mod
from landwright.mods.order import misfits
from landwright.mods.profile import Profile
from landwright.mods.store import BUNDLED, Installed, Store
from landwright.text import suggestion

_LOCK_TIMEOUT_S = 60


@dataclass
class Changes:
    store: Store
    profile: Profile

    def install(self, mod: Mod, link: bool) -> None:
        self.profile.enable(mod.id, self.store.link(mod) if link else self.store.add(mod))

    def enable(self, mod_id: str, version: str | None = None) -> Installed:
        """Enable the given version, or else the one last used, or else the newest."""
        choice = self.profile.choices.get(mod_id)
        copy = max(
            copies(self.store, mod_id, version),
            key=lambda copy: (
                copy.problem is None,
                choice is not None and copy.key == choice.use,
                Version(copy.mod.version if copy.mod else "0"),
            ),
        )
        if copy.problem:
            raise InvalidInput(f"{mod_id} cannot be enabled. {copy.problem} Install it again.")
        self.profile.enable(mod_id, copy.key)
        return copy

    def disable(self, mod_id: str) -> None:
        if mod_id in self.profile.choices:
            self.profile.choices[mod_id].enabled = False
        else:
            copies(self.store, mod_id)

    def remove(self, doomed: Sequence[Installed]) -> None:
        bundled = {copy.id for copy in self.store.installed() if copy.key == BUNDLED}
        for copy in doomed:
            choice = self.profile.choices.get(copy.id)
            if choice and choice.use == copy.key:
                if copy.id in bundled:
                    choice.use = BUNDLED
                else:
                    del self.profile.choices[copy.id]
        self.profile.save()  # first, so that it never names a copy that is gone
        for copy in doomed:
            self.store.remove(copy)

    def configure(
        self, mod_id: str, typed: Mapping[str, str], reset: bool
    ) -> tuple[Mod, dict[str, Any]]:
        """Returns the mod, and every one of its settings."""
        choice = self.profile.choices.get(mod_id)
        copy = next((c for c in copies(self.store, mod_id) if choice and c.key == choice.use), None)
        if choice is None or copy is None:
            raise InvalidInput(f"Choose a version first: run `landwright mod enable {mod_id}`.")
        if copy.mod is None:
            raise InvalidInput(f"{mod_id} cannot be configured. {copy.problem}")
        declared, name = copy.mod.manifest.declared, f"The settings of {copy.mod}"
        chosen = {} if reset else dict(choice.settings)
        for key, text in typed.items():
            chosen[key] = typed_value(text, declared.get(key, {}))
            if chosen[key] is None and declared.get(key, {}).get("default", 0) is None:
                del chosen[key]
        settings = copy.mod.manifest.settings(chosen, name)
        try:
            tomli_w.dumps(chosen)
        except TypeError:
            raise InvalidInput(f"{name}: only a default can be null. Give another value.") from None
        choice.settings = chosen
        return copy.mod, settings

    def warnings(self) -> list[str]:
        """What now keeps new worlds from starting."""
        enabled = (copy for copy in self.store.installed() if self.profile.enables(copy))
        mods = {copy.id: copy.mod for copy in enabled if copy.mod}
        return list(misfits(mods, [mod for mod in mods.values() if not mod.manifest.local]))


@contextmanager
def changing(home: Home) -> Iterator[Changes]:
    try:
        home.folder.mkdir(parents=True, exist_ok=True)
        with FileLock(home.lock, timeout=_LOCK_TIMEOUT_S):
            store = Store(home.store)
            changes = Changes(store, Profile.load(home.profile, store.installed()))
            yield changes
            changes.profile.save()
    except Timeout:
        raise InvalidInput(f"Another Landwright is changing {home.folder}. Try again.") from None
    except OSError as error:
        raise InvalidInput(
            f"{error.filename or home.folder} could not be changed: {error.strerror}. "
            "Make it writable, or set LANDWRIGHT_HOME to a folder that is."
        ) from None


def copies(store: Store, mod_id: str, version: str | None = None) -> list[Installed]:
    """A mod's installed copies, of one version or the start of one hash if that is given."""
    installed = store.installed()
    found = [copy for copy in installed if copy.id == mod_id]
    if not found:
        known = {copy.id for copy in installed}
        raise InvalidInput(f"No mod called '{mod_id}' is installed. {suggestion(mod_id, known)}")
    chosen = [copy for copy in found if version is None or _is_version(copy, version)]
    if not chosen:
        versions = ", ".join(sorted({copy.mod.version for copy in found if copy.mod}))
        raise InvalidInput(f"{mod_id} {version} is not installed. These are: {versions}.")
    return chosen


def _is_version(copy: Installed, version: str) -> bool:
    if version.startswith("h1:"):
        return copy.content is not None and copy.content.hash.startswith(version)
    try:
        return copy.mod is not None and Version(copy.mod.version) == Version(version)
    except InvalidVersion:
        return False
