"""Linux system calls that Python does not wrap."""

import ctypes
import os

_SET_NO_NEW_PRIVS = 38


def call(function: str, *arguments: int | bytes) -> int:
    """Call a function of the C library. Raises OSError if it fails."""
    words = (one if isinstance(one, bytes) else ctypes.c_long(one) for one in arguments)
    result: int = getattr(ctypes.CDLL(None, use_errno=True), function)(*words)
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


def give_up_privileges() -> None:
    """Landlock and seccomp both require this first."""
    call("prctl", _SET_NO_NEW_PRIVS, 1, 0, 0, 0)
