"""The real command in a process of its own, forked from one that has done its slow imports."""

import functools
import io
import multiprocessing.forkserver
import multiprocessing.util
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from unittest import mock

FORKS = sys.platform == "linux"
"""Elsewhere, every command and worker is a new program."""
context = multiprocessing.get_context("forkserver" if FORKS else "spawn")


@functools.cache
def start():
    """Start the server, once. conftest.py does so first, so that it inherits no test's state."""
    if not FORKS:
        return
    multiprocessing.util.get_temp_dir()  # for its socket
    context.set_forkserver_preload(["fork_server_imports"])
    path = filter(None, [str(Path(__file__).parent), os.environ.get("PYTHONPATH")])
    # The server is not given this process's sys.path.
    with mock.patch.dict(os.environ, PYTHONPATH=os.pathsep.join(path)):
        multiprocessing.forkserver.ensure_running()


def run(arguments, env, timeout, first=None):
    """`first` is called in the new process."""
    start()
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, "out"), Path(folder, "err")]
        child = context.Process(target=_command, args=(arguments, env, Path.cwd(), files, first))
        child.start()
        child.join(timeout)
        if child.exitcode is None:
            child.kill()
            raise subprocess.TimeoutExpired(arguments, timeout)
        printed = (file.read_text("utf-8") for file in files)
        return subprocess.CompletedProcess(arguments, child.exitcode, *printed)


def _command(arguments, env, folder, files, first):
    if FORKS:
        import fork_server_imports  # noqa: F401  (the server hides an ImportError; this does not)
    from landwright.cli import main

    os.chdir(folder)
    os.environ.clear()
    os.environ.update(env)
    for number, (name, file) in enumerate(zip(("stdout", "stderr"), files, strict=True), 1):
        os.dup2(os.open(file, os.O_WRONLY | os.O_CREAT | os.O_APPEND), number)
        setattr(sys, name, io.TextIOWrapper(io.FileIO(number, "w"), "utf-8", write_through=True))
    sys.argv = ["landwright", *arguments]
    if first:
        first()
    main()
