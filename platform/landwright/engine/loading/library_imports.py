"""Absolute imports of a mod's own libraries.

A library is a part of its mod's private package, so nothing else can see it. The mod's modules get
an `__import__` of their own, which gives that package's module for the library's usual name.
"""

import builtins
import importlib
import pkgutil
import re
import sys
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from types import ModuleType
from typing import Any

from landwright.engine.loading.mod_path import ModPath
from landwright.mods.content.libraries import SUPPLIED
from landwright.mods.content.mod import Mod

_TAKE_A_MODULE = {
    "importlib": "import_module",
    "importlib.util": "find_spec",
    "importlib.resources": (
        "files open_binary open_text read_binary read_text is_resource contents path"
    ),
}
"""The standard functions whose first argument names a module."""
_TAKE_A_DISTRIBUTION = {"version": "version", "metadata": "metadata", "distribution": ""}
"""Functions of `importlib.metadata`, with the attribute of the distribution that each returns."""
_STOOD_IN = {*_TAKE_A_MODULE, "importlib.metadata", "pkgutil"}

PACKAGE_PREFIX = "_landwright_mod_"


class LibraryImports:
    def __init__(self, mod: Mod, package: str, in_library: bool) -> None:
        """A library's code gets no package that just happens to be installed."""
        self._mod, self._folder, self._in_library = mod, str(mod.manifest.libraries), in_library
        self._prefix = f"{package}.{self._folder.replace('/', '.')}."
        self._stand_ins: dict[str, ModuleType] = {}
        self.builtins = vars(builtins) | {"__import__": self._import}

    def _import(
        self,
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: Mapping[str, Any] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> Any:
        private = name if level else self._private(name)
        module = builtins.__import__(private, globals, locals, fromlist or (), level)
        if private != name and not fromlist:  # `import a.b` binds `a`
            return sys.modules[self._prefix + name.partition(".")[0]]
        return self._as_seen(module)

    def _private(self, name: str) -> str:
        """The real name of a module."""
        if (top := name.partition(".")[0]) in self._mod.libraries:
            return self._prefix + name
        shared = top in sys.stdlib_module_names or top in SUPPLIED or top in ("", "__main__")
        if self._in_library and not (shared or top.startswith(PACKAGE_PREFIX)):
            raise ModuleNotFoundError(f"No module named '{top}'", name=top)
        return name

    def _as_seen(self, value: Any) -> Any:
        """For a module that finds others, a stand-in whose functions know the libraries' names."""
        name = value.__name__ if isinstance(value, ModuleType) else ""
        if name not in _STOOD_IN:
            return value
        if name not in self._stand_ins:
            self._stand_ins[name] = stand_in = ModuleType(name)
            vars(stand_in).update(
                self._replacements(value),
                __getattr__=lambda key: self._as_seen(getattr(value, key)),
            )
        return self._stand_ins[name]

    def _replacements(self, module: ModuleType) -> dict[str, Callable[..., Any]]:
        if module.__name__ == "importlib.metadata":
            return {one: partial(self._for_distribution, one) for one in _TAKE_A_DISTRIBUTION}
        if module.__name__ == "pkgutil":
            return {"get_data": self._get_data}
        names = _TAKE_A_MODULE[module.__name__].split()
        more = {"__import__": self._import} if module is importlib else {}
        return {**more, **{one: partial(self._for_module, getattr(module, one)) for one in names}}

    def _get_data(self, package: str, resource: str) -> bytes | None:
        """`pkgutil`'s own gives None for a module that has no file on disk."""
        if not (name := self._private(package)).startswith(PACKAGE_PREFIX):
            return pkgutil.get_data(name, resource)
        loader: Any = importlib.import_module(name).__loader__
        return bytes(loader.get_resource_reader(name).files().joinpath(resource).read_bytes())

    def _for_module(self, function: Callable[..., Any], *given: Any, **named: Any) -> Any:
        caller = sys._getframe(1).f_globals
        first = next((key for key in ("name", "anchor", "package") if key in named), "")
        name, *more = given or [named.pop(first, caller.get("__name__"))]
        if isinstance(name, str) and name.startswith("."):  # relative to the package that follows
            more = [self._private(str(more[0] if more else named.pop("package", "")))]
        elif isinstance(name, str):
            try:
                name = self._private(name)
            except ModuleNotFoundError:
                if function.__name__ == "find_spec":
                    return None
                raise
        return self._as_seen(function(name, *more, **named))

    def _for_distribution(self, function: str, distribution_name: str) -> Any:
        """Many libraries read their own version from the folder that pip leaves beside them."""
        metadata = importlib.import_module("importlib.metadata")
        wanted = re.sub(r"[-_.]+", "_", distribution_name).lower()
        for entry in ModPath(self._mod.content.files, self._folder).iterdir():
            name = entry.name.partition("-")[0].replace(".", "_").lower()
            if name == wanted and entry.name.endswith(".dist-info"):
                found, attribute = metadata.PathDistribution(entry), _TAKE_A_DISTRIBUTION[function]
                return getattr(found, attribute) if attribute else found
        if self._in_library:
            raise metadata.PackageNotFoundError(distribution_name)
        return getattr(metadata, function)(distribution_name)
