"""Mods' panels in the real window: dialogs, the inspector, the side column and the log."""

import math
from pathlib import Path

import numpy as np
import pytest

from kit import FLAT, PLAIN, install, landwright, report, script, step, write_mod
from landwright import Session


def side(state):
    return state["texts"].get("side", [])


def looks_at(player, x, y):
    """Wait until that cell of a flat world is in the middle of the window."""
    middle = np.divide(player.until()["size"], 2)
    player.until(lambda _: math.dist(player.ask("project", x, PLAIN / 256, -y), middle) < 6)


def test_a_player_answers_a_dialog_and_inspects_a_deer_and_the_save_verifies(play):
    install("quests", "wildlife")
    before = report("run", script({"wait": 200}, **FLAT), "-o", "world.lw")
    player = play("play", "world.lw")
    asked = player.until(lambda state: "dialog" in state["texts"])
    assert "A hill to watch from" in asked["texts"]["dialog"]
    player.move(384, 120)
    player.do("click", 1)  # the land takes no deed, and time stands still
    waiting = player.until(lambda state: state["frame"] > asked["frame"] + 20)
    assert (waiting["tick"], waiting["deeds"]) == (asked["tick"], 0)

    player.do("key", "space")
    player.click_on("quests:offer I will")
    state = player.until(lambda state: "dialog" not in state["texts"] and "0 / 6" in side(state))
    assert state["deeds"] == 1
    locked = player.choose("quests:summit")
    player.until(lambda state: "Locked: Answer a prayer first." in state["texts"]["brush"])
    assert "8" in locked["texts"]["toolbar"]  # Chasm's price, as no verb has that key or cost
    player.save()

    with Session.open("world.lw") as game:
        deer = game.entities("deer")
    places = np.array([deer["x"], deer["y"]]).T / 256 - 0.5
    pixels = [player.ask("project", x, PLAIN / 256 + 1, -y) for x, y in places]
    row = min(range(len(pixels)), key=lambda n: math.dist(pixels[n], (384, 220)))
    player.choose("core_verbs:raise")
    player.move(*pixels[row])
    player.do("click", 1)
    # The plain list of fields may show first, until the mod's own inspector arrives.
    shown = side(player.until(lambda state: "Fed" in side(state) and "East" not in side(state)))
    assert (shown[0], f"{deer['fed'][row]} / 480" in shown) == (f"Deer {deer['id'][row]}", True)
    player.click_on("Follow")
    looks_at(player, *places[row])
    assert player.until()["deeds"] == 1
    player.move(384, 216)
    player.do("mousedown", 1)  # held on the same deer, the brush acts
    player.until(lambda state: state["deeds"] > 1)
    player.do("mouseup", 1)
    player.settle()
    player.save()
    player.quit()
    after = report("verify", "world.lw", env={"DISPLAY": ""})
    assert after["world_hash"] != before["world_hash"]
    with Session.open("world.lw") as game:
        assert list(game.state("quests")["active"]) == ["quests:hill"]


BOARD = """
    import numpy as np
    ODD = "<red>{n} %s \\\\1 \\0\\u202e"
    def post(deed):
        deed.state["posted"] = True
        deed.say(ODD + "news", at=(50, 12))
    def board(view):
        return [
            Link("Corner", (10, 50)),
            ODD + " word" * 40,
            Table([[ODD, 12345], []], header=["Name", "Size"]),
            Bullets(["first", Row([Icon("lost.png"), Bar(-5, 0, label="none")])]),
            Chart([3, -2**62, 7], label="Trend"), Chart([], style="bars"), Row([]), Table([]),
        ]
    def ask(view):
        return None if view.state else [ODD, Button(ODD, "post", tip=ODD)]
    @hookimpl
    def landwright_verbs(): return [Verb("post", post, use="panel")]
    @hookimpl
    def landwright_readouts(): return [Readout(f"r{n}", lambda view: "on") for n in range(40)]
    @hookimpl
    def landwright_panels():
        return [Panel("board", board, title=ODD), Panel("ask", ask, place="dialog")]
    @hookimpl
    def landwright_overlays():
        north = np.zeros((8, 8, 4), int)
        north[:4] = 255, 0, 255, 255
        return [MapOverlay("north", lambda view: north)]
"""
ODD = r"<red>{n} %s \1 \x00\u202e"


def test_every_widget_shows_as_text_and_scrolls_and_a_replay_shows_them_too(play):
    install(write_mod("board", BOARD))
    landwright("run", script({"wait": 5}, **FLAT), "-o", "world.lw")
    player = play("play", "world.lw")
    asked = player.until(lambda state: "dialog" in state["texts"])
    assert asked["texts"]["dialog"].count(ODD) == 2
    player.click_on("Later")
    first = player.until(lambda state: "dialog" not in state["texts"] and state["tick"] > 20)
    assert ("R0" in side(first), "R39" in side(first)) == (True, False)
    player.click_on(next(name for name in first["spots"] if name.startswith("board:ask ")))
    told = player.until(lambda state: state["message"])
    assert told["texts"]["message"] == [ODD + "news"]
    player.until(lambda state: side(state)[0] == "Readouts")
    player.click_on("fold readouts", 0.2)
    shown = side(player.until(lambda state: "Corner" in side(state)))
    assert shown.count(ODD) == 2
    assert sum(line.count("word") for line in shown) == 40
    assert {"12,345", "first", "-5 / 0", "Trend"} <= {*shown}
    player.click_on("board:board Corner")
    looks_at(player, 10, 50)
    player.do("key", "l")
    player.on("Messages")
    row = player.until()["texts"]["page"]
    player.click_on(next(name for name in player.until()["spots"] if name.startswith("message ")))
    assert ODD + "news" in row
    looks_at(player, 50, 12)
    player.move(384, 216)
    player.do("click", 3)
    player.until(lambda state: side(state)[0].startswith("The land at") and "512" in side(state))
    player.do("key", "Escape", "Home", "o")

    def is_tinted(y):
        across, down = map(round, player.ask("project", 32, PLAIN / 256, -y))
        return abs(player.screen()[down, across] - (255, 0, 255)).max() < 60

    player.move(20, 20)
    player.until(lambda _: is_tinted(20) and not is_tinted(44))
    player.do("key", "o", "space")
    player.until(lambda _: not is_tinted(20))
    player.save()
    player.quit()

    player = play("watch", "world.lw")
    player.until(lambda state: "R0" in side(state))
    left, top, *_ = player.until()["panels"]["side"]
    player.move(left + 20, top + 40)
    player.do("click", "--repeat", 9, "--delay", 5, 5)
    player.until(lambda state: "R39" in side(state) and "R0" not in side(state))
    player.until(lambda state: not state["playing"])
    player.click_on("scrubber", 0.001)
    player.until(lambda state: ODD in state["texts"].get("dialog", ()))
    player.quit()


def test_a_hud_a_skin_and_a_translation_come_and_go_and_every_save_keeps_its_hash(play, home):
    install("wildlife")
    old = report("run", script(step("raise"), {"wait": 40}, **FLAT), "-o", "old.lw")["world_hash"]
    (home / "settings.toml").write_text('max_fps = 30\nlanguage = "fr"\n')
    player = play("play", "world.lw", "--new", "--size", 64, "--generator", "flat")
    player.do("key", "space")
    player.stroke((384, 240))

    def saved():
        Path("world.lw").unlink(missing_ok=True)
        player.do("key", "ctrl+s")
        player.until(lambda _: Path("world.lw").exists())
        return Path("world.lw").read_bytes()

    def shows(state):
        snow = (player.screen().min(2) > 190).mean() > 0.2
        return "map minimap:map" in state["spots"], snow, "Énergie" in state["texts"]["resources"]

    before, local = saved(), ("minimap", "winter", "french")
    install(*local)
    player.until(lambda state: all(shows(state)))
    player.click_on("map minimap:map", 0.25)
    looks_at(player, 16, 32)
    assert saved() == before
    assert report("verify", "old.lw")["world_hash"] == old
    Path("with.lw").write_bytes(before)
    player.do("key", "Home")
    for mod_id in local:
        report("mod", "remove", mod_id, "--yes")
    player.until(lambda state: not any(shows(state)))
    assert saved() == before
    assert report("verify", "with.lw")["deeds"] >= 4
    assert report("verify", "old.lw")["world_hash"] == old
    assert player.quit() == ""


SAGA = """
    def turn(deed):
        deed.state["page"] = deed.state.get("page", 0) + 1
    def tale(view):
        page = view.state.get("page", 0)
        return [*(f"Page {page}, line {n}" for n in range(30)), Button("Next", "turn", at=(9, 9))]
    def signs(view):
        return [Label((4, 32), ["Upper"]), Label((4, 32), ["Lower"]), Label((4, 31), ["Far"])]
    @hookimpl
    def landwright_verbs(): return [Verb("turn", turn, use="panel")]
    @hookimpl
    def landwright_panels():
        sides = Panel("calm", lambda _: ["Yawn"]), Panel("ho", lambda _: ["Fire"], place="alert")
        return [Panel("tale", tale, place="dialog"), Panel("signs", signs, place="land"), *sides]
"""


def test_a_long_dialog_keeps_its_button_in_view_and_a_double_click_turns_one_page(play):
    install(write_mod("saga", SAGA))
    player = play("play", "world.lw", "--new", "--size", 64, "--generator", "flat")
    first = player.until(lambda state: "saga:tale Next" in state["spots"])
    assert player.until(lambda s: "label 0" in s["texts"])["texts"]["label 0"] == ["Upper", "Lower"]
    texts = player.until()["texts"]
    assert "label 1" not in texts  # the nearer one covers it
    assert texts["side"].index("Fire") < texts["side"].index("Yawn")
    left, top, width, height = first["spots"]["saga:tale Next"]
    player.move(left + width / 2, top + height / 2)
    player.do("click", "--repeat", 20, "--delay", 5, 5)
    end = player.until(lambda state: "Page 0, line 29" in state["texts"]["dialog"])
    assert end["spots"]["saga:tale Next"] == first["spots"]["saga:tale Next"]
    player.do("click", "--repeat", 2, "--delay", 200, 1)
    player.until(lambda state: "Page 0, line 29" not in state["texts"]["dialog"])
    assert "Page 1, line 0" in player.settle()["texts"]["dialog"]
    assert player.until()["camera"][0] == pytest.approx(9, abs=0.1)
    assert player.save()["deeds"] == 1
    player.quit()
