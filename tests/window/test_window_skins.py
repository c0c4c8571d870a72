"""Skins come and go in the real window, and the world and its save take no notice."""

from pathlib import Path

import numpy as np

from clicks import press
from kit import ROOT, install, parts_of, report, verb_mod, write_mod
from made_art import BLUE, RED, png, tower

LOCAL = 'scope = "local"\n'
MAGENTA, YELLOW, CYAN, ORANGE = (255, 0, 255), (255, 255, 0), (0, 255, 255), (255, 128, 0)
ENERGY = np.s_[20:36, 10:150]  # a bar that nothing but a skin repaints
TOWN = """
    def stand(name, x):
        def fill(work): work.entities(name).spawn(x=x * CELL, y=30 * CELL)
        return fill
    def pour(work): work.layer("goo")[36:42, 8:56] = 1
    @hookimpl
    def landwright_entities():
        looks = {"tower": (32, Model("tower.gltf", height=900, glow=100))}
        looks["flag"] = 48, Sprite("flag.png", height=600)
        return [EntityType(n, look=look, fill=stand(n, x)) for n, (x, look) in looks.items()]
    @hookimpl
    def landwright_layers(): return [Layer("goo", fill=pour, look=Look({1: "#404040"}))]
"""
PAINT = """
[skin.interface]
accent = "%s"
[skin.looks]
"town:goo".ramp = { 1 = "#ff00ff" }
"town:flag".colour = "#00ffff"
"absent:thing".colour = "#000000"
[skin.files.town]
"tower.gltf" = "tower.gltf"
"flag.png" = "gone.png"
"""


def count(pixels, colour):
    return (abs(pixels - colour).max(2) < 50).sum()


def tower_of(colour):
    return tower(colour=np.divide(colour, 255).tolist()).text()


def saved(player):
    Path("world.lw").unlink(missing_ok=True)
    player.do("key", "ctrl+s")
    player.until(lambda state: Path("world.lw").exists())
    return parts_of("world.lw")


def test_skins_apply_at_once_and_leave_no_trace(play):
    files = {"tower.gltf": tower_of(RED), "flag.png": png((255, 255, 255))}
    install(write_mod("town", TOWN, files=files))
    player = play("play", "world.lw", "--new", "--size", 64, "--generator", "flat")
    player.do("key", "space")
    player.until(lambda state: "state" in state["panels"])  # it is paused
    camera, before = player.settle()["camera"], saved(player)
    player.settle()
    player.until(lambda state: not state["message"])
    plain = player.pixels()
    assert count(plain, RED) > 200

    def sees(condition):
        player.until(lambda state: condition(player.screen()))

    install(ROOT / "mods" / "winter")
    sees(lambda pixels: (pixels.min(2) > 190).mean() > 0.2)  # snow
    sees(lambda pixels: abs(pixels[200, 4] - plain[200, 4]).max() > 20)  # the sea
    sees(lambda pixels: count(pixels[ENERGY], (168, 228, 255)) > 300)

    def paint(accent):
        manifest = LOCAL + '[optional]\nwinter = "*"\n' + PAINT % accent  # so that it comes later
        return write_mod("paint", manifest=manifest, files={"tower.gltf": tower_of(BLUE)})

    install(paint("#ffff00"), "--link")
    problem = player.until(lambda s: "art problem" in s["texts"])["texts"]["art problem"]
    assert " ".join(problem).startswith("The mod paint cannot use gone.png")
    sees(lambda pixels: all(count(pixels, one) > 200 for one in (BLUE, MAGENTA, CYAN, YELLOW)))
    assert count(player.screen(), RED) == 0
    paint("orange")
    player.until(lambda state: "'skin.interface.accent' must be" in (state["message"] or ""))
    paint("#ff8000")
    sees(lambda pixels: count(pixels[ENERGY], ORANGE) > 300)
    assert saved(player) == before
    assert report("verify", "world.lw")["deeds"] == 0

    report("mod", "disable", "paint")
    player.do("key", "ctrl+m")
    player.on("Mods")
    hud = verb_mod("hud", "pass", manifest=LOCAL)
    press(player, "Install a file...", f"file {hud}", "Choose this folder")
    assert "landwright_verbs" in player.until(lambda state: state["trouble"])["trouble"]
    press(player, "OK", "Back")
    player.fill("search", "winter")
    assert "local" in player.until(lambda state: "Disable" in state["spots"])["texts"]["page"]
    player.click_on("Disable")
    assert "Use in this world" not in player.until(lambda s: "Enable" in s["spots"])["spots"]
    player.click_on("Back")
    player.move(20, 20)
    sees(lambda pixels: (pixels == plain)[:, :590].all())  # up to the count of messages
    assert player.until()["camera"] == camera
    assert player.quit() == ""

    player = play("watch", "world.lw")
    report("mod", "enable", "paint")
    sees(lambda pixels: count(pixels, BLUE) > 200)
