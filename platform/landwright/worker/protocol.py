"""Packets between the host and a worker: JSON, then raw blobs. Nothing is ever pickled."""

import json
import struct
import threading
from collections.abc import Callable, Mapping, Sequence
from typing import IO, Any, NamedTuple

_LENGTH = struct.Struct("<I")
_MAX_BYTES = 2**28
_MAX_BLOBS = 2**21


class Body(NamedTuple):
    """The contents of a request or a reply."""

    data: Mapping[str, Any] = {}
    blobs: Sequence[bytes] = ()


class Packet(NamedTuple):
    """A body, with the name of its request or the kind of its reply."""

    kind: str
    data: Mapping[str, Any] = {}
    blobs: Sequence[bytes] = ()


def send(pipe: IO[bytes], packet: Packet) -> None:
    head = json.dumps([packet.kind, packet.data, list(map(len, packet.blobs))]).encode()
    pipe.writelines([_LENGTH.pack(len(head)), head, *packet.blobs])
    pipe.flush()


def sender(pipe: IO[bytes]) -> Callable[[Packet], None]:
    """`send`, for a pipe that several threads share."""
    lock = threading.Lock()

    def send_whole(packet: Packet) -> None:
        with lock:
            send(pipe, packet)

    return send_whole


def receive(pipe: IO[bytes], max_bytes: int = 2**62) -> Packet | None:
    """Returns None if the pipe is closed, or the packet is malformed or over `max_bytes`."""
    try:
        (length,) = _LENGTH.unpack(_read_exactly(pipe, _LENGTH.size))
        kind, data, lengths = json.loads(_read_exactly(pipe, length))
        if not isinstance(kind, str) or len(lengths) > _MAX_BLOBS or sum(lengths) > max_bytes:
            return None
        return Packet(kind, data, [_read_exactly(pipe, length) for length in lengths])
    except (OSError, ValueError, TypeError, RecursionError, OverflowError):
        return None


def _read_exactly(pipe: IO[bytes], length: int) -> bytes:
    if not 0 <= length <= _MAX_BYTES or len(data := pipe.read(length)) < length:
        raise ValueError("the packet is cut off")
    return data
