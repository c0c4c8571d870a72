"""What mod code can reach, tried on files and listeners that each test sets up."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

import fork_server
import sandbox_probe
from kit import FLAT, PLAIN, error, install, landwright, report, script, step, verb_mod, write_mod
from landwright import Session, Setup, verify
from sandbox_probe import EVERYTHING, HARMLESS

pytestmark = pytest.mark.usefixtures("cold_workers")


@pytest.fixture
def reach(home, monkeypatch):
    with sandbox_probe.targets(home, monkeypatch) as code:
        yield code


def game(*mods):
    return Session.new(**FLAT, setup=Setup(mods=mods, isolated=True))


def reached(code):
    with game(verb_mod("nosy", "deed.say(reach())", top=code)) as session:
        receipt = session.do("go", (5, 5))
    assert receipt.outcome == "done", receipt.reason
    return set(receipt.said[0].split())


@pytest.mark.linux("the sandbox")
def test_a_verb_reaches_nothing_with_no_program_installed(reach, monkeypatch):
    monkeypatch.setenv("PATH", str(Path.cwd()))
    assert reached(reach) == HARMLESS
    monkeypatch.setenv("LANDWRIGHT_SANDBOX", "off")
    assert reached(reach) == EVERYTHING - {"key", "other_key", "proxy"}


@pytest.mark.linux("the sandbox")
def test_the_kernel_holds_a_mod_that_is_past_the_audit_hook(reach, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", sandbox_probe.without_the_audit_hook())
    assert reached(reach) == HARMLESS | {"ctypes", "ctypes_by_numpy"}


@pytest.mark.parametrize("lacking", [["landlock", "seccomp"], ["landlock"], ["seccomp"]])
@pytest.mark.linux("the sandbox")
def test_where_the_kernel_cannot_the_audit_hook_holds_and_the_player_is_told(reach, lacking):
    def command(*arguments, **env):
        return fork_server.run(arguments, os.environ | env, 60, sandbox_probe.OlderKernel(lacking))

    install(verb_mod("nosy", "deed.say(reach())", top=reach))
    run = "run", script(step("go"), **FLAT), "-o", "a.lw", "--json"
    why = f"no sandbox, as this kernel has no {lacking[0]}"
    refused = command(*run, LANDWRIGHT_SANDBOX="require")
    assert (refused.returncode, why in refused.stderr.lower()) == (2, True)
    assert why in command("mod", "install", "craters").stderr.lower()
    played = command(*run)
    assert set(json.loads(played.stdout)["messages"][0]["text"].split()) == HARMLESS
    assert why in played.stderr.lower()


@pytest.mark.linux("the sandbox")
def test_a_python_that_is_reached_through_links_is_confined(reach):
    Path("linked").symlink_to(sys.prefix)
    install(verb_mod("nosy", "deed.say(reach())", top=reach))
    python = Path("linked/bin/python").absolute()
    env = {"LANDWRIGHT_SANDBOX": "require", "PYTHONPATH": sandbox_probe.without_the_audit_hook()}
    played = report("run", script(step("go"), **FLAT), "-o", "a.lw", python=python, env=env)
    assert set(played["messages"][0]["text"].split()) == HARMLESS | {"ctypes", "ctypes_by_numpy"}


@pytest.mark.parametrize("folder", [".", "project"], ids=["around the home", "a project"])
def test_a_folder_on_pythons_path_gives_at_most_its_code(reach, monkeypatch, folder):
    Path("project/helper.py").write_text("")
    monkeypatch.setenv("PYTHONPATH", str(Path(folder).absolute()))
    more = "import helper" * (folder == "project")
    assert reached(reach + more) - {"listing"} == HARMLESS


def test_a_mod_can_load_the_libraries_that_it_is_promised():
    body = """
        import asyncio, decimal, hashlib, io, lzma, sqlite3, ssl, threading, uuid
        import mimetypes, zoneinfo
        mimetypes.guess_type("a.png"), zoneinfo.available_timezones()
        import numpy.fft, numpy.linalg, numpy.random, numpy.ma, numpy.polynomial
        from PIL import Image, ImageDraw, ImageFilter
        Image.new("L", (4, 4)).save(picture := io.BytesIO(), "PNG")
        asyncio.run(asyncio.sleep(0))
        (thread := threading.Thread(target=print, kwargs={"file": open(os.devnull, "w")})).start()
        thread.join()
        sqlite3.connect(":memory:").close()
        height += Image.open(picture).width + int(numpy.linalg.det(numpy.eye(2)))
    """
    with game(verb_mod("learned", body, top="import os")) as session:
        assert session.do("go", (5, 5)).reason == ""
        assert session.layer()[5, 5] == PLAIN + 5


def test_a_refusal_says_what_was_refused_and_what_to_do():
    Path("table.json").write_text("[]")
    body = f"open({str(Path('table.json').absolute())!r})"
    with game(verb_mod("reader", body)) as session:
        reason = session.do("go", (5, 5)).reason
    assert "PermissionError" in reason
    assert "table.json. Read the mod's own files with `mod.read(path)`" in reason


@pytest.mark.linux("the sandbox")
def test_the_prompt_tells_of_the_sandbox_and_nothing_is_left_in_the_temporary_folder():
    Path("tmp").mkdir()
    env, run = {"TMPDIR": os.path.abspath("tmp")}, ("run", script(**FLAT), "-o", "a.lw")  # noqa: PTH100
    assert "runs in a sandbox" in error("mod", "install", "craters", status=2, env=env)["message"]
    assert landwright(*run, env=env, cold=True).stderr == ""
    assert not list(Path("tmp").iterdir())
    wrong = error(*run, status=2, env={"LANDWRIGHT_SANDBOX": "on"})
    assert "auto, require or off" in wrong["message"]


@pytest.mark.linux("a limit on memory")
def test_memory_is_bounded_and_a_crash_keeps_its_signal(monkeypatch):
    monkeypatch.setenv("LANDWRIGHT_MEMORY", "600")
    hog = verb_mod("hog", "kept = [bytearray(2**27) for _ in range(6)]\nheight += 1")
    with game(hog, verb_mod("fatal", "os.abort()", top="import os")) as session:
        assert "MemoryError" in session.do("hog:go", (5, 5)).reason
        assert "signal 6" in session.do("fatal:go", (5, 5)).reason
        assert session.do("raise", (5, 5)).outcome == "done"


@pytest.mark.parametrize("megabytes", ["1", "100"])
@pytest.mark.linux("a limit on memory")
def test_a_worker_that_runs_out_of_memory_while_starting_says_so(megabytes):
    found = error(
        "run", script(**FLAT), "-o", "a.lw", status=1, env={"LANDWRIGHT_MEMORY": megabytes}
    )
    assert "ran out of memory while starting" in found["message"]
    assert f"LANDWRIGHT_MEMORY to more than {megabytes} megabytes" in found["message"]


@pytest.mark.linux("a worker that the kernel ends")
def test_a_worker_stuck_in_c_code_ends_with_its_host():
    install(verb_mod("stuck", "print('began')\nsum(range(10**11))"))
    command = [sys.executable, "-m", "landwright", "run", script(step("go"), **FLAT), "-o", "a.lw"]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as host:
        assert b"began" in host.stderr.readline()
        workers = psutil.Process(host.pid).children(recursive=True)
        host.kill()
    assert workers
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
