"""Carrying out a plan: all of it or none, even when two run at once."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache

from landwright.base.errors import InvalidInput
from landwright.base.home import Home
from landwright.mods.changes import Changes, changing
from landwright.mods.installing import profiles
from landwright.mods.installing.lock import Lock
from landwright.mods.installing.offers import Offers
from landwright.mods.installing.plan import Plan
from landwright.mods.installing.planner import Planner, Planning
from landwright.mods.profile import Profile
from landwright.mods.release import Release
from landwright.mods.sources import Sources
from landwright.mods.store import Store


def planner(market: Offers) -> Planner:
    installed = Store(market.home.store).installed()
    return Planner(installed, Profile.load(market.home.profile, installed), market)


def carry_out(agreed: Plan, planning: Planning, market: Offers) -> Plan:
    """Downloads come first, outside the lock. Then the plan is made again, in case things moved."""
    fetched = {step.release.hash: step.release.fetch() for step in agreed.steps}
    with changing(market.home) as changes, _all_or_nothing(changes):
        plan = planning(Planner(changes.installed, changes.profile, market))
        if any(step.release.hash not in fetched for step in plan.steps):
            raise InvalidInput("Your mods changed while you were being asked. Run it again.")
        _record([step.release for step in plan.steps], market.home)
        # Links come last, since moving one cannot be taken back.
        for release in sorted((step.release for step in plan.steps), key=lambda one: one.link):
            mod, put = (
                fetched[release.hash],
                changes.store.link if release.link else changes.store.add,
            )
            changes.profile.enable(mod.manifest, release.copy.key if release.copy else put(mod))
    for note in changes.warnings():
        market.note(note)
    return plan


def keep(releases: Sequence[Release], home: Home) -> None:
    """Install them for old worlds, and leave every profile, and every known source, alone."""
    if mods := [release.fetch() for release in releases if not release.copy]:
        with changing(home, save=False) as changes, _all_or_nothing(changes):
            stored = {copy.key for copy in changes.installed}
            _record([release for release in releases if release.hash not in stored], home)
            for mod in mods:
                changes.store.add(mod)


def adopt_lock(home: Home, name: str, lock: Lock, releases: Sequence[Release], file: str) -> None:
    """Install the lock's releases, and put a profile of them in use."""
    fetched = [replace(release, fetch=cache(release.fetch)) for release in releases]
    lock.check([release.fetch() for release in fetched], file)
    keep(fetched, home)
    profiles.from_lock(home, name, lock)


def _record(releases: Sequence[Release], home: Home) -> None:
    Sources(home).record({one.hash: one.source for one in releases if one.source and not one.link})


@contextmanager
def _all_or_nothing(changes: Changes) -> Iterator[None]:
    """A kill may leave whole copies that nothing uses. The profile changes later, and at once."""
    before = {(copy.id, copy.key) for copy in changes.installed}
    try:
        yield
    except BaseException:
        for copy in changes.store.installed():
            if (copy.id, copy.key) not in before:
                changes.store.remove(copy)
        raise
