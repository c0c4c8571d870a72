"""Asking a worker, and waiting for it under a watchdog."""

import itertools
import queue
import re
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TypeVar

from landwright.base.errors import InvalidInput, LandwrightError, ModFault
from landwright.engine import blame
from landwright.engine.blame import Halted
from landwright.engine.catalog import mod_of
from landwright.mods.content.mod import Mod
from landwright.replay.format.validation import Malformed
from landwright.worker import protocol
from landwright.worker.process import sandbox
from landwright.worker.process.beacon import Activity
from landwright.worker.process.child import ChildProcess
from landwright.worker.process.stopwatch import Stopwatch, TimeSpent
from landwright.worker.protocol import Body, Packet
from landwright.worker.requests import REQUESTS, check_reply

_START_TIMEOUT_S = 60.0
_POLL_S = 0.1
_SLEEPING = 10  # time-outs, for which mod code may wait without using a CPU
_SILENCE = 120  # time-outs, for which a worker that seems busy may give no answer
_NONSENSE = "it sent the game a message that makes no sense."
_OUT_OF_MEMORY = re.compile(
    "MemoryError|allocate memory|Memory allocation|failed to map|start new thread|signal 9"
)

Decoded = TypeVar("Decoded")


class Cancelled(Exception):
    """The answer is no longer wanted. The worker is still busy with it."""


class WorkerProcess:
    def __init__(self, child: ChildProcess, cancelled: Callable[[], bool] = lambda: False) -> None:
        self._child, self._beacon, self._cancelled = child, child.beacon, cancelled
        self.stop, self._pid, self._ready = child.stop, child.pid, False
        self.mods: Sequence[Mod] = ()
        """Those that it was sent, so that a hang can be traced to a line."""
        self.why_unconfined: str | None = None
        """Why it has no sandbox. That is known once it has answered."""
        self._replies: queue.Queue[Packet | None] = queue.Queue(maxsize=4)
        threading.Thread(target=self._listen, daemon=True).start()

    def ask(
        self, request: str, body: Body, decode: Callable[[Body], Decoded], extra_s: int = 0
    ) -> Iterator[Decoded]:
        """Send a request, and yield its decoded replies. Mod code gets `extra_s` more seconds.

        A wrong reply, or one that `decode` raises on, counts as a crash of the mod that ran last.
        """
        if not self._ready:
            self._greet()
        self._beacon.show("", 0)
        with suppress(OSError):  # the wait finds out that the worker is dead
            protocol.send(self._child.requests, Packet(request, *body))
        for earlier in itertools.count():
            reply = self._wait(REQUESTS[request].patience * self._child.timeout_s, extra_s)
            with self._distrusting():
                check_reply(request, reply, earlier)
            if reply.kind == "done":
                return
            for error in (ModFault, InvalidInput):
                if reply.kind == error.kind:
                    raise error(reply.data["message"], **reply.data["details"])
            if reply.kind == "halted":
                raise Halted(**reply.data)
            with self._distrusting():
                decoded = decode(Body(reply.data, reply.blobs))
            yield decoded

    @contextmanager
    def _distrusting(self) -> Iterator[None]:
        try:
            yield
        except (ValueError, TypeError, LookupError, RecursionError, InvalidInput, Malformed):
            raise _crash(self._beacon.read(), _NONSENSE) from None

    @property
    def running(self) -> str:
        with suppress(ValueError, TypeError):  # another thread has just stopped it
            return self._beacon.read().who
        return ""

    def _greet(self) -> None:
        """No mod has been sent yet, so what the worker says of itself can be believed."""
        try:
            ready = self._wait(_START_TIMEOUT_S, 0).data
        except Halted as halted:
            said = "\n".join([str(halted), *self._child.printing.last_words()])
            if _OUT_OF_MEMORY.search(said):
                raise LandwrightError(
                    "The process that runs mods ran out of memory while starting. Close other "
                    "programs, or set LANDWRIGHT_MEMORY to more than "
                    f"{self._child.memory // 2**20:,} megabytes. Starting takes about 200."
                ) from None
            raise
        finally:
            self._child.canary.close()
        self.why_unconfined = sandbox.accepted(
            sandbox.OFF if ready["why_unconfined"] is None else ready["why_unconfined"]
        )
        self._pid, self._ready = ready["process"], True  # on Windows, the child is a launcher

    def _wait(self, timeout_s: float, extra_s: int) -> Packet:
        stopwatch, longest_s = Stopwatch(self._pid, _POLL_S), _SILENCE * (timeout_s + extra_s)
        began, seen, midway = TimeSpent(), self._beacon.read(), None
        while (reply := self._poll()) is None:
            now, before, seen = stopwatch.read(), seen, self._beacon.read()
            if seen[:3] != before[:3]:
                began, midway = now, None
            limit_s, spent = timeout_s if seen.who else _START_TIMEOUT_S, now.since(began)
            limits = TimeSpent(limit_s + extra_s, _SLEEPING * limit_s + extra_s)
            share = max(spent.cpu_s / limits.cpu_s, spent.clock_s / limits.clock_s)
            if share >= 1 or now.clock_s >= max(longest_s, _START_TIMEOUT_S):
                asleep = spent.cpu_s < limits.cpu_s and share >= 1
                raise self._timeout(midway or before, limits.clock_s if asleep else limits.cpu_s)
            midway = midway or (seen if share >= 0.5 else None)
        return reply

    def _poll(self) -> Packet | None:
        if self._cancelled():
            raise Cancelled
        dead = self._child.dead
        with suppress(queue.Empty):
            if reply := self._replies.get(timeout=_POLL_S):
                return reply
            dead = True
        if dead:
            raise _crash(self._beacon.read(), self._child.how_it_ended())
        return None

    def _timeout(self, midway: Activity, limit_s: float) -> Halted:
        """A callee is to blame only if that one call took the time, and not a loop around it."""
        frames, seen = self._child.frames(), self._beacon.read()
        lasting = [name for call, name in seen.callees if (call, name) in midway.callees]
        culprit = mod_of([seen.who, *lasting][-1])
        if len(lasting) == len(seen.callees) and (owner := blame.owner_of(frames, self.mods)):
            culprit = owner.id  # such as dice, a modifier or a provider
        mods = {mod.id: mod for mod in self.mods}
        named = (mods[one] for one in dict.fromkeys([culprit, mod_of(seen.who)]) if one in mods)
        lines = (
            blame.source_lines(frames, mod, "at" if mod.id == culprit else "from") for mod in named
        )
        subject = lasting[-1] if lasting and mod_of(lasting[-1]) == culprit else "it"
        what = (
            f"{subject} did not return within {limit_s:g} s. If it is "
            f"only slow, set LANDWRIGHT_TIMEOUT to more seconds.{''.join(lines)}"
        )
        return Halted(seen.who, seen.tick, "timeout", what, culprit)

    def _listen(self) -> None:
        with self._child.replies as pipe:
            while self._offer(packet := protocol.receive(pipe, self._child.memory)) and packet:
                pass

    def _offer(self, packet: Packet | None) -> bool:
        while not self._child.stopped.is_set():
            with suppress(queue.Full):
                self._replies.put(packet, timeout=_POLL_S)
                return True
        return False


def _crash(seen: Activity, what: str) -> Halted:
    _, innermost = seen.callees[-1] if seen.callees else (0, seen.who)
    what = f"in {innermost}, {what}" if seen.callees else what
    return Halted(seen.who, seen.tick, "crash", what, mod_of(innermost))


def halt_error(halted: Halted, when: str) -> LandwrightError:
    if not halted.who:
        return LandwrightError(
            "The process that runs mods did not start. Look for its own message above, and "
            "check that Landwright is installed in this Python."
        )
    return blame.unusable_mod_error(halted.mod, f"{when}, because {halted}")
