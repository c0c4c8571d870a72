"""Carrying out a plan: all of it or none, even when two run at once."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache

from landwright.base.errors import InvalidInput
from landwright.base.home import Home
from landwright.mods.editor import ModEditor, edit_mods
from landwright.mods.installing import named_profiles
from landwright.mods.installing.lock_file import LockFile
from landwright.mods.installing.offers import Offers
from landwright.mods.installing.planner import Plan, Planner, Planning
from landwright.mods.profile import Profile
from landwright.mods.release import Release
from landwright.mods.sources import Sources
from landwright.mods.store import Store


def current_planner(offers: Offers) -> Planner:
    installed = Store(offers.home.store).installed()
    return Planner(installed, Profile.load(offers.home.profile, installed), offers)


def execute(agreed: Plan, planning: Planning, offers: Offers) -> Plan:
    """Downloads come first, outside the lock. Then the plan is made again, in case things moved."""
    fetched = {step.release.hash: step.release.fetch() for step in agreed.steps}
    with edit_mods(offers.home) as editor, _all_or_nothing(editor):
        plan = planning(Planner(editor.installed, editor.profile, offers))
        if any(step.release.hash not in fetched for step in plan.steps):
            raise InvalidInput("Your mods changed while you were being asked. Run it again.")
        _record([step.release for step in plan.steps], offers.home)
        # Links come last, since moving one cannot be taken back.
        for release in sorted((step.release for step in plan.steps), key=lambda one: one.link):
            mod, put = (
                fetched[release.hash],
                editor.store.link if release.link else editor.store.add,
            )
            editor.profile.enable(mod.manifest, release.copy.key if release.copy else put(mod))
    for note in editor.warnings():
        offers.note(note)
    return plan


def store_only(releases: Sequence[Release], home: Home) -> None:
    """Install them for old worlds, and leave every profile, and every known source, alone."""
    if mods := [release.fetch() for release in releases if not release.copy]:
        with edit_mods(home, save=False) as editor, _all_or_nothing(editor):
            stored = {copy.key for copy in editor.installed}
            _record([release for release in releases if release.hash not in stored], home)
            for mod in mods:
                editor.store.add(mod)


def import_lock(
    home: Home, name: str, lock: LockFile, releases: Sequence[Release], file: str
) -> None:
    """Install the lock's releases, and put a profile of them in use."""
    fetched = [replace(release, fetch=cache(release.fetch)) for release in releases]
    lock.check([release.fetch() for release in fetched], file)
    store_only(fetched, home)
    named_profiles.from_lock(home, name, lock)


def _record(releases: Sequence[Release], home: Home) -> None:
    Sources(home).record({one.hash: one.source for one in releases if one.source and not one.link})


@contextmanager
def _all_or_nothing(editor: ModEditor) -> Iterator[None]:
    """A kill may leave whole copies that nothing uses. The profile changes later, and at once."""
    before = {(copy.id, copy.key) for copy in editor.installed}
    try:
        yield
    except BaseException:
        for copy in editor.store.installed():
            if (copy.id, copy.key) not in before:
                editor.store.remove(copy)
        raise
