"""Creating, switching and removing the home's profiles, by name."""

import itertools
import re
from contextlib import suppress
from pathlib import Path

from landwright.base import advice, disk
from landwright.base.atomic_write import atomic_file
from landwright.base.errors import InvalidInput
from landwright.base.home import PROFILE_NAME, Home
from landwright.base.text import suggestion
from landwright.mods.editor import edit_mods, home_lock
from landwright.mods.installing.lock_file import LockFile
from landwright.mods.profile import Choice, Profile
from landwright.mods.store import BUNDLED, Store


def new(home: Home, name: str, empty: bool, overwrite: bool) -> None:
    """Copy the profile in use, or if `empty` enable only bundled mods, and switch to it."""
    check_free(home, name, overwrite)
    with edit_mods(home, save=False) as editor:
        choices = editor.profile.choices
        if empty:
            choices = {
                i: Choice(c.use, c.use == BUNDLED)
                for i, c in Profile.defaults(editor.installed).items()
            }
        _save_and_use(home, name, choices)


def from_lock(home: Home, name: str, lock: LockFile) -> None:
    """Make a profile from a lock file whose mods are installed, and switch to it.

    The player's local mods and local settings are copied into it.
    """
    with edit_mods(home, save=False) as editor:
        choices = {i: Choice(c.use, False) for i, c in Profile.defaults(editor.installed).items()}
        own = editor.profile
        if name in home.profile_names:
            with suppress(InvalidInput):
                own = Profile.load(home.profile_at(name), editor.installed)
        pins = {pin.id: pin for pin in lock.pins}
        check_settings(home, lock)
        for copy in sorted(editor.installed, key=lambda copy: copy.key == BUNDLED):
            if copy.mod is None or copy.problem:
                continue
            mine = own.choices.get(copy.id, Choice(copy.key))
            local = {
                k: v for k, v in mine.settings.items() if k in copy.mod.manifest.local_settings
            }
            if (pin := pins.get(copy.id)) and pin.hash == copy.mod.hash:
                # A linked folder would drift from the lock.
                key = editor.store.add(copy.mod) if copy.mutable else copy.key
                pinned = copy.mod.version if key == BUNDLED else ""
                choices[copy.id] = Choice(key, True, {**local, **pin.settings}, pinned)
            elif copy.mod.manifest.local and own.enables(copy) and not pin:
                choices[copy.id] = mine
        _save_and_use(home, name, choices)


def use(home: Home, name: str) -> None:
    check_known(home, name)
    with home_lock(home):
        _set_in_use(home, name)


def set_aside(home: Home) -> Path:
    """Start the profile in use afresh. Returns where its unreadable file is kept."""
    with home_lock(home):
        names = (home.profile.with_suffix(f".broken-{number}") for number in itertools.count(1))
        return disk.rename(home.profile, next(name for name in names if not name.exists()))


def remove(home: Home, name: str) -> None:
    with home_lock(home):
        check_removable(home, name)
        disk.delete(home.profile_at(name))


def check_removable(home: Home, name: str) -> None:
    check_known(home, name)
    if name == home.profile_name:
        raise InvalidInput(f"{name} is in use. Run `landwright profile use` on another first.")


def name_for(text: str) -> str:
    return re.sub(r"[^a-z0-9_]+", "-", text.lower()).strip("-")[:64] or "profile"


def unused_name(home: Home, text: str) -> str:
    numbered = (f"{name_for(text)[:56]}-{number}" for number in itertools.count(2))
    return next(
        n for n in itertools.chain([name_for(text)], numbered) if n not in home.profile_names
    )


def check_free(home: Home, name: str, overwrite: bool) -> None:
    if not PROFILE_NAME.fullmatch(name):
        raise InvalidInput(f"'{name}' cannot name a profile. Use up to 64 of a-z, 0-9, - and _.")
    if name in home.profile_names and not overwrite:
        raise InvalidInput(f"There is a profile called {name}. {advice.PROFILE_TAKEN()}")


def check_known(home: Home, name: str) -> None:
    if name not in home.profile_names:
        raise InvalidInput(f"There is no profile '{name}'. {suggestion(name, home.profile_names)}")


def check_settings(home: Home, lock: LockFile) -> None:
    """Refuse a lock file that sets what any installed mod of that id treats as a local setting.

    It could otherwise choose, for example, the server that receives the player's API key.
    """
    pins, installed = {pin.id: pin for pin in lock.pins}, Store(home.store).installed()
    for mod in (copy.mod for copy in installed if copy.mod and copy.id in pins):
        for name in sorted(pins[mod.id].settings.keys() & mod.manifest.local_settings.keys()):
            raise InvalidInput(
                f"The lock file sets '{name}', which in {mod} is yours alone to set. "
                "No profile was made. Ask the sender for one that leaves it at its default."
            )


def _save_and_use(home: Home, name: str, choices: dict[str, Choice]) -> None:
    Profile(home.profile_at(name), choices).save()
    _set_in_use(home, name)


def _set_in_use(home: Home, name: str) -> None:
    with atomic_file(home.in_use, overwrite=True) as stream:
        stream.write(f"{name}\n".encode())
