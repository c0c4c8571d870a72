"""Which lines of a mod's own code never ran.

A mod is compiled from memory, in a sandbox with no files or database, so coverage.py does not fit.
"""

import itertools
import sys
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from types import CodeType, FrameType
from typing import Any

from landwright.mods.content.mod import Mod

Lines = dict[str, list[int]]
"""By a file's path in the mod."""


class LineTracer:
    """In a worker, it notes each line that this thread runs from now on."""

    def __init__(self, mod: Mod) -> None:
        self._paths, self._unrun = dict[str, str](), dict[str, set[int]]()
        self._bodies: dict[tuple[str, int], set[int]] = {}
        """By its file and first line, the lines of each function."""
        for path in mod.content.files:
            if path.endswith(".py") and not mod.is_library(path):
                self._read(path, mod.path_of(path), mod.content.files[path])
        sys.settrace(self._enter)

    @property
    def unrun(self) -> Lines:
        return {self._paths[file]: sorted(lines) for file, lines in self._unrun.items() if lines}

    def _read(self, path: str, file: str, source: bytes) -> None:
        self._paths[file], self._unrun[file] = path, set()
        with suppress(SyntaxError, ValueError), warnings.catch_warnings(action="ignore"):
            for code in _nested(compile(source, file, "exec", dont_inherit=True, optimize=0)):
                lines = {line for *_, line in code.co_lines() if line}
                self._bodies.setdefault((file, code.co_firstlineno), set()).update(lines)
                self._unrun[file] |= lines

    def _enter(self, frame: FrameType, event: str, _: object) -> Any:
        """A function whose lines have all run is left to run at full speed."""
        code = frame.f_code
        unrun = self._unrun.get(file := code.co_filename)
        if unrun and not unrun.isdisjoint(self._bodies.get((file, code.co_firstlineno), ())):
            return self._step
        return None

    def _step(self, frame: FrameType, event: str, _: object) -> Any:
        self._unrun[frame.f_code.co_filename].discard(frame.f_lineno)
        return self._step


def in_both(one: Lines | None, other: Lines | None) -> Lines | None:
    """The lines that neither of two runs reached. None stands for a run that was not traced."""
    if one is None or other is None:
        return other if one is None else one
    common = {path: sorted({*one[path]} & {*other.get(path, ())}) for path in one}
    return {path: lines for path, lines in common.items() if lines}


def as_ranges(lines: Iterable[int]) -> str:
    """Such as `3, 10-12`."""
    runs = itertools.groupby(enumerate(lines), lambda pair: pair[1] - pair[0])
    spans = ([line for _, line in run] for _, run in runs)
    return ", ".join(f"{span[0]}-{span[-1]}" if span[1:] else str(span[0]) for span in spans)


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)
