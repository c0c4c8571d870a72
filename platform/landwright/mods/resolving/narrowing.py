"""Ruling out, before any search, the releases that cannot be in any solution."""

from collections.abc import Callable, Mapping, Sequence

from landwright.mods.release import Release
from landwright.mods.resolving.terms import ReleasesOf, Rule, Want

Domains = dict[str, list[Release | None]]
"""Each mod's remaining candidates, best first. None stands for leaving the mod out."""


def domains_of(
    wants: Sequence[Want], releases_of: ReleasesOf, rules: Callable[[Release], list[Rule]]
) -> Domains:
    """The domains of the wanted mods, and of every mod that they might require."""
    domains: Domains = {want.id: list(want.releases) for want in wants}
    mod_ids = list(domains)
    for mod_id in mod_ids:  # the list grows during the loop
        for release in filter(None, domains[mod_id]):
            for rule in rules(release):
                if rule.kind == "requires" and rule.other not in domains:
                    domains[rule.other] = [None, *releases_of(rule.other)]
                    mod_ids.append(rule.other)
    return domains


def narrowed(domains: Domains, rules: Callable[[Release], list[Rule]]) -> Domains | None:
    """Propagate the rules until nothing changes. None if a mod has no candidate left."""
    domains, size = dict(domains), -1
    while size != (size := sum(map(len, domains.values()))):
        for mod_id in domains:
            domains[mod_id] = left = [
                one for one in domains[mod_id] if one is None or _viable(rules(one), domains)
            ]
            if not left:
                return None
            if None not in left:
                _impose([rules(one) for one in left if one], domains)
    return domains


def _viable(rules: list[Rule], domains: Mapping[str, list[Release | None]]) -> bool:
    return all(any(map(rule.admits, domains.get(rule.other, [None]))) for rule in rules)


def _impose(alternatives: list[list[Rule]], domains: Domains) -> None:
    """Drop other mods' candidates that break every one of these alternative sets of rules."""
    for other in {rule.other for rule in alternatives[0] if rule.other in domains}:
        domains[other] = [
            one
            for one in domains[other]
            if any(all(r.admits(one) for r in rules if r.other == other) for rules in alternatives)
        ]
