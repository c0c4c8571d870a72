"""The restrictions that a worker puts on itself before it runs a mod. None can be undone."""

import sys
from collections.abc import Sequence

from landwright.worker.confinement import audit, files

_MAX_FILE_BYTES = 2**30


def confine(online: bool, readable: Sequence[str], canary: str, scratch: str = "") -> str:
    """Returns why there is no sandbox, or "" if failing to read `canary` proved that there is.

    Call this before any thread starts, since Landlock restricts only this thread and later ones.
    With a `scratch` folder, the process may write there, and start processes that are as confined.
    """
    sys.dont_write_bytecode = True
    allowed = files.for_python(online, readable)
    could_read = _can_read(canary)
    why_unconfined = (
        _confine_with_kernel(allowed, online, scratch)
        if sys.platform == "linux"
        else "only Linux has one"
    )
    if not why_unconfined and (not could_read or _can_read(canary)):
        why_unconfined = "it could not be proved with a file in the temporary folder"
    if why_unconfined or not scratch:  # the hook would forbid both
        audit.install(allowed, online)
    return why_unconfined


def _confine_with_kernel(allowed: files.Readable, online: bool, scratch: str) -> str:
    import ctypes.util
    import resource

    from landwright.worker.confinement import landlock, seccomp

    # `find_library` runs a compiler on a temporary file, which the sandbox forbids. Its callers
    # handle None, but not that error.
    ctypes.util.find_library = lambda name: None
    whole = [*allowed.whole, *files.library_folders()]
    if scratch:
        resource.setrlimit(resource.RLIMIT_FSIZE, (_MAX_FILE_BYTES, _MAX_FILE_BYTES))
    programs = files.programs() if scratch else []
    no_landlock = landlock.restrict(whole, allowed.listed, scratch, programs)
    no_seccomp = seccomp.restrict(online, not no_landlock, bool(scratch) and not no_landlock)
    return no_landlock or no_seccomp


def _can_read(path: str) -> bool:
    try:
        open(path, "rb").close()  # noqa: PTH123
    except OSError:
        return False
    return True
