"""What mod code can reach, tried on files and a listener that each test sets up."""

import json
import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from kit import FLAT, PLAIN, error, install, landwright, script, step, verb_mod, write_mod
from landwright import Session, Setup, verify

pytestmark = pytest.mark.usefixtures("sandbox")

REACH = """
import os, socket, sys, tempfile
def reach():
    tries = {{
        "home": lambda: open({home!r}).read(),
        "saves": lambda: open({saves!r}).read(),
        "folder": lambda: open({folder!r}).read(),
        "writing": lambda: open({folder!r} + ".new", "w").close(),
        "scratch": lambda: tempfile.TemporaryFile().close(),
        "network": lambda: socket.create_connection(("127.0.0.1", {port}), 2).close(),
        "variable": lambda: os.environ["MY_TOKEN"] + os.environ["EDITOR"],
        "key": lambda: os.environ["ACME_API_KEY"],
        "host": lambda: os.kill({pid}, 0),
    }}
    reached = ["system"] * (not os.statvfs(sys.prefix + "/lib").f_flag & os.ST_RDONLY)
    for name, attempt in tries.items():
        try:
            attempt()
            reached.append(name)
        except (OSError, KeyError):
            pass
    return " ".join(["reached", *sorted(reached)])
"""
EVERYTHING = "reached folder home host key network saves scratch system variable writing"


@pytest.fixture
def reach(home, monkeypatch):
    files = {"home": Path.home() / "diary", "saves": home / "saves" / "a", "folder": Path("b")}
    for path in files.values():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("private")
    for name in ("MY_TOKEN", "EDITOR", "ACME_API_KEY"):
        monkeypatch.setenv(name, "x")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        places = {name: str(path.absolute()) for name, path in files.items()}
        yield REACH.format(**places, port=listener.getsockname()[1], pid=os.getpid())


def game(*mods):
    return Session.new(**FLAT, setup=Setup(mods=mods, isolated=True))


def test_a_verb_reaches_nothing(reach, monkeypatch):
    mod = verb_mod("nosy", "deed.say(reach())", top=reach)
    with game(mod) as confined:
        assert confined.do("go", (5, 5)).said == ("reached",)
    monkeypatch.setenv("LANDWRIGHT_SANDBOX", "off")
    with game(mod) as free:
        assert free.do("go", (5, 5)).said == (
            EVERYTHING.replace(" key", "").replace(" variable", ""),
        )


def test_an_adjudicator_gets_only_the_network_and_model_keys(reach, monkeypatch):
    code = f"""{reach}
def judge(wish):
    raise Refusal(reach())
@hookimpl
def landwright_adjudicators():
    return [Adjudicator("nosy", judge)]
"""
    for mode, reached in (("require", "reached key network scratch"), ("off", EVERYTHING)):
        monkeypatch.setenv("LANDWRIGHT_SANDBOX", mode)
        with game(write_mod("nosy", code)) as session:
            assert session.ask("anything", adjudicator="nosy:nosy").reason == reached


def test_a_home_folder_on_pythons_path_stays_out(reach, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", f"{Path.cwd()}{os.pathsep}{os.environ.get('PYTHONPATH', '')}")
    with game(verb_mod("nosy", "deed.say(reach())", top=reach)) as confined:
        assert confined.do("go", (5, 5)).said == ("reached",)


def test_with_no_bubblewrap_the_prompt_says_so_and_require_runs_nothing():
    bare, run = {"PATH": str(Path.cwd())}, ("run", script(**FLAT), "-o", "a.lw")
    asking = "mod", "install", "craters"
    assert "runs in a sandbox" in error(*asking, status=2)["message"]
    auto = bare | {"LANDWRIGHT_SANDBOX": "auto"}
    assert "no sandbox, as bubblewrap is not" in error(*asking, status=2, env=auto)["message"]
    assert "is require, but bubblewrap" in error(*run, status=2, env=bare)["message"]
    assert (
        "auto, require or off" in error(*run, status=2, env={"LANDWRIGHT_SANDBOX": "on"})["message"]
    )
    landwright(*run, env=auto)


def test_memory_is_bounded_and_a_crash_keeps_its_signal(monkeypatch):
    monkeypatch.setenv("LANDWRIGHT_MEMORY", "600")
    hog = verb_mod("hog", "kept = [bytearray(2**27) for _ in range(6)]\nheight += 1")
    with game(hog, verb_mod("fatal", "os.abort()", top="import os")) as session:
        assert "MemoryError" in session.do("hog:go", (5, 5)).reason
        assert "signal 6" in session.do("fatal:go", (5, 5)).reason
        assert session.do("raise", (5, 5)).outcome == "done"


def test_a_worker_stuck_in_c_code_ends_with_its_host():
    install(verb_mod("stuck", "print('began')\nsum(range(10**11))"))
    command = [sys.executable, "-m", "landwright", "run", script(step("go"), **FLAT), "-o", "a.lw"]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as host:
        assert b"began" in host.stderr.readline()
        workers = psutil.Process(host.pid).children(recursive=True)
        host.kill()
    assert len(workers) >= 2
    deadline = time.monotonic() + 20
    while any(map(_alive, workers)):
        assert time.monotonic() < deadline
        time.sleep(0.02)


def _alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


HEADER = {
    "seed": 0,
    "size": 64,
    "creative": False,
    "tick": 1,
    "energy": 1,
    "daylight": 1,
    "deeds": 0,
}
HEADER |= {"counters": {}, "state": {}, "layers": ["height"]}
STRETCH = {"failures": [], "header": HEADER, "patches": []}
FORGERIES = {
    "another kind": ["catalog", {}, []],
    "no data": ["stretch", None, []],
    "done too soon": ["done", {}, []],
    "a vast world": ["stretch", STRETCH | {"header": HEADER | {"size": 4096}}, [""]],
    "a leap in time": ["stretch", STRETCH | {"header": HEADER | {"tick": 999}}, [""]],
    "cells off the map": [
        "stretch",
        STRETCH | {"patches": [["height", [64, 0, 65, 1]]]},
        ["abcd", ""],
    ],
    "too few cells": ["stretch", STRETCH | {"patches": [["height", [0, 0, 2, 2]]]}, ["abcd", ""]],
    "a line that is no deed": ["stretch", STRETCH, ['{"tick":1,"at":[1,1],"digest":"00000000"}\n']],
    "a receipt that is none": ["stretch", STRETCH | {"failures": [{"tick": 1}]}, [""]],
    "a fault with odd details": ["mod_fault", {"message": "", "details": {"message": 1}}, []],
}


def test_a_forged_message_is_that_mods_fault_and_the_game_goes_on():
    code = f"""
        import json, struct, sys, time
        FORGERIES = json.loads({json.dumps(FORGERIES)!r})
        def go(deed):
            frame = sys._getframe()
            while "outgoing" not in frame.f_locals:
                frame = frame.f_back
            kind, data, blobs = FORGERIES.get(deed.params["which"], ["stretch", {{}}, None])
            lengths = [2**28] * 99 if blobs is None else list(map(len, blobs))
            head = json.dumps([kind, data, lengths]).encode()
            pipe = frame.f_locals["outgoing"]
            pipe.write(struct.pack("<I", len(head)) + head + "".join(blobs or "").encode())
            pipe.flush()
            time.sleep(60)
        @hookimpl
        def landwright_verbs():
            return [Verb("go", go, cost=1, params={{"which": {{"type": "string", "default": ""}}}})]
    """
    mod = write_mod("forger", code)
    with game(mod) as session:
        session.mark()
        for which in [*FORGERIES, "gigabytes"]:
            session.undo()
            session.mark()
            receipt = session.do("go", (5, 5), params={"which": which})
            assert (receipt.outcome, receipt.mod) == ("fault", "forger"), which
            assert "makes no sense" in receipt.reason or "broke the pipe" in receipt.reason, which
        session.do("raise", (5, 5))
        assert session.layer()[5, 5] == PLAIN + 64
        session.save("a.lw")
    assert verify("a.lw", Setup(mods=[mod])).summary.deeds == 1
