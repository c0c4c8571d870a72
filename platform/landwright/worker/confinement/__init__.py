"""What a worker does to itself before it runs a mod. None of it can be undone."""

import sys
from collections.abc import Sequence

from landwright.worker.confinement import audit, files


def confine(online: bool, readable: Sequence[str], canary: str) -> str:
    """Returns why there is no sandbox, or "" if failing to read `canary` proved that there is.

    Call this before any thread starts, since Landlock binds only this one and those to come.
    """
    sys.dont_write_bytecode = True
    python = files.of_python(online, readable)
    could_read = _can_read(canary)
    why_unconfined = (
        _by_the_system(python, online) if sys.platform == "linux" else "only Linux has one"
    )
    if not why_unconfined and (not could_read or _can_read(canary)):
        why_unconfined = "it could not be proved with a file in the temporary folder"
    audit.install(python, online)
    return why_unconfined


def _by_the_system(python: files.Readable, online: bool) -> str:
    import ctypes.util

    from landwright.worker.confinement import landlock, seccomp

    # It runs a compiler on a temporary file. Libraries are ready for None, but not for its error.
    ctypes.util.find_library = lambda name: None
    whole = [*python.whole, *files.of_libraries()]
    no_landlock = landlock.restrict(whole, python.listed)
    no_seccomp = seccomp.restrict(online, may_open_to_write=not no_landlock)
    return no_landlock or no_seccomp


def _can_read(path: str) -> bool:
    try:
        open(path, "rb").close()  # noqa: PTH123
    except OSError:
        return False
    return True
