"""`compat` runs every release, and gives a failure to the release that brought it."""

import json
import shutil
from pathlib import Path

import pytest

from kit import landwright, needs, report, verb_mod, write_mod

LIBRARY = """
def {serve}(work{arguments}):
    return 1

@hookimpl
def landwright_services():
    return [Service("{serve}", {serve})]

@hookimpl
def landwright_layers():
    return [Layer("{layer}")]

@hookimpl
def landwright_entities():
    return [EntityType("cart", fields={{"{field}": 0}})]

@hookimpl
def landwright_signals():
    return [Signal("bell", params={{"{parameter}": {{"type": "integer", "default": 0}}}})]
"""
FIRST = {"serve": "pay", "arguments": "", "layer": "ore", "field": "load", "parameter": "loud"}
USES = {
    "payer": "deed.call('lib:pay')",
    "miner": "deed.layer('lib:ore')",
    "carter": "deed.entities('lib:cart')['load']",
    "ringer": "deed.emit('lib:bell', deed.at, 1, {'loud': 1})",
}


def library(version, folder, **changed):
    code = LIBRARY.format(**FIRST | changed)
    return write_mod("lib", code, version=version, folder=f"{folder}/lib")


def user(mod_id, body, folder="mods", manifest=None):
    manifest = manifest or needs("lib")
    return verb_mod(mod_id, f"{body}\nheight += 1", folder=f"{folder}/{mod_id}", manifest=manifest)


def compat(*arguments, status=1):
    return report("compat", *arguments, status=status, timeout=400)


def failed(found):
    return {mod["id"] for mod in found["mods"] if mod["status"] == "failed"}


def errors(found, among="findings"):
    return {(f["kind"], *f["mods"]) for f in found[among] if f["severity"] == "error"}


def test_a_dependency_that_replaces_its_old_version_fails_for_each_mod_that_it_breaks():
    library("1.0", "mods")
    for mod_id, body in (USES | {"idler": "pass"}).items():
        user(mod_id, body)
    compat("mods", "--report", "before", status=0)
    library("1.1", "mods", arguments=", sum", layer="vein", field="cargo", parameter="volume")
    user("newcomer", USES["payer"])
    found = compat("mods", "--baseline", "before", "--report", "after")
    assert errors(found) == {("breaks", "lib", one) for one in USES} | {("fault", "newcomer")}
    assert failed(found) == {"lib", "newcomer"}
    (changes,) = (one["message"] for one in found["findings"] if one["kind"] == "interface")
    assert changes.splitlines()[1:] == [
        "  the entity type lib:cart has lost its field load",
        "  the layer lib:ore is gone",
        "  the signature of the service lib:pay was (), and is now (sum)",
        "  the signal lib:bell has lost its parameter loud",
        "That breaks carter, miner, payer, ringer.",
    ]
    assert errors(compat("mods", "--baseline", "after", status=0), "still_broken") == errors(found)


def test_with_both_versions_at_hand_only_what_the_change_caused_moves():
    verb_mod("lib", "height += 1", version="1.0", folder="mods/lib")
    write_mod("lib", version="2.0", folder="new/lib")
    user("caller", "deed.invoke('lib:go', deed.at)")
    user("broken", "1 // 0")
    found = compat("mods", "new")
    assert errors(found) == {("breaks", "lib", "caller"), ("fault", "broken")}
    (breaks,) = (one for one in found["findings"] if one["kind"] == "breaks")
    assert "lib 2.0 breaks caller 1.0.0, which worked with lib 1.0" in breaks["message"]
    assert ("the verb lib:go is gone" in breaks["message"], breaks["blamed"]) == (True, ["lib"])

    write_mod("lib", version="2.0", folder="new/lib", manifest='[conflicts]\ncaller = "<=1.0.0"')
    assert errors(compat("mods", "new")) == {("fault", "broken")}


def test_an_optional_dependency_that_changes_is_blamed_too():
    library("1.0", "mods")
    user("fan", f"deed.has('lib') and {USES['payer']}", manifest='[optional]\nlib = "*"')
    Path("before.json").write_text(json.dumps(compat("mods", status=0)))
    library("1.1", "mods", serve="spend")
    found = compat("mods", "--baseline", "before.json")
    assert (errors(found), failed(found)) == ({("breaks", "lib", "fan")}, {"lib"})


@pytest.mark.parametrize("listed", [False, True], ids=["folders", "an index"])
def test_a_backport_and_a_pre_release_are_run(listed):
    Path("shelf").mkdir()
    for version, top in ("2.0", ""), ("1.0.1", "import nothing"), ("3.0rc1", "1 // 0"):
        mod = verb_mod("m", "height += 1", top=top, version=version, folder=f"mods/{version}")
        landwright("mod", "pack", mod, "-o", f"shelf/{version}.zip")
    landwright("index", "build", "shelf")
    found = compat("shelf" if listed else "mods")
    assert {(one["kind"], one["version"]) for one in found["findings"]} == {
        ("load", "1.0.1"),
        ("load", "3.0rc1"),
    }
    assert (failed(found), "mods' own tests" in found["untried"]) == ({"m"}, True)


def test_a_known_fault_excuses_no_other_release_and_no_new_mod_that_it_keeps_from_running():
    verb_mod("m", "height += 1", version="2.0", folder="mods/new")
    verb_mod("m", "1 // 0", version="1.0", folder="mods/old")
    verb_mod("lib", "1 // 0", folder="mods/lib")
    user("veteran", "pass")
    compat("mods", "--report", "before")
    compat("mods", "--baseline", "before", status=0)
    shutil.copytree("mods/old", "mods/backport")
    Path("mods/backport/mod.toml").write_text('id = "m"\nversion = "1.0.1"\napi = 1')
    user("newcomer", "pass")
    found = compat("mods", "--baseline", "before")
    assert errors(found, "regressed") == {("fault", "m"), ("blocked", "newcomer")}
