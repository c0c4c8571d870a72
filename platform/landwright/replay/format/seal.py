"""A zip's comment that is the hash of all before it. It shows a file whole without inflating it."""

import hashlib
import os
from typing import BinaryIO

BLANK = b"0" * 64

_CHUNK = 2**20
_END_BYTES = 22


def write(stream: BinaryIO) -> None:
    """On a file that ends in BLANK."""
    digest = _of(stream)
    stream.seek(-len(BLANK), os.SEEK_END)
    stream.write(digest)


def is_intact(stream: BinaryIO) -> bool:
    return _of(stream) == stream.read()


def is_truncated(stream: BinaryIO) -> bool:
    """zipfile passes over a comment that is shorter than the end record says."""
    stream.seek(max(stream.seek(0, os.SEEK_END) - len(BLANK) - _END_BYTES, 0))
    _, found, end = stream.read().rpartition(b"PK\5\6")
    return bool(found) and int.from_bytes(end[16:18], "little") > len(end[18:])


def _of(stream: BinaryIO) -> bytes:
    digest, length = hashlib.sha256(), stream.seek(0, os.SEEK_END) - len(BLANK)
    stream.seek(0)
    for start in range(0, length, _CHUNK):
        digest.update(stream.read(min(_CHUNK, length - start)))
    return digest.hexdigest().encode()
