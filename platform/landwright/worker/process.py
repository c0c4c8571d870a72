"""Starting a worker, waiting for it under a watchdog, and stopping it."""

import itertools
import os
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, TypeVar

from landwright.engine import blame
from landwright.engine.blame import Halted
from landwright.engine.catalog import mod_of
from landwright.errors import InvalidInput, LandwrightError, ModFault
from landwright.keys import is_secret, without_keys
from landwright.text import printable
from landwright.worker import answers, protocol, sandbox
from landwright.worker.beacon import Beacon
from landwright.worker.lifeline import Lifeline
from landwright.worker.protocol import Message

LOAD_PATIENCE = 4
TIMEOUT_S = 5.0
MEMORY_MB = 8192

_START_TIMEOUT_S = 60.0
_POLL_S = 0.1
_MAX_PRINTED_LINES = 1000
_SILENCE = 120  # time-outs, for which a worker that seems busy may give no answer
_NONSENSE = "it sent the game a message that makes no sense."
_ALWAYS = {
    "PYTHONHASHSEED": "0",
    "PYTHONIOENCODING": "utf-8:backslashreplace",
    "OPENBLAS_NUM_THREADS": "1",
    # Or glibc gives each of numpy's temporary arrays back to the kernel.
    "MALLOC_MMAP_THRESHOLD_": str(2**23),
    "MALLOC_TRIM_THRESHOLD_": str(2**25),
    "MALLOC_ARENA_MAX": "1",  # each would count against its memory
}

Read = TypeVar("Read")


class Cancelled(Exception):
    """The answer is no longer wanted. The worker is still busy with it."""


class WorkerProcess:
    def __init__(
        self,
        with_keys: bool = False,
        cancelled: Callable[[], bool] = lambda: False,
        module: str = "landwright.worker",
        variables: Mapping[str, str] = {},
        quiet: bool = False,
        readable: Sequence[Path] = (),
        memory_mb: int = MEMORY_MB,
    ) -> None:
        """A `quiet` one's printing is not shown. Even in the sandbox it can see `readable`."""
        self._cancelled = cancelled
        self._timeout_s = limit("LANDWRIGHT_TIMEOUT", "seconds", TIMEOUT_S)
        self._memory = int(limit("LANDWRIGHT_MEMORY", "megabytes", memory_mb) * 2**20)
        self._confined = sandbox.absence() is None
        prefix = sandbox.command(with_keys, readable) if self._confined else []
        inherited = sandbox.variables(with_keys) if self._confined else _inherited(with_keys)
        self._beacon = Beacon.create()
        self._lifeline = Lifeline()
        self._process = subprocess.Popen(
            # -P keeps files in the current folder from standing in for libraries.
            [
                *prefix,
                sys.executable,
                "-P",
                "-u",
                "-m",
                module,
                self._beacon.address,
                str(self._memory),
            ],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env={**inherited, **_ALWAYS, **variables},
            pass_fds=(*self._lifeline.for_worker, *self._beacon.for_worker),
            # Ctrl+C is for the host, and stopping reaches a mod's children.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._lifeline.tie(self._process.pid)
        self._answers: queue.Queue[Message | None] = queue.Queue(maxsize=4)
        self._stopped = threading.Event()
        self._relay = threading.Thread(
            target=_relay, args=(self._process.stderr, quiet), daemon=True
        )
        self._relay.start()
        threading.Thread(target=self._listen, args=(self._process.stdout,), daemon=True).start()

    def ask(
        self, request: Message, read: Callable[[Message], Read], patience: int = 1, extra_s: int = 0
    ) -> Iterator[Read]:
        """The answers to a request. Mod code has `patience` times the time-out, and `extra_s`.

        An answer that is amiss, or that `read` fails on, is a crash of the mod that ran last.
        """
        assert self._process.stdin is not None
        self._beacon.show("", 0)
        with suppress(OSError):  # a dead worker shows in the wait
            protocol.send(self._process.stdin, request)
        for earlier in itertools.count():
            answer = self._wait(patience * self._timeout_s + extra_s)
            with self._doubting():
                answers.check(request.kind, answer, earlier)
            if answer.kind == "done":
                return
            for error in (ModFault, InvalidInput):
                if answer.kind == error.kind:
                    raise error(answer.data["message"], **answer.data["details"])
            if answer.kind == "halted":
                raise Halted(**answer.data)
            with self._doubting():
                found = read(answer)
            yield found

    @contextmanager
    def _doubting(self) -> Iterator[None]:
        try:
            with answers.reading():
                yield
        except answers.Nonsense:
            raise Halted(*self._beacon.read()[:2], "crash", _NONSENSE) from None

    @property
    def running(self) -> str:
        with suppress(ValueError, TypeError):  # another thread has just stopped it
            return self._beacon.read()[0]
        return ""

    def stop(self) -> None:
        if self._stopped.is_set():
            return
        self._stopped.set()
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.wait()
        assert self._process.stdin is not None
        with suppress(OSError):
            self._process.stdin.close()
        self._relay.join(timeout=1)
        self._beacon.close()
        self._lifeline.close()

    def _wait(self, timeout_s: float) -> Message:
        # Polls are counted, not clocked, so that a laptop's sleep is no time-out.
        seen, waited_s, silent_s = self._beacon.read(), 0.0, 0.0
        longest_s = max(_SILENCE * timeout_s, _START_TIMEOUT_S)
        while waited_s < (timeout_s if seen[0] else _START_TIMEOUT_S) and silent_s < longest_s:
            silent_s += _POLL_S
            if self._cancelled():
                raise Cancelled
            dead = self._process.poll() is not None
            with suppress(queue.Empty):
                if answer := self._answers.get(timeout=_POLL_S):
                    return answer
                dead = True
            if dead:
                raise Halted(*self._beacon.read()[:2], "crash", self._how_it_ended())
            now = self._beacon.read()
            seen, waited_s = now, waited_s + _POLL_S if now == seen else 0.0
        raise Halted(
            *seen[:2],
            "timeout",
            f"it did not return within {timeout_s:g} s. If it is only slow, set "
            "LANDWRIGHT_TIMEOUT to more seconds.",
        )

    def _how_it_ended(self) -> str:
        try:
            status = self._process.wait(timeout=1)
        except subprocess.TimeoutExpired:
            return "it broke the pipe to the process that runs mods."
        if self._confined and 128 < status < 160:  # bubblewrap passes a signal on as a shell does
            status = 128 - status
        how = f"signal {-status}" if status < 0 else f"exit status {status}"
        return f"it ended the process that runs mods, with {how}."

    def _listen(self, pipe: IO[bytes]) -> None:
        with pipe:
            while self._offer(message := protocol.receive(pipe, self._memory)) and message:
                pass

    def _offer(self, message: Message | None) -> bool:
        while not self._stopped.is_set():
            with suppress(queue.Full):
                self._answers.put(message, timeout=_POLL_S)
                return True
        return False


def blamed(halted: Halted, when: str) -> LandwrightError:
    if not halted.who:
        return LandwrightError(
            "The process that runs mods did not start. Look for its own message above, and "
            "check that Landwright is installed in this Python."
        )
    return blame.unusable(mod_of(halted.who), f"{when}, because {halted}")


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


def limit(variable: str, unit: str, usual: float) -> float:
    text = os.environ.get(variable) or str(usual)
    with suppress(ValueError):
        if 0 < float(text) < 2**40:
            return float(text)
    raise InvalidInput(f"{variable} must be a number of {unit} above 0, not {text!r}.")
