"""The host's end of `--debug`: showing a worker's pdb prompt, and reading what is typed at it.

Only text passes, so the worker stays confined, and never holds the terminal.
"""

import math
import os
import select
import sys
import threading
import time
from contextlib import suppress

from landwright.base.redaction import redacted
from landwright.base.text import printable

PROMPT, TYPED = "prompt", "typed"

_VARIABLE = "LANDWRIGHT_DEBUG"
_POLL_S = 0.1
_TERMINAL = threading.Lock()  # a wish's worker and the world's may stop at the same time


def is_on() -> bool:
    return os.environ.get(_VARIABLE, "") not in ("", "0")


def turn_on() -> None:
    """For every worker that this process starts from now on."""
    os.environ[_VARIABLE] = "1"


def turn_off() -> None:
    """A worker that waits at a prompt goes on, as it does at the end of the input."""
    os.environ.pop(_VARIABLE, None)


class Prompt:
    """One worker's prompt."""

    def __init__(self, stopped: threading.Event) -> None:
        self._stopped, self._has_terminal = stopped, False
        self.ended = False
        """Whether the input has ended, after which the worker may not ask again."""
        self.open_until = -math.inf

    @property
    def is_open(self) -> bool:
        return self.open_until == math.inf

    def ask(self, text: str) -> str:
        """Show `text`, and wait for a line. Returns "" at the end of the input.

        The terminal stays this worker's until `close`, so the next command reaches the same pdb.
        """
        self.open_until, line = math.inf, b""
        self._has_terminal = self._has_terminal or _TERMINAL.acquire()
        with suppress(OSError, ValueError):
            print(printable(redacted(text)), end="", file=sys.stderr, flush=True)
            # Unbuffered: Python cannot exit while a thread is waiting inside `sys.stdin`.
            while not line.endswith(b"\n") and self._wait_for_input() and (more := os.read(0, 1)):
                line += more
            if not line:
                print(file=sys.stderr)
        self.ended, self.open_until = not line, time.monotonic()
        return line.decode(errors="replace")

    def close(self) -> None:
        """Let another worker have the terminal. This one may ask again later."""
        if self._has_terminal:
            self._has_terminal = False
            _TERMINAL.release()

    def _wait_for_input(self) -> bool:
        while is_on() and not self._stopped.is_set():
            if sys.platform == "win32" or select.select([0], [], [], _POLL_S)[0]:
                return True
        return False
