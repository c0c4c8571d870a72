"""Parsing a mod's Python without running it. The host does this, so it reads only so much."""

import ast
import warnings
from itertools import accumulate

from landwright.base.errors import InvalidInput
from landwright.mods.content.mod import Mod

MAX_BYTES = 2**20
"""Of all of a mod's files together. A syntax tree may take 500 times the memory of its source."""


class PythonSource:
    """The author's files come before libraries', and small ones before large, until the limit."""

    def __init__(self, mod: Mod) -> None:
        self._mod, sizes = mod, mod.content.sizes
        paths = [path for path in mod.content.files if path.endswith(".py")]
        order = sorted(paths, key=lambda path: (mod.is_library(path), sizes[path]))
        totals = zip(order, accumulate(sizes[path] for path in order), strict=True)
        self._unread = {path for path, total in totals if total > MAX_BYTES}
        own = [path for path in paths if not mod.is_library(path)]
        self.readable = [path for path in own if path not in self._unread]
        """The author's files that are within the limit."""
        self.omissions = [self._omission(path) for path in own if path in self._unread]
        """For the user, a message about each of the author's others."""

    def tree(self, path: str) -> ast.Module:
        """Raises InvalidInput for a file that is past the limit, or is not valid Python."""
        if path in self._unread:
            raise InvalidInput(self._omission(path))
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.parse(self._mod.content.files[path], path)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            raise InvalidInput(
                f"{self._mod.path_of(path)} is not valid Python: {error}. Correct it."
            ) from None

    def _omission(self, path: str) -> str:
        return (
            f"{self._mod.path_of(path)} was not read, as it takes the mod's Python over "
            f"{MAX_BYTES:,} bytes. Move large tables into data files."
        )
