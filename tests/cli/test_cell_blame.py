"""`blame` lists exactly the writes that changed a cell, each under the code that made it."""

import shutil

import pytest

from kit import (
    FLAT,
    PLAIN,
    ROOT,
    error,
    forge,
    install,
    landwright,
    needs,
    on_lines,
    report,
    script,
    step,
    verb_mod,
    write_mod,
)
from landwright import Session, Setup
from scripted_wishes import HOPELESS, effect, game_with, reply

GOLDEN = ROOT / "tests" / "golden" / "format-1"
GENERATED = 0, "worldgen:flat", "height", 0, PLAIN

SOIL = """
    def damp(work): work.layer("wet")[:] = 7
    def heap(deed): deed.layer("height")[:] += 10
    def water(work): work.add("wet", 30, 20, 1)
    def dry(work): work.layer("wet")[:] -= 2
    def sink(event): event.layer("height")[:] -= 3
    def shy(event):
        event.add("height", 30, 20, 1000)
        raise Refusal("no")
    def sulk(deed):
        deed.add("height", 30, 20, 1000)
        raise Refusal("no")
    @hookimpl
    def landwright_layers(): return [Layer("wet", fill=damp)]
    @hookimpl
    def landwright_verbs(): return [Verb("heap", heap), Verb("sulk", sulk), Verb("wet", heap)]
    @hookimpl
    def landwright_services(): return [Service("water", water)]
    @hookimpl
    def landwright_signals(): return [Signal("quake")]
    @hookimpl
    def landwright_listeners():
        return [Listener("sink", sink, on="quake"), Listener("shy", shy, on="quake")]
    @hookimpl
    def landwright_systems(): return [System("dry", dry, on="wet", period=10)]
"""


def blamed(path="a.lw", *more, at="30,20"):
    """The report, having checked that each layer's writes lead from 0 to its last value."""
    found = report("blame", path, "--at", at, *more)
    for layer, value in found["values"].items() if not found["gaps"] else ():
        own = [write for write in found["writes"] if write["layer"] == layer]
        assert [*(w["before"] for w in own), value] == [0, *(w["after"] for w in own)]
    assert all(write["mod"] == write["contribution"].split(":")[0] for write in found["writes"])
    return found


def brief(found, keys=("tick", "contribution", "layer", "before", "after")):
    return [tuple(write[key] for key in keys) for write in found["writes"]]


def play(body, *steps):
    install(write_mod("soil", SOIL), verb_mod("god", body, manifest=needs("soil")))
    landwright("run", script(step("go", 30, 20), *steps, **FLAT), "-o", "a.lw")


def test_each_write_is_under_the_code_that_made_it_and_names_what_set_it_off():
    body = """
        height += 1
        deed.invoke("soil:heap", deed.at)
        deed.call("soil:water")
        deed.emit("soil:quake", deed.at, 2)
        deed.emit("soil:quake", deed.at, 2, after=4)
        deed.set("soil:wet", [30, 20], [20, 30], [50, 99])
    """
    play(body, {"wait": 10})
    found = blamed()
    assert brief(found, ("tick", "contribution", "kind", "layer", "after", "cause", "deed")) == [
        (0, "worldgen:flat", "generator", "height", PLAIN, "worldgen:flat", None),
        (0, "soil:wet", "fill", "soil:wet", 7, "soil:wet", None),
        (1, "god:go", "verb", "height", PLAIN + 1, "god:go", 1),
        (1, "soil:heap", "verb", "height", PLAIN + 11, "god:go", 1),
        (1, "soil:water", "service", "soil:wet", 8, "god:go", 1),
        (1, "soil:sink", "listener", "height", PLAIN + 8, "god:go", 1),
        (1, "god:go", "verb", "soil:wet", 50, "god:go", 1),
        (5, "soil:sink", "listener", "height", PLAIN + 5, "soil:quake", None),
        (10, "soil:dry", "system", "soil:wet", 48, "soil:dry", None),
    ]
    assert (found["at"], found["tick"], found["gaps"]) == ([30, 20], 11, [])
    assert brief(blamed("a.lw", "--tick", 4)) == brief(found)[:7]


def test_a_service_is_told_from_a_verb_of_the_same_name():
    top = """
        def serve(work): work.layer("height")[:] += 100
        @hookimpl
        def landwright_services(): return [Service("go", serve)]
    """
    install(verb_mod("god", "height += 1; deed.call('go')", top=top))
    landwright("run", script(step("go", 30, 20), **FLAT), "-o", "a.lw")
    assert brief(blamed(), ("kind", "after"))[1:] == [("verb", PLAIN + 1), ("service", PLAIN + 101)]


def test_what_was_only_opened_or_undone_or_rolled_back_is_no_write():
    body = """
        height[0, 0] += 1
        deed.layer("soil:wet")
        deed.add("height", 30, 20, 5)
        deed.add("height", 30, 20, -5)
        try:
            deed.invoke("soil:sulk", deed.at)
        except Refusal:
            pass
        if deed.radius == 3:
            deed.invoke("soil:heap", deed.at)
            raise Refusal("on second thoughts")
    """
    play(body, step("go", 30, 20, radius=3), step("sulk", 30, 20), step("heap", 60, 60))
    assert brief(blamed()) == [GENERATED, (0, "soil:wet", "soil:wet", 0, 7)]


def test_only_a_granted_wish_has_writes():
    install(verb_mod("veto", "raise Refusal('no')"))
    up, down = effect(strength=300), effect("core_verbs:lower", strength=100)
    replies = reply(up, difficulty=HOPELESS), reply(up, effect("veto:go")), reply(up, down)
    with game_with(*replies) as game:
        outcomes = [game.wish(text).outcome for text in ("one", "two", "three \u202e")]
        assert outcomes == ["failed", "refused", "granted"]
        game.save("a.lw", lean=True)
    assert brief(blamed(at="30,30"), ("tick", "contribution", "deed", "wish"))[1:] == [
        (3, "core_verbs:raise", 2, "three \u202e"),
        (3, "core_verbs:lower", 2, "three \u202e"),
    ]
    assert "\u202e" not in landwright("blame", "a.lw", "--at", "30,30").stdout


def test_thousands_of_writes_take_a_few_lines():
    code = """
        @hookimpl
        def landwright_systems():
            return [
                System("up", lambda work: work.add("height", 30, 20, 2), on=None, period=1),
                System("down", lambda work: work.add("height", 30, 20, -1), on=None, period=1),
            ]
    """
    landwright("run", script(step("raise", 30, 20, repeat=40), **FLAT), "-o", "stroke.lw")
    lines = landwright("blame", "stroke.lw", "--at", "30,20").stdout.splitlines()
    assert len(lines) == 5
    assert lines[3].split()[:5] == ["ticks", "1", "to", "40", "core_verbs:raise"]
    assert lines[3].endswith("40 times, deeds 1 to 40")

    install(write_mod("tide", code))
    landwright("run", script({"wait": 5100}, **FLAT), "-o", "a.lw")
    assert len(blamed()["writes"]) == 10_201
    lines = landwright("blame", "a.lw", "--at", "30,20").stdout.splitlines()
    assert [" ".join(line.split()) for line in lines[3:]] == [
        "ticks 1 to 5,100 tide:up (system) +10,200 in all 5,100 times",
        "ticks 1 to 5,100 tide:down (system) -5,100 in all 5,100 times",
        "--json lists each change by itself.",
    ]


def test_it_goes_through_earlier_chapters_and_says_which_it_cannot():
    code = """
        def mark(deed): deed.layer("ink")[:] += 1
        def double(work): work.layer("ink")[:] *= 2
        @hookimpl
        def landwright_layers(): return [Layer("ink")]
        @hookimpl
        def landwright_verbs(): return [Verb("mark", mark)]
    """
    upgrade = """
        @hookimpl
        def landwright_upgrades(): return [Upgrade("double", double, to="2.0")]
    """
    old, new = write_mod("pen", code), write_mod("pen", code + upgrade, version="2.0.0")
    with Session.new(**FLAT, setup=Setup(mods=[old])) as game:
        game.do("mark", (30, 20))
        game.save("old.lw")
    for name, history in (("a.lw", True), ("cut.lw", False)):
        with Session.migrate("old.lw", Setup(mods=[new]), history) as game:
            game.do("mark", (30, 20))
            game.save(name)
    later = [(1, "pen:double", "pen:ink", 1, 2), (2, "pen:mark", "pen:ink", 2, 3)]

    install(new)
    for name, why in (("a.lw", "--chapter 1"), ("cut.lw", "migrated from")):
        found = blamed(name)
        assert brief(found) == later
        ((first, last, reason),) = (gap.values() for gap in found["gaps"])
        assert (first, last, why in reason) == (0, 1, True)
    assert "Ticks 0 to 1 are left out." in landwright("blame", "a.lw", "--at", "30,20").stdout
    assert error("blame", "a.lw", "--at", "30,20", "--tick", 0, status=3)

    report("mod", "sync", "a.lw", "--chapter", 1, "--yes")
    found = blamed()
    assert brief(found) == [GENERATED, (1, "pen:mark", "pen:ink", 0, 1), *later]
    assert brief(found, ("kind", "deed"))[1:] == [("verb", 1), ("upgrade", None), ("verb", 2)]
    assert brief(blamed("a.lw", "--tick", 0)) == [GENERATED]


@pytest.mark.parametrize("name", ["island-lean.lw", "modded.lw"])
def test_a_file_of_format_1(name):
    shutil.copy(GOLDEN / name, "a.lw")
    report("mod", "sync", "a.lw", "--yes")
    with Session.open("a.lw") as game:
        height = game.layer()
    found = blamed(at="30,20")
    assert (found["values"]["height"], len(found["writes"]) > 0) == (height[20, 30], True)


def test_bad_input_and_a_file_that_does_not_replay(good_save):
    for at, word in (("30", "two whole"), ("1.5,2", "two whole"), ("64,0", "0 to 63")):
        assert word in error("blame", "good.lw", "--at", at, status=2)["message"]
    for at in "0,-1", "-1,3":
        assert "0 to 63" in error("blame", "good.lw", f"--at={at}", status=2)["message"]
    assert error("blame", "good.lw", "--at", "1,1", "--tick", 999, status=2)
    forge("good.lw", on_lines("timeline.jsonl", lambda lines: lines[5].update(digest="0" * 8)))
    assert error("blame", "forged.lw", "--at", "1,1", status=1)["kind"] == "divergence"


def test_mods_run_in_the_sandbox(tmp_path):
    (secret := tmp_path / "secret.txt").write_text("x")
    body = f"""
        try:
            open({str(secret)!r})
        except OSError:
            height += 1
    """
    install(verb_mod("nosy", body))
    landwright("run", script(step("go", 30, 20), **FLAT), "-o", "a.lw")
    assert brief(blamed())[1:] == [(1, "nosy:go", "height", PLAIN, PLAIN + 1)]
