"""Reading a mod's code for what a run on one machine can miss."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass

from landwright.engine import blame
from landwright.engine.loader import HOOKS
from landwright.lab.findings import Finding, Severity
from landwright.mods.mod import Mod

_ALLOWED = "# deterministic"
_OUTSIDE_THE_WORLD = ("landwright_adjudicators", "landwright_readouts")
_FLOATS = (
    "a?(arc)?(sin|cos|tan)h?|(arc|a)tan2|exp(2|m1)?|log(2|10|1p|addexp2?)?|float_power|cbrt|hypot"
    "|erfc?|l?gamma|sinc|angle|(log|geom)space"
)
_Function = ast.FunctionDef | ast.AsyncFunctionDef


@dataclass(frozen=True)
class _Hazard:
    pattern: str
    severity: Severity
    kind: str
    why: str


_HAZARDS = [
    _Hazard(
        rf"(numpy|c?math)\.({_FLOATS})|math\.(pow|dist)|numpy\.(fft|linalg)\..+|scipy\..+",
        "error",
        "float",
        "gives other bits on other CPUs, which rounding hides only most of the time. Use the "
        "SDK's sin, cos, sqrt, distance, curve or ease",
    ),
    _Hazard(
        r"(random|secrets|numpy\.random)\..+|os\.(urandom|getpid)|uuid\.uuid[147]|hash|id",
        "warning",
        "chance",
        "is chance from outside the world, and even with a seed may change with Python or numpy. "
        "Draw from `rng`",
    ),
    _Hazard(
        r"time\.(?!sleep).+|datetime\..*(now|today)",
        "warning",
        "clock",
        "reads the clock. Use `tick`",
    ),
    _Hazard(
        r"os\.(environ|getenv|listdir|scandir|getcwd|cpu_count)|open|(platform|socket|locale)\..+"
        r"|pathlib\.Path|sys\.platform",
        "warning",
        "machine",
        "depends on the machine. Use world settings, and `mod.read(path)` for files",
    ),
    _Hazard(r"landwright(\..+)?", "warning", "host", "is no part of the SDK. Use landwright_sdk"),
]
_POWER = _Hazard("", "error", "float", _HAZARDS[0].why)
_SORT = _Hazard(
    "",
    "error",
    "unstable_sort",
    "orders ties differently on other CPUs. Use argsort(kind='stable')",
)


class Source:
    def __init__(self, mod: Mod) -> None:
        self._mod = mod
        self._trees = {path: tree for path in mod.content.files if (tree := _parsed(mod, path))}

    @property
    def has_sets(self) -> bool:
        return any(
            isinstance(node, ast.Set | ast.SetComp) or _name(node) in ("set", "frozenset")
            for tree in self._trees.values()
            for node in ast.walk(tree)
        )

    def findings(self, adjudicating: bool) -> Iterator[Finding]:
        """An `adjudicating` mod's own hooks, and other mods', are taken to serve wishes."""
        seen = set()
        for path, statement in self._simulating(adjudicating):
            imported = _imports(self._trees[path])
            for node in ast.walk(statement):
                if isinstance(node, ast.expr) and (found := _hazard(node, imported)):
                    name, hazard = found
                    if (place := (path, node.lineno, hazard.kind)) not in seen:
                        seen.add(place)
                        yield from self._finding(hazard, f"{name} {hazard.why}", path, node.lineno)

    def _finding(self, hazard: _Hazard, what: str, path: str, number: int) -> Iterator[Finding]:
        if _ALLOWED.encode() not in self._mod.content.files[path].splitlines()[number - 1]:
            where = blame.where([(self._mod.path_of(path), number)], self._mod)
            escape = f"\nIf it cannot reach the world, end that line with `{_ALLOWED}`."
            message = f"{what}.{where}{escape if hazard.kind != 'hook' else ''}"
            yield Finding(hazard.severity, hazard.kind, (self._mod.id,), message)

    def stray_hooks(self) -> Iterator[Finding]:
        """The loader sees only the entry module, and lets an optional hook be misspelt."""
        entry = (self._mod.entry or "").replace(".", "/")
        entries = [
            tree for p, tree in self._trees.items() if p in (f"{entry}.py", f"{entry}/__init__.py")
        ]
        mentioned = {name for tree in entries for name in _mentions(tree)}
        imports = (n for tree in entries for n in ast.walk(tree) if isinstance(n, ast.ImportFrom))
        takes_all = any(one.level and one.names[0].name == "*" for one in imports)
        marks = {name for tree in self._trees.values() for name in _mentions(tree)}
        if not ({"hookimpl", "hookspec"} & marks or self._mod.manifest.patches):
            message = "It has no hooks, so it adds nothing. Mark one with @hookimpl."
            yield Finding("warning", "hook", (self._mod.id,), message)
        for path, tree in self._trees.items():
            for node in ast.walk(tree):
                if not (isinstance(node, _Function) and (hook := _hook(node))):
                    continue
                if tree in entries and node not in tree.body and node.name not in mentioned:
                    what = "is not at the top level, so it is never called. Move it out"
                elif tree not in entries and node.name not in mentioned and not takes_all:
                    what = f"is never called, as {entry}.py does not have it. Import it there"
                elif hook.startswith("landwright_") and hook not in HOOKS:
                    what = "is no hook of this Landwright. Check its spelling"
                else:
                    continue
                hazard = _Hazard("", "error", "hook", "")
                yield from self._finding(hazard, f"{hook} {what}", path, node.lineno)

    def _simulating(self, adjudicating: bool) -> list[tuple[str, ast.stmt]]:
        """The top-level statements that the simulation's hooks can reach, going by names."""
        statements = [(path, one) for path, tree in self._trees.items() for one in tree.body]
        reached: list[tuple[str, ast.stmt]] = [
            (path, one)
            for path, one in statements
            if isinstance(one, _Function)
            and (hook := _hook(one))
            and hook not in _OUTSIDE_THE_WORLD
            and (hook in HOOKS or not adjudicating)
        ]
        for path, statement in reached:  # it grows as it goes
            wanted = _mentions(statement)
            aliases = (n for n in ast.walk(self._trees[path]) if isinstance(n, ast.alias))
            wanted |= {alias.name for alias in aliases if alias.asname in wanted}
            reached += [one for one in statements if one not in reached and _binds(one[1]) & wanted]
        return sorted(reached, key=lambda one: (one[0], one[1].lineno))


def _parsed(mod: Mod, path: str) -> ast.Module | None:
    try:
        return ast.parse(mod.content.files[path]) if path.endswith(".py") else None
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None  # loading it says so


def _name(node: ast.AST) -> str | None:
    return getattr(node, "id", None) or getattr(node, "attr", None)


def _hook(function: _Function) -> str | None:
    for decorator in function.decorator_list:
        call = decorator if isinstance(decorator, ast.Call) else None
        if _name(call.func if call else decorator) == "hookimpl":
            options = (
                {k.arg: getattr(k.value, "value", None) for k in call.keywords} if call else {}
            )
            return str(options.get("specname") or function.name)
    return function.name if function.name in HOOKS else None


def _mentions(root: ast.AST) -> set[str]:
    names = (node.name if isinstance(node, ast.alias) else _name(node) for node in ast.walk(root))
    return {name for name in names if name}


def _binds(statement: ast.stmt) -> set[str]:
    """The names that it defines, or may change."""
    if isinstance(statement, _Function | ast.ClassDef):
        return {statement.name}
    if isinstance(statement, ast.Assign):
        return {name for target in statement.targets for name in _mentions(target)}
    if isinstance(statement, ast.AnnAssign):
        return _mentions(statement.target)
    return set() if isinstance(statement, ast.Import | ast.ImportFrom) else _mentions(statement)


def _imports(tree: ast.Module) -> dict[str, str]:
    """What each name of a file stands for, if it came from outside the mod."""
    found = {name: name for name in ("open", "hash", "id")}
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            for alias in node.names:
                top = alias.name.partition(".")[0]
                found[alias.asname or top] = alias.name if alias.asname else top
        elif isinstance(node, ast.ImportFrom):
            prefix = "." * node.level + (node.module or "")
            found |= {one.asname or one.name: f"{prefix}.{one.name}" for one in node.names}
        elif isinstance(node, ast.arg | _Function):
            found.pop(node.arg if isinstance(node, ast.arg) else node.name, None)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            found.pop(node.id, None)
    return found


def _dotted(node: ast.expr, imported: dict[str, str]) -> str | None:
    if isinstance(node, ast.Attribute):
        return (owner := _dotted(node.value, imported)) and f"{owner}.{node.attr}"
    return imported.get(node.id) if isinstance(node, ast.Name) else None


def _hazard(node: ast.expr, imported: dict[str, str]) -> tuple[str, _Hazard] | None:
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Pow) and _is_float(node):
        return "** on a float", _POWER
    if isinstance(node, ast.Call):
        if _dotted(node.func, imported) in ("numpy.power", "numpy.pow") and _is_float(node):
            return "numpy.power on a float", _POWER
        if (name := _name(node.func)) in ("argsort", "argpartition"):
            given = [*node.args, *(keyword.value for keyword in node.keywords)]
            stable = {getattr(one, "value", None) for one in given} & {"stable", "mergesort", True}
            return None if stable else (name, _SORT)
    name = _dotted(node, imported)
    return next(((name, one) for one in _HAZARDS if name and re.fullmatch(one.pattern, name)), None)


def _is_float(root: ast.expr) -> bool:
    return any(
        isinstance(node, ast.Div) or isinstance(getattr(node, "value", None), float)
        for node in ast.walk(root)
    )
