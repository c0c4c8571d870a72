"""A worker as the system sees it. This imports little, so that one can start ahead of the host."""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO

from landwright.errors import InvalidInput
from landwright.keys import is_secret, without_keys
from landwright.text import printable
from landwright.worker import sandbox
from landwright.worker.beacon import Beacon
from landwright.worker.lifeline import Lifeline

TIMEOUT_S = 5.0
MEMORY_MB = 8192

_MAX_PRINTED_LINES = 1000
_PIPE_BYTES = 2**19
_ALWAYS = {
    "PYTHONHASHSEED": "0",
    "PYTHONIOENCODING": "utf-8:backslashreplace",
    "OPENBLAS_NUM_THREADS": "1",
    # Or glibc gives each of numpy's temporary arrays back to the kernel.
    "MALLOC_MMAP_THRESHOLD_": str(2**23),
    "MALLOC_TRIM_THRESHOLD_": str(2**25),
    "MALLOC_ARENA_MAX": "1",  # each would count against its memory
}


class Child:
    def __init__(
        self,
        with_keys: bool = False,
        module: str = "landwright.worker",
        variables: Mapping[str, str] = {},
        quiet: bool = False,
        readable: Sequence[Path] = (),
        memory_mb: int = MEMORY_MB,
    ) -> None:
        """A `quiet` one's printing is not shown. Even in the sandbox it can see `readable`."""
        self.timeout_s = _limit("LANDWRIGHT_TIMEOUT", "seconds", TIMEOUT_S)
        self.memory = int(_limit("LANDWRIGHT_MEMORY", "megabytes", memory_mb) * 2**20)
        self._confined = sandbox.absence() is None
        prefix = sandbox.command(with_keys, readable) if self._confined else []
        inherited = sandbox.variables(with_keys) if self._confined else _inherited(with_keys)
        self.beacon, self._lifeline = Beacon.create(), Lifeline()
        # -P keeps files in the current folder from standing in for libraries.
        python = [sys.executable, "-P", "-u", "-m", module]
        self._process = subprocess.Popen(
            [*prefix, *python, self.beacon.address, str(self.memory)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env={**inherited, **_ALWAYS, **variables},
            pass_fds=(*self._lifeline.for_worker, *self.beacon.for_worker),
            # Ctrl+C is for the host, and stopping reaches a mod's children.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._lifeline.tie(self._process.pid)
        assert self._process.stdin
        assert self._process.stdout
        self.requests, self.answers = self._process.stdin, self._process.stdout
        _widen(self.answers)
        self.stopped = threading.Event()
        self._relay = threading.Thread(
            target=_relay, args=(self._process.stderr, quiet), daemon=True
        )
        self._relay.start()

    @property
    def dead(self) -> bool:
        return self._process.poll() is not None

    def how_it_ended(self) -> str:
        try:
            status = self._process.wait(timeout=1)
        except subprocess.TimeoutExpired:
            return "it broke the pipe to the process that runs mods."
        if self._confined and 128 < status < 160:  # bubblewrap passes a signal on as a shell does
            status = 128 - status
        how = f"signal {-status}" if status < 0 else f"exit status {status}"
        return f"it ended the process that runs mods, with {how}."

    def stop(self) -> None:
        """Whoever reads `answers` closes that."""
        if self.stopped.is_set():
            return
        self.stopped.set()
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            self.requests.close()
        self._relay.join(timeout=1)
        self.beacon.close()
        self._lifeline.close()


def _widen(pipe: IO[bytes]) -> None:
    """So that the worker goes on while the host is busy."""
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError):
            fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)


def _relay(pipe: IO[bytes], quiet: bool) -> None:
    """Show what mods print on standard error, as text and within bounds."""
    with pipe:
        for number, line in enumerate(iter(lambda: pipe.readline(2000), b"")):
            if number <= _MAX_PRINTED_LINES and not quiet:
                text = printable(without_keys(line.decode(errors="replace").rstrip("\r\n")))
                shown = text if number < _MAX_PRINTED_LINES else "(further output is hidden)"
                with suppress(OSError, ValueError, AttributeError):
                    sys.stderr.write(f"[mod] {shown}\n")


def _inherited(with_keys: bool) -> dict[str, str]:
    # These would change what the same mod code does.
    unwanted = ("PYTHONWARNINGS", "PYTHONOPTIMIZE", "PYTHONINTMAXSTRDIGITS", "PYTHONINSPECT")
    names = (name for name in os.environ if with_keys or not is_secret(name))
    return {name: os.environ[name] for name in names if name not in unwanted}


def _limit(variable: str, unit: str, usual: float) -> float:
    text = os.environ.get(variable) or str(usual)
    with suppress(ValueError):
        if 0 < float(text) < 2**40:
            return float(text)
    raise InvalidInput(f"{variable} must be a number of {unit} above 0, not {text!r}.")
