"""A program written against a release keeps working: names are added, and never taken away."""

import pytest

import interface
from kit import CRATERS, FLAT, report, script, step

WORLD = "world_hash composition deeds ticks energy daylight seed size generator creative params "
WORLD += "attachments mods"
KEYS = {
    "run script.toml -o b.lw": f"{WORLD} refused faults wishes messages readouts",
    "verify a.lw": WORLD,
    "inspect a.lw": f"{WORLD} format hash parent lean parts made_with",
    "migrate a.lw -o b.lw": f"{WORLD} changes dormant",
    "migrate a.lw -o b.lw --rerun": f"{WORLD} changes identical difference",
    "rewind a.lw --tick 0 -o b.lw": WORLD,
    "bundle a.lw -o b.lw": WORLD,
    "export a.lw -o a.npy": "output tick world_hash",
    "diff a.lw a.lw": "identical input deed checkpoint origin changes layers state output",
    "mod install craters": "mods plan notes",
    "mod hash {}": "id version hash files",
}


def test_nothing_that_was_released_is_gone_or_changed():
    assert sorted(interface.released() - interface.lines()) == []


def test_all_that_is_new_is_in_the_snapshot():
    assert sorted(interface.lines() - interface.released()) == [], "run tests/interface.py"


@pytest.mark.parametrize("command", KEYS)
def test_json_keeps_its_keys(command):
    report("run", script(step("raise"), **FLAT), "-o", "a.lw")
    found = report(*(word.format(CRATERS) for word in command.split()), "--yes")
    assert found.keys() >= {*KEYS[command].split()}
    assert all(mod.keys() >= {"id", "version", "hash"} for mod in found.get("mods", ()))
