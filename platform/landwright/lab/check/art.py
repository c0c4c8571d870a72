"""Checks a mod's art: that each file it names decodes, and that its hash covers them steadily."""

import ast
import posixpath
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from landwright.art.decoder import Decoder, complaint
from landwright.art.files import ArtFile, Kind, art_files
from landwright.base import lfs
from landwright.base.errors import InvalidInput, ModFault, Unresolvable
from landwright.base.text import shortened, suggestion
from landwright.engine.catalog import Catalog, mod_of
from landwright.engine.cues import Cued
from landwright.lab.check.dependencies import Dependencies
from landwright.lab.check.linting.hazards import imports
from landwright.lab.findings import Finding
from landwright.mods.composition import ModSet
from landwright.mods.content import h1
from landwright.mods.content.mod import Mod

_KINDS: dict[str, Kind] = {"Model": "model", "Sprite": "picture", "Sound": "sound", "Icon": "icon"}
_BY_SUFFIX: dict[str, Kind] = {".glb": "model", ".gltf": "model", ".ogg": "sound", ".wav": "sound"}
_AS_IT_IS = re.compile(r"^\*(\S*)[ \t].*(?:-text|binary|eol=lf)", re.MULTILINE)
_SUFFIXES = {".glb", ".gltf", ".bin", ".png", ".jpg", ".jpeg", ".webp", ".ogg", ".wav", ".po"}


def findings(
    mod: Mod,
    catalog: Catalog | None,
    cues: Iterable[Cued],
    trees: Mapping[str, ast.Module],
    icons: Iterable[str],
) -> Iterator[Finding]:
    """`cues` and `icons` are those that trials gave, and `trees` are the mod's source."""
    files = [ArtFile(role, path) for role, path in mod.manifest.illustrations]
    files += _declared(mod, catalog) if catalog else ()
    files += (ArtFile("icon", path) for path in sorted(icons))
    for cued in cues:
        if cued.mod == mod.id:
            files += art_files(cued.cue)
            if cued.cue is None:
                yield Finding("error", "art", (mod.id,), cued.complaint)
    known = {file.path for file in files}
    files += (file for tree in trees.values() for file in _written(tree) if file.path not in known)
    yield from _undecodable(mod, files)
    for message in _hash_warnings(mod):
        yield Finding("warning", "hash", (mod.id,), message)


def skin_findings(
    mod: Mod, dependencies: Dependencies, load: Callable[[ModSet], Catalog]
) -> Iterator[Finding]:
    """Check a skin against the mods that it names, and that its own files decode."""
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
            declared = list(_declared(target, catalog))
            mistakes += _wrong_looks({n: c for n, c in looks.items() if mod_of(n) == name}, catalog)
            mistakes += _wrong_files(files.get(name, {}), target)
        yield from (Finding("error", "art", (mod.id,), mistake) for mistake in mistakes)
        for theirs, path in files.get(name, {}).items():
            guess = ArtFile(_BY_SUFFIX.get(_suffix(theirs), "picture"), theirs)
            uses = [use for use in declared if use.path == guess.path] or [guess]
            own += (use._replace(written=path) for use in uses)
    yield from _undecodable(mod, own)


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


def _undecodable(mod: Mod, files: Iterable[ArtFile]) -> Iterator[Finding]:
    with closing(Decoder()) as decoder:
        for file in dict.fromkeys(files):
            try:
                decoder.decode(file, mod.content.files)
            except InvalidInput as error:
                yield Finding("error", "art", (mod.id,), complaint(mod.id, file, error))


def _declared(mod: Mod, catalog: Catalog) -> Iterator[ArtFile]:
    yield from art_files(catalog.appearances_of(mod.id))
    icons = [(one.id, one.icon) for one in catalog.verbs.values()]
    icons += [(one.id, one.icon) for one in catalog.resources.values()]
    yield from (ArtFile("icon", path) for name, path in icons if path and mod_of(name) == mod.id)


def _written(tree: ast.Module) -> Iterator[ArtFile]:
    """Paths that stand in the source, as a cue may be on a branch that no trial took."""
    # A name that is neither imported nor defined has come by `import *`.
    imported = {name: f"landwright_sdk.{name}" for name in _KINDS} | imports(tree)
    imported |= {
        one.name: "" for one in tree.body if isinstance(one, ast.ClassDef | ast.FunctionDef)
    }
    for call in ast.walk(tree):
        if isinstance(call, ast.Call) and call.args and isinstance(call.func, ast.Name):
            package, _, name = imported.get(call.func.id, "").partition(".")
            if package == "landwright_sdk" and name in _KINDS:
                for path in getattr(call.args[0], "elts", call.args[:1]):
                    if isinstance(path, ast.Constant) and isinstance(path.value, str):
                        yield ArtFile(_KINDS[name], path.value)


def _hash_warnings(mod: Mod) -> Iterator[str]:
    for path in mod.content.unhashed:
        if _suffix(path) in _SUFFIXES and not path.lower().startswith("tests/"):
            yield (
                f"{path} has a name that a mod's hash leaves out, so the game cannot use it.\n"
                "Fix: if the game needs it, rename it, or move it into a folder such as art/."
            )
    if not (folder := Path(mod.place)).is_dir():
        return  # nothing changes the line ends inside a zip
    safe = {*h1.TEXT_SUFFIXES, *_untouched_by_git(folder.absolute())}
    unsafe = () if "" in safe else (one for one in mod.content.files if _suffix(one) not in safe)
    texts = [path for path in unsafe if _has_lines(mod.content.files[path])]
    # One warning will do for all the libraries, with a fix that covers them all.
    warned = [(path, _suffix(path)) for path in texts if not mod.is_library(path)]
    warned += [(path, "") for path in texts if mod.is_library(path)][:1]
    for path, suffix in warned:
        other = "Export it as .glb, or add" if suffix == ".gltf" else "Add"
        yield (
            f"{path} is text, but its line ends count in the mod's hash. If Git or an editor "
            "changes them, saves will take it for another mod.\n"
            f"Fix: {other} the line `*{suffix} -text` to .gitattributes."
        )


def _untouched_by_git(folder: Path) -> Iterator[str]:
    """The suffixes that .gitattributes keeps as they are, with "" for all."""
    for one in (folder, *folder.parents):
        with suppress(OSError):
            yield from _AS_IT_IS.findall((one / ".gitattributes").read_text("utf-8-sig", "replace"))


def _suffix(path: str) -> str:
    return posixpath.splitext(path)[1].lower()


def _has_lines(data: bytes) -> bool:
    """As Git judges it: text has no zero byte near its start. A pointer has its own finding."""
    return b"\0" not in data[:8000] and b"\n" in data and not lfs.is_pointer(data)
