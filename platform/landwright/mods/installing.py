"""Carrying out a plan: all of it or none, even when two run at once."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from landwright.errors import InvalidInput
from landwright.home import Home
from landwright.mods.changes import Changes, changing
from landwright.mods.market import Market
from landwright.mods.mod import Mod
from landwright.mods.planning import Plan, Planner
from landwright.mods.profile import Profile
from landwright.mods.store import Store

Planning = Callable[[Planner], Plan]


def planner(market: Market) -> Planner:
    installed = Store(market.home.store).installed()
    return Planner(installed, Profile.load(market.home.profile, installed), market)


def carry_out(agreed: Plan, planning: Planning, market: Market) -> Plan:
    """Downloads come first, outside the lock. Then the plan is made again, in case things moved."""
    fetched = {step.release.hash: step.release.fetch() for step in agreed.steps}
    with _all_or_nothing(market.home) as changes:
        plan = planning(Planner(changes.installed, changes.profile, market))
        for step in plan.steps:
            if (release := step.release).copy:
                changes.use(release.fetch(), release.copy.key)
            elif release.hash in fetched:
                changes.install(fetched[release.hash], release.link)
            else:
                raise InvalidInput("Your mods changed while you were being asked. Run it again.")
    for note in [*changes.notes, *changes.warnings()]:
        market.note(note)
    return plan


def keep(mods: Sequence[Mod], home: Home) -> None:
    """Install them for old worlds, and leave every profile alone."""
    if mods:
        with _all_or_nothing(home, save=False) as changes:
            for mod in mods:
                changes.store.add(mod)


@contextmanager
def _all_or_nothing(home: Home, save: bool = True) -> Iterator[Changes]:
    """A kill may leave whole copies that nothing uses. The profile changes last, and at once."""
    with changing(home, save=False) as changes:
        before = {(copy.id, copy.key) for copy in changes.installed}
        try:
            yield changes
            if save:
                changes.profile.save()
        except BaseException:
            for copy in changes.store.installed():
                if (copy.id, copy.key) not in before:
                    changes.store.remove(copy)
            raise
