"""The guard that every system has, tried on files and a listener that the test sets up."""

import os
import socket
import sys
from pathlib import Path

import pytest

from kit import FLAT, error, install, report, script, step, verb_mod

pytestmark = pytest.mark.usefixtures("cold_workers")

NOSY = """
import ctypes, os, socket, subprocess, sys
def reach():
    tries = {{
        "reading": lambda: open({diary!r}).close(),
        "reading_otherwise_spelt": lambda: open({respelt!r}).close(),
        "from_python": lambda: open(os.path.join(os.path.dirname(os.__file__), {up!r})).close(),
        "listing": lambda: os.listdir(os.path.dirname({diary!r})),
        "writing": lambda: open({diary!r} + ".new", "w").close(),
        "renaming": lambda: os.rename({spare!r}, {spare!r} + ".moved"),
        "network": lambda: socket.create_connection(("127.0.0.1", {port}), 9).close(),
        "program": lambda: subprocess.run([sys.executable, "-S", "-c", ""]),
        "ctypes": lambda: ctypes.pythonapi.Py_GetVersion(),
        "variable": lambda: os.environ["EDITOR"],
    }}
    if sys.platform == "win32":
        import winreg
        tries["registry"] = lambda: winreg.OpenKey(winreg.HKEY_CURRENT_USER, "Software").Close()
    for name, attempt in tries.items():
        try:
            attempt()
            yield name + "=reached"
        except (PermissionError, KeyError):
            yield name + "=refused"
"""


def test_a_mod_is_refused_what_it_reaches_with_the_sandbox_off():
    diary, spare = (Path(name).absolute() for name in ("diary", "spare"))
    for file in (diary, spare):
        file.write_text("private")
    library = Path(os.__file__).resolve().parent
    places = {
        "diary": str(diary),
        "spare": str(spare),
        "respelt": rf"\\?\{str(diary).upper()}" if sys.platform == "win32" else f"/{diary}",
        "up": os.path.relpath(diary, library) if diary.drive == library.drive else str(diary),
    }
    with socket.create_server(("127.0.0.1", 0)) as listener:
        code = NOSY.format(**places, port=listener.getsockname()[1])
        install(verb_mod("nosy", "deed.say(' '.join(reach()))", top=code))
        run = "run", script(step("go"), **FLAT), "-o", "a.lw", "--overwrite"
        for mode, outcome in (("auto", "refused"), ("off", "reached")):
            played = report(*run, env={"LANDWRIGHT_SANDBOX": mode, "EDITOR": "dummy"})
            said = played["messages"][0]["text"].split()
            assert len(said) >= 10
            assert [one for one in said if not one.endswith(outcome)] == []


@pytest.mark.windows("a system that has no sandbox")
def test_the_player_is_told_that_it_is_the_only_guard():
    assert "no sandbox, as only Linux" in error("mod", "install", "craters", status=2)["message"]
    run = "run", script(**FLAT), "-o", "a.lw"
    refusal = error(*run, status=2, env={"LANDWRIGHT_SANDBOX": "require"})
    assert "No mod was run" in refusal["message"]
