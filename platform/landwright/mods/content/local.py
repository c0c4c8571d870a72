"""What a local mod may have, and finding what it may not without running it."""

import ast
import posixpath
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from landwright.base.errors import InvalidInput
from landwright.mods.content.mod import Mod
from landwright.mods.content.python_source import PythonSource
from landwright_sdk.hooks import Hooks

_SHOWING_HOOKS = "landwright_readouts", "landwright_panels", "landwright_overlays"
LOCAL_HOOKS = "landwright_adjudicators", *_SHOWING_HOOKS
"""Of the host's hooks, those that only look or advise."""

_MAX_MODULES = 64


class _Definition(NamedTuple):
    path: str
    line: int
    specname: str | None = None


def shows(mod: Mod) -> bool:
    """Whether it is a local mod that may have a readout, a panel or an overlay."""
    return mod.manifest.local and _mentions(mod, *_SHOWING_HOOKS)


def refuse_world_hooks(mod: Mod) -> None:
    """Raise if a local mod plainly has a hook of a world's. The worker finds the rest, at load."""
    wrong = [
        f"  {hook}, in {found.path}, line {found.line}"
        for hook, found in _hooks(mod)
        if hook.startswith("landwright_") and hook in vars(Hooks) and hook not in LOCAL_HOOKS
    ]
    if wrong:
        lines = [
            f"{mod} is a local mod, which no save names, so it cannot have what shapes a world:",
            *wrong,
            "Nothing was changed. Its author must move that into another mod, or remove "
            f'scope = "local" from mod.toml. A local mod may have {", ".join(LOCAL_HOOKS)}.',
        ]
        raise InvalidInput("\n".join(lines))


def unheard_hooks(mod: Mod, others: Mapping[str, Mod]) -> Iterator[str]:
    """A message for each hook of a local mod that only a world calls, and so never for it."""
    for hook, found in _hooks(mod):
        for other in (others[one] for one in mod.manifest.dependencies if one in others):
            is_theirs = hook.startswith(f"{other.id}_") and _mentions(other, f"def {hook}(")
            if is_theirs and not (other.manifest.local or _mentions(other, LOCAL_HOOKS[0])):
                yield (
                    f"{mod} is a local mod, so no world calls its {hook}, in {found.path}, line "
                    f'{found.line}. Its author must remove scope = "local" from mod.toml.'
                )


def _mentions(mod: Mod, *words: str) -> bool:
    sources = (mod.content.files[path] for path in mod.content.files if path.endswith(".py"))
    return any(word.encode() in source for source in sources for word in words)


def _hooks(mod: Mod) -> Iterator[tuple[str, _Definition]]:
    """The functions in a local mod's entry, each under the name that it would have as a hook."""
    if mod.manifest.local and mod.entry:
        entry = mod.entry.replace(".", "/")
        for name, found in _definitions(mod, PythonSource(mod), entry, {}).items():
            yield found.specname or name, found


def _definitions(
    mod: Mod, source: PythonSource, module: str, read: dict[str, dict[str, _Definition]]
) -> dict[str, _Definition]:
    """The functions at the top of a module, with those that it imports from the mod's others."""
    paths = (posixpath.normpath(module + end) for end in ("/__init__.py", ".py"))
    path = next((one for one in paths if one in mod.content.files), None)
    if path is None or path in read or len(read) == _MAX_MODULES:
        return read.get(path or "", {})
    found = read[path] = {}
    for node in _statements(source, path):
        if isinstance(node, ast.FunctionDef):
            found[node.name] = _Definition(path, node.lineno, _specname(node))
        elif isinstance(node, ast.ImportFrom) and node.level:
            steps = [".."] * node.level + (node.module or ".").split(".")
            theirs = _definitions(mod, source, posixpath.join(path, *steps).rstrip("/"), read)
            for alias in node.names:
                if alias.name == "*":
                    found |= theirs
                elif alias.name in theirs:
                    found[alias.asname or alias.name] = theirs[alias.name]
    return found


def _statements(source: PythonSource, path: str) -> list[ast.stmt]:
    try:
        return source.tree(path).body
    except InvalidInput:
        return []


def _specname(function: ast.FunctionDef) -> str | None:
    options = (k for one in function.decorator_list for k in getattr(one, "keywords", ()))
    names = (getattr(k.value, "value", None) for k in options if k.arg == "specname")
    return next((name for name in names if isinstance(name, str)), None)
