"""Finding the mod that `mod info` is given, and the mods that it loads among. Runs none of them."""

from collections.abc import Sequence
from typing import NamedTuple

from landwright.base.errors import InvalidInput, Unresolvable
from landwright.base.text import suggestion
from landwright.lab.check.dependencies import Dependencies
from landwright.lab.compat.mods_under_test import ModsUnderTest
from landwright.mods import download
from landwright.mods.composition import ModSet
from landwright.mods.content.manifest import renamed
from landwright.mods.content.mod import Mod
from landwright.mods.index.client import Examples
from landwright.mods.installing import targets
from landwright.mods.installing.candidates import Candidates
from landwright.mods.installing.offers import Offers, installed_release, newest_first
from landwright.mods.profile import Profile
from landwright.mods.release import Release
from landwright.mods.resolving.terms import is_eligible
from landwright.mods.store import Installed, Store


class NamedMod(NamedTuple):
    mod: Mod
    modset: ModSet
    """It, even if it is local, with its dependencies and the bundled mods, on default settings."""
    strangers: list[Mod]
    """Those of them that came from an index or an address, and that the user has not installed."""


def find(source: str, others: Sequence[str], offers: Offers) -> NamedMod:
    """`others` supply dependencies, which otherwise are installed mods, or else are on offer."""
    installed = Store(offers.home.store).installed()
    given, trusted = dict[str, Release](), {copy.mod.hash for copy in installed if copy.mod}
    for text in (source, *others):
        target = targets.parse(text, False, offers.progress)
        if isinstance(target, targets.Requirement):
            target = _release(target, installed, offers)
        elif not download.is_url(text):
            trusted.add(target.hash)
        given.setdefault(target.id, target)
    found, mod_id = ModsUnderTest(list(given.values()), offers), next(iter(given))
    for finding in filter(None, map(found.why_unresolvable, found.releases)):
        fix = "To take a mod that it needs from a folder or a zip, add --with MOD."
        raise Unresolvable(f"{finding.message}\n{fix}")
    closures = *found.closures.values(), found.closures[mod_id]
    offered = {one.id: one for closure in closures for one in closure.values()}
    mod, dependencies = found.by_id[mod_id], Dependencies(offered, list(found.bundled.values()))
    modset = dependencies.with_local(mod, dependencies.modsets(mod)[-1])
    trusted |= {release.hash for one in modset.mods for release in Examples().releases(one.id)}
    return NamedMod(mod, modset, [one for one in modset.mods if one.hash not in trusted])


def _release(wanted: targets.Requirement, installed: list[Installed], offers: Offers) -> Release:
    """The enabled version, or else the newest that is installed, or else the newest on offer."""
    profile = Profile.load(offers.home.profile, installed)
    for copy in installed:
        if copy.id == wanted.id and profile.enables(copy) and copy.problem and not wanted.versions:
            raise InvalidInput(f"{copy.id} is broken. {copy.problem}")
    for one in Candidates(installed, profile, offers).installed(wanted.id):
        if one.number in wanted.versions:
            return one
    for one in newest_first(offers.listed(wanted.id, offers.first_index_with(wanted.id))):
        if is_eligible(one) and one.number in wanted.versions:
            return one
    known = {*offers.ids, *(copy.id for copy in installed)}
    advice = "Try another version." if wanted.id in known else suggestion(wanted.id, known)
    if news := renamed(
        wanted.id, offers.heirs(wanted.id, filter(None, map(installed_release, installed)))
    ):
        advice = f"{news}."
    raise InvalidInput(f"No mod {wanted} is installed or on offer. {advice}")
