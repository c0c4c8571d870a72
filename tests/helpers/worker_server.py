"""Real workers, forked from a process that has done their imports instead of started cold.

A worker spends a quarter of a second on imports, and the tests start over a thousand. A forked one
runs the same program on the same pipes, and confines itself as usual. There is one server for each
program and each set of the variables that Python and numpy read at start, such as the hash seed.
Tests of how a worker starts, or of what it inherits, use the `cold_workers` fixture.
"""

import ast
import gc
import hashlib
import json
import os
import runpy
import select
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

if sys.platform == "linux":
    import fcntl

FOLDER = "WORKER_SERVERS"
"""The variable that names the folder of the servers' sockets. They end when it is deleted."""
_READ_AT_START = "PYTHON", "NPY", "OPENBLAS", "MALLOC", "LD_", "LC_", "LANG", "TZ"


def install():
    """From now on, this process forks its workers whenever the variable FOLDER is set."""
    from landwright.worker.process import child

    class Subprocess:
        def __getattr__(self, name):
            return (
                ForkedWorker
                if name == "Popen" and FOLDER in os.environ
                else getattr(subprocess, name)
            )

    child.subprocess = Subprocess()


class ForkedWorker:
    """As much of `subprocess.Popen` as the host uses."""

    def __init__(self, command, env, cwd, pass_fds, **_):
        *_, module, terms = command
        (stdin, requests), (replies, stdout), (printed, stderr) = os.pipe(), os.pipe(), os.pipe()
        fds = {0: stdin, 1: stdout, 2: stderr, **{number: number for number in pass_fds}}
        self._link, self.returncode = _connect(module, env), None
        request = {"terms": terms, "env": env, "cwd": cwd or str(Path.cwd()), "fds": list(fds)}
        socket.send_fds(self._link, [json.dumps(request).encode()], list(fds.values()))
        self.pid = int(self._link.recv(100))
        for end in (stdin, stdout, stderr):
            os.close(end)
        self.stdin = os.fdopen(requests, "wb")
        self.stdout, self.stderr = os.fdopen(replies, "rb"), os.fdopen(printed, "rb")

    def poll(self, timeout=0):
        if self.returncode is None and select.select([self._link], [], [], timeout)[0]:
            with self._link:
                self.returncode = int(self._link.recv(100))
        return self.returncode

    def wait(self, timeout=None):
        if self.poll(timeout) is None:
            raise subprocess.TimeoutExpired("the worker", timeout)
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def _connect(module, env):
    at_start = {name: env[name] for name in sorted(env) if name.startswith(_READ_AT_START)}
    key = hashlib.sha256(repr((module, at_start)).encode()).hexdigest()[:12]
    address = Path(os.environ[FOLDER], key)
    with address.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not address.exists():
            quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
            command = [sys.executable, "-P", "-u", __file__, module, address]
            subprocess.run(command, env=at_start, start_new_session=True, check=True, **quiet)
    link = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
    link.connect(str(address))
    return link


def _serve(module, address):
    source = find_spec(f"{module}.__main__" if module == "landwright.worker" else module).origin
    body = ast.parse(Path(source).read_bytes()).body
    imports = [node for node in body if isinstance(node, ast.Import | ast.ImportFrom)]
    exec(compile(ast.Module(imports, []), source, "exec"), {})  # running all of it would serve
    gc.freeze()  # or each worker's first collection would copy every page of memory
    listener = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
    listener.bind(address)
    listener.listen()
    if os.fork():
        os._exit(0)  # the server is ready
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    while Path(address).exists():
        if select.select([listener], [], [], 1)[0]:
            with listener.accept()[0] as link:
                if os.fork() == 0:
                    listener.close()
                    try:
                        _supervise(module, link)
                    finally:
                        os._exit(0)


def _supervise(module, link):
    """Fork the worker, and send its exit status, since it is not the host's own child."""
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    data, fds, *_ = socket.recv_fds(link, 2**20, 10)
    if (pid := os.fork()) == 0:
        _become_worker(module, link, json.loads(data), fds)
    for fd in fds:
        os.close(fd)
    link.send(b"%d" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))


def _become_worker(module, link, request, fds):
    os.setsid()
    link.send(b"%d" % os.getpid())
    link.close()
    spares = [fcntl.fcntl(fd, fcntl.F_DUPFD, max(request["fds"]) + 1) for fd in fds]
    for fd in fds:
        os.close(fd)
    for spare, number in zip(spares, request["fds"], strict=True):
        os.dup2(spare, number)
        os.close(spare)
    os.chdir(request["cwd"])
    os.environ.clear()
    os.environ.update(request["env"])
    sys.argv = [module, request["terms"]]
    runpy.run_module(module, run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    _serve(*sys.argv[1:])
