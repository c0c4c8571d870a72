"""Deflating a part in segments that stand alone, so that a later save can use them again.

Any segments followed by END are an ordinary deflate stream, which any zip reader takes.
"""

import hashlib
import itertools
import zlib
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import xxhash

from landwright.base.span import CHUNK, Span

END = b"\3\0"
CELL_LEVEL, TEXT_LEVEL = 1, 6  # higher levels gain little on cells

_FLUSHED = b"\0\0\xff\xff"  # how each segment ends
_LARGE_BLOB = CHUNK // 4


class Deflated(NamedTuple):
    """A part that is ready to be copied into a zip."""

    stream: Sequence[Span | bytes]
    size: int
    crc: int
    sha256: str

    @classmethod
    def of(cls, data: bytes, level: int) -> "Deflated":
        stream = [deflate(data, level) + END]
        return cls(stream, len(data), zlib.crc32(data), hashlib.sha256(data).hexdigest())

    def chunks(self) -> Iterator[bytes]:
        for piece in self.stream:
            yield from piece.chunks() if isinstance(piece, Span) else [piece]


class SegmentCache:
    """Deflates cells. What it was given the time before is not deflated again."""

    def __init__(self) -> None:
        self._last: dict[bytes, bytes] = {}

    def deflated(self, blobs: Iterable[Any]) -> Deflated:
        known, stream = dict(self._last), []
        size, crc, digest, used = 0, 0, hashlib.sha256(), dict[bytes, bytes]()
        for chunk in chunks_of(blobs):
            if (key := xxhash.xxh3_128_digest(chunk)) not in known:
                known[key] = deflate(chunk, CELL_LEVEL)
            stream.append(used.setdefault(key, known[key]))
            size, crc = size + len(chunk), zlib.crc32(chunk, crc)
            digest.update(chunk)
        self._last = used
        return Deflated([*stream, END], size, crc, digest.hexdigest())


def chunks_of(blobs: Iterable[Any]) -> Iterator[Any]:
    """The blobs' bytes. A large blob begins a chunk, so its chunks change only where it does."""
    for large, some in itertools.groupby(blobs, lambda blob: len(blob) >= _LARGE_BLOB):
        for blob in some if large else [b"".join(some)]:
            view = memoryview(blob)
            yield from (view[start : start + CHUNK] for start in range(0, len(view), CHUNK))


def deflate(data: bytes, level: int) -> bytes:
    packer = zlib.compressobj(level, wbits=-15)
    return packer.compress(data) + packer.flush(zlib.Z_SYNC_FLUSH)


def inflate(segment: Span, size: int) -> bytes:
    """Raises zlib.error unless it is a segment of `size` bytes."""
    unpacker = zlib.decompressobj(-15)
    data = unpacker.decompress(b"".join([*segment.chunks(), END]), size + 1)
    if len(data) != size or not unpacker.eof or unpacker.unused_data:
        raise zlib.error("it is not one segment")
    return data


def split(stream: Span) -> list[Span]:
    """A deflate stream's segments, if it was made of them. `inflate` tells for sure."""
    ends = [0]
    for start in range(0, len(stream), CHUNK):
        chunk, place = stream.read(start, CHUNK + len(_FLUSHED) - 1), -1
        while (place := chunk.find(_FLUSHED, place + 1)) >= 0:
            ends.append(start + place + len(_FLUSHED))
    return [stream.part(start, end - start) for start, end in itertools.pairwise(ends)]
