"""Serving a large mod's files to its worker, by hash, when mod code asks for them.

A worker may ask at any time, and from any thread, so these packets are no request's replies.
"""

import math
import queue
import threading
import time
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress

from landwright.base import documents
from landwright.mods.content.files import Files
from landwright.mods.content.mod import Mod
from landwright.worker.protocol import Body, Packet

WANTED, FILE = "wanted", "file"

_SENDING_S = 5.0  # a worker that takes longer to accept a file is hanging


class FileServer:
    """The host's end."""

    def __init__(self, send: Callable[[Packet], None]) -> None:
        self._send, self._served = send, set[str]()
        self.busy_until = -math.inf
        """Time up to this is the host's, and is not counted against any mod."""

    def start_request(self) -> None:
        self._served = set()

    def serve(self, wanted: Packet, mods: Sequence[Mod]) -> None:
        """Raises UnservedFile, or ValueError unless one of the mods has such a hashed file."""
        if documents.complaint({WANTED: wanted.data}, documents.schema("replies")):
            raise ValueError("it names no file")
        # A worker keeps what it is sent, so one that asks again is only stalling the watchdog.
        if (sha256 := wanted.data["sha256"]) in self._served:
            raise ValueError("it has that file")
        files, path = _find(sha256, mods)
        self._served.add(sha256)
        self.busy_until = math.inf
        try:
            data = files.serve(path)
            self.busy_until = time.monotonic() + _SENDING_S
            with suppress(OSError, ValueError):  # the worker has ended, which is reported anyway
                self._send(Packet(FILE, {"sha256": sha256}, [data]))
        finally:
            self.busy_until = time.monotonic()


def _find(sha256: str, mods: Sequence[Mod]) -> tuple[Files, str]:
    for mod in mods:
        if path := mod.content.files.paths.get(sha256):
            return mod.content.files, path
    raise ValueError("none of its mods has that file")


class FileClient:
    """The worker's end. If a file cannot be served, the host ends the worker as it waits."""

    def __init__(self, send: Callable[[Packet], None]) -> None:
        self._send, self._held = send, dict[str, bytes]()
        self._arrivals, self._lock = queue.SimpleQueue[None](), threading.Lock()

    def fetch(self, sha256: str) -> list[bytes]:
        with self._lock:
            if sha256 not in self._held:
                self._send(Packet(WANTED, {"sha256": sha256}))
            while sha256 not in self._held:
                self._arrivals.get()
            return [self._held[sha256]]

    def receive(self, file: Packet) -> None:
        self._held[file.data["sha256"]] = file.blobs[0]
        self._arrivals.put(None)

    def keep_only(self, hashes: Collection[str]) -> None:
        for sha256 in [one for one in list(self._held) if one not in hashes]:
            del self._held[sha256]


class Received(Body):
    """A request as a worker's method gets it."""

    files: FileClient
