"""Why there is no solution: first the fix, then the fewest facts that prove it."""

from collections.abc import Iterable, Iterator, Sequence

from landwright.base import advice
from landwright.base.shrinking import minimal
from landwright.mods.content.load_order import cycle_in
from landwright.mods.content.manifest import renamed
from landwright.mods.release import Release
from landwright.mods.resolving.solver import solve
from landwright.mods.resolving.terms import HeirsOf, ReleasesOf, Rule, Want, rules_of

_SAYS = {"requires": "requires", "optional": "works only with", "conflicts": "conflicts with"}
_VERSIONS_SHOWN = 6


def explain(
    wants: Sequence[Want], usable: ReleasesOf, releases_of: ReleasesOf, heirs_of: HeirsOf
) -> str:
    """Why `wants` conflict. The list must be minimal: without any one, there is a solution."""
    holders = _reachable(wants, usable)
    rules = minimal(list(holders), lambda some: solve(wants, usable, {*some}.__contains__) is None)
    unsatisfiable = [
        rule for rule in rules if not any(map(rule.admits, _choices(rule.other, wants, usable)))
    ]
    unsatisfiable = [rule for rule in unsatisfiable if rule.kind == "requires"]
    cycle = _cycle(rules)
    lines = [f"you asked for {w.asked}" if w.asked else f"{w.id} is enabled" for w in wants]
    for rule in rules:
        versions = _version_list([release.version for release in holders[rule]])
        lines.append(f"{rule.mod} {versions} {_SAYS[rule.kind]} {rule.other}{rule.versions}")
        if rule in unsatisfiable and rule.other not in (want.id for want in wants):
            lines += why_unavailable(
                rule.other, [r for r in releases_of(rule.other) if rule.admits(r)], releases_of
            )
    if cycle:
        lines.append(f"that is a cycle: {' -> '.join(cycle)}")
    fix = _fix(wants, unsatisfiable, cycle, releases_of)
    # A mod conflicts with its former ids, so a rename shows as a conflict or as a missing mod.
    conflicts = [rule for rule in rules if rule.kind == "conflicts"]
    for old in dict.fromkeys(rule.other for rule in (*unsatisfiable, *conflicts)):
        if heirs := heirs_of(old):
            lines.append(renamed(old, heirs))
            for mod_id in [r.mod for r in rules if (r.kind, r.other) == ("requires", old)][:1]:
                fix = (
                    f"Look for a version of {mod_id} that requires {heirs[0]} in place of {old}, "
                    f"or tell its author. Otherwise:\n{fix}"
                )
    return message(fix, lines)


def message(fix: str, facts: Iterable[str]) -> str:
    return f"{fix}\nNothing was changed, because:" + "".join(f"\n  {fact}" for fact in facts)


def why_unavailable(
    mod_id: str, matching: Sequence[Release], releases_of: ReleasesOf
) -> Iterator[str]:
    """Why no release in a version range can be used. `matching` are those in the range."""
    for release in matching[:_VERSIONS_SHOWN]:
        why = (
            f"was yanked: {release.yanked}"
            if release.manifest
            else f"is unusable: {release.problem}"
        )
        yield str(release.revoked or f"{release} {why}")
    if not matching and (others := releases_of(mod_id)):
        versions = _version_list([release.version for release in others])
        yield f"there is only {mod_id} {versions}, from {others[-1].where}"
    elif not matching:
        yield f"{mod_id} is neither installed nor in any index"


def how_to_get(mod_id: str, wanted: str, matching: Sequence[Release]) -> str:
    """The fix for a mod that has no usable release in the `wanted` range."""
    if yanked := [release for release in matching if release.manifest and not release.revoked]:
        return f"Ask for {mod_id}=={yanked[0].version}, if you must have a yanked release."
    if any(release.revoked for release in matching):
        return f"Do without {mod_id}, until it has a good release that fits."
    if any(release.too_new for release in matching):
        return "Update Landwright."
    return advice.GET(missing=wanted)


def _fix(
    wants: Sequence[Want],
    unsatisfiable: Sequence[Rule],
    cycle: Sequence[str],
    releases_of: ReleasesOf,
) -> str:
    wanted = {want.id: want for want in wants}
    if enabled := [want.id for want in wants if want.asked is None]:
        commands = " or ".join(advice.DISABLE(mod=mod_id) for mod_id in enabled)
        return advice.DISABLE_FIRST(commands=commands)
    if cycle:
        return "Ask the authors to make one of these requirements optional."
    if missing := [rule for rule in unsatisfiable if rule.other not in wanted]:
        rule = missing[0]
        matching = [release for release in releases_of(rule.other) if rule.admits(release)]
        if any(release.where == "bundled" for release in releases_of(rule.other)) and not matching:
            return f"Look for a version of {rule.mod} that is made for this Landwright."
        return how_to_get(rule.other, f"{rule.other}{rule.versions}", matching)
    if len(wants) > 1:
        return f"Leave out {' or '.join(wanted)}, or ask for other versions."
    return f"Ask for another version of {wants[0].id}, or tell its author."


def _choices(mod_id: str, wants: Sequence[Want], releases_of: ReleasesOf) -> Sequence[Release]:
    wanted = (want.releases for want in wants if want.id == mod_id)
    return next(wanted, None) or releases_of(mod_id)


def _reachable(wants: Sequence[Want], releases_of: ReleasesOf) -> dict[Rule, list[Release]]:
    """Each rule that could matter, nearest first, with the releases that have it."""
    holders: dict[Rule, list[Release]] = {}
    mod_ids = [want.id for want in wants]
    for mod_id in mod_ids:  # the list grows during the loop
        for release in _choices(mod_id, wants, releases_of):
            for rule in rules_of(release):
                holders.setdefault(rule, []).append(release)
                if rule.kind == "requires" and rule.other not in mod_ids:
                    mod_ids.append(rule.other)
    return holders


def _cycle(rules: Sequence[Rule]) -> list[str]:
    graph: dict[str, list[str]] = {}
    for rule in rules:
        graph.setdefault(rule.mod, []).extend([rule.other] * (rule.kind == "requires"))
    return cycle_in(graph)


def _version_list(versions: Sequence[str]) -> str:
    shown = list(dict.fromkeys(versions))
    return ", ".join(shown[:_VERSIONS_SHOWN]) + ", ..." * (len(shown) > _VERSIONS_SHOWN)
