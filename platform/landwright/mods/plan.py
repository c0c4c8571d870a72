"""What would be done to the profile, for a player to agree to."""

from collections.abc import Sequence
from dataclasses import dataclass

from landwright.mods.release import Release


@dataclass(frozen=True)
class Step:
    release: Release
    replaces: Release | None
    """The one that is enabled now. It stays installed, for old worlds."""
    needed_by: tuple[str, ...]
    """Empty if it was asked for."""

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
        return [*kept, *yanks([step.release for step in self.steps]), *self.notes]


def yanks(releases: Sequence[Release]) -> list[str]:
    return [f"{one} was yanked: {one.yanked}" for one in releases if one.yanked is not None]
