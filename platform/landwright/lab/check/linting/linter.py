"""Static analysis of a mod's code, for problems that runs on one machine can miss."""

import ast
from collections.abc import Iterator

from landwright.base.errors import InvalidInput
from landwright.engine import blame
from landwright.engine.loading.hooks import HOOKS
from landwright.engine.loading.kinds import KINDS
from landwright.lab.check.linting.hazards import (
    Function,
    Hazard,
    binds,
    hazard_of,
    imports,
    lost_writes,
    mentions,
    name_of,
)
from landwright.lab.check.linting.imports import complaint, foreign_imports
from landwright.lab.findings import Finding
from landwright.mods.content import libraries
from landwright.mods.content.mod import Mod
from landwright.mods.content.python_source import PythonSource

_SUPPRESSION = "# deterministic"
_OUTSIDE_THE_WORLD = [
    "landwright_adjudicators",
    *(f"landwright_{plural}" for plural, kind in KINDS.items() if kind.query),
]
_IMPORT = Hazard("", "warning", "import", "")


class Linter:
    def __init__(self, mod: Mod) -> None:
        self._mod, source = mod, PythonSource(mod)
        self._omissions = source.omissions
        self.trees = {path: tree for path in source.readable if (tree := _parsed(source, path))}
        """The author's code. Libraries are judged only by how the mod runs."""

    @property
    def has_sets(self) -> bool:
        return bool(self._mod.libraries or self._omissions) or any(
            isinstance(node, ast.Set | ast.SetComp) or name_of(node) in ("set", "frozenset")
            for tree in self.trees.values()
            for node in ast.walk(tree)
        )

    def findings(self, adjudicating: bool) -> Iterator[Finding]:
        """Find hazards in the code that the simulation can reach.

        In an `adjudicating` mod, hooks that are not Landwright's own are skipped, on the
        assumption that they only serve wishes.
        """
        for omission in self._omissions:
            yield Finding("warning", "unread", (self._mod.id,), omission)
        seen, reachable = set(), self._reachable(adjudicating)
        yield from self._foreign_imports(reachable)
        for path, statement in reachable:
            imported = imports(self.trees[path])
            for number, hazard in lost_writes(statement):
                yield from self._finding(hazard, hazard.why, path, number)
            for node in ast.walk(statement):
                if isinstance(node, ast.expr) and (found := hazard_of(node, imported)):
                    name, hazard = found
                    if (place := (path, node.lineno, hazard.kind)) not in seen:
                        seen.add(place)
                        yield from self._finding(hazard, f"{name} {hazard.why}", path, node.lineno)

    def _foreign_imports(self, reachable: list[tuple[str, ast.stmt]]) -> Iterator[Finding]:
        """Code that no world runs may try for a package, or import a client if it goes online."""
        mod, seen = self._mod, set()
        for message in libraries.shadowing(mod.id, mod.manifest.libraries, mod.libraries):
            yield Finding("error", "import", (mod.id,), message)
        for message in libraries.leftovers(mod.manifest.libraries, mod.content.files):
            yield Finding("warning", "import", (mod.id,), message)
        used = {name for _, statement in reachable for name in {"*", *mentions(statement)}}
        statements = ((path, one) for path, tree in self.trees.items() for one in tree.body)
        for path, statement in statements:
            for found in foreign_imports(mod, statement):
                in_world = found.binds in used or (path, statement) in reachable
                excused = not in_world and (found.guarded or mod.manifest.permissions.network)
                elsewhere = in_world and found.package == "landwright"  # it is a `host` hazard
                if not (
                    excused or elsewhere or (place := (path, found.line, found.package)) in seen
                ):
                    seen.add(place)
                    yield from self._finding(_IMPORT, complaint(mod, found), path, found.line)

    def _finding(self, hazard: Hazard, what: str, path: str, number: int) -> Iterator[Finding]:
        if _SUPPRESSION.encode() not in self._mod.content.files[path].splitlines()[number - 1]:
            where = blame.source_lines([(self._mod.path_of(path), number)], self._mod)
            escape = f"\nIf it cannot affect the world, end that line with `{_SUPPRESSION}`."
            message = f"{what}.{where}{escape if hazard.kind != 'hook' else ''}"
            yield Finding(hazard.severity, hazard.kind, (self._mod.id,), message)

    def hook_findings(self) -> Iterator[Finding]:
        """Find mistakes in hooks that the loader lets pass.

        The loader sees only the entry module, and cannot tell that an optional hook is misspelt.
        """
        entry = (self._mod.entry or "").replace(".", "/")
        entries = [
            tree for p, tree in self.trees.items() if p in (f"{entry}.py", f"{entry}/__init__.py")
        ]
        mentioned = {name for tree in entries for name in mentions(tree)}
        pulls = (n for tree in entries for n in ast.walk(tree) if isinstance(n, ast.ImportFrom))
        takes_all = any(one.level and one.names[0].name == "*" for one in pulls)
        takes_all |= bool(self._omissions and not entries)  # an unread entry may import anything
        marks = {name for tree in self.trees.values() for name in mentions(tree)}
        if not (
            {"hookimpl", "hookspec"} & marks
            or self._omissions
            or self._mod.manifest.patches
            or self._mod.manifest.skin
            or (self._mod.manifest.requires and not self.trees)
            or any(path.startswith(("locale/", "fonts/")) for path in self._mod.content.files)
        ):
            message = "The mod has no hooks, so it adds nothing. Mark a function with @hookimpl."
            yield Finding("warning", "hook", (self._mod.id,), message)
        given: set[str] = set()
        for path, tree in self.trees.items():
            for node in ast.walk(tree):
                if not (isinstance(node, Function) and (hook := _hook(node))):
                    continue
                for warning in self._hook_warnings(hook, _options(node) or {}):
                    hazard = Hazard("", "warning", "hook", "")
                    yield from self._finding(hazard, warning, path, node.lineno)
                if tree in entries and node not in tree.body and node.name not in mentioned:
                    what = "is not at the top level, so it is never called. Move it out"
                elif tree not in entries and node.name not in mentioned and not takes_all:
                    what = f"is never called, as it is not in {entry}.py. Import it there"
                elif hook.startswith("landwright_") and hook not in HOOKS:
                    what = "is not a hook in this version of Landwright. Check its spelling"
                elif hook in given and hook not in HOOKS:
                    what = (
                        "is given twice, and `gather` keeps only one result. Return both from one"
                    )
                else:
                    given.add(hook)
                    continue
                hazard = Hazard("", "error", "hook", "")
                yield from self._finding(hazard, f"{hook} {what}", path, node.lineno)

    def _hook_warnings(self, hook: str, options: dict[str | None, object]) -> Iterator[str]:
        for option in filter(options.get, ("tryfirst", "trylast")):
            yield f"{option} does nothing, since hooks are called in load order. Remove it"
        owners = ("landwright", self._mod.id, *self._mod.manifest.dependencies)
        if not hook.startswith(tuple(f"{owner}_" for owner in owners)):
            yield f"{hook} is a hook of a mod that mod.toml does not name. Add that to [optional]"

    def _reachable(self, adjudicating: bool) -> list[tuple[str, ast.stmt]]:
        """The top-level statements that the simulation's hooks can reach, matched by name."""
        statements = [(path, one) for path, tree in self.trees.items() for one in tree.body]
        reached: list[tuple[str, ast.stmt]] = [
            (path, one)
            for path, one in statements
            if isinstance(one, Function)
            and (hook := _hook(one))
            and hook not in _OUTSIDE_THE_WORLD
            and (hook in HOOKS or not adjudicating)
        ]
        for path, statement in reached:  # the list grows during the loop
            wanted = mentions(statement)
            aliases = (n for n in ast.walk(self.trees[path]) if isinstance(n, ast.alias))
            wanted |= {alias.name for alias in aliases if alias.asname in wanted}
            reached += [one for one in statements if one not in reached and binds(one[1]) & wanted]
        return sorted(reached, key=lambda one: (one[0], one[1].lineno))


def _parsed(source: PythonSource, path: str) -> ast.Module | None:
    try:
        return source.tree(path)
    except InvalidInput:
        return None  # loading the mod reports the error


def _hook(function: Function) -> str | None:
    if (options := _options(function)) is not None:
        return str(options.get("specname") or function.name)
    return function.name if function.name in HOOKS else None


def _options(function: Function) -> dict[str | None, object] | None:
    """The keyword arguments of the function's @hookimpl, or None if it has no such decorator."""
    for decorator in function.decorator_list:
        call = decorator if isinstance(decorator, ast.Call) else None
        if name_of(call.func if call else decorator) == "hookimpl":
            return {k.arg: getattr(k.value, "value", None) for k in call.keywords} if call else {}
    return None
