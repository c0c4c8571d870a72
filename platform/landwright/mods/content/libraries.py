"""The pure-Python libraries that a mod has copied into the folder that its manifest names."""

import re
import sys
from collections import Counter
from collections.abc import Collection, Iterable

from landwright.base import advice
from landwright.base.errors import InvalidInput

SUPPLIED = frozenset({"landwright_sdk", "numpy", "PIL"})
"""The packages that Landwright promises to every mod, besides the standard library."""

_COMPILED = re.compile(r".*\.(so(\.\d+)*|pyd|dylib|dll)", re.IGNORECASE)


def names_in(folder: str | None, paths: Iterable[str]) -> frozenset[str]:
    """The top-level modules and packages in `folder`."""
    tops = {path[:-3].partition("/")[0] for path in _inside(folder, paths) if path.endswith(".py")}
    return frozenset(name for name in tops - {"__init__"} if name.isidentifier())


def check(folder: str, paths: Collection[str], manifest: str) -> None:
    """Raise unless the folder holds libraries that can run from a mod's bytes."""
    if supplied := sorted((names := names_in(folder, paths)) & SUPPLIED):
        raise InvalidInput(
            f"{manifest}: {folder}/{supplied[0]} would hide the {supplied[0]} that every mod "
            f"is given. {advice.NO_DEPS()}"
        )
    for path in paths:
        if path.startswith(f"{folder}/") and _COMPILED.fullmatch(path):
            raise InvalidInput(
                f"{manifest}: {path} is compiled code, which a mod cannot load. If its library "
                "works without it, delete it. Otherwise use a library of pure Python."
            )
    if not names:
        raise InvalidInput(
            f"{manifest}: 'libraries' is \"{folder}\", but the mod has no such folder with hashed "
            f"Python files. {advice.FILL_LIBRARIES(folder=folder)}"
        )


def shadowing(mod_id: str, folder: str | None, names: Collection[str]) -> list[str]:
    """A message for each library that hides a standard module.

    This is no refusal, since a later Python may take a name that a saved world's mod has.
    """
    return [
        f"{folder}/{name} hides the standard library's {name} from the mod {mod_id} and its other "
        "libraries. Delete it, or rename it."
        for name in sorted(names)
        if name in sys.stdlib_module_names
    ]


def leftovers(folder: str | None, paths: Collection[str]) -> list[str]:
    """A message for each thing that pip has left in the folder, and that should not be shipped."""
    tops = sorted({path.partition("/")[0] for path in _inside(folder, paths) if "/" in path})
    versions = Counter(top.partition("-")[0] for top in tops if top.endswith(".dist-info"))
    found = [
        f"{folder}/ holds {count} versions of {name}. Delete the folder, and fill it again."
        for name, count in versions.items()
        if count > 1
    ]
    if "bin" in tops:
        found.append(
            f"{folder}/bin holds pip's scripts, which no mod can run, and which tell players the "
            "path of your Python. Delete it."
        )
    return found


def _inside(folder: str | None, paths: Iterable[str]) -> list[str]:
    """The paths that are in `folder`, relative to it."""
    if folder is None:
        return []
    return [path.removeprefix(f"{folder}/") for path in paths if path.startswith(f"{folder}/")]
