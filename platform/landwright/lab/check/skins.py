"""Checks a skin against the mods that it names, and that its own files decode."""

import posixpath
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from landwright.art.files import ArtFile, Kind
from landwright.base.errors import ModFault, Unresolvable
from landwright.base.text import shortened, suggestion
from landwright.engine.catalog import Catalog, mod_of
from landwright.lab.check import art
from landwright.lab.check.dependencies import Dependencies
from landwright.lab.findings import Finding
from landwright.mods.composition import ModSet
from landwright.mods.content.mod import Mod

_KINDS: dict[str, Kind] = {".glb": "model", ".gltf": "model", ".ogg": "sound", ".wav": "sound"}


def findings(
    mod: Mod, dependencies: Dependencies, load: Callable[[ModSet], Catalog]
) -> Iterator[Finding]:
    looks, files = (mod.manifest.skin.get(key, {}) for key in ("looks", "files"))
    own: list[ArtFile] = []
    for name in sorted({*map(mod_of, looks), *files}):
        mistakes, declared = list[str](), []
        try:
            modset = dependencies.at_hand(name)
            target, catalog = next(one for one in modset.mods if one.id == name), load(modset)
        except (ModFault, Unresolvable) as error:
            why = str(error).partition("\n")[0]
            message = f"The names that the skin takes from {name} were not checked. {why}"
            yield Finding("warning", "art", (mod.id,), message)
        else:
            declared = list(art.declared(target, catalog))
            mistakes += _wrong_looks({n: c for n, c in looks.items() if mod_of(n) == name}, catalog)
            mistakes += _wrong_files(files.get(name, {}), target)
        yield from (Finding("error", "art", (mod.id,), mistake) for mistake in mistakes)
        for theirs, path in files.get(name, {}).items():
            guess = ArtFile(_KINDS.get(posixpath.splitext(theirs)[1].lower(), "picture"), theirs)
            uses = [use for use in declared if use.path == guess.path] or [guess]
            own += (use._replace(written=path) for use in uses)
    yield from art.undecodable(mod, own)


def _wrong_looks(looks: Mapping[str, Mapping[str, Any]], catalog: Catalog) -> Iterator[str]:
    for name, change in looks.items():
        if (look := catalog.looks.get(name)) is None:
            yield (
                f"The skin changes {name}, but {mod_of(name)} draws no such layer or entity type. "
                f"{suggestion(name, catalog.looks)}"
            )
        elif "ramp" in change and "ramp" not in look:
            yield f"The skin gives {name} a ramp, but that is an entity type. Give it a colour."
        elif "colour" in change and "ramp" in look and not look["scatter"]:
            yield f"The skin gives {name} a colour, but that layer scatters nothing. Give a ramp."


def _wrong_files(files: Mapping[str, str], target: Mod) -> Iterator[str]:
    for theirs in files:
        if (path := ArtFile("picture", theirs).path) not in target.content.files:
            yield (
                f"The skin replaces {shortened(theirs, 200)}, but {target} has no such file. "
                f"{suggestion(path, target.content.files)}"
            )
