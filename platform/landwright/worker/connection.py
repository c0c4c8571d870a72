"""The host's connection to a worker: sending requests, and timing out a mod that hangs."""

import itertools
import queue
import re
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from typing import TypeVar

from landwright.base import advice, documents
from landwright.base.errors import InvalidInput, LandwrightError, ModFault, UnservedFile
from landwright.engine import blame
from landwright.engine.blame import Halted
from landwright.engine.catalog import mod_of
from landwright.mods.content.mod import Mod
from landwright.replay.format.validation import Malformed
from landwright.worker import protocol
from landwright.worker.file_service import WANTED, FileServer
from landwright.worker.process import sandbox
from landwright.worker.process.beacon import Activity
from landwright.worker.process.child import ChildProcess
from landwright.worker.process.prompt import PROMPT, TYPED, Prompt
from landwright.worker.process.stopwatch import Stopwatch, TimeSpent
from landwright.worker.protocol import Body, Packet
from landwright.worker.requests import REQUESTS, check_reply
from landwright_sdk import Phrase

_START_TIMEOUT_S = 60.0
_POLL_S = 0.1
_SLEEP_FACTOR = 10  # mod code may wait this many time limits without using a CPU
_SILENCE_FACTOR = 120  # even a worker that makes progress must reply within this many time limits
_INVALID_REPLY = "it sent the game a reply that makes no sense."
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
        """The mods that the worker was sent: it may ask for their files, and hang in their code."""
        self.why_unconfined: str | None = None
        """Why the worker has no sandbox, if it has none. It is set by the first request."""
        self._replies: queue.Queue[Packet | UnservedFile | None] = queue.Queue(maxsize=4)
        self._send = protocol.sender(child.requests)
        self._files = FileServer(self._send)
        self._prompt = Prompt(child.stopped)
        threading.Thread(target=self._listen, daemon=True).start()

    def ask(
        self, request: str, body: Body, decode: Callable[[Body], Decoded], extra_s: int = 0
    ) -> Iterator[Decoded]:
        """Send a request, and yield its decoded replies. Mod code gets `extra_s` more seconds.

        An invalid reply, or one that `decode` rejects, counts as a crash of the mod that ran last.
        After UnservedFile, as after Halted, the worker must be stopped.
        """
        if not self._ready:
            self._wait_until_ready()
        self._beacon.show("", 0)
        self._files.start_request()
        with suppress(OSError):  # if the worker is dead, `_wait` reports that
            self._send(Packet(request, *body))
        for count in itertools.count():
            reply = self._wait(REQUESTS[request].timeout_factor * self._child.timeout_s, extra_s)
            with self._rejecting_invalid_reply():
                check_reply(request, reply, count)
            if reply.kind == "done":
                self._beacon.show("", 0)  # no mod is to blame for what the host does next
                return
            for error in (ModFault, InvalidInput):
                if reply.kind == error.kind:
                    raise error(reply.data["message"], **reply.data["details"])
            if reply.kind == "halted":
                raise Halted(**reply.data)
            with self._rejecting_invalid_reply():
                decoded = decode(Body(reply.data, reply.blobs))
            yield decoded

    @contextmanager
    def _rejecting_invalid_reply(self) -> Iterator[None]:
        try:
            yield
        except (ValueError, TypeError, LookupError, RecursionError, InvalidInput, Malformed):
            raise _crash(self._beacon.read(), _INVALID_REPLY) from None

    @property
    def running(self) -> str:
        if self._prompt.is_open:
            return Phrase("the debugger, in the terminal")
        with suppress(ValueError, TypeError):  # another thread has just stopped the worker
            return self._beacon.read().who
        return ""

    def prompted_since(self, moment: float) -> bool:
        return self._prompt.open_until >= moment

    def _wait_until_ready(self) -> None:
        """Wait for the worker's first packet, which can be trusted since no mod has run yet."""
        try:
            ready = self._wait(_START_TIMEOUT_S, 0).data
        except Halted as halted:
            output = "\n".join([str(halted), *self._child.output.last_lines()])
            if _OUT_OF_MEMORY.search(output):
                raise LandwrightError(
                    "The process that runs mods ran out of memory while starting. "
                    + advice.MORE_TO_START(most=f"{self._child.memory // 2**20:,}")
                ) from None
            raise
        finally:
            self._child.canary.close()
        why = ready["why_unconfined"]
        self.why_unconfined = sandbox.check_required(sandbox.OFF if why is None else why)
        self._pid, self._ready = ready["process"], True  # on Windows, the child is a launcher

    def _wait(self, timeout_s: float, extra_s: int) -> Packet:
        stopwatch = Stopwatch(self._pid, _POLL_S)
        longest_s = _SILENCE_FACTOR * (timeout_s + extra_s)
        now, seen = TimeSpent(), self._beacon.read()
        # A deed or a step takes turns with its signals' listeners, and each has its own limit.
        spent, midway = defaultdict[str, TimeSpent](TimeSpent), dict[str, Activity]()
        polled_at = time.monotonic()
        while (reply := self._poll()) is None:
            then, now, before, seen = now, stopwatch.read(), seen, self._beacon.read()
            if prompted := self.prompted_since(polled_at):  # every limit starts again
                stopwatch, now = Stopwatch(self._pid, _POLL_S), TimeSpent()
            serving, polled_at = self._files.busy_until >= polled_at, time.monotonic()
            if prompted or (seen.tick, seen.call) != (before.tick, before.call):
                spent.clear()
                midway.clear()
            elif not serving:
                spent[seen.who] = spent[seen.who].plus(now.since(then))
            limit_s, own = timeout_s if seen.who else _START_TIMEOUT_S, spent[seen.who]
            limits = TimeSpent(limit_s + extra_s, _SLEEP_FACTOR * limit_s + extra_s)
            share = max(own.cpu_s / limits.cpu_s, own.clock_s / limits.clock_s)
            if share >= 1 or now.clock_s >= max(longest_s, _START_TIMEOUT_S):
                asleep = own.cpu_s < limits.cpu_s and share >= 1
                limit_s = limits.clock_s if asleep else limits.cpu_s
                raise self._timeout(midway.get(seen.who, before), seen, limit_s)
            if share >= 0.5:
                midway.setdefault(seen.who, seen)
        return reply

    def _poll(self) -> Packet | None:
        if self._cancelled():
            raise Cancelled
        dead = self._child.dead
        with suppress(queue.Empty):
            if isinstance(reply := self._replies.get(timeout=_POLL_S), UnservedFile):
                raise reply
            if reply:
                return reply
            dead = True
        if dead:
            raise _crash(self._beacon.read(), self._child.how_it_ended())
        return None

    def _timeout(self, midway: Activity, seen: Activity, limit_s: float) -> Halted:
        """Blame a callee only if a single call to it took the time, rather than a loop of calls."""
        frames = self._child.frames()
        long_calls = [name for call, name in seen.callees if (call, name) in midway.callees]
        culprit = mod_of([seen.who, *long_calls][-1])
        if len(long_calls) == len(seen.callees) and (owner := blame.owner_of(frames, self.mods)):
            culprit = owner.id  # such as dice, a modifier or a provider
        mods = {mod.id: mod for mod in self.mods}
        named = (mods[one] for one in dict.fromkeys([culprit, mod_of(seen.who)]) if one in mods)
        lines = (
            blame.source_lines(frames, mod, "at" if mod.id == culprit else "from") for mod in named
        )
        subject = long_calls[-1] if long_calls and mod_of(long_calls[-1]) == culprit else "it"
        if seen.callees and seen.callees[0][1] == seen.who and not long_calls:
            subject = "it heard many signals, and in all it"
        what = (
            f"{subject} did not return within {limit_s:g} s. {advice.MORE_TIME()}{''.join(lines)}"
        )
        return Halted(seen.who, seen.tick, "timeout", what, culprit)

    def _listen(self) -> None:
        with self._child.replies as pipe, closing(self._prompt):
            while packet := protocol.receive(pipe, self._child.memory):
                if (left := self._unless_served(packet)) and not self._enqueue(left):
                    return
            self._enqueue(None)

    def _unless_served(self, packet: Packet) -> Packet | UnservedFile | None:
        """Serving is this thread's job, so that the watchdog runs while a file is being sent."""
        if packet.kind == PROMPT and self._may_prompt(packet):
            line = self._prompt.ask(packet.data["text"])
            with suppress(OSError, ValueError):  # the worker has ended, which is reported anyway
                self._send(Packet(TYPED, {"line": line}))
            return None
        if packet.kind != WANTED:
            return packet
        try:
            self._files.serve(packet, self.mods)
        except UnservedFile as error:
            return error
        except (ValueError, TypeError, RecursionError):
            return packet  # which is no valid reply to any request
        return None

    def _may_prompt(self, packet: Packet) -> bool:
        allowed = self._child.may_prompt and any(mod.linked for mod in self.mods)
        wrong = documents.complaint({PROMPT: packet.data}, documents.schema("replies"))
        return allowed and not (wrong or self._prompt.ended)

    def _enqueue(self, packet: Packet | UnservedFile | None) -> bool:
        self._prompt.close()  # a worker that has replied or ended is past its breakpoint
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
    """The error for a halt outside a tick. It blames the mod that was running, if any."""
    if not halted.who:
        return LandwrightError(
            "The process that runs mods did not start. Look for its error message above, and "
            "check that Landwright is installed in this Python."
        )
    return blame.unusable_mod_error(halted.mod, f"{when}, because {halted}")
