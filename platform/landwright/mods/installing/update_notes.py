"""Why `mod update` leaves a mod at its version, or short of the newest one."""

from collections.abc import Callable, Iterator

from landwright.base import advice
from landwright.base.errors import Untrusted
from landwright.mods.installing.candidates import Candidates
from landwright.mods.installing.offers import failure_of, newest_first
from landwright.mods.release import Release
from landwright.mods.resolving.terms import is_eligible

Fits = Callable[[Release], bool]
"""Whether naming this release in an install would work."""


def update_notes(chosen: Release, candidates: Candidates, named: bool, fits: Fits) -> Iterator[str]:
    """Notes on the release that an update ends on. A mod that was `named` gets obvious ones too."""
    if chosen.where == "released":
        newest = newest_first(candidates.installed(chosen.id))[0]
        fix = advice.UPDATE_BUNDLED(mod=chosen.id, version=newest.version)
        yield f"{chosen} came with an earlier Landwright, and stays. {fix}"
    elif chosen.where in ("bundled", "linked", "pip"):
        if named:
            yield f"{chosen} is not from an index ({chosen.where}), so it stays."
    else:
        yield from _stored_mod_notes(chosen, candidates, named, fits)


def _stored_mod_notes(
    chosen: Release, candidates: Candidates, named: bool, fits: Fits
) -> Iterator[str]:
    mod_id, suppliers = chosen.id, candidates.suppliers
    listed = newest_first(suppliers.listed(mod_id))
    if isinstance(failure := failure_of(suppliers.index(mod_id)), Untrusted):
        raise failure  # whoever tampers with an index may be keeping a fix from the player
    if failure:
        yield f"{chosen} stays, as its index is out of reach."
    elif candidates.choices[mod_id].held:
        yield f"{chosen} {advice.HELD(mod=mod_id)}"
    elif not listed:
        yield from suppliers.why_unlisted(chosen, named)

    for release in listed:
        if release.hash == chosen.hash and (release.revoked or release.yanked is not None):
            fix = ""
            if other := next((one for one in listed if is_eligible(one) and fits(one)), None):
                fix = f" {advice.REPLACE_YANKED(mod=mod_id, version=other.version)}"
            if release.revoked:
                yield f"{release.revoked} New worlds leave it out.{fix}"
            else:
                yield f"{chosen} was yanked: {release.yanked}.{fix}"

    later = (r for r in candidates.for_update(mod_id) if r.number > chosen.number)
    if best := next((one for one in later if one.yanked is None and not one.revoked), None):
        why = advice.WHY_NOT(mod=mod_id, version=best.version)
        yield f"{best} does not fit. {best.problem or why}"
