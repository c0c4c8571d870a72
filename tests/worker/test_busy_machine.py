"""A slow machine is not a faulty mod, and what was stopped is tried again."""

import json
import os
import subprocess
import sys
import threading
import time
from contextlib import ExitStack
from pathlib import Path

import psutil
import pytest

from kit import (
    FLAT,
    PLAIN,
    ROOT,
    error,
    install,
    landwright,
    parts_of,
    report,
    script,
    step,
    write_mod,
)
from kit import verb_mod as make
from landwright import Session, Setup, verify
from landwright_sdk import DAY

pytestmark = pytest.mark.usefixtures("cold_workers")


def swell(trouble):
    """Its system raises the land by 1 every 1200 ticks."""
    code = f"""
        import os, time
        def step(work):
            {trouble}
            work.layer("height")[:] += 1
        @hookimpl
        def landwright_systems():
            return [System("rise", step, on=None, period=1200)]
    """
    return write_mod("swell", code)


def inputs(path, key):
    lines = map(json.loads, parts_of(path)["inputs.jsonl"].splitlines())
    return [line["tick"] for line in lines if key in line]


@pytest.mark.posix("stopping a worker that has no launcher")
def test_a_worker_that_gets_no_cpu_for_longer_than_every_limit_loses_nothing(monkeypatch):
    monkeypatch.setenv("LANDWRIGHT_TIMEOUT", "0.2")
    mod = swell("time.sleep(0.6)")
    with Session.new(**FLAT, setup=Setup(mods=[mod], isolated=True)) as game:
        (worker,) = (p for p in psutil.Process().children() if "landwright.worker" in p.cmdline())
        timers = [threading.Timer(0.2, worker.suspend), threading.Timer(3, worker.resume)]
        for timer in timers:
            timer.start()
        game.wait(1200)
        assert (list(game.faults), game.layer()[0, 0]) == ([], PLAIN + 1)
        assert timers[-1].finished.wait(1)


@pytest.mark.posix("stopping a worker that has no launcher")
def test_a_machine_that_sleeps_through_every_limit_loses_nothing():
    install(swell("print('began'); [time.sleep(0.1) for _ in range(10)]"))
    command = [
        sys.executable,
        "-m",
        "landwright",
        "run",
        script({"wait": 1200}, **FLAT),
        "-o",
        "a.lw",
    ]
    env = os.environ | {"LANDWRIGHT_TIMEOUT": "0.2"}
    with subprocess.Popen(command, stderr=subprocess.PIPE, env=env) as host:
        assert any(b"began" in line for line in host.stderr)
        everything = [psutil.Process(host.pid), *psutil.Process(host.pid).children()]
        time.sleep(0.25)  # until the host is timing the step
        for process in everything:
            process.suspend()
        time.sleep(2.5)
        for process in reversed(everything):
            process.resume()
        assert host.wait(60) == 0
    assert inputs("a.lw", "suspend") == []


@pytest.mark.linux("tying processes to a core")
def test_a_worker_that_is_starved_by_other_programs_loses_nothing(monkeypatch):
    monkeypatch.setenv("LANDWRIGHT_TIMEOUT", "0.2")
    mod = swell(
        "began = time.process_time()\n            while time.process_time() < began + 0.1: pass"
    )
    core, hog = [min(os.sched_getaffinity(0))], ["sh", "-c", "while :; do :; done"]
    with Session.new(**FLAT, setup=Setup(mods=[mod], isolated=True)) as game, ExitStack() as hogs:
        (worker,) = (p for p in psutil.Process().children() if "landwright.worker" in p.cmdline())
        os.sched_setaffinity(worker.pid, core)
        for _ in range(7):  # Linux may share a CPU out by session
            other = hogs.enter_context(subprocess.Popen(hog, start_new_session=True))
            hogs.callback(other.kill)
            os.sched_setaffinity(other.pid, core)
        game.wait(1200)
        assert (list(game.faults), game.layer()[0, 0]) == ([], PLAIN + 1)


@pytest.mark.parametrize(
    ("misdeed", "limit"), [("while True: pass", "0.2 s"), ("time.sleep(999)", "2 s")]
)
def test_a_hang_is_stopped_at_the_limit_and_a_sleeper_at_ten_times_that(misdeed, limit):
    install(make("bad", misdeed, top="import time"))
    env = {"LANDWRIGHT_TIMEOUT": "0.2"}
    found = error("run", script(step("go"), **FLAT), "-o", "a.lw", status=1, env=env)
    assert f"did not return within {limit}" in found["message"]


@pytest.mark.parametrize(
    "trouble", ["while work.tick == 1200: pass", "assert work.tick != 1200 or bytes(2**50)"]
)
def test_what_ran_out_of_time_or_memory_runs_again_from_dawn(trouble):
    install(swell(trouble))
    steps = script({"wait": DAY + 1200}, **FLAT)
    played = report("run", steps, "-o", "a.lw", status=1, env={"LANDWRIGHT_TIMEOUT": "0.2"})
    assert (played["suspended"], inputs("a.lw", "resume")) == ([], [DAY])
    assert report("verify", "a.lw")["world_hash"] == played["world_hash"]
    with Session.open("a.lw") as game:
        assert game.layer()[0, 0] == PLAIN + 2


def test_each_try_waits_twice_as_long_through_saves_and_undos():
    setup = Setup(mods=[swell("raise MemoryError")])
    with Session.new(**FLAT, setup=setup) as game:
        game.wait(16 * DAY)
        game.save("unbroken.lw")
    assert inputs("unbroken.lw", "resume") == [days * DAY for days in (1, 3, 7, 15)]
    with Session.new(**FLAT, setup=setup) as game:
        game.wait(2 * DAY)
        game.save("a.lw")
    with Session.open("a.lw", setup) as game:
        game.mark()
        game.wait(6 * DAY)
        game.undo()
        game.wait(14 * DAY)
        game.save("b.lw")
    assert Path("b.lw").read_bytes() == Path("unbroken.lw").read_bytes()
    assert verify("b.lw", setup).summary.ticks == 16 * DAY


def test_what_raised_stays_suspended_is_shown_and_can_be_resumed():
    install(swell("assert work.tick != 1200"))
    first = report("run", script({"wait": 2 * DAY}, **FLAT), "-o", "a.lw", status=1)
    assert first["suspended"] == report("inspect", "a.lw")["suspended"] == ["swell:rise"]
    assert "Suspended: swell:rise" in landwright("inspect", "a.lw").stdout
    more = "run", script({"wait": 1200}), "--from", "a.lw", "--overwrite", "-o"
    assert "--resume" in landwright(*more, "lean.lw", "--lean").stdout
    assert report("inspect", "lean.lw")["suspended"] is None
    assert report("verify", "lean.lw")["suspended"] == ["swell:rise"]

    resumed = report(*more, "b.lw", "--resume")
    assert (resumed["suspended"], resumed["ticks"]) == ([], 2 * DAY + 1200)
    assert report("verify", "b.lw")["world_hash"] == resumed["world_hash"]
    assert (
        report("rewind", "b.lw", "--tick", 2 * DAY, "-o", "c.lw")["world_hash"]
        == first["world_hash"]
    )
    with Session.open("b.lw") as game:
        assert game.layer()[0, 0] == PLAIN + 1
    assert report("run", script(), "--from", "a.lw", "-o", "d.lw", "--resume")["suspended"] == []
    assert "needs --from" in error("run", script(), "-o", "e.lw", "--resume", status=2)["message"]


def test_what_an_earlier_release_stopped_for_good_is_tried_again():
    old = ROOT / "tests/golden/format-1/modded.lw"
    report("mod", "sync", old, "--yes")
    with Session.open(old, Setup(isolated=True)) as game:
        game.wait(DAY)
        game.save("later.lw")
    assert len(inputs(old, "suspend")) == len(inputs("later.lw", "resume")) == 1
