"""The files that a confined worker may read."""

import importlib.util
import mimetypes
import os
import sys
import sysconfig
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from importlib.machinery import all_suffixes
from pathlib import Path
from typing import NamedTuple

PRIVATE = "LANDWRIGHT_PRIVATE"
"""The environment variable in which the host lists the folders that no rule may expose."""

_STANDARD = (
    *(os.devnull, "/dev/urandom", "/System/Library/CoreServices/SystemVersion.plist"),
    *mimetypes.knownfiles,
    *filter(None, (sysconfig.get_config_var("TZPATH") or "").split(os.pathsep)),
)
"""Files that the standard library itself reads."""
_LIBRARIES = (
    *("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/etc/ld.so.cache"),
    *("/nix/store", "/gnu/store"),
)
_PROGRAMS = "/bin", "/usr/bin"
_NETWORK = (
    *("/etc/resolv.conf", "/etc/hosts", "/etc/host.conf", "/etc/nsswitch.conf", "/etc/gai.conf"),
    *("/etc/ssl/cert.pem", "/etc/ssl/ca-bundle.pem", "/etc/ssl/openssl.cnf"),
    *("/etc/pki/tls/cert.pem", "/etc/pki/tls/openssl.cnf", "/etc/pki/ca-trust"),
    *("/etc/crypto-policies", "/usr/share/crypto-policies"),
    # HTTP clients read these to describe the system.
    *("/etc/os-release", "/etc/debian_version"),
)


class Readable(NamedTuple):
    whole: list[str]
    """Files, and folders with all their contents."""
    listed: list[str]
    """Folders that can be listed, but whose files cannot be read."""


def for_python(online: bool, more: Sequence[str]) -> Readable:
    """Python and its packages, but not the other files of a project on `sys.path`."""
    whole, listed = [Path(sysconfig.get_path("stdlib")), Path(__file__).parents[2]], []
    if (sdk := importlib.util.find_spec("landwright_sdk")) and sdk.origin:
        whole.append(Path(sdk.origin).parent)
    for entry in (Path(one) for one in sys.path if one):
        if entry.is_file():
            whole.append(entry)
        elif entry not in whole and _shareable(entry):
            whole += _importable(entry)
            listed.append(str(entry))
    whole += [*map(Path, _STANDARD), *(_network() if online else ())]
    return Readable([*map(str, filter(_shareable, whole)), *more], listed)


def library_folders() -> list[str]:
    """Where the system's loader finds the shared libraries of a module that is imported later."""
    given = filter(None, os.environ.get("LD_LIBRARY_PATH", "").split(os.pathsep))
    folders = [*_LIBRARIES, *given, *(f"{prefix}/lib" for prefix in {sys.prefix, sys.base_prefix})]
    return [folder for folder in folders if _shareable(Path(folder))]


def programs() -> list[str]:
    """What a mod's tests may start: this Python and the system's programs, with their loader."""
    python = sys.executable, f"{sys.prefix}/pyvenv.cfg"
    return [*python, *filter(lambda one: _shareable(Path(one)), _PROGRAMS), *library_folders()]


def _shareable(path: Path) -> bool:
    """Whether `path` contains no private folder. A rule cannot exclude part of what it allows."""
    inside = os.path.join(os.path.realpath(path), "")  # noqa: PTH118
    private = filter(None, os.environ.get(PRIVATE, "").split(os.pathsep))
    return not any(os.path.join(one, "").startswith(inside) for one in private)  # noqa: PTH118


def _importable(folder: Path) -> list[Path]:
    """The whole folder if packages were installed into it, or else only its code."""
    entries = _entries(folder)
    if any(entry.name.endswith(".dist-info") for entry in entries):
        return [folder, *_links(entries)]
    return [
        Path(entry)
        for entry in entries
        if entry.name.endswith(tuple(all_suffixes())) or os.path.isfile(f"{entry.path}/__init__.py")  # noqa: PTH113
    ]


def _network() -> Iterator[Path]:
    import ssl

    defaults = ssl.get_default_verify_paths()  # it follows SSL_CERT_FILE and SSL_CERT_DIR
    yield from map(Path, filter(None, (*_NETWORK, defaults.cafile)))
    for folder in map(Path, {"/etc/ssl/certs", defaults.capath or "/etc/ssl/certs"}):
        yield from (folder, *_links(_entries(folder)))


def _entries(folder: Path) -> list["os.DirEntry[str]"]:
    with suppress(OSError), os.scandir(folder) as entries:
        return list(entries)
    return []


def _links(entries: Iterable["os.DirEntry[str]"]) -> list[Path]:
    """A symlink needs a rule of its own, since its target may be anywhere."""
    return [Path(entry) for entry in entries if entry.is_symlink()]
