"""Saying what a mod did wrong, and on which of its lines."""

import re
import traceback
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from landwright.errors import LandwrightError, ModFault
from landwright.mods.mod import Mod
from landwright.text import shortened

_PRIVATE_PACKAGE = re.compile(r"_landwright_mod_[0-9a-f]+_\d+")


class Mistake(Exception):
    """A mod broke one of the SDK's rules. The message says how to keep it."""


class OthersMistake(Mistake):
    """It passes through one mod's code, but lies with another."""

    def __init__(self, mod: str, what: str) -> None:
        super().__init__(what)
        self.mod = mod


Halt = Literal["timeout", "crash"]


class Halted(Exception):
    """Mod code was stopped by something that might not happen again on replay."""

    def __init__(self, who: str, tick: int, halt: Halt, what: str) -> None:
        super().__init__(what)
        self.who, self.tick, self.halt = who, tick, halt


def catch(error: BaseException) -> None:
    """Let through what is not the mod's own doing."""
    if isinstance(error, KeyboardInterrupt):
        raise error


def explain(error: BaseException, mod: Mod) -> str:
    what = _PRIVATE_PACKAGE.sub(mod.id, _what(error, mod))
    return shortened(what, 1000) + _where(error, mod)


def culprit(error: BaseException, mods: Iterable[Mod]) -> Mod | None:
    """The mod whose code was running last."""
    owners = {filename: mod for mod in mods for filename in _sources(mod)}
    return next((owners[name] for name, _ in reversed(_frames(error)) if name in owners), None)


def unusable(mod_id: str, what: str) -> ModFault:
    return ModFault(
        f"The mod {mod_id} {what}\n"
        f"To make new worlds without it, run `landwright mod disable {mod_id}`. If no saved "
        f"world needs it, `landwright mod remove {mod_id}` deletes it.",
        mod=mod_id,
    )


def words(error: BaseException) -> str:
    """An exception's message, although a mod's `__str__` may itself raise."""
    try:
        return shortened(str(error), 1000)
    except Exception:
        return "(its message cannot be shown)"


def _what(error: BaseException, mod: Mod) -> str:
    if isinstance(error, Mistake | LandwrightError):
        return words(error)
    if isinstance(error, SystemExit):
        return f"it tried to exit the game, with SystemExit({words(error)})"
    text = (
        f"{type(error).__name__}: {error.msg if isinstance(error, SyntaxError) else words(error)}"
    )
    if isinstance(error, NameError) and error.name == "__file__":
        return f"{text}. Read the mod's own files with `mod.read(path)`"
    if isinstance(error, ModuleNotFoundError) and error.name:
        own = (f"{error.name}.py", f"{error.name}/")
        if any(path.startswith(own) for path in mod.content.files):
            return f"{text}. Import the mod's own files relatively: `from . import {error.name}`"
    return text


def _frames(error: BaseException) -> list[tuple[str, int]]:
    frames = [(frame.f_code.co_filename, n) for frame, n in traceback.walk_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        frames.append((error.filename, error.lineno))
    return frames


def _sources(mod: Mod) -> dict[str, str]:
    """The mod's code files, by the names that tracebacks give them."""
    return {str(Path(mod.place, path)): path for path in mod.content.files if path.endswith(".py")}


def _where(error: BaseException, mod: Mod) -> str:
    own = _sources(mod)
    for filename, number in reversed(_frames(error)):
        if filename in own and number:
            lines = mod.content.files[own[filename]].splitlines()[number - 1 : number]
            code = shortened(b"".join(lines).decode(errors="replace").strip(), 120)
            return f"\n  at {own[filename]}, line {number}: {code}"
    return ""
