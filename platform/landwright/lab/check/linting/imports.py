"""Finding the packages that a mod's source imports from outside its hash."""

import ast
import re
import sys
from collections.abc import Iterator
from typing import NamedTuple

from landwright.lab.check.linting.hazards import mentions, name_of
from landwright.mods.content.libraries import SUPPLIED
from landwright.mods.content.mod import Mod

_CATCH_IT = {"ImportError", "ModuleNotFoundError", "Exception", "BaseException"}


class Import(NamedTuple):
    package: str
    line: int
    binds: str
    """The name that it gives, `*` for all, or nothing if it is a call."""
    guarded: bool
    """Whether the code goes on without the package."""


def foreign_imports(mod: Mod, statement: ast.stmt) -> list[Import]:
    at_hand = SUPPLIED | mod.libraries | sys.stdlib_module_names
    return [one for one in _imports(statement) if one.package not in at_hand]


def complaint(mod: Mod, found: Import) -> str:
    package, files = found.package, mod.content.files
    if package == "landwright":
        return "landwright is not part of the SDK. Use landwright_sdk"
    if any(path.startswith((f"{package}.py", f"{package}/")) for path in files):
        return f"{package} is the mod's own, so import it relatively: `from . import {package}`"
    copies = (re.match(rf"(\w+)/{re.escape(package)}(/__init__)?\.py$", path) for path in files)
    if not mod.manifest.libraries and (copy := next(filter(None, copies), None)):
        return (
            f"{package} is in {copy[1]}/. If it is your own, import it relatively. If it is a "
            f'library, put libraries = "{copy[1]}" in mod.toml'
        )
    risk = (
        "the mod may act differently for players who have it"
        if found.guarded
        else "another player may lack it or have another version"
    )
    folder = mod.manifest.libraries or "lib"
    naming = "" if mod.manifest.libraries else f', and put libraries = "{folder}" in mod.toml'
    return (
        f"{package} is outside the mod's hash, so {risk}. Use only the SDK, numpy, Pillow and the "
        f"standard library, or copy a pure-Python library into the mod's {folder}/{naming}"
    )


def _imports(statement: ast.stmt) -> Iterator[Import]:
    waiting: list[tuple[ast.AST, bool]] = [(statement, False)]
    while waiting:  # no recursion, as an expression may be deeper than the stack
        node, guarded = waiting.pop()
        for module, binds in _named(node):
            yield Import(module.partition(".")[0], getattr(node, "lineno", 1), binds, guarded)
        skipped = node.body if isinstance(node, ast.If) and _never_holds(node.test) else []
        tried = _tried(node)
        children = [one for one in ast.iter_child_nodes(node) if one not in skipped]
        waiting += [(one, guarded or one in tried) for one in reversed(children)]


def _named(node: ast.AST) -> Iterator[tuple[str, str]]:
    """Each module that the node imports absolutely, with the name that it binds."""
    if isinstance(node, ast.Import):
        yield from ((one.name, one.asname or one.name.partition(".")[0]) for one in node.names)
    elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
        yield from ((node.module, one.asname or one.name) for one in node.names)
    elif isinstance(node, ast.Call) and name_of(node.func) in ("import_module", "__import__"):
        for given in [*node.args, *(one.value for one in node.keywords if one.arg == "name")][:1]:
            if isinstance(name := getattr(given, "value", None), str) and name[:1].isidentifier():
                yield name, ""


def _never_holds(test: ast.expr) -> bool:
    if isinstance(test, ast.Compare) and name_of(test.left) == "__name__":
        return isinstance(test.ops[0], ast.Eq)  # the file is being run as a script
    return name_of(test) == "TYPE_CHECKING"


def _tried(node: ast.AST) -> list[ast.stmt]:
    """The node's statements whose ImportError it catches."""
    if isinstance(node, ast.Try):
        caught = any(not one.type or mentions(one.type) & _CATCH_IT for one in node.handlers)
        return node.body if caught else []
    if isinstance(node, ast.With):
        managers = (mentions(one.context_expr) for one in node.items)
        return node.body if any("suppress" in one and one & _CATCH_IT for one in managers) else []
    return []
