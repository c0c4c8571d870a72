"""Changes to what is installed and enabled. Each holds the home's lock throughout."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

import tomli_w
from filelock import FileLock, Timeout
from packaging.version import InvalidVersion, Version

from landwright.base.documents import typed_value
from landwright.base.errors import InvalidInput
from landwright.base.home import Home
from landwright.base.text import suggestion
from landwright.mods.content.load_order import incompatibilities
from landwright.mods.content.mod import Mod
from landwright.mods.grants import Grants
from landwright.mods.profile import DEFAULT_GENERATOR, Choice, Profile
from landwright.mods.store import BUNDLED, Installed, Store

_LOCK_TIMEOUT_S = 60


@dataclass
class ModEditor:
    home: Home
    store: Store
    installed: list[Installed]
    """As it was when the lock was taken."""
    profile: Profile

    def hold(self, mod_id: str, held: bool) -> Mod:
        """A bundled mod is kept at its version through an update of Landwright too."""
        mod, choice = self._chosen(mod_id, "held")
        choice.held = held
        if choice.use == BUNDLED:
            choice.pin = mod.version if held else ""
        return mod

    def disable(self, mod_id: str) -> list[str]:
        """Returns the mods that require it, which are disabled too."""
        if mod_id not in self.profile.choices:
            find_copies(self.installed, mod_id)
            return []
        others = self.profile.dependents(self.installed, mod_id)
        for one in (mod_id, *others):
            self.profile.choices[one].enabled = False
        return others

    def remove(self, doomed: Sequence[Installed]) -> None:
        """Profiles change first, so that none ever names a copy that is gone."""
        defaults = Profile.defaults(self.installed)
        for profile, copy in profiles_using(self.home, self.installed, doomed):
            if copy.id in defaults:
                choice, key = profile.choices[copy.id], defaults[copy.id].use
                mod = next(c.mod for c in self.installed if (c.id, c.key) == (copy.id, key))
                if mod:
                    choice.move(key, mod.manifest)
                else:
                    choice.use = key
            else:
                enabled = profile.enables(copy)
                for other in profile.dependents(self.installed, copy.id) if enabled else ():
                    profile.choices[other].enabled = False
                del profile.choices[copy.id]
            profile.save()
        for copy in doomed:
            self.store.remove(copy)
        with suppress(InvalidInput):  # a file that cannot be read allows nothing
            Grants(self.home, [copy for copy in self.installed if copy not in doomed]).change({})

    def configure(
        self, mod_id: str, typed: Mapping[str, str], reset: bool
    ) -> tuple[Mod, dict[str, Any]]:
        """Returns the mod, and every one of its settings."""
        mod, choice = self._chosen(mod_id, "configured")
        declared, name = mod.manifest.declared, f"The settings of {mod}"
        chosen = {} if reset else dict(choice.settings)
        for key, text in typed.items():
            chosen[key] = typed_value(text, declared.get(key, {}))
            if chosen[key] is None and declared.get(key, {}).get("default", 0) is None:
                del chosen[key]
        settings = mod.manifest.settings(chosen, name)
        try:
            tomli_w.dumps(chosen)
        except TypeError:
            raise InvalidInput(f"{name}: only a default can be null. Give another value.") from None
        choice.settings = chosen
        return mod, settings

    def _chosen(self, mod_id: str, verb: str) -> tuple[Mod, Choice]:
        choice = self.profile.choices.get(mod_id)
        copy = next(
            (c for c in find_copies(self.installed, mod_id) if choice and c.key == choice.use), None
        )
        if choice is None or copy is None:
            raise InvalidInput(f"Choose a version first: run `landwright mod enable {mod_id}`.")
        if copy.mod is None:
            raise InvalidInput(f"{mod_id} cannot be {verb}. {copy.problem}")
        return copy.mod, choice

    def warnings(self) -> list[str]:
        """What now keeps new worlds from starting."""
        enabled = list(filter(self.profile.enables, self.store.installed()))
        mods = {copy.id: copy.mod for copy in enabled if copy.mod}
        problems = incompatibilities(mods, [mod for mod in mods.values() if not mod.manifest.local])
        broken = [f"{c.id} is broken: {c.problem}" for c in enabled if c.problem]
        if (maker := DEFAULT_GENERATOR.partition(":")[0]) not in mods:
            broken.append(f"They need another generator, or `landwright mod enable {maker}`.")
        return [f"warning: new worlds may not start. {one}" for one in [*problems, *broken]]


def profiles_using(
    home: Home, installed: list[Installed], some: Sequence[Installed]
) -> Iterator[tuple[Profile, Installed]]:
    """Each profile that has chosen one of these copies, enabled or not."""
    for name in home.profile_names:
        with suppress(InvalidInput):
            profile = Profile.load(home.profile_at(name), installed)
            for copy in some:
                if (choice := profile.choices.get(copy.id)) and choice.use == copy.key:
                    yield profile, copy


@contextmanager
def edit_mods(home: Home, save: bool = True) -> Iterator[ModEditor]:
    with home_lock(home):
        store = Store(home.store)
        store.sweep()
        installed = store.installed()
        editor = ModEditor(home, store, installed, Profile.load(home.profile, installed))
        yield editor
        if save:
            editor.profile.save()


@contextmanager
def home_lock(home: Home) -> Iterator[None]:
    try:
        home.folder.mkdir(parents=True, exist_ok=True)
        with FileLock(home.lock, timeout=_LOCK_TIMEOUT_S):
            yield
    except Timeout:
        raise InvalidInput(f"Another Landwright is changing {home.folder}. Try again.") from None
    except OSError as error:
        raise InvalidInput(
            f"{error.filename or home.folder} could not be changed: {error.strerror}. "
            "Make it writable, or set LANDWRIGHT_HOME to a folder that is."
        ) from None


def find_copies(
    installed: Sequence[Installed], mod_id: str, version: str | None = None
) -> list[Installed]:
    """A mod's installed copies, of one version or the start of one hash if that is given."""
    found = [copy for copy in installed if copy.id == mod_id]
    if not found:
        known = {copy.id for copy in installed}
        raise InvalidInput(
            f"No mod called '{mod_id}' is installed. {suggestion(mod_id, known)} "
            "`landwright mod search` shows what you can install."
        )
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
