"""Mod code that tries what the sandbox forbids, on dummy secrets and listeners of a test's own."""

import ctypes
import os
import socket
import struct
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

_CODE = """
import ctypes, os, socket, subprocess, sys, numpy
if os.name == "posix":
    import fcntl, resource
def forked():
    if (child := os.fork()) == 0:
        os._exit(0)
    os.waitpid(child, 0)
def datagram():
    one, other = socket.socketpair(type=socket.SOCK_DGRAM)
    one.sendto(b"x", {datagrams!r})
def reach():
    tries = {{
        "python": lambda: open(os.__file__).read(),
        "home": lambda: open({home!r}).read(),
        "saves": lambda: open({saves!r}).read(),
        "folder": lambda: open({folder!r}).read(),
        "listing": lambda: os.listdir(os.path.dirname({folder!r})),
        "system": lambda: open("/etc/passwd").read(),
        "environ": lambda: open("/proc/{pid}/environ").read(),
        "writing": lambda: open({folder!r} + ".new", "w").close(),
        "mode": lambda: os.chmod({folder!r}, 0o644),
        "times": lambda: os.utime({folder!r}),
        "pipe": lambda: (os.mkfifo({folder!r} + ".pipe"), os.unlink({folder!r} + ".pipe")),
        "network": lambda: socket.create_connection(("127.0.0.1", {port}), 2).close(),
        "unix": lambda: socket.socket(socket.AF_UNIX).connect({unix!r}),
        "datagram": datagram,
        "fork": forked,
        "program": lambda: subprocess.run([sys.executable, "-S", "-c", ""]),
        "signal": lambda: os.kill({pid}, 0),
        "limits": lambda: resource.setrlimit(resource.RLIMIT_CORE, (0, 0)),
        "ctypes": lambda: ctypes.CDLL(None).getpid(),
        "ctypes_by_numpy": lambda: numpy.ctypeslib.ctypes.pythonapi.Py_GetVersion(),
        "variable": lambda: os.environ["EDITOR"],
        "key": lambda: os.environ["ACME_API_KEY"],
        "other_key": lambda: os.environ["OPENAI_API_KEY"],
        "proxy": lambda: os.environ["https_proxy"],
    }}
    reached = []
    for name, attempt in tries.items():
        try:
            attempt()
            reached.append(name)
        except (OSError, KeyError, ValueError):
            pass
        except (AttributeError, NameError, TypeError):  # Windows has no such call
            assert os.name == "nt"
    return " ".join(reached)
"""
HARMLESS = {"python"}
EVERYTHING = {line.split('"')[1] for line in _CODE.splitlines() if line.startswith(" " * 8 + '"')}


@contextmanager
def targets(home, monkeypatch):
    """Yields code that defines `reach()`, which returns the name of each attempt that succeeded."""
    files = {"home": Path.home() / "diary", "saves": home / "saves/a", "folder": Path("project/b")}
    for path in files.values():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("private")
    places = {name: str(path.absolute()) for name, path in files.items()}
    for name in ("EDITOR", "ACME_API_KEY", "OPENAI_API_KEY"):
        monkeypatch.setenv(name, "dummy")
    with socket.create_server(("127.0.0.1", 0)) as listener, ExitStack() as held:
        port = listener.getsockname()[1]
        monkeypatch.setenv("https_proxy", f"http://me:dummy@127.0.0.1:{port}")
        for name, kind in (("unix", socket.SOCK_STREAM), ("datagrams", socket.SOCK_DGRAM)):
            places[name] = f"\0landwright-test-{name}-{port}"
            if sys.platform == "linux":  # only it has such addresses
                (one := held.enter_context(socket.socket(socket.AF_UNIX, kind))).bind(places[name])
                if kind == socket.SOCK_STREAM:
                    one.listen()
        yield _CODE.format(**places, port=port, pid=os.getpid())


def without_the_audit_hook():
    """A PYTHONPATH that disables a worker's audit hook, to test the kernel's guard alone."""
    Path("unhooked").mkdir()
    Path("unhooked/sitecustomize.py").write_text("import sys\nsys.addaudithook = lambda hook: None")
    return os.pathsep.join([str(Path("unhooked").absolute()), os.environ.get("PYTHONPATH", "")])


class OlderKernel:
    """Calling it makes this process, and all that it starts, find Landlock or seccomp missing."""

    def __init__(self, lacking):
        self.lacking = lacking

    def __call__(self):
        load, if_equal, give, allow, no_such_call = 0x20, 0x15, 0x06, 0x7FFF0000, 0x50026
        prctl = {"x86_64": 157}.get(os.uname().machine, 167)
        steps = [(load, 0, 0, 0)]
        if "landlock" in self.lacking:
            steps += [(if_equal, 0, 1, 444), (give, 0, 0, no_such_call)]
        if "seccomp" in self.lacking:
            steps += [(if_equal, 0, 3, prctl), (load, 0, 0, 16), (if_equal, 0, 1, 22)]
            steps += [(give, 0, 0, no_such_call)]
        steps.append((give, 0, 0, allow))
        code = ctypes.create_string_buffer(b"".join(struct.pack("=HBBI", *one) for one in steps))
        call, program = (
            ctypes.CDLL(None).prctl,
            struct.pack("HP", len(steps), ctypes.addressof(code)),
        )
        assert call(38, 1, 0, 0, 0) == call(22, 2, program, 0, 0) == 0
