"""What would be done to the profile, for a player to agree to."""

from collections.abc import Sequence
from dataclasses import dataclass

from landwright.mods.release import Release
from landwright.mods.store import bundled_hashes


@dataclass(frozen=True)
class Step:
    release: Release
    replaces: Release | None
    """The one that is enabled now. It stays installed, for old worlds."""
    needed_by: tuple[str, ...]
    """Empty if it was asked for."""
    notes: Sequence[str] = ()

    @property
    def action(self) -> str:
        if self.replaces is None:
            return "enable" if self.release.copy else "install"
        new, old = self.release.number, self.replaces.number
        return "update" if new > old else "downgrade" if new < old else "replace"


@dataclass(frozen=True)
class Plan:
    steps: Sequence[Step]
    kept: Sequence[Release] = ()
    """Those that were asked for, and are enabled already."""
    notes: Sequence[str] = ()

    def rows(self) -> list[tuple[str, ...]]:
        return [
            (
                "link" if step.release.link else step.action,
                step.release.id,
                (f"{step.replaces.version} -> " if step.replaces else "") + step.release.version,
                step.release.hash[:19],
                f"from {step.release.where}",
                f"for {', '.join(step.needed_by)}" if step.needed_by else "",
            )
            for step in self.steps
        ]

    def remarks(self) -> list[str]:
        kept = [f"{release} is enabled already." for release in self.kept]
        releases, notes = [s.release for s in self.steps], (n for s in self.steps for n in s.notes)
        return [*kept, *yanks(releases), *notes, *cargo(releases), *requests(releases), *self.notes]


def cargo(releases: Sequence[Release]) -> list[str]:
    return [
        f"Every save will carry these files of {one.id}: {', '.join(one.fetch().content.carried)}"
        for one in releases
        if one.link
    ]


def requests(releases: Sequence[Release]) -> list[str]:
    return [
        f"{one} asks for {one.manifest.permissions}. It gets only what `landwright mod allow "
        f"{one.id}` has granted."
        for one in releases
        if one.manifest and one.manifest.permissions and one.hash not in bundled_hashes()
    ]


def yanks(releases: Sequence[Release]) -> list[str]:
    return [f"{one} was yanked: {one.yanked}" for one in releases if one.yanked is not None]
