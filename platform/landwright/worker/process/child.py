"""Starting and stopping a worker's process.

This module imports little, so that a worker can start while the host is still importing.
"""

import json
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO

from landwright.base.errors import InvalidInput
from landwright.worker.process import prompt, sandbox
from landwright.worker.process.beacon import Beacon
from landwright.worker.process.lifeline import Lifeline
from landwright.worker.process.output import OutputRelay

TIMEOUT_S = 5.0
MEMORY_MB = 8192

_PIPE_BYTES = 2**19
_FIXED_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "PYTHONIOENCODING": "utf-8:backslashreplace",
    "OPENBLAS_NUM_THREADS": "1",
    # Without these, glibc returns each of numpy's temporary arrays to the kernel.
    "MALLOC_MMAP_THRESHOLD_": str(2**23),
    "MALLOC_TRIM_THRESHOLD_": str(2**25),
    "MALLOC_ARENA_MAX": "1",  # each arena would count against the worker's memory limit
}


class ChildProcess:
    def __init__(
        self,
        online: bool = False,
        keys: Collection[str] = (),
        module: str = "landwright.worker",
        variables: Mapping[str, str] = {},
        quiet: bool = False,
        readable: Sequence[Path] = (),
        memory_mb: int = MEMORY_MB,
        in_background: bool = False,
        scratch: Path | None = None,
    ) -> None:
        """`quiet` hides what the worker prints. `readable` paths stay readable in the sandbox.

        A worker `in_background` passes breakpoints without stopping. One with a `scratch` folder
        may write there, and start processes.
        """
        self.timeout_s = _read_limit("LANDWRIGHT_TIMEOUT", "seconds", TIMEOUT_S)
        self.memory = int(_read_limit("LANDWRIGHT_MEMORY", "megabytes", memory_mb) * 2**20)
        debug = prompt.is_on() and not quiet
        self.may_prompt = debug and not in_background
        confined, inherited = sandbox.mode() != "off", sandbox.environment(online, keys)
        self.beacon, self._lifeline, self.canary = Beacon.create(), Lifeline(), sandbox.Canary()
        confinement = {
            "online": online,
            "readable": list(map(str, readable)),
            "canary": self.canary.path,
            "scratch": str(scratch or ""),
        }
        options = {
            "beacon": self.beacon.address,
            "memory": self.memory,
            "debug": debug,
            "may_prompt": self.may_prompt,
            "sandbox": confinement if confined else None,
        }
        # -P keeps files in the current folder from shadowing libraries.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-u", "-m", module, json.dumps(options)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=Path(sys.executable).anchor if confined else None,
            env={**inherited, **_FIXED_ENVIRONMENT, **variables},
            pass_fds=(*self._lifeline.worker_fds, *self.beacon.worker_fds),
            # So Ctrl+C reaches only the host, and `stop` also kills what an unconfined mod started.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._lifeline.tie(self._process.pid)
        assert self._process.stdin
        assert self._process.stdout
        assert self._process.stderr
        self.requests, self.replies = self._process.stdin, self._process.stdout
        _widen(self.replies)
        self.stopped = threading.Event()
        self.pid = self._process.pid
        self.output = OutputRelay(self._process.stderr, quiet, variables)

    @property
    def dead(self) -> bool:
        return self._process.poll() is not None

    def how_it_ended(self) -> str:
        try:
            status = self._process.wait(timeout=1)
        except subprocess.TimeoutExpired:
            return "it broke the pipe to the process that runs mods."
        how = f"signal {-status}" if status < 0 else f"exit status {status}"
        return f"it ended the process that runs mods, with {how}."

    def frames(self) -> list[tuple[str, int]]:
        """The files and lines of the worker's stack, outermost first. This ends the worker."""
        self.output.quiet = True
        with suppress(OSError):
            if sys.platform == "win32":
                self.requests.close()
            else:
                self._process.send_signal(signal.SIGUSR1)
        return self.output.frames()

    def stop(self) -> None:
        """Kill the worker. `replies` is left for the thread that reads it to close."""
        if self.stopped.is_set():
            return
        self.stopped.set()
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        try:
            self._process.kill()
        except PermissionError:  # a mod's confined tests signal nobody, so the worker must leave
            with suppress(OSError):
                self.requests.close()
        self._process.wait()
        with suppress(OSError):
            self.requests.close()
        self.output.last_lines()
        self.canary.close()
        self.beacon.close()
        self._lifeline.close()


def _widen(pipe: IO[bytes]) -> None:
    """Enlarge the pipe's buffer, so that the worker can keep going while the host is busy."""
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError):
            fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)


def _read_limit(variable: str, unit: str, default: float) -> float:
    text = os.environ.get(variable) or str(default)
    with suppress(ValueError):
        if 0 < float(text) < 2**40:
            return float(text)
    raise InvalidInput(f"{variable} must be a number of {unit} above 0, not {text!r}.")
