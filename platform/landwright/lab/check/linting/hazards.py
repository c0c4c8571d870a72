"""The linter's rules: code that can make a replay differ, recognised by the names it uses."""

import ast
import math
import random
import re
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from landwright.lab.findings import Severity

_FLOAT = "a float"
_FLOATS = (
    "a?(arc)?(sin|cos|tan)h?|(arc|a)tan2|exp(2|m1)?|log(2|10|1p|addexp2?)?|float_power|cbrt|hypot"
    "|erfc?|l?gamma|sinc|angle|(log|geom)space"
)
_STAR_IMPORTABLE = {module.__name__: module for module in (math, random, time, np)}
Function = ast.FunctionDef | ast.AsyncFunctionDef


@dataclass(frozen=True)
class Hazard:
    pattern: str
    severity: Severity
    kind: str
    why: str


_HAZARDS = [
    Hazard(
        rf"(numpy|c?math)\.({_FLOATS})|math\.(pow|dist)|numpy\.(fft|linalg)\..+|scipy\..+",
        "error",
        "float",
        "gives slightly different results on different CPUs, and rounding does not always hide "
        "that. Use the SDK's sin, cos, sqrt, distance, curve or ease",
    ),
    Hazard(
        r"(random|secrets|numpy\.random)\..+|os\.(urandom|getpid)|uuid\.uuid[147]|hash|id",
        "warning",
        "chance",
        "gives random values from outside the world. Even if seeded, they may change with the "
        "version of Python or numpy. Take random numbers from `rng`",
    ),
    Hazard(
        r"time\.(?!sleep).+|datetime\..*(now|today)",
        "warning",
        "clock",
        "reads the clock. Use `tick`",
    ),
    Hazard(
        r"os\.(environ|getenv|listdir|scandir|getcwd|cpu_count)|open|(platform|socket|locale)\..+"
        r"|pathlib\.Path|sys\.platform",
        "warning",
        "machine",
        "depends on the machine. Use world settings, and `mod.read(path)` for files",
    ),
    Hazard(r"landwright(\..+)?", "warning", "host", "is not part of the SDK. Use landwright_sdk"),
]
_POWER = Hazard("", "error", "float", _HAZARDS[0].why)
_SORT = Hazard(
    "",
    "error",
    "unstable_sort",
    "orders ties differently on other CPUs. Use argsort(kind='stable')",
)
_GLOBAL = Hazard(
    "", "warning", "hidden_state", "A global changes here, and no save holds it. Keep it in `state`"
)
_REBOUND = Hazard(
    "",
    "warning",
    "no_effect",
    "This makes a new array, and leaves the layer or the field as it was. Write `+=`, or `[:] =`",
)


def name_of(node: ast.AST) -> str | None:
    return getattr(node, "id", None) or getattr(node, "attr", None)


def mentions(root: ast.AST) -> set[str]:
    names = (node.name if isinstance(node, ast.alias) else name_of(node) for node in ast.walk(root))
    return {name for name in names if name}


def binds(statement: ast.stmt) -> set[str]:
    """The names that a statement defines or may change."""
    if isinstance(statement, Function | ast.ClassDef):
        return {statement.name}
    if isinstance(statement, ast.Assign):
        return {name for target in statement.targets for name in mentions(target)}
    if isinstance(statement, ast.If) and "__name__" in mentions(statement.test):
        return set()
    if isinstance(statement, ast.AnnAssign):
        return mentions(statement.target)
    return set() if isinstance(statement, ast.Import | ast.ImportFrom) else mentions(statement)


def imports(tree: ast.Module) -> dict[str, str]:
    """Map each imported name in a file to its dotted path, and each float constant to _FLOAT."""
    found = {name: name for name in ("open", "hash", "id")}
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            for alias in node.names:
                top = alias.name.partition(".")[0]
                found[alias.asname or top] = alias.name if alias.asname else top
        elif isinstance(node, ast.ImportFrom):
            prefix = "." * node.level + (node.module or "")
            if node.names[0].name == "*" and prefix in _STAR_IMPORTABLE:
                found |= {name: f"{prefix}.{name}" for name in dir(_STAR_IMPORTABLE[prefix])}
            found |= {one.asname or one.name: f"{prefix}.{one.name}" for one in node.names}
        elif isinstance(node, ast.arg | Function):
            found.pop(node.arg if isinstance(node, ast.arg) else node.name, None)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            found.pop(node.id, None)
    for statement in tree.body:
        if isinstance(statement, ast.Assign) and _is_float(statement.value, {}):
            found |= dict.fromkeys(binds(statement), _FLOAT)
    return found


def _dotted(node: ast.expr, imported: dict[str, str]) -> str | None:
    if isinstance(node, ast.Attribute):
        return (owner := _dotted(node.value, imported)) and f"{owner}.{node.attr}"
    return imported.get(node.id) if isinstance(node, ast.Name) else None


def hazard_of(node: ast.expr, imported: dict[str, str]) -> tuple[str, Hazard] | None:
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Pow) and _is_float(node, imported):
        return "** on a float", _POWER
    if isinstance(node, ast.Call):
        if _dotted(node.func, imported) in ("numpy.power", "numpy.pow") and _is_float(
            node, imported
        ):
            return "numpy.power on a float", _POWER
        if (name := name_of(node.func)) in ("argsort", "argpartition"):
            given = [*node.args, *(keyword.value for keyword in node.keywords)]
            stable = {getattr(one, "value", None) for one in given} & {"stable", "mergesort", True}
            return None if stable else (name, _SORT)
    name = _dotted(node, imported)
    return next(((name, one) for one in _HAZARDS if name and re.fullmatch(one.pattern, name)), None)


def lost_writes(statement: ast.stmt) -> Iterator[tuple[int, Hazard]]:
    """The lines that update a global, or that rebind a draft's name and never read it again."""
    for function in (node for node in ast.walk(statement) if isinstance(node, Function)):
        nodes = list(ast.walk(function))
        shared = {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
        assignments = [n for n in nodes if isinstance(n, ast.Assign | ast.AugAssign)]
        drafts = _drafts(assignments)
        for node in assignments:
            name = _target(node)
            rebinds = isinstance(node, ast.Assign) and name in mentions(node.value)
            if name in shared and (rebinds or isinstance(node, ast.AugAssign)):
                yield node.lineno, _GLOBAL
            later = (
                n for n in nodes if isinstance(n, ast.Name) and n.lineno > (node.end_lineno or 0)
            )
            looped = any(isinstance(n, ast.For | ast.While) and node in ast.walk(n) for n in nodes)
            if rebinds and name in drafts and not looped and all(n.id != name for n in later):
                yield node.lineno, _REBOUND


def _drafts(assignments: Sequence[ast.Assign | ast.AugAssign]) -> set[str | None]:
    """The names that are given a layer's cells, or a column of entities."""
    given: list[tuple[ast.expr, ast.expr]] = []
    for node in assignments:
        target = node.targets[0] if isinstance(node, ast.Assign) else node.target
        if isinstance(target, ast.Tuple) and isinstance(node.value, ast.Tuple):
            given += zip(target.elts, node.value.elts, strict=False)
        else:
            given.append((target, node.value))
    types = {name_of(target) for target, value in given if _calls(value, "entities")}

    def is_column(value: ast.expr) -> bool:
        return isinstance(value, ast.Subscript) and (
            _calls(value.value, "entities") or name_of(value.value) in types - {None}
        )

    return {name_of(to) for to, value in given if _calls(value, "layer") or is_column(value)}


def _calls(node: ast.expr, method: str) -> bool:
    return isinstance(node, ast.Call) and name_of(node.func) == method


def _target(node: ast.Assign | ast.AugAssign) -> str | None:
    return getattr(node.targets[0] if isinstance(node, ast.Assign) else node.target, "id", None)


def _is_float(root: ast.expr, imported: dict[str, str]) -> bool:
    return any(
        isinstance(node, ast.Div)
        or isinstance(getattr(node, "value", None), float)
        or imported.get(getattr(node, "id", "")) == _FLOAT
        for node in ast.walk(root)
    )
