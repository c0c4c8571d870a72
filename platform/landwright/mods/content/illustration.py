"""A mod's icon or one of its pictures, not yet read. Only the art worker may decode it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from landwright.mods.content.manifest import Role
from landwright.mods.content.mod import Mod


@dataclass(frozen=True)
class Illustration:
    mod_id: str
    role: Role
    path: str
    digest: str
    """Of the file or of its mod, so that two illustrations are equal only if their bytes are."""
    files: Callable[[], Mapping[str, bytes]] = field(compare=False)
    """Gives the files among which `path` should be. It may download, and so be slow or raise."""
    index: str = ""
    """The index that it is downloaded from, if any."""

    @classmethod
    def all_in(cls, mod: Mod) -> tuple["Illustration", ...]:
        return tuple(
            cls(mod.id, role, path, mod.hash, lambda: mod.content.files)
            for role, path in mod.manifest.illustrations
        )
