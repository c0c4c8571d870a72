"""An audit hook for every platform. It stops mistakes and simple attacks, but no determined one.

Where the kernel confines a worker too, the hook refuses first, with a clearer message.
"""

import errno
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from types import FrameType
from typing import Any, NoReturn

from landwright.worker.confinement.files import Readable

_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
_FORBIDDEN = {
    "change files": """
        os.remove os.rename os.mkdir os.rmdir os.link os.symlink os.chmod os.chown os.utime
        os.truncate os.setxattr os.removexattr os.chflags _winapi.CreateFile _winapi.CreateJunction
        _winapi.CopyFile2 _winapi.CreateNamedPipe
    """,
    "start a process": """
        subprocess.Popen os.system os.exec os.fork os.forkpty os.posix_spawn os.spawn os.startfile
        webbrowser.open _winapi.CreateProcess
    """,
    "signal a process": "os.killpg _winapi.OpenProcess _winapi.TerminateProcess",
    "change its limits": "resource.setrlimit resource.prlimit",
    "use the system's log": "syslog.syslog",
    "load native code": "sqlite3.enable_load_extension sqlite3.load_extension",
}
_UNAUDITED = {
    "start a process": ["_posixsubprocess.fork_exec"],
    "change files": ["os.mkfifo", "os.mknod"],
}


def install(readable: Readable, online: bool) -> None:
    whole, listed = _path_prefixes(readable.whole), _path_prefixes(readable.listed)
    checks: dict[str, Callable[..., None]] = {
        **{
            e: partial(_refuse, what) for what, events in _FORBIDDEN.items() for e in events.split()
        },
        "open": partial(_check_open, whole),
        "os.listdir": partial(_check_reading, whole + listed),
        "os.scandir": partial(_check_reading, whole + listed),
        "os.kill": _check_signal,
        "sqlite3.connect": _check_database,
    }

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if check := checks.get(event):
            check(*arguments)
        elif event.startswith("socket."):
            _check_socket(online, event, arguments, sys._getframe(1))
        elif event.startswith(("ctypes.", "winreg.")) and not _is_library(sys._getframe(1)):
            _refuse(f"use {event.partition('.')[0]}")

    for what, names in _UNAUDITED.items():
        for module, function in (name.split(".") for name in names):
            with suppress(ImportError, AttributeError):
                getattr(__import__(module), function)
                setattr(sys.modules[module], function, partial(_refuse, what))
    sys.addaudithook(hook)


def _refuse(what: str, *_: object, **__: object) -> NoReturn:
    raise PermissionError(errno.EPERM, f"a mod cannot {what}")


def _path_prefixes(paths: list[str]) -> tuple[str, ...]:
    return tuple({_as_folder(one) for path in paths for one in (path, os.path.realpath(path))})


def _as_folder(path: Any) -> str:
    return os.path.normcase(os.path.abspath(os.fsdecode(path))) + os.sep  # noqa: PTH100


def _check_open(readable: tuple[str, ...], path: Any, mode: object, flags: int) -> None:
    if not flags & _WRITING:
        _check_reading(readable, path)
    elif not isinstance(path, int) and _as_folder(path) != _as_folder(os.devnull):
        _refuse(f"write {os.fsdecode(path)}")


def _check_reading(readable: tuple[str, ...], path: Any) -> None:
    """A missing file is let through, so that it raises the error that callers expect."""
    if isinstance(path := "." if path is None else path, int):
        return
    if not _as_folder(path).startswith(readable) and os.path.exists(path):  # noqa: PTH110
        _refuse(f"read {os.fsdecode(path)}")


def _check_signal(process: int, _: int) -> None:
    if process != os.getpid():
        _refuse("signal a process")


def _check_database(name: Any) -> None:
    if name != ":memory:":
        _refuse("open a database")


def _check_socket(online: bool, event: str, arguments: tuple[Any, ...], caller: FrameType) -> None:
    import socket

    # Allow `socketpair`, which asyncio uses to wake its own loop.
    callers = (one for one in (caller, caller.f_back) if one and one.f_globals is vars(socket))
    if event == "socket.gethostname" or any("socketpair" in one.f_code.co_name for one in callers):
        return
    if not online:
        _refuse("use the network")
    if event == "socket.__new__" and arguments[1] not in (-1, socket.AF_INET, socket.AF_INET6):
        _refuse("use Unix sockets")


def _is_library(caller: FrameType) -> bool:
    """Whether the code that called into `ctypes` was imported from a file. Mod code never is."""
    frame: FrameType | None = caller
    while frame and str(frame.f_globals.get("__name__")).partition(".")[0] == "ctypes":
        frame = frame.f_back
    module = sys.modules.get(str(frame.f_globals.get("__name__"))) if frame else None
    if not (frame and module and vars(module) is frame.f_globals):
        return False
    return module.__name__ == "importlib._bootstrap" or "__file__" in frame.f_globals
