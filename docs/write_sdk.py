"""Writes sdk.md from the SDK's own source. A test fails if the page is out of date."""

import ast
import itertools
import re
from collections.abc import Iterator
from pathlib import Path

import landwright_sdk

PAGE = Path(__file__).with_name("sdk.md")
PUBLIC = landwright_sdk.__all__
SECTIONS = {
    "hooks": "Hooks",
    "contribution": "Contributions",
    "work": "Reading and writing the world",
    "verbs": "Verbs and resources",
    "layers": "Layers and upgrades",
    "entities": "Entity types",
    "columns": "Entities of one type",
    "art/figures": "Models, sprites and shapes",
    "art/cues": "Cues",
    "systems": "Systems, signals and listeners",
    "cooperation": "Modifiers, services and readouts",
    "interface/panels": "Panels and overlays",
    "interface/widgets": "Widgets",
    "interface/phrases": "Phrases",
    "generators": "Generators and features",
    "pictures": "Pictures",
    "cells": "Cells",
    "chance": "Chance",
    "maths": "Maths",
    "geometry": "Geometry",
    "space/places": "Places",
    "space/proximity": "The nearest",
    "space/crowds": "Crowds",
    "space/steering": "Steering",
    "space/flow": "Flow fields",
    "dice": "Dice",
    "wishes/adjudicators": "Adjudicators",
    "wishes/landmarks": "Landmarks",
}
BASES = "View", "Work", "Artwork"
HEAD = """# SDK reference

Every public name of `landwright_sdk`. `python docs/write_sdk.py` writes this page from the source.
[What a mod can do](mods.md) shows how the parts fit together. In a signature, what follows `*` is
given by keyword.
"""


def page() -> str:
    folder = Path(landwright_sdk.__file__).parent
    imports = ast.parse((folder / "__init__.py").read_text("utf-8")).body
    modules = {
        node.module.replace(".", "/") for node in imports if isinstance(node, ast.ImportFrom)
    }
    assert modules <= SECTIONS.keys(), f"give these a section: {modules - SECTIONS.keys()}"
    parts = [HEAD]
    for module, title in SECTIONS.items():
        body = ast.parse((folder / f"{module}.py").read_text("utf-8")).body
        body = [node for node in body if not internal(node)]
        parts += [f"## {title}\n", *table(body)]
        for node in body:
            if isinstance(node, ast.ClassDef):
                parts += [f"### {node.name}\n", f"{about(node)}\n", *table(node.body)]
    return "\n".join(part for part in parts if part.strip())


def internal(node: ast.stmt) -> bool:
    if isinstance(node, ast.ClassDef):
        return node.name.startswith("_")
    if isinstance(node, ast.FunctionDef | ast.Assign | ast.AnnAssign):
        return re.match(r"\w+", getattr(node, "name", ast.unparse(node)))[0] not in PUBLIC
    return False


def about(node: ast.ClassDef) -> str:
    text = prose(ast.get_docstring(node))
    bases = [name for base in node.bases if (name := ast.unparse(base)) in BASES]
    if node.decorator_list and (fields := list(arguments(node))):
        text = f"`{node.name}({', '.join(fields)})`\n\n{text}"
    return text + "".join(f" It has all that [`{base}`](#{base.lower()}) has." for base in bases)


def arguments(node: ast.ClassDef) -> Iterator[str]:
    if "Contribution" in map(ast.unparse, node.bases):
        yield "name"
    if "Artwork" in map(ast.unparse, node.bases):
        yield "file"
    for field in node.body:
        if isinstance(field, ast.AnnAssign):
            default = field.value and ast.unparse(field.value)
            name = re.sub("^_$", "*", ast.unparse(field.target))
            yield f"{name}={'{}' if 'default_factory' in default else default}" if default else name


def table(body: list[ast.stmt]) -> Iterator[str]:
    rows = {}
    for node, after in itertools.zip_longest(body, body[1:]):
        said = after.value.value if isinstance(after, ast.Expr) else None
        if isinstance(node, ast.FunctionDef):
            rows[node.name] = signature(node), ast.get_docstring(node)
        elif isinstance(node, ast.AnnAssign):
            alias = ast.unparse(node.annotation) == "TypeAlias"
            name, kind = ast.unparse(node.target), node.value if alias else node.annotation
            rows[name] = f"{name}{' =' if alias else ':'} {ast.unparse(kind)}", said
        elif isinstance(node, ast.Assign):
            rows[ast.unparse(node.targets[0])] = ast.unparse(node), said
    lines = [
        f"| `{code}` | {prose(text)} |"
        for name, (code, text) in rows.items()
        if not name.startswith("_")
    ]
    if lines:
        yield "| | |\n|---|---|\n" + "".join(f"{escaped(line)}\n" for line in lines)


def escaped(row: str) -> str:
    return re.sub(r"`[^`]*`", lambda code: re.sub(r"(?<!\\)\|", r"\|", code[0]), row)


def signature(node: ast.FunctionDef) -> str:
    result = ast.unparse(node.returns) if node.returns else "None"
    if "property" in map(ast.unparse, node.decorator_list):
        return f"{node.name}: {result}"
    return f"{node.name}({re.sub('^self(, )?', '', ast.unparse(node.args))}) -> {result}"


def prose(text: str | None) -> str:
    return " ".join((text or "").split())


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
