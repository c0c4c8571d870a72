"""Landlock, with which Linux 5.13 and later let any process give up its access to files."""

import os
import stat
import struct
from collections.abc import Iterable
from contextlib import suppress

from landwright.worker.confinement import kernel

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_ASK_VERSION = _PATH_BENEATH = 1
_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_DIR = 1, 2, 4, 8
_REMOVE, _MAKE, _MOVE, _TRUNCATE = 16 | 32, 128 | 256, 2**13, 2**14
"""`_MAKE` is of folders and plain files. A symbolic link could mislead the host's clean-up."""
_SCRATCH = _READ_FILE | _READ_DIR | _WRITE_FILE | _REMOVE | _MAKE | _MOVE | _TRUNCATE
_RIGHTS = {1: 13, 2: 14, 3: 15, 4: 15}
"""By Landlock version, the number of file access rights. Later versions have at least 16."""


def restrict(
    whole: Iterable[str], listed: Iterable[str], scratch: str = "", programs: Iterable[str] = ()
) -> str:
    """Allow only reading `whole`, listing `listed`, writing in `scratch` and starting `programs`.

    Returns why that failed, or "".
    """
    try:
        version = kernel.call("syscall", _CREATE_RULESET, 0, 0, _ASK_VERSION)
        known = (1 << _RIGHTS.get(version, 16)) - 1
        handled = struct.pack("=Q", known)
        ruleset = kernel.call("syscall", _CREATE_RULESET, handled, len(handled), 0)
        for path in whole:
            _allow(ruleset, path, _READ_FILE | _READ_DIR)
        for path in listed:
            _allow(ruleset, path, _READ_DIR)
        for path in programs:
            _allow(ruleset, path, _READ_FILE | _EXECUTE)
        if scratch:
            _allow(ruleset, scratch, _SCRATCH & known)
        _allow(ruleset, os.devnull, _WRITE_FILE)
        kernel.give_up_privileges()
        kernel.call("syscall", _RESTRICT_SELF, ruleset, 0)
        os.close(ruleset)
    except OSError as error:
        return f"this kernel has no Landlock ({error.strerror})"
    return ""


def _allow(ruleset: int, path: str, rights: int) -> None:
    with suppress(OSError):  # most systems lack some of the paths
        opened = os.open(path, os.O_PATH)
        try:
            rights &= -1 if stat.S_ISDIR(os.fstat(opened).st_mode) else ~_READ_DIR
            rule = struct.pack("=Qi", rights, opened)
            kernel.call("syscall", _ADD_RULE, ruleset, _PATH_BENEATH, rule, 0)
        finally:
            os.close(opened)
