"""The resolver's input: wanted mods, and the rules from their manifests."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from packaging.specifiers import SpecifierSet

from landwright.mods.release import Release

ReleasesOf = Callable[[str], Sequence[Release]]
"""Gives the candidate releases for a mod id, best first."""

HeirsOf = Callable[[str], Sequence[str]]
"""Gives the ids of the mods that once had this one."""


@dataclass(frozen=True, eq=False)
class Want:
    """A mod that must be in the solution, as one of these releases."""

    id: str
    releases: Sequence[Release]
    asked: str | None = None
    """What the player typed. None if the mod is wanted only because it is enabled."""


class Rule(NamedTuple):
    """One `requires`, `optional` or `conflicts` entry. A mod's releases may share it."""

    mod: str
    kind: str
    other: str
    versions: SpecifierSet

    def admits(self, release: Release | None) -> bool:
        if release is None:
            return self.kind != "requires"
        return (release.number in self.versions) != (self.kind == "conflicts")


def rules_of(release: Release) -> Iterator[Rule]:
    for kind in ("requires", "optional", "conflicts") if release.manifest else ():
        for other, versions in getattr(release.manifest, kind).items():
            yield Rule(release.id, kind, other, versions)


def is_eligible(release: Release) -> bool:
    """Whether a release may be chosen automatically: it is readable, and not withdrawn."""
    return release.manifest is not None and release.yanked is None and not release.revoked
