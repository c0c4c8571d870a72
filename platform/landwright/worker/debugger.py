"""`breakpoint()` in a worker. pdb runs here, in the sandbox, and its prompt is the host's."""

import queue
import sys
import threading
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from landwright.engine.blame import TO_DEBUG, Mistake
from landwright.engine.loading.importer import mod_running
from landwright.worker.process.prompt import PROMPT
from landwright.worker.protocol import Packet

if TYPE_CHECKING:
    from landwright.worker.mod_pdb import ModPdb

_MAX_SHOWN = 2**16


class Debugger:
    """To pdb, this is both the file that it reads and the one that it writes."""

    def __init__(self, send: Callable[[Packet], None], is_on: bool, may_prompt: bool) -> None:
        self._send, self._is_on, self._ended = send, is_on, not may_prompt
        self._written: list[str] = []
        self._lines = queue.SimpleQueue[str]()

    def breakpoint(self, *_: object, **__: object) -> None:
        caller = sys._getframe(1)
        if not self._is_on:
            raise Mistake(f"it called breakpoint(). {TO_DEBUG}")
        if threading.current_thread() is not threading.main_thread():
            raise Mistake("it called breakpoint() in a thread. Only the main one can stop")
        # Any other mod goes on, since it may be a save's copy of one that was linked.
        if not self._ended and (mod := mod_running(caller)) and mod.linked:
            self._pdb.set_trace(caller)

    def receive(self, typed: Packet) -> None:
        self._lines.put(typed.data["line"])

    def write(self, text: str) -> int:
        self._written.append(text)
        return len(text)

    def flush(self) -> None:
        """All that was written goes with the next prompt."""

    def readline(self) -> str:
        text, self._written = "".join(self._written), []
        if not self._ended:
            if len(text) > _MAX_SHOWN:
                text = f"{text[: _MAX_SHOWN - 1000]}\n(some output is hidden)\n{text[-1000:]}"
            self._send(Packet(PROMPT, {"text": text}))
            if line := self._lines.get():
                return line
        self._ended = True
        self._pdb.clear_all_breaks()
        return "continue\n"

    @cached_property
    def _pdb(self) -> "ModPdb":
        from landwright.worker.mod_pdb import ModPdb  # pdb is slow to import

        return ModPdb(self)
