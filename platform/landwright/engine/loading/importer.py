"""Importing a mod from the bytes in memory that were hashed, so that no other code can run."""

import functools
import importlib
import itertools
import sys
from collections.abc import Sequence
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import CodeType, FrameType, ModuleType

from landwright.engine.loading.library_imports import PACKAGE_PREFIX, LibraryImports
from landwright.engine.loading.mod_path import ModPath, ModResources
from landwright.mods.content.mod import Mod

_serial = itertools.count(1)


class Importer(MetaPathFinder, Loader):
    """Imports one mod under a private package name, without touching the disk."""

    def __init__(self, mod: Mod) -> None:
        self.mod = mod
        # The serial gives each game fresh modules, as a new process would.
        self.package = f"{PACKAGE_PREFIX}{mod.hash[3:19]}_{next(_serial)}"
        self._builtins = {
            in_library: LibraryImports(mod, self.package, in_library).builtins
            for in_library in (False, True)
            if mod.libraries
        }
        sys.meta_path.insert(0, self)

    def entry(self) -> ModuleType:
        if self.mod.entry is None:
            return ModuleType(self.package)
        return importlib.import_module(f"{self.package}.{self.mod.entry}")

    def close(self) -> None:
        # A library, such as six, may have added a finder too.
        for finder in [
            one for one in sys.meta_path if one is self or self.owns(type(one).__module__)
        ]:
            sys.meta_path.remove(finder)
        for name in [name for name in sys.modules if self.package in name]:
            if self.owns(name):
                del sys.modules[name]

    def owns(self, module_name: str) -> bool:
        return module_name.partition(".")[0] == self.package

    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if not self.owns(fullname):
            return None
        files, parts = self.mod.content.files, fullname.split(".")[1:]
        folder, module = "".join(f"{part}/" for part in parts), "/".join(parts) + ".py"
        if f"{folder}__init__.py" in files:
            return ModuleSpec(fullname, self, loader_state=f"{folder}__init__.py", is_package=True)
        if module in files:
            return ModuleSpec(fullname, self, loader_state=module)
        if any(name.startswith(folder) for name in files):
            return ModuleSpec(fullname, self, is_package=True)
        return None

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__ is not None
        if path := module.__spec__.loader_state:
            if self.mod.libraries:
                vars(module)["__builtins__"] = self._builtins[self.mod.is_library(path)]
            source, shown = self.mod.content.files[path], self.mod.path_of(path)
            exec(_compiled(source, shown), vars(module))

    def get_resource_reader(self, fullname: str) -> ModResources | None:
        spec, parts = sys.modules[fullname].__spec__, fullname.split(".")[1:]
        if not (self.mod.libraries and spec):
            return None
        folder = "/".join(parts if spec.parent == fullname else parts[:-1])
        return ModResources(ModPath(self.mod.content.files, folder))


def imported_mods() -> list[Mod]:
    return [finder.mod for finder in sys.meta_path if isinstance(finder, Importer)]


def mod_running(frame: FrameType) -> Mod | None:
    """The mod whose code this frame runs."""
    loader = frame.f_globals.get("__loader__")
    return loader.mod if isinstance(loader, Importer) else None


@functools.lru_cache(maxsize=2048)  # a library may have hundreds of modules
def _compiled(source: bytes, shown: str) -> CodeType:
    # optimize=0, because `python -O` must not change what a mod's asserts do.
    return compile(source, shown, "exec", dont_inherit=True, optimize=0)
