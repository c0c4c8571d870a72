"""Explaining a mod's failure: which mod is at fault, on which lines, and how to fix it."""

import re
import traceback
from collections.abc import Iterable, Mapping
from typing import Any, Literal

from landwright.base import advice
from landwright.base.errors import LandwrightError, ModFault, UnservedFile
from landwright.base.text import shortened
from landwright.mods.content.mod import Mod

MAY_NOT_RECUR = MemoryError, RecursionError
"""Errors that depend on the machine and the call stack, so a replay might not raise them."""

NO_FLOATS = (
    "Layers and entities hold whole numbers: divide with //, and use the SDK's scale, sqrt, sin "
    "and cos"
)
TO_DEBUG = advice.DEBUG()

_PRIVATE_PACKAGE = re.compile(r"_landwright_mod_[0-9a-f]+_\d+")
_SCOPE = re.compile(r"'(\w*)Scope'")
_FRAMES_SHOWN = 4
_REMOVAL_ADVICE = advice.DISABLE_OR_REMOVE.terminal.partition(",")[0]
_ADVICE = {
    r"Cannot cast .* from dtype\('(float|complex)": NO_FLOATS,
    "is read-only": (
        "For entities: `id` is read-only, and so is a column from before an assignment to it, a "
        "`spawn` or a `remove`, even a listener's, so ask for that column again. For a layer: "
        "those cells are outside its footprint, or read-only. Write to the array that `layer` "
        "returns, or `invoke` a verb there"
    ),
    r"shapes? \((\d+),\) \(2,\1\)|broadcast shape \(2,\d+\)": (
        "A step has two rows. Take them apart, as in `east, south = toward(...)`"
    ),
    r"broadcast.* shapes? \(\d+,\)|boolean index did not match": (
        "Give one value for each entity or cell, or pick with the same mask on both sides. The "
        "map's edge clips a footprint, and `spawn`, `remove` and listeners change how many "
        "entities there are"
    ),
    "^AttributeError: 'Entities' object": "Write a field in brackets, as in `deer['x']`",
    "is out of bounds for axis": (
        "A layer's array holds only the footprint, which the map's edge may clip. Find a cell in "
        "it with `index((x, y))`, or `invoke` a verb to write farther away"
    ),
    "could not (be )?broadcast": (
        "The map's edge clips a footprint, so take sizes from `.shape`. `blur` and `slope` shrink "
        "an array, so give them `around(...)`"
    ),
    "attribute 'settings'": (
        "Read `mod.settings` in the hook, and pass the value in with `functools.partial`"
    ),
    "^AttributeError: '(Deed|Event|Land|Work)' object": "The SDK reference lists its attributes",
    r"'Stream' object|Stream\.integers\(": (
        "A stream has only `integers(low, high)`, `integers(low, high, shape)` and `fork(name)`"
    ),
    "a mod cannot write|No usable temporary directory": (
        "A mod cannot write files. Keep data in `state` or in memory, and `print` to log"
    ),
    "^BdbQuit": f"Call breakpoint() instead. {TO_DEBUG}",
    "^FileNotFoundError|name '__file__'|a mod cannot read": (
        "Read the mod's own files with `mod.read(path)`, and a library's with `importlib.resources`"
    ),
    "a mod cannot use the network": f"Only a judge of wishes can, {advice.ALLOW_NETWORK.terminal}",
    "^KeyError: '[A-Z0-9_]+_(KEY|TOKEN)'": (
        f"A judge of wishes gets that variable {advice.ALLOW_KEY.terminal}"
    ),
    "^MemoryError": advice.MORE_MEMORY(),
    "'mappingproxy' object does not support": "It is read-only here, so change a copy",
}


class Mistake(Exception):
    """A mod broke one of the SDK's rules. The message says how to fix it."""

    def __init__(self, what: str, at: object = None) -> None:
        super().__init__(what)
        self.at = at
        """The function or contribution to point at, for when it is not in the traceback."""


class HookMistake(Mistake):
    """A mod's hook would never be called."""


class OtherModsMistake(Mistake):
    """A mistake that is raised through one mod's code, but is the fault of `mod`."""

    def __init__(self, mod: str, what: str) -> None:
        super().__init__(what)
        self.mod = mod


Halt = Literal["timeout", "crash"]


class Halted(Exception):
    """Mod code was stopped by a time-out or a crash, which might not happen again on replay."""

    def __init__(self, who: str, tick: int, halt: Halt, what: str, mod: str = "") -> None:
        super().__init__(what)
        self.who, self.tick, self.halt = who, tick, halt
        self.mod = mod or who.partition(":")[0]
        """The mod at fault, which may be one that the contribution `who` had called."""


class HaltedMidTick(Halted):
    """A halt that left the world part of the way through a tick."""


class Interruption(BaseException):
    """Takes its cause out through mod code, where `except Exception` could hide that."""


def reraise_interrupt(error: BaseException) -> None:
    """Ctrl-C, and a file that cannot be served, are never blamed on a mod."""
    cause = error.__cause__ if isinstance(error, Interruption) else error
    if isinstance(cause, KeyboardInterrupt | UnservedFile):
        raise cause


def explain(error: BaseException, mod: Mod, at: object = None) -> str:
    """The error's message with advice, then the mod's lines in the traceback, or else at `at`."""
    what = _PRIVATE_PACKAGE.sub(mod.id, _message_with_advice(error, mod))
    return shortened(what, 1000) + (
        source_lines(_frames(error), mod) or source_lines(_line_of(at), mod)
    )


def culprit(error: BaseException, mods: Iterable[Mod]) -> Mod | None:
    """The mod that owns the innermost line of mod code in the error's traceback."""
    return owner_of(_frames(error), mods)


def owner_of(frames: list[tuple[str, int]], mods: Iterable[Mod]) -> Mod | None:
    """The mod that owns the innermost of these (file, line) frames that any mod owns."""
    owners = {filename: mod for mod in mods for filename in _sources(mod)}
    return next((owners[name] for name, _ in reversed(frames) if name in owners), None)


def assign(error: BaseException, mods: Mapping[str, Mod], owner: Mod) -> tuple[str, str]:
    """When a contribution of `owner` fails: the id of the mod at fault, and the explanation."""
    mod = culprit(error, mods.values()) or owner
    why = explain(error, mod)
    if mod is not owner:
        why += source_lines(_frames(error), owner, "from")
    return error.mod if isinstance(error, OtherModsMistake) else mod.id, why


def unusable_mod_error(mod_id: str, what: str) -> ModFault:
    return ModFault(
        f"The mod {mod_id} {what}\n" + advice.DISABLE_OR_REMOVE(mod=mod_id),
        mod=mod_id,
    )


def without_advice(error: LandwrightError) -> str:
    """The message without the advice to disable the mod, which its author does not need."""
    return str(error).partition(f"\n{_REMOVAL_ADVICE}")[0]


def message_of(error: BaseException) -> str:
    """An exception's message, shortened. Safe even if a mod's `__str__` raises."""
    try:
        return shortened(str(error), 1000)
    except Exception:
        return "(its message cannot be shown)"


def _message_with_advice(error: BaseException, mod: Mod) -> str:
    if isinstance(error, Mistake | LandwrightError):
        return message_of(error)
    if isinstance(error, SystemExit):
        return f"it tried to exit the game, with SystemExit({message_of(error)})"
    message = error.msg if isinstance(error, SyntaxError) else message_of(error)
    text = f"{type(error).__name__}: {message}"
    text = _SCOPE.sub(lambda match: f"'{match[1] or 'Work'}'", text)
    text = text.replace("'EntityDraft'", "'Entities'")
    for pattern, fix in _ADVICE.items():
        if re.search(pattern, text):
            return f"{text.rstrip('.: ')}. {fix.format(mod=mod.id, hash=mod.hash[:11])}"
    if isinstance(error, ModuleNotFoundError) and error.name:
        own = (f"{error.name}.py", f"{error.name}/")
        if any(path.startswith(own) for path in mod.content.files):
            return f"{text}. Import the mod's own files relatively: `from . import {error.name}`"
        if mod.depends_on(error.name):
            return f"{text}. Mods cannot be imported: use their services, with `call`"
        if "." not in error.name:
            folder = mod.manifest.libraries or "a folder that 'libraries' in mod.toml names"
            return f"{text}. If it is a pure-Python library, copy it into {folder}"
    return text


def _frames(error: BaseException) -> list[tuple[str, int]]:
    frames = [(frame.f_code.co_filename, n) for frame, n in traceback.walk_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        frames.append((error.filename, error.lineno))
    return frames + _line_of(error.at if isinstance(error, Mistake) else None)


def _line_of(at: Any) -> list[tuple[str, int]]:
    """The frame of `at`, which is a (file, line) pair, a contribution or a function."""
    if code := getattr(at, "__code__", None):
        return [(code.co_filename, code.co_firstlineno)]
    place = getattr(at, "_made_at", at)
    return [place] if isinstance(place, tuple) else []


def _sources(mod: Mod) -> dict[str, str]:
    """The mod's code files and manifest, by the names that tracebacks give them."""
    return {
        mod.path_of(path): path for path in mod.content.files if path.endswith((".py", ".toml"))
    }


def source_lines(frames: list[tuple[str, int]], mod: Mod, first: str = "at") -> str:
    """Quote the mod's lines among `frames`, innermost first. A linked mod's get full paths."""
    own, shown = _sources(mod), list[str]()
    for filename, number in dict.fromkeys(reversed(frames)):
        if filename in own and number and len(shown) < _FRAMES_SHOWN:
            if shown and mod.is_library(own[filename]):
                continue  # to leave room for the author's lines
            lines = mod.content.files[own[filename]].splitlines()
            while lines[number - 1 : -1] and lines[number - 1].lstrip().startswith(b"@"):
                number += 1  # a function's line is that of its first decorator
            code = b"".join(lines[number - 1 : number]).decode(errors="replace").strip()
            word, path = "from" if shown else first, filename if mod.linked else own[filename]
            shown.append(f"\n  {word} {path}, line {number}: {shortened(code, 120)}")
    return "".join(shown)
