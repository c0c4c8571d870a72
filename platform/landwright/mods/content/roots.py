"""Finding a mod's own folder, its root, in the repository or the zip that it came in."""

import os
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from landwright.base import advice
from landwright.base.errors import InvalidInput
from landwright.base.text import shortened
from landwright.mods.content.h1 import MANIFEST, is_junk

TESTS = frozenset({"test", "tests", "testdata", "fixtures"})
_COPIES = frozenset({"vendor", "vendored", "third_party", "node_modules", "site-packages"})
_MAX_SEARCHED = 200_000
_MAX_LISTED = 20


def in_zip(paths: Iterable[str]) -> list[str]:
    """Each root, as a prefix of its paths. A manifest below another is one of that mod's files."""
    roots = {path[: -len(MANIFEST)] for path in paths if f"/{path}".lower().endswith("/mod.toml")}
    outermost: list[str] = []
    for root in sorted(roots):
        if not (outermost and root.startswith(outermost[-1])):
            outermost.append(root)
    own = [root for root in outermost if not any(map(_holds_others, root.split("/")[:-2]))]
    return own or outermost


def in_folder(folder: Path) -> list[Path]:
    """The roots at or below `folder`, or none if it is too large to search. It follows no link."""
    roots, waiting, seen = list[Path](), [folder], 0
    while waiting:
        with suppress(OSError), os.scandir(current := waiting.pop()) as listed:
            if (seen := seen + len(entries := list(listed))) > _MAX_SEARCHED:
                return []
            if any(one.name.lower() == MANIFEST and not one.is_symlink() for one in entries):
                roots.append(current)
            elif current == folder or not _holds_others(current.name):
                inner = (one.name for one in entries if one.is_dir(follow_symlinks=False))
                waiting += (current / name for name in inner if not is_junk(name))
    return sorted(roots)


def chosen_in(source: Path) -> Path:
    """The one mod in a clone. Any other source is given back, for its reader to judge."""
    with suppress(OSError, ValueError):
        if not {"plugin.py", f"{MANIFEST}.txt"} & {one.name.lower() for one in source.iterdir()}:
            if len(roots := in_folder(source)) > 1:
                raise several(str(source), list(map(str, roots)), "Give the folder of each")
            return roots[0] if roots else source
    return source


def several(place: str, roots: Sequence[str], fix: str) -> InvalidInput:
    return InvalidInput(
        f"{place} holds {len(roots):,} mods. {fix} that you want:{listed_names(roots)}"
    )


def listed_names(names: Sequence[str]) -> str:
    """A line for each of the first few of a stranger's names."""
    lines = [*map(quoted_name, names[:_MAX_LISTED]), *["..."] * (len(names) > _MAX_LISTED)]
    return "".join(f"\n  {line}" for line in lines)


def quoted_name(name: str) -> str:
    return advice.inert(shortened(" ".join(name.split()), 200))


def require_manifest(paths: Collection[str], place: str) -> None:
    """Raise unless these are a mod's paths, and say what they seem to be instead."""
    if any(path.lower() == MANIFEST for path in paths):
        return
    if near := [path for path in paths if path.lower().endswith("mod.toml.txt")]:
        raise InvalidInput(f"{place}: rename '{near[0]}' to '{MANIFEST}'.")
    if any(f"/{path}".endswith("/envelope.json") for path in paths):
        raise InvalidInput(f"{place} {advice.A_SAVE()}")
    raise InvalidInput(f"{place} {advice.NO_MANIFEST()}")


def _holds_others(name: str) -> bool:
    """Whether the mods in a folder of this name are fixtures, or copies of other people's."""
    return name.lower() in TESTS or name.lower() in _COPIES
