"""Executing a plan atomically, even when two installs run at once."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache

from landwright.base import advice
from landwright.base.errors import InvalidInput, MissingMods
from landwright.base.home import Home
from landwright.mods.content import local
from landwright.mods.content.mod import Mod
from landwright.mods.editor import ModEditor, edit_mods
from landwright.mods.installing import exact_releases, named_profiles
from landwright.mods.installing.lock_file import LockFile
from landwright.mods.installing.offers import Offers
from landwright.mods.installing.planner import Plan, Planner, Planning
from landwright.mods.installing.vetting import VettingPlanner, refuse_revoked
from landwright.mods.profile import Profile
from landwright.mods.release import Release
from landwright.mods.sources import Sources
from landwright.mods.store import Store
from landwright.mods.trust.revocations import Revocations


def current_planner(offers: Offers) -> Planner:
    installed = Store(offers.home.store).installed()
    return VettingPlanner(installed, Profile.load(offers.home.profile, installed), offers)


def execute(confirmed: Plan, planning: Planning, offers: Offers) -> Plan:
    """Download first, outside the lock. Then plan again, in case the mods changed meanwhile."""
    fetched = {step.release.hash: checked_mod(step.release) for step in confirmed.steps}
    for step in confirmed.steps:
        if not step.release.copy:
            fetched[step.release.hash].refuse_pointers()
    with edit_mods(offers.home) as editor, _all_or_nothing(editor):
        plan = planning(VettingPlanner(editor.installed, editor.profile, offers))
        if any(step.release.hash not in fetched for step in plan.steps):
            raise InvalidInput(f"Your mods changed {advice.PLAN_AGAIN()}")
        _pin_indexes(releases := [step.release for step in plan.steps], offers.home)
        _record_sources(releases, offers.home)
        # Links come last, since replacing one cannot be rolled back.
        for release in sorted(releases, key=lambda one: one.link):
            mod = fetched[release.hash]
            key = release.copy.key if release.copy else _put(editor.store, release, mod)
            editor.profile.enable(mod.manifest, key)
    # Reading the indexes has told of each revoked mod that is enabled.
    told = [str(one) for one in Revocations(offers.home)] if offers.is_read else []
    for note in editor.warnings():
        if not any(revocation in note for revocation in told):
            offers.note(note)
    enabled = {c.id: c.mod for c in editor.installed if c.mod and editor.profile.enables(c)}
    enabled |= {mod.id: mod for mod in fetched.values()}
    for mod in fetched.values():
        for note in local.unheard_hooks(mod, enabled):
            offers.note(f"warning: {note}")
    return plan


def store_only(releases: Sequence[Release], home: Home) -> None:
    """Install releases for old worlds. No profile changes, nor does a stored copy's source."""
    if mods := [(release, checked_mod(release)) for release in releases if not release.copy]:
        with edit_mods(home, save=False) as editor, _all_or_nothing(editor):
            _pin_indexes(releases, home)
            stored = {copy.key for copy in editor.installed}
            _record_sources([release for release in releases if release.hash not in stored], home)
            for release, mod in mods:
                editor.store.add(mod, vouched=release.signed_list is not None)


def releases_of(lock: LockFile, offers: Offers, file: str) -> list[Release]:
    """For `import_lock`, after a question. Raises if one is missing or revoked."""
    try:
        releases = exact_releases.find(lock.pins, offers, file)
    except MissingMods:  # do not send the player looking for the mods of a hostile file
        named_profiles.check_settings(offers.home, lock)
        raise
    refuse_revoked(releases, offers.home)
    return releases


def import_lock(
    home: Home, name: str, lock: LockFile, releases: Sequence[Release], file: str
) -> None:
    """Install the lock's releases, and put a profile of them in use."""
    refuse_revoked(releases, home)
    fetched = [replace(release, fetch=cache(release.fetch)) for release in releases]
    lock.check([release.fetch() for release in fetched], file)
    store_only(fetched, home)
    named_profiles.from_lock(home, name, lock)


def checked_mod(release: Release) -> Mod:
    """An index lists only manifests, so this is the first sight of its mods' code."""
    release.check_author()
    local.refuse_world_hooks(mod := release.fetch())
    return mod


def _put(store: Store, release: Release, mod: Mod) -> str:
    if release.link:
        return store.link(mod)
    return store.add(mod, vouched=release.signed_list is not None)


def _pin_indexes(releases: Sequence[Release], home: Home) -> None:
    for signed in {id(one.signed_list): one.signed_list for one in releases}.values():
        if signed:
            signed.keep(home)


def _record_sources(releases: Sequence[Release], home: Home) -> None:
    Sources(home).record({one.hash: one.source for one in releases if one.source and not one.link})


@contextmanager
def _all_or_nothing(editor: ModEditor) -> Iterator[None]:
    """Remove the new copies if the block raises.

    A kill may leave complete but unused copies. The profile is written afterwards, atomically.
    """
    before = {(copy.id, copy.key) for copy in editor.installed}
    try:
        yield
    except BaseException:
        for copy in editor.store.installed():
            if (copy.id, copy.key) not in before:
                editor.store.remove(copy)
        raise
