"""A save runs only on the bytes that it recorded."""

import json
import os
import shutil
from pathlib import Path

import pytest

from kit import (
    BUNDLED,
    FLAT,
    TELLTALE,
    copy_project,
    error,
    install,
    landwright,
    report,
    runs_no_mod,
    script,
    step,
    verb_mod,
)


def change_a_byte(path):
    data = bytearray(path.read_bytes())
    data[len(data) // 2] ^= 1
    path.write_bytes(data)


def refusal(**options):
    """What `verify` says, having checked that it imported no mod."""
    return runs_no_mod("verify", "world.lw", status=3, **options)["error"]


@pytest.fixture
def saved():
    install(verb_mod("aaa", "height += 1", top=TELLTALE, files={"data/table.bin": b"\0\1\2"}))
    return report("run", script(step("aaa:go"), **FLAT), "-o", "world.lw")


def test_one_changed_byte_in_any_file_of_a_bundled_plugin(saved):
    copy = copy_project("copy")
    env = {"PYTHONPATH": os.pathsep.join([str(copy / "platform"), str(copy / "sdk")])}
    assert report("verify", "world.lw", env=env)["deeds"] == 1
    # A plugin with a changed manifest may not parse, so those get a round of their own.
    for pattern in ("*.py", "*.toml"):
        files = {mod: sorted((copy / "plugins" / mod).rglob(pattern)) for mod in BUNDLED}
        changed = [path for paths in files.values() for path in paths]
        for path in changed:
            change_a_byte(path)
        assert {mod["id"]: mod["files"] for mod in refusal(env=env)["mods"]} == {
            mod: {path.relative_to(copy / "plugins" / mod).as_posix(): "changed" for path in paths}
            for mod, paths in files.items()
        }
        for path in changed:
            change_a_byte(path)


@pytest.mark.parametrize("name", ["mod.toml", "plugin.py", "data/table.bin"])
def test_one_changed_byte_in_an_installed_mod(saved, home, name):
    change_a_byte(next(home.glob(f"store/aaa-*/{name}")))
    assert f"{name} (changed)" in refusal()["message"]
    assert "aaa" in error("run", script(), "-o", "new.lw", status=1)["message"]
    install("aaa-1.0.0")
    assert report("verify", "world.lw")["world_hash"] == saved["world_hash"]


def test_every_differing_mod_is_listed_at_once():
    old = {name: verb_mod(name, "height += 1", files={"a.txt": "a"}) for name in ("one", "two")}
    hashes = {m["id"]: m["hash"] for m in install(*old.values())["mods"]}
    install(verb_mod("aaa", "pass", top=TELLTALE))
    report("run", script(step("one:go"), **FLAT), "-o", "world.lw")
    for name in old:
        report("mod", "remove", name, "--yes")
    (newer,) = install(verb_mod("one", "height += 2", version="2.0", files={"b.txt": "b"}))["mods"]

    one, two = refusal()["message"].split("\n\n")[1:3]
    for text in (f"1.0.0  {hashes['one']}", f"2.0  {newer['hash']}", "landwright mod install"):
        assert text in one
    assert "a.txt (missing), b.txt (added), mod.toml (changed), plugin.py (changed)" in one
    assert hashes["two"] in two
    assert "not installed" in two


def test_every_command_that_would_run_mods_refuses_and_the_rest_work(saved, home):
    landwright("run", script(), "--from", "world.lw", "-o", "lean.lw", "--lean")
    shutil.rmtree(home)
    landwright("run", script(), "--from", "world.lw", "-o", "more.lw", status=3)
    landwright("render", "lean.lw", "-o", "map.png", status=3)
    landwright("play", "world.lw", status=3)
    landwright("render", "world.lw", "-o", "map.png")
    found = report("inspect", "world.lw")
    assert found["world_hash"] == saved["world_hash"]
    assert [mod["id"] for mod in found["mods"] if not mod["installed"]] == ["aaa"]
    assert not Path("more.lw").exists()


def test_an_old_world_keeps_its_version_and_leaves_newer_mods_out(saved):
    install(verb_mod("aaa", "height += 2", version="2.0"), verb_mod("late", "pass"))
    result = landwright("run", script(step("aaa:go")), "--from", "world.lw", "-o", "b.lw", "--json")
    assert json.loads(result.stdout)["mods"] == saved["mods"]
    assert "This world uses aaa 1.0.0" in result.stderr
    newer = report("run", script(step("aaa:go"), **FLAT), "-o", "c.lw")
    assert newer["world_hash"] != saved["world_hash"]


def test_a_save_carries_a_linked_mod_but_runs_it_only_with_consent():
    folder = verb_mod("aaa", "height += 1", top=TELLTALE)
    install(folder, "--link")
    saved = report("run", script(step("aaa:go"), **FLAT), "-o", "world.lw")
    verb_mod("aaa", "height += 2")
    assert "landwright mod sync" in refusal()["message"]
    assert "--yes" in error("mod", "sync", "world.lw", status=2)["message"]

    runs_no_mod("mod", "sync", "world.lw", "--yes")
    assert "a mod ran" in landwright("verify", "world.lw").stderr
    assert report("verify", "world.lw")["world_hash"] == saved["world_hash"]
    enabled = [m["source"] for m in report("mod", "list")["mods"] if m["enabled"]]
    assert enabled == ["linked", *["bundled"] * 4]
