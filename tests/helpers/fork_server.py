"""The real command in a process of its own, forked from one that has done its slow imports."""

import io
import multiprocessing
import os
import subprocess
import sys
import tempfile
from pathlib import Path

_context = multiprocessing.get_context("forkserver")
_SLOW = "cli cli.shared.reports game.script base.schema_errors saves.library saves.sharing"
_SLOW += " saves.removal"
_SLOW += " mods.installing.installer game.journal.recovery saves.pictures lab.check.checker"
_context.set_forkserver_preload(
    ["fork_server", "filelock", "pydantic.type_adapter", "pydantic.fields", "typer._adapters"]
    + [f"landwright.{name}" for name in _SLOW.split()]
)


def run(arguments, env, timeout, first=None):
    """`first` is called in the new process."""
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, "out"), Path(folder, "err")]
        child = _context.Process(target=_command, args=(arguments, env, Path.cwd(), files, first))
        child.start()
        child.join(timeout)
        if child.exitcode is None:
            child.kill()
            raise subprocess.TimeoutExpired(arguments, timeout)
        printed = (file.read_text("utf-8") for file in files)
        return subprocess.CompletedProcess(arguments, child.exitcode, *printed)


def _command(arguments, env, folder, files, first):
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
