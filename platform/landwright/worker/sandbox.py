"""Confining a worker with bubblewrap, where Linux has it."""

import functools
import importlib.util
import os
import re
import shutil
import site
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from landwright.errors import InvalidInput
from landwright.home import Home

_MODES = "auto", "require", "off"
_SCRATCH, _SCRATCH_BYTES = "/scratch", 2**26
_SYSTEM = "/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store", "/gnu/store"
_LIBRARY_FILES = "/etc/ld.so.cache", "/etc/alternatives"
_NETWORK_FILES = (
    *("/etc/resolv.conf", "/etc/hosts", "/etc/nsswitch.conf", "/etc/gai.conf"),
    *("/etc/ssl/certs", "/etc/ssl/cert.pem", "/etc/ca-certificates", "/etc/pki/ca-trust"),
    *("/etc/pki/tls/certs", "/etc/pki/tls/cert.pem"),
)
_CERTIFICATES = "SSL_CERT_FILE", "SSL_CERT_DIR"
_FOR_MODELS = re.compile(r".*_API_KEY|(OPENAI|ANTHROPIC)_.*|(?i:(https?|all|no)_proxy)|SSL_CERT_.*")


def mode() -> str:
    chosen = (os.environ.get("LANDWRIGHT_SANDBOX") or "auto").strip().lower()
    if chosen not in _MODES:
        raise InvalidInput(f"LANDWRIGHT_SANDBOX must be auto, require or off, not {chosen!r}.")
    return chosen


def absence() -> str | None:
    """Why there is no sandbox, if there is none. Raises InvalidInput if one is required."""
    if mode() == "off":
        return "LANDWRIGHT_SANDBOX is off"
    if (why := _obstacle(shutil.which("bwrap"))) and mode() == "require":
        raise InvalidInput(f"LANDWRIGHT_SANDBOX is require, but {why}. No mod was run.")
    return why


def caution() -> str:
    """For whoever is about to install mods."""
    if why := absence():
        return (
            f"A mod is code, and there is no sandbox, as {why}.\n"
            "It can do all that you can. Install only those you trust."
        )
    return (
        "A mod is code. It runs in a sandbox without your files, but one that judges wishes\n"
        "gets the network and your model keys. Install only those you trust."
    )


def command(online: bool = False, readable: Sequence[Path] = ()) -> list[str]:
    """What goes before the worker's own command."""
    # No --die-with-parent: that follows the thread which started it. The lifeline does the job.
    bubblewrap = shutil.which("bwrap") or "bwrap"
    words = [bubblewrap, "--unshare-all", "--unshare-user", "--cap-drop", "ALL", "--dev", "/dev"]
    if online:
        words.append("--share-net")
    if online and _bounds_folders(bubblewrap):  # network libraries expect a temporary folder
        words += ["--size", str(_SCRATCH_BYTES), "--tmpfs", _SCRATCH]
        words += ["--setenv", "TMPDIR", _SCRATCH]
    network = [*_NETWORK_FILES, *filter(None, map(os.environ.get, _CERTIFICATES))] * online
    shown = [*(Path(one).absolute() for one in (*_SYSTEM, *_LIBRARY_FILES, *network)), *_python()]
    private = [one.resolve() for one in (Path.home(), Home.find().folder)]
    shown = [
        path
        for path in shown
        if not private[0].is_relative_to(path.resolve()) or str(path) in _SYSTEM
    ]
    hidden = [one for one in private if one.is_dir() and any(map(one.is_relative_to, shown))]
    for path in sorted({*shown, *readable, *hidden}):  # an outer folder before those in it
        words += (
            ["--tmpfs", str(path)] if path in hidden else ["--ro-bind-try", str(path), str(path)]
        )
    for path in hidden:
        words += ["--remount-ro", str(path)]
    return [*words, "--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/", "--"]


def variables(online: bool = False) -> dict[str, str]:
    """All that a confined worker inherits: where its code is, and what a model's client needs."""
    found = {"PYTHONPATH": os.pathsep.join(_imports()), "PYTHONDONTWRITEBYTECODE": "1"}
    found |= {name: os.environ[name] for name in ("LD_LIBRARY_PATH",) if name in os.environ}
    return found | {
        n: value for n, value in os.environ.items() if online and _FOR_MODELS.fullmatch(n)
    }


def _imports() -> list[str]:
    """The folders that Python would not find by itself, with no home and no environment."""
    given = filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))
    own = [site.getusersitepackages()] if site.ENABLE_USER_SITE else []
    return [str(Path(folder).absolute()) for folder in (*given, *own)]


def _python() -> Iterator[Path]:
    """Python and its packages, but not the rest of a project that they lie in."""
    for prefix in {sys.prefix, sys.base_prefix}:
        yield from (Path(prefix, part) for part in ("bin", "lib", "lib64", "ssl", "pyvenv.cfg"))
    yield from (Path(sys.executable).resolve(), *map(Path, site.getsitepackages()))
    sdk = importlib.util.find_spec("landwright_sdk")  # importing it would bring numpy
    yield from (Path(__file__).parents[1], Path((sdk and sdk.origin) or "").parent)
    yield from map(Path, _imports())


@functools.cache
def _bounds_folders(bubblewrap: str) -> bool:
    return b"--size" in subprocess.run([bubblewrap, "--help"], capture_output=True).stdout


@functools.cache
def _obstacle(bubblewrap: str | None) -> str | None:
    if sys.platform != "linux":
        return "only Linux has one"
    if not hasattr(os, "memfd_create"):
        return "this Python lacks os.memfd_create"
    if bubblewrap is None:
        return "bubblewrap is not installed"
    trial = [*command(), sys.executable, "-I", "-S", "-c", ""]
    try:
        result = subprocess.run(trial, capture_output=True, env=variables(), timeout=30)
    except (OSError, subprocess.TimeoutExpired) as error:
        return f"bubblewrap does not start ({error})"
    said = result.stderr.decode(errors="replace").strip().partition("\n")[0]
    return f"bubblewrap does not work here ({said})" if result.returncode else None
