"""Carrying out a plan: all of it or none, even when two run at once."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from landwright.errors import InvalidInput
from landwright.home import Home
from landwright.mods import profiles
from landwright.mods.changes import Changes, changing
from landwright.mods.lock import Lock
from landwright.mods.market import Market
from landwright.mods.mod import Mod
from landwright.mods.plan import Plan
from landwright.mods.planning import Planner, Planning
from landwright.mods.profile import Profile
from landwright.mods.release import Release
from landwright.mods.store import Store


def planner(market: Market) -> Planner:
    installed = Store(market.home.store).installed()
    return Planner(installed, Profile.load(market.home.profile, installed), market)


def carry_out(agreed: Plan, planning: Planning, market: Market) -> Plan:
    """Downloads come first, outside the lock. Then the plan is made again, in case things moved."""
    fetched = {step.release.hash: step.release.fetch() for step in agreed.steps}
    with changing(market.home) as changes, _all_or_nothing(changes):
        plan = planning(Planner(changes.installed, changes.profile, market))
        if any(step.release.hash not in fetched for step in plan.steps):
            raise InvalidInput("Your mods changed while you were being asked. Run it again.")
        # Links come last, since moving one cannot be taken back.
        for release in sorted((step.release for step in plan.steps), key=lambda one: one.link):
            if release.copy:
                changes.use(fetched[release.hash], release.copy.key)
            else:
                changes.install(fetched[release.hash], release.link)
    for note in [*changes.notes, *changes.warnings()]:
        market.note(note)
    return plan


def keep(mods: Sequence[Mod], home: Home) -> None:
    """Install them for old worlds, and leave every profile alone."""
    if mods:
        with changing(home, save=False) as changes, _all_or_nothing(changes):
            for mod in mods:
                changes.store.add(mod)


def adopt_lock(home: Home, name: str, lock: Lock, releases: Sequence[Release], file: str) -> None:
    """Install the lock's releases, and put a profile of them in use."""
    mods = [release.fetch() for release in releases]
    lock.check(mods, file)
    keep([mod for mod, release in zip(mods, releases, strict=True) if not release.copy], home)
    profiles.from_lock(home, name, lock)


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
