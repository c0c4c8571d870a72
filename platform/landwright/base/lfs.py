"""Recognising the pointer that Git LFS leaves in place of a file."""

import re
from typing import Any

from landwright.base import advice
from landwright.base.errors import InvalidInput

MAX_BYTES = 1024
"""A pointer is shorter than this."""

START = b"version https://git-lfs"

_POINTER = re.compile(START + rb"\S+\r?\n(.*\n)*?oid sha256:[0-9a-f]{64}\s")


def is_pointer(data: bytes) -> bool:
    return len(data) < MAX_BYTES and _POINTER.match(data) is not None


def complaint(name: object) -> str:
    return (
        f"{name} {advice.GIT_LFS()}. Outside a clone, get the real file or a release's zip from "
        "whoever shares it: what a repository serves may lack such files."
    )


def refuse_pointer(data: bytes, name: object, **details: Any) -> None:
    if is_pointer(data):
        raise InvalidInput(complaint(name), **details)
