"""Mods in the real window: hot reload, lines, looks, readouts and messages."""

import json
from pathlib import Path

import numpy as np

from kit import FLAT, PLAIN, ROOT, install, report, script, verb_mod, write_mod
from landwright import Session
from mod_index import built, release, serving
from player import MIDDLE
from swatches import CYAN, MAGENTA, ORANGE, swatch

NEW = "--new", "--size", 128, "--generator", "flat", "--creative"


def test_saving_a_linked_mod_reloads_it_and_a_mistake_does_not_stop_the_game(play):
    mod = verb_mod("live", "height[deed.centre] += 1").absolute()
    install(mod, "--link")
    player = play("play", "world.lw", *NEW)
    player.click_on("live:go")
    before = player.stroke(MIDDLE)

    verb_mod("live", "height[deed.centre] +=")
    trouble = player.until(lambda state: state["trouble"])["trouble"]
    assert f"{mod / 'plugin.py'}, line 5" in trouble
    player.do("key", "Escape")
    before = player.stroke(MIDDLE)

    verb_mod("live", "height[deed.centre] += 1000")
    state = player.until(lambda state: state["message"] == "Reloaded live.")
    assert [state[key] for key in ("verb", "camera", "deeds")] == [
        before[key] for key in ("verb", "camera", "deeds")
    ]
    after = player.stroke(MIDDLE)
    player.save()
    player.quit()
    assert report("verify", "world.lw")["deeds"] == after["deeds"]
    with Session.open("world.lw") as game:
        rise = (game.layer() - PLAIN).sum()
    assert rise == before["deeds"] + 1000 * (after["deeds"] - before["deeds"])


def test_a_line_is_one_deed_and_refusals_looks_readouts_and_messages_show(play):
    install(
        *(ROOT / "mods" / name for name in ("nature", "water", "rivers", "volcano", "night_siege"))
    )
    player = play("play", "world.lw", *NEW)
    bare = player.pixels()

    # After a refused stroke there is nothing to undo, and the ticks since then are kept.
    player.click_on("night_siege:mend")
    player.move(*MIDDLE)
    player.do("click", 1)
    tick = player.until(lambda state: "village" in (state["refusal"] or ""))["tick"]
    player.until(lambda state: state["tick"] > tick + 10)
    player.do("key", "ctrl+z")
    state = player.until(lambda state: "nothing to undo" in (state["message"] or ""))
    assert state["tick"] > tick + 10

    player.click_on("rivers:carve")
    player.move(240, 288)
    player.do("mousedown", 1)
    ends = [player.move(x, 288)["cell"] for x in (240, 360, 480)]
    assert player.settle()["deeds"] == 0
    player.do("mouseup", 1)
    player.until(lambda state: "The river runs" in (state["message"] or ""))

    for verb, x in (("volcano:erupt", 480), ("night_siege:found", 300)):
        player.click_on(verb)
        player.move(x, 228)
        player.do("mousedown", 1, "sleep", 0.3, "mouseup", 1)
    shown = player.until(lambda state: len(state["readouts"]) == 4)["readouts"]
    assert shown[0] == ["Villagers", "40, on day 1"]
    assert player.save()["deeds"] == 3

    def count(pixels):
        red, green, blue = np.moveaxis(pixels[42:336, 168:600], -1, 0)
        lava, roofs = (red > 235) & (blue < 170), (red > 1.8 * green) & (green > 1.2 * blue)
        return np.array([lava.sum(), roofs[:, :198].sum(), (blue > 2 * red)[240:252].sum()])

    player.until(lambda _: (count(player.pixels()) - count(bare) > 36).all())
    player.do("key", "space")  # or the flowing lava would be unsaved work
    player.save()
    player.quit()
    with Session.open(Path("world.lw")) as game:
        assert all(game.layer("level")[y, x] for x, y in ends)


def test_no_text_from_a_mod_crashes_the_window(play):
    code = r"""
        ODD = ["one\ntwo", "\r\0\t\x85\u2028<red>", "\ud800", "\u0301" * 2000, "\n", "W" * 2**21]
        def go(deed):
            raise Refusal("".join(ODD))
        @hookimpl
        def landwright_readouts():
            return [Readout(f"r{n}", lambda _, t=t: t, label=t) for n, t in enumerate(ODD)]
        @hookimpl
        def landwright_verbs():
            text = "one\ntwo\r\0"
            dial = {"type": "integer", "minimum": 0, "maximum": 9, "default": 1}
            params = {text: dial | {"title": text, "description": text}}
            return [Verb("go", go, description=text + ODD[-1], params=params)]
    """
    manifest = (
        'name = "a\\nb"\n[settings.world.x]\ntitle = "c\\nd"\nenum = ["e\\nf"]\ndefault = "e\\nf"'
    )
    install(write_mod("odd", code, manifest=manifest))
    player = play("play", "world.lw", *NEW)
    shown = player.until(lambda state: state["texts"].get("side"))["texts"]["side"]
    assert shown[:3] == ["Readouts", "-", "one"]
    player.choose("odd:go")
    player.move(*MIDDLE)
    player.do("click", 1)
    player.until(lambda state: state["refusal"])
    player.do("key", "ctrl+m")
    player.on("Mods")
    assert "a b" in player.click_on("odd")["texts"]["page"]
    player.quit()


def test_what_is_suspended_is_shown_on_opening_and_resumed(play):
    code = """
        def step(work):
            assert work.tick != 5
            work.layer("height")[:] += 1
        @hookimpl
        def landwright_systems():
            return [System("rise", step, on=None, period=5)]
    """
    install(write_mod("swell", code))
    report("run", script({"wait": 20}, **FLAT), "-o", "world.lw", status=1)
    player = play("play", "world.lw")
    assert "swell:rise" in player.until()["question"]
    player.click_on("Not now")
    player.click_on("Resume...")
    resumed = player.click_on("Resume")["tick"]
    player.until(lambda state: not state["suspended"] and state["tick"] > resumed + 10)
    player.save()
    player.quit()
    assert report("verify", "world.lw")["suspended"] == []
    with Session.open("world.lw") as game:
        assert game.layer()[0, 0] > PLAIN


def test_the_mods_page_says_what_a_mod_asks_for_and_allows_it(play):
    def allowed():
        return next(m["allowed"] for m in report("mod", "list")["mods"] if m["id"] == "oracle")

    def shown(text):
        player.until(lambda state: text in state["texts"].get("page", ()))

    install(write_mod("oracle", manifest='[permissions]\nnetwork = true\nkeys = ["ACME_API_KEY"]'))
    player = play()
    player.click_on("Mods")
    player.on("Mods")
    player.fill("search", "oracle")
    shown("Asks for the network and ACME_API_KEY: not allowed.")
    player.click_on("Allow")
    player.on("Allow oracle?")
    player.click_on("Allow")
    shown("Allowed the network and ACME_API_KEY.")
    assert allowed() == {"network": True, "keys": ["ACME_API_KEY"]}
    player.click_on("Revoke")
    shown("Asks for the network and ACME_API_KEY: not allowed.")
    assert allowed() == {"network": False, "keys": []}


def test_the_mods_page_shows_icons_pictures_and_tags_before_a_mod_is_installed(play):
    def says(words):
        player.until(lambda state: words in " ".join(state["texts"].get("page", ())))

    files = {"i.png": swatch(MAGENTA), "a.png": swatch(CYAN), "b.png": swatch(ORANGE)}
    about = 'icon = "i.png"\npictures = ["a.png", "b.png"]\ntags = ["<red>odd"]'
    release("afar", manifest=about, files=files)
    built()
    *_, last = json.loads(Path("index/index.json").read_text())["mods"][0]["art"]
    Path("index", last["file"]).write_bytes(swatch(CYAN))
    install(write_mod("here", manifest=about, files=files | {"i.png": "no", "a.png": "no"}))
    with serving("index") as server:
        report("index", "add", server.url)
        player = play()
        player.click_on("Mods")
        player.sees(MAGENTA, "afar", across=0.05)
        player.click_on("afar")
        player.sees(CYAN, "picture 1")
        player.click_on("picture 2")
        says("does not match its index's hash")
    assert not [path for path in server.asked if ".zip" in path]

    player.click_on("Back")
    listed = player.click_on("tag <red>odd")["spots"]
    assert [mod for mod in ("afar", "dice", "here") if mod in listed] == ["afar", "here"]
    player.click_on("here")
    player.click_on("bad icon")
    player.until(lambda state: "here cannot use i.png" in " ".join(state["texts"].get("tip", ())))
    player.click_on("picture 1")
    says("The mod here cannot use a.png")
    player.do("key", "Right")
    player.sees(ORANGE, "picture")
    player.quit()
