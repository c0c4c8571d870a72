"""Resolving a request while changing the enabled mods as little as possible."""

import functools
from collections.abc import Sequence

from landwright.base.errors import Unresolvable
from landwright.base.shrinking import minimal
from landwright.mods.release import Release
from landwright.mods.resolving import reasons
from landwright.mods.resolving.solver import Solution, solve
from landwright.mods.resolving.terms import HeirsOf, ReleasesOf, Want, is_eligible


def resolve(
    asked: Sequence[Want],
    enabled: Sequence[Want],
    releases_of: ReleasesOf,
    heirs_of: HeirsOf = lambda old: (),
) -> Solution:
    """Each of `enabled` keeps its first release unless that is in the way. Raises Unresolvable."""
    unpinned = {want.id: want for want in enabled}
    named = unpinned | {want.id: want for want in asked}

    @functools.cache
    def usable(mod_id: str) -> list[Release]:
        """Includes a want's own releases, or dropping it from the core would lose candidates."""
        own = named[mod_id].releases if mod_id in named else []
        return [*own, *(one for one in releases_of(mod_id) if is_eligible(one) and one not in own)]

    wants = {want.id: want for want in asked}
    wants |= {
        i: Want(i, want.releases[:1], want.asked) for i, want in unpinned.items() if i not in wants
    }
    while (found := solve(list(wants.values()), usable)) is None:
        core = minimal(list(wants.values()), lambda some: solve(some, usable) is None)
        pinned = [want.id for want in core if want is not named[want.id]]
        if not pinned:
            raise Unresolvable(
                reasons.explain(core, usable, releases_of, heirs_of),
                mods=sorted(want.id for want in core),
            )
        wants |= {mod_id: unpinned[mod_id] for mod_id in pinned}
    return found
