"""Every worker's main loop: confine the process, then serve requests until the host exits."""

import faulthandler
import json
import mmap
import os
import queue
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from typing import IO, NoReturn

from landwright.base.errors import InvalidInput, ModFault
from landwright.engine.blame import Halted
from landwright.engine.watch import Watch
from landwright.worker import confinement, protocol
from landwright.worker.debugger import Debugger
from landwright.worker.file_service import FILE, FileClient, Received
from landwright.worker.process.beacon import Beacon
from landwright.worker.process.prompt import TYPED
from landwright.worker.protocol import Packet
from landwright.worker.requests import REQUESTS

_MIN_FREE_BYTES = 2**25


def serve(start: Callable[[Watch], object]) -> NoReturn:
    """`start` makes an object with a method for each request, which yields any replies."""
    incoming, outgoing = _detach_pipes()
    options = json.loads(sys.argv[1])
    beacon = Beacon(options["beacon"])
    beacon.unlink()
    requests: queue.SimpleQueue[Packet] = queue.SimpleQueue()
    files = FileClient(send := protocol.sender(outgoing))
    debugger = Debugger(send, options["debug"], options["may_prompt"])
    sys.breakpointhook = debugger.breakpoint
    receivers = {FILE: files.receive, TYPED: debugger.receive}
    try:
        if sys.platform != "win32":
            faulthandler.register(signal.SIGUSR1, chain=True)  # to show the host where it hangs
        _limit_memory(options["memory"])
        why_unconfined = options["sandbox"] and confinement.confine(**options["sandbox"])
        threading.Thread(target=_listen, args=(incoming, requests, receivers), daemon=True).start()
        worker = start(beacon)
        send(Packet("ready", {"why_unconfined": why_unconfined, "process": os.getpid()}))
        while True:
            for packet in _replies(worker, requests.get(), files):
                send(packet)
    except BaseException as error:
        print(f"the worker stopped: {type(error).__name__} {error}", file=sys.stderr)
    finally:
        os._exit(1)  # without waiting for any thread that a mod started


def _replies(worker: object, request: Packet, files: FileClient) -> Iterator[Packet]:
    received = Received(request.data, request.blobs)
    received.files = files
    try:
        for body in getattr(worker, request.kind)(received) or ():
            yield Packet(REQUESTS[request.kind].reply, *body)
    except (ModFault, InvalidInput) as error:
        yield Packet(error.kind, {"message": str(error), "details": error.details})
    except Halted as halted:
        yield Packet("halted", vars(halted) | {"what": str(halted)})
    else:
        yield Packet("done")


def _limit_memory(max_bytes: int) -> None:
    if sys.platform == "linux":
        import resource

        _, now = resource.getrlimit(resource.RLIMIT_AS)
        max_bytes = max_bytes if now == resource.RLIM_INFINITY else min(max_bytes, now)
        resource.setrlimit(resource.RLIMIT_AS, (max_bytes, max_bytes))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        mmap.mmap(-1, _MIN_FREE_BYTES).close()  # fail now, so that no mod is blamed


def _detach_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Move the host's pipes off stdin and stdout, where a mod's `print` or `input` would go."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return pipes


def _listen(
    pipe: IO[bytes],
    requests: "queue.SimpleQueue[Packet]",
    receivers: Mapping[str, Callable[[Packet], None]],
) -> None:
    try:
        while packet := protocol.receive(pipe):
            receivers.get(packet.kind, requests.put)(packet)
    except MemoryError:  # the main thread would wait for the packet forever
        os.write(2, b"the worker stopped: MemoryError\n")
        os._exit(1)
    if sys.platform == "win32":  # on Windows, the host asks for a traceback by closing the pipe
        faulthandler.dump_traceback()
    os._exit(0)  # the host is gone, and a mod may be stuck in a loop
