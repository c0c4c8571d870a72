"""Whatever a mod does, it is named and the game survives."""

import json
import os
import signal
import time
from pathlib import Path

import pytest

from kit import FLAT, PLAIN, error, install, landwright, report, script, step, verb_mod
from landwright import Session, Setup

QUICK = {"LANDWRIGHT_TIMEOUT": "1"}
IMPORTS = "import faulthandler, os, sys, time"


@pytest.mark.parametrize(
    ("misdeed", "words"),
    [
        ("1 // 0", "plugin.py, line 6: 1 // 0"),
        ("sys.exit(0)", "tried to exit"),
        ("raise KeyboardInterrupt", "ended the process"),
        ("os._exit(0)", "exit status 0"),
        ("faulthandler._sigsegv()", "signal 11" if os.name == "posix" else "exit status"),
        ("while True: pass", "did not return"),
        ("10 ** 10 ** 10", "did not return"),
        ("go(deed)", "RecursionError"),
        ("input()", "EOFError"),
    ],
)
def test_a_verb_that_raises_exits_or_hangs_is_rolled_back_and_the_run_goes_on(misdeed, words):
    install(verb_mod("bad", f"height += 99\n{misdeed}", top=IMPORTS))
    before, after = [step("raise", radius=1, repeat=1300), step("roughen")], [step("roughen")]
    clean = report("run", script(*before, {"wait": 3}, *after, **FLAT), "-o", "clean.lw")
    faulty = script(*before, step("bad:go", repeat=3), *after, **FLAT)
    result = report("run", faulty, "-o", "world.lw", status=1, env=QUICK)
    assert (result["error"]["kind"], result["error"]["mod"]) == ("mod_fault", "bad")
    assert "Step 3: bad:go failed" in result["error"]["message"]
    assert words in result["error"]["message"]
    assert result["world_hash"] == clean["world_hash"]
    assert report("verify", "world.lw", env=QUICK)["world_hash"] == clean["world_hash"]


def test_deeds_before_a_crash_in_the_same_step_are_kept():
    body = "height += 1\nif height[0, 0] == 515: os._exit(1)"
    install(verb_mod("bad", body, top=IMPORTS))
    result = report("run", script(step("go", repeat=9), **FLAT), "-o", "world.lw", status=1)
    assert (result["deeds"], result["ticks"], result["faults"][0]["tick"]) == (2, 9, 3)
    assert report("verify", "world.lw")["deeds"] == 2


@pytest.mark.parametrize(
    ("top", "words"),
    [
        ("import no_such_library", "No module named 'no_such_library'"),
        ("def broken(:", "plugin.py, line 2"),
        ("raise SystemExit(0)", "tried to exit"),
        ("import os; os._exit(0)", "exit status 0"),
        ("while True: pass", "did not return"),
    ],
)
def test_a_mod_that_fails_at_import_is_named_with_how_to_be_rid_of_it(top, words):
    install(verb_mod("bad", "pass", top=top))
    steps, env = script(step("raise"), **FLAT), {"LANDWRIGHT_TIMEOUT": "0.5"}
    found = error("run", steps, "-o", "world.lw", status=1, env=env)
    assert found["mod"] == "bad"
    assert words in found["message"]
    assert "`landwright mod remove bad`" in found["message"]
    assert not Path("world.lw").exists()
    report("mod", "remove", "bad", "--yes")
    assert report("run", steps, "-o", "world.lw")["deeds"] == 1


def test_cells_kept_from_an_earlier_deed_cannot_reach_the_world():
    mod = verb_mod("sly", "for old in kept: old += 99\nkept.append(height)", top="kept = []")
    with Session.new(**FLAT, setup=Setup(mods=[mod])) as game:
        assert [game.do("go", (5, 5)).outcome for _ in range(2)] == ["done", "done"]
        assert (game.layer() == PLAIN).all()


def test_what_a_mod_prints_disturbs_nothing():
    noise = (
        r"print('{\x1b[2J\u4e16'); os.write(1, b'\xff\0\n'); print('x' * 99999, file=sys.stderr)"
    )
    install(verb_mod("loud", f"height += 1\n{noise}", top=f"{IMPORTS}\n{noise}"))
    result = landwright("run", script(step("go", repeat=200), **FLAT), "-o", "a.lw", "--json")
    assert json.loads(result.stdout)["deeds"] == report("verify", "a.lw")["deeds"] == 200
    assert "[mod] {\\x1b[2J\u4e16" in result.stderr
    assert "\x1b" not in result.stderr
    assert len(result.stderr) < 3_000_000


def test_two_mods_may_use_the_same_file_names():
    mods = [
        verb_mod(name, "height += N", top="from .json import N", files={"json.py": f"N = {n}"})
        for name, n in [("one", 1), ("ten", 10)]
    ]
    with Session.new(**FLAT, setup=Setup(mods=mods)) as game:
        game.do("one:go", (5, 5))
        game.do("ten:go", (5, 5))
        assert game.layer()[5, 5] == PLAIN + 11


def test_files_in_the_current_folder_do_not_stand_in_for_the_workers_libraries():
    Path("numpy.py").write_text("raise SystemExit(1)")
    with Session.new(**FLAT, setup=Setup(isolated=True)) as game:
        assert game.do("raise", (5, 5)).outcome == "done"


def test_a_worker_killed_between_deeds_is_replaced_and_nobody_is_blamed():
    mod = verb_mod("tell", "height += 1\ndeed.say(str(os.getpid()))", top="import os")
    with Session.new(**FLAT, setup=Setup(mods=[mod], isolated=True)) as game:
        os.kill(int(game.do("go", (5, 5)).said[0]), signal.SIGTERM)
        time.sleep(0.5)
        assert game.do("go", (5, 5)).outcome == "done"
        assert game.layer()[5, 5] == PLAIN + 2
