"""The seal: a zip comment that holds the SHA-256 of all the bytes before it.

It shows that a file is intact, with no need to decompress it.
"""

import hashlib
import io
import os
from typing import BinaryIO

from landwright.base import background

BLANK = b"0" * 64

_CHUNK = 2**20
_END_RECORD_BYTES = 22


def write(stream: BinaryIO) -> None:
    """Seal a zip file whose comment is BLANK."""
    stream.flush()
    syncing = background.start(lambda: os.fsync(stream.fileno()))  # so the disk works meanwhile
    try:
        digest = _digest(stream)
    finally:
        error = syncing.exception()
    if error and not isinstance(error, io.UnsupportedOperation):  # a later sync would not tell it
        raise error
    stream.seek(-len(BLANK), os.SEEK_END)
    stream.write(digest)


def is_intact(stream: BinaryIO) -> bool:
    return _digest(stream) == stream.read()


def is_truncated(stream: BinaryIO) -> bool:
    """Whether the comment is shorter than the zip's end record says, which zipfile ignores."""
    stream.seek(max(stream.seek(0, os.SEEK_END) - len(BLANK) - _END_RECORD_BYTES, 0))
    _, found, end = stream.read().rpartition(b"PK\5\6")
    return bool(found) and int.from_bytes(end[16:18], "little") > len(end[18:])


def _digest(stream: BinaryIO) -> bytes:
    digest, length = hashlib.sha256(), stream.seek(0, os.SEEK_END) - len(BLANK)
    stream.seek(0)
    for start in range(0, length, _CHUNK):
        digest.update(stream.read(min(_CHUNK, length - start)))
    return digest.hexdigest().encode()
