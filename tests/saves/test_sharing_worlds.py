"""A world goes to a friend, through an update, back in time, and on to other mods."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from kit import (
    FLAT,
    TELLTALE,
    error,
    install,
    landwright,
    parts_of,
    report,
    runs_no_mod,
    script,
    step,
    verb_mod,
)
from landwright import Session, Setup
from landwright.game.rehearsal.rerun import rerun
from mod_index import built, enabled, release, requires, serving
from scripted_wishes import effect, reply, scripted


def heights(save):
    report("export", save, "-o", "h.npy", "--overwrite")
    return np.load("h.npy")


def test_from_one_home_to_another_and_through_an_update(monkeypatch):
    release("base", "1.0")
    release("addon", manifest=requires(base=">=1"), top=TELLTALE)
    built()
    with serving("index") as server:
        install("addon", "--index", server.url)
        steps = script(step("base:go"), step("addon:go", 9, 9), step("roughen"), **FLAT)
        made = report("run", steps, "-o", "sent.lw")
        sent = Path("sent.lw").read_bytes()

        monkeypatch.setenv("LANDWRIGHT_HOME", "friend")
        report("index", "add", server.url)
        server.asked.clear()
        assert 'mod sync "sent.lw"' in error("verify", "sent.lw", status=3)["message"]
        runs_no_mod("inspect", "sent.lw")
        assert server.asked == []
        assert "A mod is code" in error("mod", "sync", "sent.lw", status=2)["message"]
        assert [m["id"] for m in runs_no_mod("mod", "sync", "sent.lw", "-y")["mods"]] == [
            "base",
            "addon",
        ]
        assert (enabled(), Path("friend/profiles").exists()) == ({}, False)
        assert report("verify", "sent.lw")["world_hash"] == made["world_hash"]

        report("mod", "enable", "addon")
        release("base", "1.1", body="height += 50")
        report("index", "yank", built()[1], "base", "1.0")
        report("mod", "update", "-y")
        assert enabled() == {"addon": "1.0", "base": "1.1"}
        assert "This world uses base 1.0" in landwright("verify", "sent.lw").stderr

        report("mod", "remove", "base", "--version", "1.0", "-y")
        migrated = report("migrate", "sent.lw", "-o", "new.lw")
        assert [(c["id"], c["to"]["version"]) for c in migrated["changes"]] == [("base", "1.1")]
        assert (heights("new.lw") == heights("sent.lw")).all()
        report("run", script(step("base:go")), "--from", "new.lw", "-o", "newer.lw")
        assert (heights("newer.lw") - heights("sent.lw")).max() == 50
        assert report("verify", "newer.lw")["deeds"] == 4
        assert (
            report("mod", "sync", "sent.lw", "-y")["mods"][0]["version"] == "1.0"
        )  # though yanked
    assert Path("sent.lw").read_bytes() == sent


def test_a_mod_that_was_synced_for_a_save_never_takes_the_place_of_an_indexs():
    install(release("lava", "1.0"))
    report("index", "add", built()[1])
    install(release("lava", "99.0", index="stranger"), "--no-enable")
    assert report("mod", "update")["plan"] == []
    report("mod", "disable", "lava")
    assert "1.0" in error("mod", "install", "lava", status=2)["message"]
    assert install("lava")["mods"][0]["version"] == "1.0"


def test_a_bundle_needs_no_index_and_runs_nothing_until_it_is_synced(monkeypatch):
    install(verb_mod("own", "height += 3", top=TELLTALE, files={"LICENSE": "mine"}))
    made = report("run", script(step("go"), **FLAT), "-o", "a.lw", "--lean")
    report("bundle", "a.lw", "-o", "b.lw")
    assert all(mod["carried"] for mod in report("inspect", "b.lw")["mods"])
    assert parts_of("a.lw")["timeline.jsonl"] == parts_of("b.lw")["timeline.jsonl"]
    assert b"LICENSE" in parts_of("b.lw")["mods/own.zip"]
    assert "LOST" in error("mod", "remove", "own", status=2)["message"]
    monkeypatch.setenv("LANDWRIGHT_HOME", "friend")
    assert "bundle" in error("mod", "sync", "a.lw", "-y", status=3)["message"]
    assert "migrate" not in error("migrate", "b.lw", "-o", "c.lw", status=3)["message"]
    runs_no_mod("mod", "sync", "b.lw", "-y")
    assert report("verify", "b.lw")["world_hash"] == made["world_hash"]


@pytest.mark.parametrize("tick", [0, 2, 700, 1200, 1304])
def test_rewinding_gives_the_file_of_a_game_that_stopped_there(tick):
    with Session.new(**FLAT) as game:
        plays = [(game.click("roughen", (9, 9)), 4), (game.click("raise", (99, 9)), 1300)]
        game.play(plays)
        game.save("whole.lw")
    with Session.new(**FLAT) as game:
        game.play([(plays[0][0], min(tick, 4)), (plays[1][0], max(tick - 4, 0))])
        game.save("stopped.lw")
    assert report("rewind", "whole.lw", "--tick", tick, "-o", "branch.lw")["ticks"] == tick
    assert parts_of("branch.lw") == parts_of("stopped.lw")


def test_none_of_them_replaces_the_original_or_takes_a_tick_that_it_lacks():
    report("run", script(step("raise"), **FLAT), "-o", "a.lw")
    for command in (["migrate"], ["migrate", "--rerun"], ["bundle"], ["rewind", "--tick", 0]):
        assert (
            "also the input"
            in error(*command, "a.lw", "-o", "a.lw", "--overwrite", status=2)["message"]
        )
    assert "from 0 to 1" in error("rewind", "a.lw", "--tick", 2, "-o", "b.lw", status=2)["message"]


OLD = "if deed.at == (3, 3): raise Refusal('no')\nheight += 1"
LAYER = "@hookimpl\ndef landwright_layers(): return [Layer('new')]"
DRIFT = """
def drift(work): work.layer("height")[0, 0] += 1
@hookimpl
def landwright_systems(): return [System("drift", drift, on=None, period=900)]
"""


@pytest.mark.parametrize(
    ("body", "options", "expected"),
    [
        ("height += 1  # and it no longer refuses", {}, None),
        ("height += 1 + (deed.at == (4, 4))", {}, (4, 3, "m:go", "writes other cells")),
        ("height += 1 + (deed.at == (5, 5))", {}, (5, 4, "a wish", "wish's effects")),
        ("if deed.at == (4, 4): raise Refusal('never')\nheight += 1", {}, (4, 3, "m:go", "never")),
        ("height += 1", {"cost": 6}, None),  # the energy has come back by the end
        ("height += 1 + (deed.at == (4, 4))", {"cost": 6}, (2, 2, "m:go", "cost is 6, and was 5")),
        ("height += 1", {"top": DRIFT}, (900, 4, None, "step of m:drift")),
        ("height += 1", {"top": LAYER}, (1305, 4, None, "only one side has m:new")),
    ],
)
def test_a_rerun_names_the_first_deed_that_differs(body, options, expected):
    old = verb_mod("m", OLD)
    with Session.new(**FLAT, setup=scripted(reply(effect("m:go", 5, 5)), mods=[old])) as game:
        for verb, at in [("roughen", 1), ("go", 2), ("go", 3), ("go", 4)]:
            game.do(verb, (at, at))
        assert game.wish("x").outcome == "granted"
        game.wait(1300)
        game.save("old.lw", lean=True)
    shutil.rmtree(old)
    setup = scripted(mods=[verb_mod("m", body, version="2", **options)])
    new, found = rerun(Path("old.lw"), Path("new.lw"), False, setup)
    assert (new.world_hash == game.world_hash) == (expected is None)
    assert (
        found is None if expected is None else (found.tick, found.deed, found.verb) == expected[:3]
    )
    assert expected is None or expected[3] in found.what
    with Session.open("new.lw", Setup(mods=setup.mods), tick=1304) as again:
        assert again.summary.deeds >= 3


def test_the_command_says_how_a_rerun_went():
    install(verb_mod("m", "height += 1"))
    report("run", script(step("raise"), step("go"), **FLAT), "-o", "a.lw")
    assert "identical world" in landwright("migrate", "a.lw", "--rerun", "-o", "b.lw").stdout
    report("mod", "disable", "m")
    result = report("migrate", "a.lw", "--rerun", "-o", "c.lw")
    assert (result["identical"], result["difference"]["deed"], result["difference"]["mod"]) == (
        False,
        2,
        "m",
    )
