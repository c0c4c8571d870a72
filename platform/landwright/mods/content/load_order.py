"""Whether mods fit together, and the one order in which they load."""

import graphlib
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from landwright.base import advice
from landwright.mods.content.manifest import renamed
from landwright.mods.content.mod import Mod


def load_order(mods: Iterable[Mod], backwards: bool = False) -> list[Mod]:
    """Dependencies first, then by id. Optional ones count unless they form a cycle."""
    waiting = {mod.id: mod for mod in sorted(mods, key=lambda mod: mod.id, reverse=backwards)}
    ordered = []
    while waiting:
        ready = (mod for mod in waiting.values() if not _waiting_for(mod, waiting))
        mod = next(ready, None) or _cycle_breaker(waiting)
        ordered.append(waiting.pop(mod.id))
    return ordered


def with_requirements(mods: Iterable[Mod], offered: Mapping[str, Mod]) -> dict[str, Mod]:
    """`mods` by id, plus the `offered` mods that they require, directly or not."""
    found = {mod.id: mod for mod in mods}
    waiting = list(found.values())
    while waiting:
        for other in waiting.pop().manifest.requires:
            if other not in found and other in offered:
                found[other] = offered[other]
                waiting.append(offered[other])
    return found


def incompatibilities(mods: Mapping[str, Mod], checked: Sequence[Mod]) -> Iterator[str]:
    """A message for each way in which a `checked` mod does not fit `mods`, with the fix first."""
    for mod in checked:
        manifest = mod.manifest
        for other, versions in {**manifest.optional, **manifest.requires}.items():
            if other in mods and mods[other].manifest.local and not manifest.local:
                if other in manifest.requires:
                    fix = advice.MAKE_LOCAL(whole=mod, mod=mod.id)
                    yield f"{fix} it needs {other}, which is part of no world."
                continue
            if other in mods and mods[other].version not in versions:
                found = f"{mods[other]} is enabled"
            elif other not in mods and other in manifest.requires:
                heirs = (one.id for one in mods.values() if other in one.manifest.former_ids)
                if news := renamed(other, heirs):
                    fix = advice.DISABLE(mod=mod.id)
                    yield f"Update {mod.id}, or {fix}: {mod} needs {other}, and {news}."
                    continue
                found = "it is not enabled"
            else:
                continue
            fix = advice.GET_OR_DISABLE(wanted=f"{other}{versions}", mod=mod.id)
            yield f"{fix} {mod} needs it, and {found}."
        for other, versions in manifest.conflicts.items():
            if other in mods and mods[other].version in versions:
                fix = advice.DISABLE_EITHER(mod=other, other=mod.id)
                news = f", as {renamed(other, [mod.id])}" * (other in manifest.former_ids)
                yield f"{fix} {mod} conflicts with {mods[other]}{news}."
    if cycle := cycle_in({mod.id: mod.manifest.requires for mod in checked}):
        yield f"Disable the mods that require each other in a cycle: {' -> '.join(cycle)}."


def cycle_in(requires: Mapping[str, Iterable[str]]) -> list[str]:
    """A cycle of requirements, as in [a, b, a], or [] if there is none."""
    try:
        graphlib.TopologicalSorter(requires).prepare()
    except graphlib.CycleError as error:
        return list(reversed(error.args[1]))
    return []


def dependents(mods: Iterable[Mod], mod_ids: Collection[str]) -> list[str]:
    """The ids of the `mods` that require any of `mod_ids`, directly or not."""
    gone, left = set(mod_ids), [mod for mod in mods if mod.id not in mod_ids]
    while more := {m.id for m in left if m.id not in gone and gone & m.manifest.requires.keys()}:
        gone |= more
    return sorted(gone.difference(mod_ids))


def _waiting_for(mod: Mod, waiting: Mapping[str, Mod]) -> set[str]:
    return {other for other in mod.manifest.dependencies if other in waiting}


def _cycle_breaker(waiting: Mapping[str, Mod]) -> Mod:
    """The first mod that waits only for optional mods which in turn wait for it."""

    def waited_for_by(mod_id: str) -> set[str]:
        reached, frontier = set[str](), {mod_id}
        while frontier:
            fresh = _waiting_for(waiting[frontier.pop()], waiting) - reached
            reached |= fresh
            frontier |= fresh
        return reached

    return next(
        mod
        for mod in waiting.values()
        if not waiting.keys() & mod.manifest.requires
        and all(mod.id in waited_for_by(other) for other in _waiting_for(mod, waiting))
    )
