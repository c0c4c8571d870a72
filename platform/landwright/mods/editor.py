"""Holding, disabling, removing and configuring mods, under the home's lock."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

import tomli_w
from filelock import FileLock, Timeout
from packaging.version import InvalidVersion, Version

from landwright.base import advice
from landwright.base.documents import typed_value
from landwright.base.errors import InvalidInput
from landwright.base.home import Home
from landwright.base.text import suggestion
from landwright.mods.content.load_order import dependents, incompatibilities
from landwright.mods.content.manifest import renamed
from landwright.mods.content.mod import Mod
from landwright.mods.grants import Grants
from landwright.mods.profile import DEFAULT_GENERATOR, Choice, Profile
from landwright.mods.store import BUNDLED, Installed, Store
from landwright.mods.trust.revocations import Revocations

MAY_NOT_START = "warning: new worlds may not start."

_LOCK_TIMEOUT_S = 60


@dataclass
class ModEditor:
    """The store and the profile in use, for the length of an `edit_mods` block."""

    home: Home
    store: Store
    installed: list[Installed]
    """The copies that were installed when the lock was taken."""
    profile: Profile

    def hold(self, mod_id: str, held: bool) -> Mod:
        """A held bundled mod also keeps its version when Landwright is updated."""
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

    def remove(self, copies: Sequence[Installed]) -> None:
        """Delete these copies. Profiles change first, so that none ever names a deleted copy."""
        defaults = Profile.defaults(self.installed)
        for profile, copy in profiles_using(self.home, self.installed, copies):
            if copy.id in defaults:
                choice, key = profile.choices[copy.id], defaults[copy.id].use
                mod = next(c.mod for c in self.installed if (c.id, c.key) == (copy.id, key))
                if mod:
                    choice.switch_to(key, mod.manifest)
                else:
                    choice.use = key
            else:
                enabled = profile.enables(copy)
                for other in profile.dependents(self.installed, copy.id) if enabled else ():
                    profile.choices[other].enabled = False
                del profile.choices[copy.id]
            profile.save()
        for copy in copies:
            self.store.remove(copy)
        with suppress(InvalidInput):  # an unreadable allowed.toml grants nothing anyway
            Grants(self.home, [copy for copy in self.installed if copy not in copies]).change({})

    def configure(
        self, mod_id: str, typed: Mapping[str, str], reset: bool
    ) -> tuple[Mod, dict[str, Any]]:
        """Apply settings that the player typed. Returns the mod and all its settings."""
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
            raise InvalidInput(advice.ENABLE_FIRST(mod=mod_id))
        if copy.mod is None:
            raise InvalidInput(f"{mod_id} cannot be {verb}. {copy.problem}")
        return copy.mod, choice

    def warnings(self) -> list[str]:
        """A warning for each problem that may now keep new worlds from starting."""
        enabled = list(filter(self.profile.enables, self.store.installed()))
        mods = {copy.id: copy.mod for copy in enabled if copy.mod}
        problems = incompatibilities(mods, [mod for mod in mods.values() if not mod.manifest.local])
        broken = [f"{c.id} is broken: {c.problem}" for c in enabled if c.problem]
        if (worldgen := DEFAULT_GENERATOR.partition(":")[0]) not in mods:
            broken.append(advice.ENABLE_GENERATOR(mod=worldgen))
        found = [f"{MAY_NOT_START} {one}" for one in [*problems, *broken]]
        for revoked in Revocations(self.home).among(mods.values()):
            names = ", ".join([revoked.id, *dependents(mods.values(), [revoked.id])])
            found.append(f"warning: new worlds leave out {names}. {revoked.with_advice}")
        return found


def profiles_using(
    home: Home, installed: list[Installed], copies: Sequence[Installed]
) -> Iterator[tuple[Profile, Installed]]:
    """Each profile that has chosen one of these copies, enabled or not."""
    for name in home.profile_names:
        with suppress(InvalidInput):
            profile = Profile.load(home.profile_at(name), installed)
            for copy in copies:
                if (choice := profile.choices.get(copy.id)) and choice.use == copy.key:
                    yield profile, copy


@contextmanager
def edit_mods(home: Home, save: bool = True) -> Iterator[ModEditor]:
    """Holds the home's lock, and with `save` writes the profile if the block succeeds."""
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
            + advice.HOME_UNWRITABLE()
        ) from None


def find_copies(
    installed: Sequence[Installed], mod_id: str, version: str | None = None
) -> list[Installed]:
    """A mod's installed copies. `version` narrows them to a version or a hash prefix."""
    found = [copy for copy in installed if copy.id == mod_id]
    if not found:
        heirs = (c.id for c in installed if c.mod and mod_id in c.mod.manifest.former_ids)
        near = f"{suggestion(mod_id, {copy.id for copy in installed})} {advice.SEARCH()}"
        fix = f"{news}." if (news := renamed(mod_id, heirs)) else near
        raise InvalidInput(f"No mod called '{mod_id}' is installed. {fix}")
    chosen = [copy for copy in found if version is None or _is_version(copy, version)]
    if not chosen:
        versions = ", ".join(sorted({copy.mod.version for copy in found if copy.mod}))
        raise InvalidInput(f"{mod_id} {version} is not installed. Installed versions: {versions}.")
    return chosen


def _is_version(copy: Installed, version: str) -> bool:
    if version.startswith("h1:"):
        return copy.content is not None and copy.content.hash.startswith(version)
    try:
        return copy.mod is not None and Version(copy.mod.version) == Version(version)
    except InvalidVersion:
        return False
