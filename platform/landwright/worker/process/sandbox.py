"""The host's part of confining a worker: its environment, and what players are told."""

import functools
import os
import re
import site
import subprocess
import sys
import tempfile
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from landwright.base import advice
from landwright.base.errors import InvalidInput
from landwright.base.home import Home
from landwright.base.redaction import is_secret
from landwright.worker.confinement.files import PRIVATE

OFF = advice.SANDBOX_OFF()

_MODES = "auto", "require", "off"
_NEEDED_TO_START = re.compile("(?i)(DY)?LD_LIBRARY_PATH|PYTHONHOME|SYSTEMROOT")
_PROXY = re.compile("(?i)(https?|all|no)_proxy")
_SIGNING = re.compile("(?i)LANDWRIGHT_(SECRET_KEY|KEY_PASSPHRASE)")  # no grant gives these
_CERTIFICATES = "SSL_CERT_FILE", "SSL_CERT_DIR"
_LOOPBACK = "localhost", "127.0.0.1", "::1"
# These would change what the same mod code does.
_UNWANTED = "PYTHONWARNINGS", "PYTHONOPTIMIZE", "PYTHONINTMAXSTRDIGITS", "PYTHONINSPECT"


class Canary:
    """A temporary file. A worker proves that it is confined by failing to read it."""

    def __init__(self) -> None:
        self.path = ""
        with suppress(OSError):  # the worker is then still confined, but cannot prove it
            number, self.path = tempfile.mkstemp(prefix="landwright-")
            os.close(number)

    def close(self) -> None:
        path, self.path = self.path, ""
        with suppress(OSError):
            os.unlink(path)  # noqa: PTH108


def mode() -> str:
    chosen = (os.environ.get("LANDWRIGHT_SANDBOX") or "auto").strip().lower()
    if chosen not in _MODES:
        raise InvalidInput(f"LANDWRIGHT_SANDBOX must be auto, require or off, not {chosen!r}.")
    return chosen


def why_absent() -> str | None:
    """Why there is no sandbox, or None if a test finds one. Raises as `check_required` does."""
    return check_required(OFF if mode() == "off" else _trial())


def check_required(why: str) -> str | None:
    """Return why there is no sandbox, or None for "". Raise InvalidInput if one is required."""
    if why and mode() == "require":
        raise InvalidInput(
            f"{advice.SANDBOX_REQUIRED()} but there is no sandbox, as {why}. No mod was run."
        )
    return why or None


def warning(why: str) -> str:
    guard = "Only Python's own checks restrict a mod, and a determined attacker can get past them."
    return f"There is no sandbox, as {why}.\n" + (
        "A mod can do anything that you can." if why == OFF else guard
    )


def install_warning() -> str:
    from landwright_sdk import Phrase  # only now, as a worker is started before numpy is imported

    if why := why_absent():
        return f"A mod is code. {warning(why)} Install only those you trust."
    return Phrase(
        "A mod is code. It runs in a sandbox that hides your files, and gets the network or a key "
        "only if you allow it."
    )


def environment(online: bool = False, keys: Collection[str] = ()) -> dict[str, str]:
    """The variables that a worker inherits: those that locate its code, and those it is allowed."""
    confined, found = mode() != "off", dict[str, str]()
    for name, value in os.environ.items():
        inherited = (
            _NEEDED_TO_START.fullmatch(name)
            if confined
            else not (is_secret(name) or name in _UNWANTED)
        )
        allowed = name in keys and not _SIGNING.fullmatch(name)
        if inherited or allowed or (online and _PROXY.fullmatch(name)):
            found[name] = value
    if online:
        given = (name for name in _CERTIFICATES if os.environ.get(name))
        found |= {name: _absolute(os.environ[name]) for name in given}
        direct = os.environ.get("no_proxy") or os.environ.get("NO_PROXY")
        if direct != "*" and any(map(_PROXY.fullmatch, found)):
            direct = ",".join(filter(None, [direct, *_LOOPBACK]))
            found |= {"no_proxy": direct, "NO_PROXY": direct}
    if confined:
        private = (os.path.realpath(one) for one in (os.path.expanduser("~"), Home.find().folder))  # noqa: PTH111
        own = [site.getusersitepackages()] if site.ENABLE_USER_SITE else []
        path = os.pathsep.join([os.environ.get("PYTHONPATH", ""), *own])
        found |= {PRIVATE: os.pathsep.join(private), "PYTHONPATH": _absolute(path)}
        if sys.platform == "win32":  # `ctypes.util.find_library` raises KeyError without one
            found["PATH"] = str(Path(found.get("SYSTEMROOT", ""), "System32"))
    return found


def _absolute(paths: str) -> str:
    """Make a list of paths absolute, since a confined worker starts in another folder."""
    return os.pathsep.join(str(Path(one).absolute()) for one in paths.split(os.pathsep) if one)


@functools.cache
def _trial() -> str:
    """Confine a throwaway process. Returns why that failed, or ""."""
    canary = Canary()
    command = [sys.executable, "-P", "-m", "landwright.worker.confinement", canary.path]
    try:
        output = subprocess.run(command, capture_output=True, env=environment(), check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        return "the process that tests it did not start"
    finally:
        canary.close()
    return output.decode().strip()
