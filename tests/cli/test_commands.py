"""What all commands share: output files, JSON, and the terminal."""

import json
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from kit import (
    CRATERS,
    FLAT,
    PLAIN,
    call,
    error,
    install,
    landwright,
    parts_of,
    report,
    script,
    step,
    verb_mod,
)

KEYS = ["world_hash", "composition", "deeds", "ticks", "energy", "daylight", "mods"]
POND = step("lower", 10, 50, radius=8, params={"strength": 2000})


@pytest.fixture
def saved():
    return report("run", script({"wait": 2}, POND, step("raise", 50, 9), **FLAT), "-o", "a.lw")


def in_a_terminal(*arguments, typed=b""):
    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "landwright", *map(str, arguments)]
    env = {**os.environ, "TERM": "xterm"}
    with subprocess.Popen(
        command, stdin=theirs, stderr=theirs, stdout=subprocess.PIPE, env=env
    ) as process:
        os.close(theirs)
        os.write(ours, typed)
        shown = b""
        with suppress(OSError):
            while chunk := os.read(ours, 4096):
                shown += chunk
        os.close(ours)
        return shown.decode(), json.load(process.stdout)


def test_run_verify_and_inspect_agree(saved):
    assert (saved["deeds"], saved["ticks"], saved["daylight"]) == (2, 4, 3)
    assert [report("verify", "a.lw")[key] for key in KEYS] == [saved[key] for key in KEYS]
    assert [report("inspect", "a.lw")[key] for key in KEYS[:-1]] == [
        saved[key] for key in KEYS[:-1]
    ]
    for command in ("verify", "inspect"):
        assert saved["world_hash"] in landwright(command, "a.lw").stdout


def test_a_lean_file_and_a_game_of_no_ticks_are_valid(saved):
    report("run", "script.toml", "-o", "lean.lw", "--lean")
    assert set(parts_of("lean.lw")) == {"envelope.json", "inputs.jsonl", "timeline.jsonl"}
    assert report("verify", "lean.lw")["world_hash"] == saved["world_hash"]
    report("run", script(), "-o", "empty.lw")
    assert report("verify", "empty.lw")["ticks"] == 0


def test_export_gives_every_cell_at_any_tick(saved):
    for tick, pond, hill in [(0, 0, 0), (2, 0, 0), (3, -2000, 0), (4, -2000, 64)]:
        report("export", "a.lw", "-o", "a.npy", "--tick", tick, "--overwrite")
        cells = np.load("a.npy")
        assert (cells[50, 10] - PLAIN, cells[9, 50] - PLAIN) == (pond, hill)
    assert (cells.dtype, cells.shape) == (np.int32, (64, 64))
    report("export", "a.lw", "-o", "a.png")
    with Image.open("a.png") as picture:
        assert np.array_equal(np.asarray(picture).astype(int) - 32768, cells)


def test_render_shows_water_where_the_land_was_lowered(saved):
    for tick, wet in [(2, False), (3, True)]:
        report("render", "a.lw", "-o", f"{tick}.png", "--tick", tick)
        with Image.open(f"{tick}.png") as picture:
            assert picture.size == (1024, 1024)
            _, green, blue = picture.getpixel((10 * 16 + 8, 50 * 16 + 8))
            assert (blue > green) == wet


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("run script.toml -o a.lw", "a.lw already exists"),
        ("run script.toml -o script.toml --overwrite", "is also the input"),
        ("run script.toml -o nowhere/b.lw", "there is no folder nowhere"),
        ("run script.toml -o . --overwrite", "is a folder"),
        ("run script.toml -o " + "x" * 300, "could not be written"),
        ("run absent.toml -o b.lw", "absent.toml does not exist"),
        ("run script.toml", "--output"),
        ("verify absent.lw", "absent.lw does not exist"),
        ("verify .", "is a folder"),
        ("verfy a.lw", "verfy"),
        ("render a.lw -o a.jpg", "must end in .png"),
        ("render a.lw -o a.png --tick 5", "from 0 to 4"),
        ("export a.lw -o a.npy --layer hieght", "Did you mean 'height'"),
        ("mod hash script.toml", "script.toml is not a readable zip"),
        ("mod install . --yes", "has no mod.toml"),
    ],
)
def test_wrong_usage_gives_status_2_and_touches_nothing(saved, command, words):
    before = {path: path.read_bytes() for path in Path().rglob("*.*")}
    found = error(*command.split(), status=2)
    assert found["kind"] == "invalid_input"
    assert words in found["message"]
    assert {path: path.read_bytes() for path in Path().rglob("*.*")} == before


@pytest.mark.posix("a shell")
def test_a_write_that_fails_half_way_leaves_the_old_save(saved):
    old = Path("a.lw").read_bytes()
    large = script(size=512)  # its save is over the limit, and the worker's beacon is under it
    command = f"ulimit -f 200; '{sys.executable}' -m landwright run {large} -o a.lw --overwrite"
    result = subprocess.run(command, shell=True, capture_output=True, text=True)
    assert (result.returncode, "a.lw could not be written" in result.stderr) == (2, True)
    assert Path("a.lw").read_bytes() == old
    assert sorted(path.name for path in Path().iterdir()) == ["a.lw", "home", "script.toml"]


def test_text_from_a_mod_stays_text_in_the_terminal():
    install(verb_mod("sly", r"raise Refusal('\x1b[2J[bold]x[/] \u202e\ud800')"))
    shown = landwright("run", script(step("go"), **FLAT), "-o", "a.lw").stdout
    assert r"\x1b[2J[bold]x[/] \u202e\ud800" in shown


@pytest.mark.posix("a terminal")
def test_in_a_terminal_install_asks():
    shown, answer = in_a_terminal("mod", "install", CRATERS, "--json", typed=b"n\n")
    assert "Install? [y/N]" in shown
    assert "nothing was changed" in answer["error"]["message"]
    _, answer = in_a_terminal("mod", "install", CRATERS, "--json", typed=b"y\n")
    assert answer["mods"][0]["id"] == "craters"


@pytest.mark.posix("a terminal")
def test_in_a_terminal_long_work_shows_progress():
    install(verb_mod("slow", "time.sleep(0.5)", top="import time"))
    steps = script(step("go"), {"wait": 3000}, step("go"), **FLAT)
    shown, answer = in_a_terminal("run", steps, "-o", "a.lw", "--json")
    assert ("Playing" in shown, "%" in shown, answer["deeds"]) == (True, True, 2)
    assert "Verifying" in in_a_terminal("verify", "a.lw", "--json")[0]
    assert landwright("verify", "a.lw").stderr == ""


def test_a_home_under_an_unknown_user_or_a_script_given_as_a_save_is_explained():
    env = {"LANDWRIGHT_HOME": "~no-such-user/x"}
    assert "LANDWRIGHT_HOME" in error("mod", "list", status=2, env=env)["message"]
    assert "is a script" in error("verify", script(), status=4)["message"]


def test_a_worker_is_started_before_the_slow_imports_and_verify_needs_no_game():
    def imports(*modules):
        code = f"import sys, {', '.join(modules)}; print(*sys.modules)"
        return call(sys.executable, "-c", code).stdout.split()

    assert "numpy" not in imports("landwright.cli", "landwright.worker.process.child")
    for_verify = imports("landwright.cli.shared.reports", "landwright.saves.verifying")
    assert "landwright.game.session" not in for_verify
