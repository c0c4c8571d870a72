"""Mods' models, sprites, liquids and cues in the real window, and their sound in its output."""

import time
from pathlib import Path

import numpy as np
import pytest

from kit import FLAT, PLAIN, install, landwright, script, write_mod
from landwright.engine.state.layers import Block
from landwright.window.render.land.chunk_builder import ChunkBuilder
from landwright.window.render.land.chunk_update import LandStyle
from landwright_sdk import Area
from made_art import BLUE, RED, png, tone, tower

MAGENTA, YELLOW, CYAN = (255, 0, 255), (255, 255, 0), (0, 255, 255)
RATE = 22050

TOWN = """
    def stand(name, x):
        def fill(work): work.entities(name).spawn(x=x * CELL, y=36 * CELL)
        return fill
    def sow(work): work.layer("flags")[20:28, 8:56] = 1
    def pour(work): work.layer("goo")[44:50, 8:56] = 99
    @hookimpl
    def landwright_entities():
        looks = {
            "tower": (32, Model("art/tower.gltf", height=900, glow=100)),
            "ruin": (14, Model("art/ruin.glb", height=400)),
        }
        return [EntityType(n, look=look, fill=stand(n, x)) for n, (x, look) in looks.items()]
    @hookimpl
    def landwright_layers():
        flags = Look(scatter=Scatter(Sprite("art/flag.png", height=300), spacing=8))
        goo = Look({1: "#404040"}, liquid=Liquid())
        return [Layer("flags", fill=sow, look=flags), Layer("goo", fill=pour, look=goo)]
"""

NOISY = """
    def ring(deed):
        mist = Particles("#00ffff", count=40, ms=30_000, size=900, glow=0, speed=0)
        deed.cue(Sound("low.wav"), FloatingText("<b>Ding", ms=30_000), mist, at=deed.at)
        deed.cue(Flash("#ffff00", strength=100, ms=2000))
    def balk(deed):
        deed.cue(Sound("high.wav"), FloatingText("Never"))
        raise Refusal("no")
    def din(deed): deed.cue(*(Sound(f"{n}.wav", volume=10 + n) for n in range(14)))
    def hum(deed): deed.entities("bee").spawn(x=32 * CELL, y=32 * CELL)
    @hookimpl
    def landwright_verbs():
        return [Verb(one.__name__, one, repeats=False) for one in (ring, balk, din, hum)]
    @hookimpl
    def landwright_entities(): return [EntityType("bee", cues=[Lasting(Sound("hum.wav"))])]
"""
TONES = {"low": 441, "high": 1323, "hum": 2205} | {n: 3000 + 200 * n for n in range(14)}


def where(pixels, colour):
    """The x and y of each pixel that is about this colour."""
    return np.argwhere(abs(pixels - colour).max(2) < 70)[:, ::-1]


@pytest.mark.parametrize("renderer", ["llvmpipe", "a graphics card"])
def test_art_stands_upright_and_reloads_and_a_bad_file_is_a_placeholder(
    play, monkeypatch, renderer
):
    monkeypatch.setenv("force_gl_renderer", renderer)  # Mesa then gives this as its name
    monkeypatch.setenv("MESA_GL_VERSION_OVERRIDE", "2.1")
    files = {
        "art/tower.gltf": tower("skins/a.png").text(),
        "art/skins/a.png": png(RED, BLUE),
        "art/ruin.glb": b"no model",
        "art/flag.png": png(YELLOW),
    }
    install(folder := write_mod("town", TOWN, files=files), "--link")
    player = play("play", "world.lw", "--new", "--size", 64, "--generator", "flat")
    message = " ".join(player.until(lambda s: "art problem" in s["texts"])["texts"]["art problem"])
    assert message.startswith("The mod town cannot use art/ruin.glb: it is not glTF")
    assert "more to come" not in message
    player.move(20, 20)
    player.until(lambda state: len(where(player.screen(), RED)) > 200)
    pixels = player.screen()
    (_, top), (_, foot) = (player.ask("project", 31.5, PLAIN / 256 + up, -35.5) for up in (9, 0))
    assert top - 20 < where(pixels, RED)[:, 1].min() < top
    assert foot - 4 < where(pixels, BLUE)[:, 1].max() < foot + 20
    assert len(where(pixels, (200, 0, 180))) > 30
    assert len(where(pixels, YELLOW)) > 300

    def goo():
        x, y = map(round, player.ask("project", 32, PLAIN / 256, -47))
        return player.screen()[y - 5 : y + 5, x - 60 : x + 60]

    first = goo()
    player.until(lambda state: abs(goo() - first).max() > 20)
    (folder / "art/skins/a.png").write_bytes(png(CYAN, BLUE))
    player.until(lambda state: len(where(player.screen(), CYAN)) > 200)
    assert not len(where(player.screen(), RED))
    player.save()
    assert player.quit() == ""  # no shader failed, and the lack of a sound device is not told


def test_cues_are_seen_and_heard_in_play_and_in_watch_but_not_on_seeking(play, home, monkeypatch):
    settings = f"[general]\nchannels=stereo\nsample-type=int16\nfrequency={RATE}\n"
    Path("openal.conf").write_text(f"{settings}[wave]\nfile={Path('out.wav').absolute()}\n")
    monkeypatch.setenv("ALSOFT_CONF", str(Path("openal.conf").absolute()))

    def loudest(name, last_s=9999):
        """The tone's greatest strength in any tenth of a second, on the left and on the right."""
        data, span = Path("out.wav").read_bytes()[68:], RATE // 10
        frames = np.frombuffer(data[: len(data) // (4 * span) * 4 * span], np.int16)
        wave = np.exp(2j * np.pi * TONES[name] * np.arange(span) / RATE) * 2 / span
        return abs(wave @ frames.reshape(-1, span, 2)[-int(last_s * 10) :]).max(0, initial=0)

    def words(state):
        return {lines[0] for name, lines in state["texts"].items() if name.startswith("words")}

    install(write_mod("noisy", NOISY, files={f"{n}.wav": tone(hz, 1) for n, hz in TONES.items()}))
    landwright("run", script({"wait": 40}, **FLAT, creative=True), "-o", "world.lw")
    player = play("play", "world.lw")
    player.choose("noisy:balk")
    player.move(200, 230)
    player.do("click", 1)
    player.until(lambda state: state["refusal"])
    player.choose("noisy:ring")
    player.move(200, 230)
    player.do("click", 1)
    player.until(lambda state: player.screen()[230, 500, 0] > 190)
    assert words(player.until(lambda state: loudest("low").max() > 3000)) == {"<b>Ding"}
    player.until(lambda state: len(where(player.screen(), CYAN)) > 300)
    player.until(lambda state: loudest("low", last_s=0.2).max() < 9)
    left, right = loudest("low")
    assert left > 1.2 * right
    player.save()
    player.choose("noisy:din")
    player.move(384, 230)
    player.do("click", 1)
    player.until(lambda state: loudest(4).max() > 500)
    assert [n for n in range(14) if loudest(n).max() > 500] == list(range(4, 14))  # the loudest
    player.choose("noisy:hum")
    player.move(384, 230)
    player.do("click", 1)
    player.until(lambda state: loudest("hum", last_s=0.2).min() > 2000)
    player.do("key", "space")
    player.until(lambda state: loudest("hum", last_s=0.2).max() < 9)
    assert loudest("high").max() < 300
    player.close()

    with (home / "settings.toml").open("a") as file:
        file.write("volume = 40\nshakes_and_flashes = false\n")
    player = play("watch", "world.lw")
    player.until(words)
    assert player.screen()[230, 500, 0] < 150
    player.until(lambda state: loudest("low").max() > 500)
    player.until(lambda state: not state["playing"] and loudest("low", last_s=0.2).max() < 9)
    assert loudest("low")[0] == pytest.approx(left / 4, rel=0.3)
    last = player.until()["tick"]
    player.click_on("scrubber", 0.001)
    player.until(lambda state: state["tick"] == 0 and not words(state))
    player.click_on("scrubber", 0.999)
    player.until(lambda state: state["tick"] >= last - 1)
    time.sleep(0.5)
    assert (words(player.until()), loudest("low", last_s=0.5).max() < 9) == (set(), True)


def test_land_under_a_projectile_keeps_its_look_until_that_lands():
    heights = np.zeros((129, 129), np.int32)
    builder = ChunkBuilder({"height": heights}, LandStyle({}, {}))
    builder.refine([1] * 4)
    for _ in builder.areas:
        builder.updates.get(timeout=60)
    builder.hold(Area(9, 9, 20, 20), landing := time.monotonic() + 0.5)
    for corner in (10, 100):
        builder.apply(
            Block("height", Area(corner, corner, corner + 1, corner + 1), heights[:1, :1] + 99)
        )
    assert {builder.updates.get(timeout=60).chunk for _ in "12"} == {3, 0}
    assert time.monotonic() >= landing
    builder.close()
