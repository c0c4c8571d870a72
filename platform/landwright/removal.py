"""What removing a mod would cost."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from landwright import library
from landwright.home import Home
from landwright.mods.changes import users
from landwright.mods.profile import Profile
from landwright.mods.store import Installed

_SAVES_SHOWN = 20


@dataclass(frozen=True)
class Loss:
    saves: list[str]
    """Those that need one of the copies, as far as they are known."""
    dependents: list[str]
    """The enabled mods that require it."""
    profiles: list[str]

    @classmethod
    def of(
        cls, home: Home, installed: list[Installed], doomed: Sequence[Installed], *folders: Path
    ) -> "Loss":
        left = [c for c in installed if c.id == doomed[0].id and c not in doomed]
        hashes = {copy.mod.hash if copy.mod else copy.key for copy in doomed}
        hashes -= {copy.mod.hash for copy in left if copy.mod}
        saves = [
            str(path)
            for path, _, envelope in library.saves(home, *folders)
            if envelope and hashes & {member.hash for member in envelope.composition.members}
        ]
        using = [one for one, copy in users(home, installed, doomed) if one.enables(copy)]
        gone = doomed[0].id not in Profile.defaults(installed)
        needy = {i for one in using if gone for i in one.dependents(installed, doomed[0].id)}
        return cls(saves, sorted(needy), [one.path.stem for one in using])

    def lines(self) -> Iterator[str]:
        if self.saves:
            yield "These saves need it, and open only after `mod sync` or `migrate`:"
            yield from (f"  {path}" for path in self.saves[:_SAVES_SHOWN])
            if len(self.saves) > _SAVES_SHOWN:
                yield f"  and {len(self.saves) - _SAVES_SHOWN:,} more"
        else:
            yield "No save that Landwright knows of needs it."
        if self.dependents:
            yield f"These mods require it, and are disabled with it: {', '.join(self.dependents)}"
        if self.profiles:
            yield f"It leaves these profiles: {', '.join(self.profiles)}"
