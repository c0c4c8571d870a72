"""All the text that the player may read of a mod, or of the window."""

import ast
from collections.abc import Iterator, Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

from landwright.base.home import Home
from landwright.base.text import label
from landwright.engine.catalog import Catalog, mod_of
from landwright.lab.check.dependencies import Dependencies
from landwright.language.extraction import Extraction, SourceText
from landwright.mods.content.h1 import MANIFEST
from landwright.mods.content.mod import Mod
from landwright.mods.content.python_source import PythonSource
from landwright.worker.setup import Setup

_LABELLED = "readouts", "resources", "panels", "overlays"


def of_window() -> Extraction:
    root = Path(__file__).parents[1]
    paths = (path.relative_to(root) for path in sorted(root.rglob("*.py")))
    ours = (p for p in paths if not {"bundled", "examples", "templates"} & set(p.parts))
    trees = {path.as_posix(): ast.parse((root / path).read_bytes()) for path in ours}
    return Extraction(trees, only_phrases=True)


def of_mod(mod: Mod, setup: Setup) -> Extraction:
    """This loads a world's mod, as its labels may be worked out."""
    source = PythonSource(mod)
    for omission in source.omissions:
        setup.note(f"warning: {omission}")
    texts = Extraction({path: source.tree(path) for path in source.readable})
    about = [*mod.manifest.about.values(), *_of_schemas(mod.manifest.declared)]
    texts.found += (SourceText(text, path=MANIFEST) for text in about)
    if mod.entry and not mod.manifest.local:
        modset = Dependencies.of(Home.find(setup.home), [mod]).modsets(mod)[-1]
        with closing(setup.start(modset)) as simulation:
            texts.found += map(SourceText, _declared(mod, simulation.catalog))
    return texts


def _declared(mod: Mod, catalog: Catalog) -> Iterator[str]:
    for verb in catalog.offered.values():
        if mod_of(verb.id) == mod.id:
            yield from (verb.label, verb.category, verb.description, *_of_schemas(verb.params))
    for generator in catalog.generators.values():
        if mod_of(generator.id) == mod.id:
            yield from map(label, [generator.id.partition(":")[2], *generator.attachments])
            yield from (generator.description, *_of_schemas(generator.params))
    for name in (name for name in (*catalog.layers, *catalog.entities) if mod_of(name) == mod.id):
        yield from map(label, [name.partition(":")[2], *catalog.entities.get(name, ())])
    for kind in _LABELLED:
        labels = catalog.contributions[kind]
        yield from (text for name, text in labels.items() if mod_of(name) == mod.id)


def _of_schemas(declared: Mapping[str, Mapping[str, Any]]) -> Iterator[str]:
    for name, schema in declared.items():
        texts = schema.get("title") or label(name), schema.get("description")
        yield from (text for text in (*texts, *schema.get("enum", ())) if isinstance(text, str))
