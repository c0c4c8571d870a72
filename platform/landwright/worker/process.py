"""Asking a worker, and waiting for it under a watchdog."""

import itertools
import queue
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

from landwright.engine import blame
from landwright.engine.blame import Halted
from landwright.engine.catalog import mod_of
from landwright.errors import InvalidInput, LandwrightError, ModFault
from landwright.worker import answers, protocol
from landwright.worker.child import Child
from landwright.worker.protocol import Message

LOAD_PATIENCE = 4

_START_TIMEOUT_S = 60.0
_POLL_S = 0.1
_SILENCE = 120  # time-outs, for which a worker that seems busy may give no answer
_NONSENSE = "it sent the game a message that makes no sense."

Read = TypeVar("Read")


class Cancelled(Exception):
    """The answer is no longer wanted. The worker is still busy with it."""


class WorkerProcess:
    def __init__(self, child: Child, cancelled: Callable[[], bool] = lambda: False) -> None:
        self._child, self._beacon, self._cancelled = child, child.beacon, cancelled
        self.stop = child.stop
        self._answers: queue.Queue[Message | None] = queue.Queue(maxsize=4)
        threading.Thread(target=self._listen, daemon=True).start()

    def ask(
        self, request: Message, read: Callable[[Message], Read], patience: int = 1, extra_s: int = 0
    ) -> Iterator[Read]:
        """The answers to a request. Mod code has `patience` times the time-out, and `extra_s`.

        An answer that is amiss, or that `read` fails on, is a crash of the mod that ran last.
        """
        self._beacon.show("", 0)
        with suppress(OSError):  # a dead worker shows in the wait
            protocol.send(self._child.requests, request)
        for earlier in itertools.count():
            answer = self._wait(patience * self._child.timeout_s + extra_s)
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

    def _wait(self, timeout_s: float) -> Message:
        # Polls are counted, not clocked, so that a laptop's sleep is no time-out.
        seen, waited_s, silent_s = self._beacon.read(), 0.0, 0.0
        longest_s = max(_SILENCE * timeout_s, _START_TIMEOUT_S)
        while waited_s < (timeout_s if seen[0] else _START_TIMEOUT_S) and silent_s < longest_s:
            silent_s += _POLL_S
            if self._cancelled():
                raise Cancelled
            dead = self._child.dead
            with suppress(queue.Empty):
                if answer := self._answers.get(timeout=_POLL_S):
                    return answer
                dead = True
            if dead:
                raise Halted(*self._beacon.read()[:2], "crash", self._child.how_it_ended())
            now = self._beacon.read()
            seen, waited_s = now, waited_s + _POLL_S if now == seen else 0.0
        raise Halted(
            *seen[:2],
            "timeout",
            f"it did not return within {timeout_s:g} s. If it is only slow, set "
            "LANDWRIGHT_TIMEOUT to more seconds.",
        )

    def _listen(self) -> None:
        with self._child.answers as pipe:
            while self._offer(message := protocol.receive(pipe, self._child.memory)) and message:
                pass

    def _offer(self, message: Message | None) -> bool:
        while not self._child.stopped.is_set():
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
