"""pdb for mods: it sees only their frames, and lists the bytes that run, not files on disk."""

import bdb
import linecache
import pdb
from types import FrameType
from typing import Any

from landwright.engine.blame import Mistake
from landwright.engine.loading.importer import imported_mods, mod_running


class ModPdb(pdb.Pdb):
    def __init__(self, terminal: Any) -> None:
        super().__init__(stdin=terminal, stdout=terminal, nosigint=True, readrc=False)
        self._sources = {
            mod.path_of(path): mod.content.files[path]
            for mod in imported_mods()
            for path in mod.content.files
            if path.endswith(".py")
        }
        for name, source in self._sources.items():
            lines = [f"{line.decode(errors='replace')}\n" for line in source.splitlines()]
            entry = len(source), None, lines, name  # with no time, linecache never opens the file
            linecache.cache[name] = linecache.cache[self.canonic(name)] = entry

    def stop_here(self, frame: FrameType) -> bool:
        """Never in the engine, which `quit` would leave half way through a write."""
        return mod_running(frame) is not None and super().stop_here(frame)

    def get_stack(self, f: FrameType | None, t: Any) -> tuple[list[tuple[FrameType, int]], int]:
        stack, current = super().get_stack(f, t)
        earlier = sum(mod_running(frame) is not None for frame, _ in stack[:current])
        return [one for one in stack if mod_running(one[0]) or one[0] is f], earlier

    def lookupmodule(self, filename: str) -> str | None:
        """Takes the end of a path, as in `break shapes.py:12`. The stopped mod's own come first."""
        mod = mod_running(self.curframe) if self.curframe else None
        if mod and mod.path_of(filename) in self._sources:
            return mod.path_of(filename)
        return next((name for name in self._sources if name.endswith(filename)), None)

    def user_return(self, frame: FrameType, return_value: Any) -> None:
        """A step past the end of a mod's outermost function goes on, not into the next deed."""
        super().user_return(frame, return_value)
        if not self.quitting and len(self.get_stack(frame, None)[0]) == 1:
            self.set_continue()

    def trace_dispatch(self, frame: FrameType, event: str, arg: Any) -> Any:
        try:
            return super().trace_dispatch(frame, event, arg)
        except bdb.BdbQuit:
            raise Mistake("you quit the debugger") from None
