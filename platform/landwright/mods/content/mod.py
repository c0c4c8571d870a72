"""A mod whose manifest has been read and whose code has not been run."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from landwright.base import lfs
from landwright.base.errors import InvalidInput
from landwright.mods.content import archive, libraries, roots
from landwright.mods.content.h1 import MANIFEST, Content
from landwright.mods.content.hash_cache import HashCache
from landwright.mods.content.manifest import Manifest


@dataclass(frozen=True)
class Mod:
    manifest: Manifest
    content: Content
    place: str
    """Where it was read from, for messages and tracebacks."""
    linked: bool = False
    """Whether its author may change it at any time, so that a save must carry it."""

    @classmethod
    def read(cls, source: Path, linked: bool = False, cache: HashCache | None = None) -> "Mod":
        return cls.of(archive.read(source, cache), str(source), linked)

    @classmethod
    def find(cls, source: Path, linked: bool = False) -> "Mod":
        """Like `read`, but the mod may lie further down a folder, as it may in a zip."""
        return cls.read(roots.chosen_in(source), linked)

    @classmethod
    def of(
        cls, content: Content, place: str, linked: bool = False, any_host: bool = False
    ) -> "Mod":
        name = str(Path(place, MANIFEST))
        if MANIFEST not in content.files:
            raise InvalidInput(f"{name} is missing. Install the mod again.")
        lfs.refuse_pointer(content.files[MANIFEST], name)
        manifest = Manifest.parse(content.files[MANIFEST], name, any_host)
        mod, stem = cls(manifest, content, place, linked), manifest.entry.replace(".", "/")
        if mod.entry and not {f"{stem}.py", f"{stem}/__init__.py"} & content.files.keys():
            if manifest.entry.endswith(".py"):
                raise InvalidInput(f"{name}: 'entry' names a module, not a file. Drop the .py.")
            raise InvalidInput(
                f"{name}: 'entry' is \"{manifest.entry}\", but the mod has neither {stem}.py nor "
                f"{stem}/__init__.py. Add one, or name the module that has the mod's hooks."
            )
        if manifest.libraries:
            libraries.check(manifest.libraries, content.files, name)
        return mod

    @property
    def id(self) -> str:
        return self.manifest.id

    @property
    def version(self) -> str:
        return self.manifest.version

    @property
    def hash(self) -> str:
        return self.content.hash

    @property
    def entry(self) -> str | None:
        """The module with its hooks. None if it has no code, and has a use without any."""
        manifest = self.manifest
        codeless = (manifest.patches or manifest.local or manifest.requires) and not any(
            path.endswith(".py") and self.content.files[path].strip() for path in self.content.files
        )
        return None if codeless else self.manifest.entry

    @cached_property
    def libraries(self) -> frozenset[str]:
        """The top-level names of the libraries that it has copied."""
        return libraries.names_in(self.manifest.libraries, self.content.files)

    def refuse_pointers(self) -> None:
        """Not for a mod that an old world needs, as that ran with any Git LFS pointers in it."""
        files = self.content.files
        small = (path for path, size in files.sizes.items() if size < lfs.MAX_BYTES)
        if pointers := [path for path in small if lfs.is_pointer(files[path])]:
            others = roots.listed_names(pointers[1:])
            more = f"\nThe same goes for:{others}" if others else ""
            raise InvalidInput(lfs.complaint(f"{self.place}: '{pointers[0]}'") + more)

    def is_library(self, path: str) -> bool:
        return bool(self.libraries) and path.startswith(f"{self.manifest.libraries}/")

    def listing(self, paths: Iterable[str]) -> list[str]:
        """These files for a person to read, with each library's folder as one entry."""
        depth = str(self.manifest.libraries).count("/") + 2
        entries = Counter(
            "/".join(path.split("/")[:depth]) if self.is_library(path) else path for path in paths
        )
        return [f"{one}/ ({count:,} files)" if count > 1 else one for one, count in entries.items()]

    def path_of(self, file: str) -> str:
        return str(Path(self.place, file))

    def depends_on(self, mod_id: str) -> bool:
        """Whether `mod_id` is this mod or one of its dependencies, and so may be used by it."""
        return mod_id in (self.id, *self.manifest.dependencies)

    def __str__(self) -> str:
        return f"{self.id} {self.version}"
