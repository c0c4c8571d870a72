"""The mods of a new world: the enabled ones, the living island's, or those of bare land."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from landwright.base.errors import Unresolvable
from landwright.base.home import Home
from landwright.mods.composition import ModSet
from landwright.mods.content.illustration import Illustration
from landwright.mods.enabled import Enabled
from landwright.mods.index.client import Examples
from landwright.mods.installing import installer, targets
from landwright.mods.installing.offers import Offers
from landwright.mods.installing.planner import Plan, Planner
from landwright.mods.profile import Profile
from landwright.mods.release import Release
from landwright.mods.store import BUNDLED, Store

LIVING_ISLAND = "living_island"


class Lineup(NamedTuple):
    """Making one changes nothing."""

    modset: ModSet
    install: Callable[[], object] = lambda: None
    """Call it once a world has started on these mods, so that a failure leaves no trace."""


def enabled(home: Home) -> Lineup:
    return Lineup(Enabled(home, (), {}).for_new_world())


def bare_land(home: Home) -> Lineup:
    return Lineup(Enabled(home, (), {}).bundled_with(()))


def living_island(home: Home) -> Lineup:
    """The set, with the player's enabled mods. Raises Unresolvable if they clash.

    Installing it enables it, unless the player has disabled it before.
    """
    offers = Offers(home, examples_only=True)
    plan = _plan(installer.current_planner(offers))
    touched = (one for step in plan.steps for one in (step.release, step.replaces) if one)
    if own := sorted({one.id for one in touched if not _came_with_landwright(one, offers)}):
        raise Unresolvable(f"You have a mod of your own in place of {', '.join(own)}.")
    releases = [step.release for step in plan.steps]
    modset = Enabled(home, [one.fetch() for one in releases], {}).for_new_world()
    choice = Profile.load(home.profile, Store(home.store).installed()).choices.get(LIVING_ISLAND)
    if choice and not choice.enabled:
        return Lineup(modset, partial(installer.store_only, releases, home))
    if not releases:
        return Lineup(modset)
    return Lineup(modset, partial(installer.execute, plan, _plan, offers))


def living_island_alone(home: Home) -> Lineup:
    """The set as it came with Landwright. Installing it leaves the enabled mods as they are."""
    bundled = [copy for copy in Store(home.store).installed() if copy.key == BUNDLED]
    new_home = Profile(home.profile, Profile.defaults(bundled))
    plan = _plan(Planner(bundled, new_home, Offers(home, examples_only=True)))
    releases = [step.release for step in plan.steps]
    modset = Enabled(home, (), {}).bundled_with([one.fetch() for one in releases])
    return Lineup(modset, partial(installer.store_only, releases, home))


def living_island_picture() -> Illustration | None:
    art = (one for release in Examples().releases(LIVING_ISLAND)[:1] for one in release.art())
    return next((one for one in art if one.role == "picture"), None)


def _plan(planner: Planner) -> Plan:
    return planner.install([targets.any_version(LIVING_ISLAND)])


def _came_with_landwright(release: Release, offers: Offers) -> bool:
    """Only such bytes are enabled, or replaced, with no question."""
    return release.where == BUNDLED or offers.by_hash(release.id, release.hash) is not None
