"""From `mod new` to a zip or a wheel, with the pytest plugin on the way."""

import os
import subprocess
import sys
import time
import zipfile
from pathlib import Path

from kit import FLAT, OFFLINE, call, error, report, script, step, verb_mod, write_mod


def run_tests(*folders):
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *folders]
    return subprocess.run(command, capture_output=True, text=True).stdout


def test_each_kind_of_new_mod_passes_its_test_and_the_check(home):
    for kind in ("verb", "creature", "generator", "adjudicator"):
        assert report("mod", "new", f"My {kind}", "--kind", kind)["id"] == f"my_{kind}"
    assert "4 passed" in run_tests()
    assert not home.exists()
    assert report("mod", "check", *Path().glob("My *"))["findings"] == []


def test_a_test_is_told_where_to_put_a_required_mod():
    test = {"tests/test_m.py": "def test_m(world): pass"}
    write_mod("m", manifest='[requires]\nfar = "*"\ncore_verbs = "*"', files=test)
    assert "m 1.0.0 needs far, and tests never use your installed mods" in run_tests()


def test_a_new_mod_replaces_nothing_and_needs_an_id():
    Path("used").mkdir()
    Path("used/plugin.py").write_text("mine")
    assert "not empty" in error("mod", "new", "used", status=2)["message"]
    assert "--id" in error("mod", "new", "höhle", status=2)["message"]
    assert "bundled" in error("mod", "new", "dice", status=2)["message"]
    assert [path.name for path in Path().rglob("*")] == ["used", "plugin.py"]


def test_the_determinism_assertion_fails_for_a_desync_and_for_a_game_that_did_nothing():
    tests = """
from landwright.testing import assert_deterministic

def test_counter(world):
    world.do("go", (5, 5))
    world.do("go", (5, 5))
    assert_deterministic(world)

def test_fault(world):
    world.do("go", (6, 6))
    assert world.layer()[6, 6] > 512

def test_idle(world):
    world.wait(5)
    assert_deterministic(world)
"""
    body = "global n\nn += 1\ndeed.cue(Shake(900))\nheight += n // (deed.at != (6, 6))"
    shown = run_tests(verb_mod("bad", body, top="n = 0", files={"tests/test_bad.py": tests}))
    assert "3 failed" in shown
    assert "The mod bad failed: ZeroDivisionError" in shown
    assert "The mod bad gave a wrong cue" in shown
    assert "bad:go gives a different result after a save and resume" in shown
    assert "replaying it proves nothing" in shown


def test_a_test_spawns_and_emits_and_is_told_of_its_mistakes():
    code = """
        def hear(event):
            bees = event.entities("bee")
            bees["heard"] += event.covers(bees) * event.params["loud"]
        @hookimpl
        def landwright_entities():
            return [EntityType("bee", {"heard": 0})]
        @hookimpl
        def landwright_signals():
            return [Signal("buzz", {"loud": {"type": "integer", "default": 1}})]
        @hookimpl
        def landwright_listeners():
            return [Listener("hear", hear, on="buzz")]
        @hookimpl
        def landwright_verbs():
            return [Verb("later", lambda deed: deed.emit("buzz", after=9))]
    """
    tests = """
import pytest
from landwright import InvalidInput
from landwright.testing import assert_deterministic

def test_a_listener(world):
    assert list(world.spawn("bee", x=[0, 256], y=0)) == [1, 2]
    assert list(world.spawn("bee", 30_000, 30_000, heard=100)) == [3]
    world.emit("buzz", (0, 0))
    world.emit("buzz", params={"loud": 10})
    assert list(world.entities("bee")["heard"]) == [11, 10, 110]
    assert_deterministic(world)
    world.save("hive/tests/golden.lw")

def test_a_delayed_signal_is_an_effect(world):
    world.do("later", (5, 5))
    assert_deterministic(world)

@pytest.mark.parametrize(("mistake", "words"), [
    (lambda world: world.spawn("bea", 1, 1), "Did you mean"),
    (lambda world: world.spawn("bee", 1, 1, herd=1), "no field 'herd'"),
    (lambda world: world.spawn("bee", [1, 2], [1, 2, 3]), "differ in length"),
    (lambda world: world.spawn("bee", 1.5, 1), "whole number"),
    (lambda world: world.emit("buzz", params={"loud": "very"}), "loud"),
    (lambda world: world.emit("buzz", radius=3), "needs 'at'"),
])
def test_a_mistake(world, mistake, words):
    with pytest.raises(InvalidInput, match=words):
        mistake(world)
    assert not (world.faults or len(world.entities("bee")["id"]))
"""
    hive = write_mod("hive", code, files={"tests/test_hive.py": tests}, folder="hive")
    assert "8 passed" in (shown := run_tests(hive)), shown
    assert report("compat", hive)["findings"] == []


def test_packing_gives_the_same_bytes_on_any_system_and_day():
    files = {"README.md": "a\nb\n", "tests/test_it.py": "pass\n", "data/z.bin": b"\r\n"}
    clean = verb_mod("m", "height += 1", files=files, folder="clean")
    litter = {
        ".DS_Store": "",
        "tests/__pycache__/a.pyc": "",
        "try.lw": "",
        "README.md": "a\r\nb\r\n",
    }
    messy = verb_mod("m", "height += 1", files=files | litter, folder="messy")
    (messy / "plugin.py").write_bytes((clean / "plugin.py").read_bytes().replace(b"\n", b"\r\n"))
    os.utime(messy / "mod.toml", (time.time() - 9e6,) * 2)
    (messy / "mod.toml").chmod(0o755)
    hashes = {report("mod", "pack", one, "-o", f"{one}.zip")["hash"] for one in (clean, messy)}
    assert Path("clean.zip").read_bytes() == Path("messy.zip").read_bytes()
    assert hashes == {report("mod", "hash", "messy.zip")["hash"]}
    with zipfile.ZipFile("clean.zip") as packed:
        assert set(packed.namelist()) == {"mod.toml", "plugin.py", *files}
    assert "outside" in error("mod", "pack", clean, "-o", clean / "m.zip", status=2)["message"]


PYPROJECT = """
[build-system]
requires = ["hatchling"]
build-backend = "hatchling.build"

[project]
name = "landwright-geysers"
version = "1.0.0"
entry-points.landwright.geysers = "landwright_geysers"
"""


def test_a_wheel_with_an_entry_point_is_found_without_being_imported():
    package = Path("project/landwright_geysers")
    spy = {"__init__.py": "import sys\nassert __name__ != 'landwright_geysers'"}
    verb_mod("geysers", "height += 9", files=spy, folder=package)
    Path("project/pyproject.toml").write_text(PYPROJECT)
    call(sys.executable, "-m", "pip", "wheel", *OFFLINE, "./project")
    call(
        sys.executable, "-m", "pip", "install", *OFFLINE, "--target", "site", *Path().glob("*.whl")
    )
    pip = {"env": {"PYTHONPATH": str(Path("site").absolute())}}
    (listed,) = (mod for mod in report("mod", "list", **pip)["mods"] if mod["source"] == "pip")
    assert (listed["id"], listed["enabled"]) == ("geysers", True)
    assert listed["hash"] == report("mod", "hash", package)["hash"]
    assert report("run", script(step("geysers:go"), **FLAT), "-o", "a.lw", **pip)["deeds"] == 1
    report("mod", "config", "geysers", **pip)

    # Once pip has removed it, new worlds still start, and the save brings it back.
    assert len(report("run", script(**FLAT), "-o", "b.lw")["mods"]) == 4
    report("mod", "sync", "a.lw", "--yes")
    assert report("verify", "a.lw")["deeds"] == 1
