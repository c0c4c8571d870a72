"""The window, under a real X server with a real mouse and keyboard."""

import itertools
import json
import signal
import time
from pathlib import Path

import numpy as np
import pytest

from kit import CRATERS, FLAT, install, landwright, parts_of, report, script, step, verb_mod

VERBS = ["raise", "lower", "smooth", "roughen", "flatten"]


def heights_of(save, **options):
    landwright("export", save, "-o", "heights.npy", "--overwrite", **options)
    return np.load("heights.npy")


def deeds_of(save):
    lines = map(json.loads, parts_of(save)["timeline.jsonl"].splitlines())
    return [line for line in lines if "verb" in line]


def assert_draws(player, heights):
    drawn = player.drawn()
    assert drawn == {(x, y): heights[y, x] for x, y in drawn}
    return drawn


def shows_water(player, x, y):
    red, _, blue = player.pixels()[y + 8, x]
    return blue > red + 60


def test_a_world_sculpted_with_every_verb_comes_back_in_cold_processes(play):
    landwright("run", script(seed=7, size=96, creative=True), "-o", "world.lw")
    untouched = heights_of("world.lw")
    player = play("play", "world.lw")
    assert_draws(player, untouched)

    for number, verb in enumerate(VERBS):
        x, y = 430 + 100 * number, 330 + 70 * (number % 2)
        if number:  # raise is in hand from the start
            player.click_on(f"core_verbs:{verb}")
        before, shape = player.pixels(), player.drawn()
        state = player.stroke((x, y), (x + 15, y + 5), (x + 30, y + 15))
        assert state["verb"] == f"core_verbs:{verb}"
        assert player.drawn() != shape
        near = np.s_[y - 60 : y + 60, x - 50 : x + 80]
        assert (abs(player.pixels() - before)[near].max(axis=2) > 12).sum() > 100, verb
    player.move(640, 400)
    player.do("click", "--repeat", 4, 4)  # so near that every cell has a vertex
    player.settle()
    state, drawn = player.save(), player.drawn()
    player.quit()

    saved = report("inspect", "world.lw")
    assert saved["deeds"] == state["deeds"] >= 60
    assert {deed["verb"] for deed in deeds_of("world.lw")} == {f"core_verbs:{v}" for v in VERBS}
    heights = heights_of("world.lw")
    changed = {(x, y) for y, x in np.argwhere(heights != untouched).tolist()}
    assert len(changed) > 500
    assert drawn == {(x, y): heights[y, x] for x, y in drawn}
    assert {(x, y) for x, y in changed if heights[y, x] > 0} <= drawn.keys()

    # With no state part, each process must make the land from the seed and the deeds.
    landwright("run", script(), "--from", "world.lw", "-o", "lean.lw", "--lean")
    assert "state.bin" not in parts_of("lean.lw")
    for hash_seed in ("1", "2"):
        env = {"PYTHONHASHSEED": hash_seed}
        assert np.array_equal(heights_of("lean.lw", env=env), heights)
        verified = report("verify", "world.lw", env=env, cold=True)
        assert verified["world_hash"] == saved["world_hash"]
        assert verified["composition"] == saved["composition"]


def test_the_camera_moves_and_the_brush_stays_under_the_pointer(play):
    landwright("run", script(seed=3, size=128, creative=True), "-o", "world.lw")
    heights, player = heights_of("world.lw"), play("play", "world.lw")

    def drag(button, x, y):
        player.do("mousedown", button)
        player.settle()
        player.move(x, y)
        player.do("mouseup", button)

    def hold(key):
        camera = player.until()["camera"]
        player.do("keydown", key)
        player.until(lambda state: state["camera"] != camera)
        player.do("keyup", key)

    for name, gesture in {
        "zoom": lambda: player.do("click", 4),
        "orbit": lambda: drag(3, 800, 470),
        "pan": lambda: drag(2, 640, 380),
        "keys": lambda: hold("e"),
    }.items():
        before = player.settle()["camera"]
        gesture()
        player.until(lambda state, before=before: state["camera"] != before)
        after = player.settle()["camera"]
        assert (after[3:] != before[3:]) == (name in ("orbit", "keys")), name
        x, y = player.move(700, 420)["cell"]
        pixel = player.ask("project", x, max(int(heights[y, x]), 0) / 256, -y)
        assert np.hypot(pixel[0] - 700, pixel[1] - 420) < 12, name

    bare = player.pixels()
    player.move(700, 420)
    player.settle()
    ringed = player.screen()
    assert 300 < (abs(ringed - bare).max(axis=2) > 60).sum() < 20_000


def test_a_quick_click_counts_and_undo_takes_back_one_stroke(play):
    landwright("run", script(**FLAT), "-o", "world.lw")
    player = play("play", "world.lw")
    player.click_on("radius", across=0.3)
    radius = player.until(lambda state: state["dials"]["radius"] < 12)["dials"]["radius"]
    cell = player.move(600, 380)["cell"]
    player.do("mousedown", 1, "mouseup", 1)
    clicked = player.until(lambda state: state["deeds"] > 0)["deeds"]

    player.do("key", "bracketright", "bracketright", "bracketright", "bracketright", "2")
    assert player.stroke((700, 380), deeds=30)["dials"]["radius"] > radius
    assert shows_water(player, 700, 380)
    player.do("key", "ctrl+z")
    camera = player.until(lambda state: state["deeds"] == clicked)["camera"]
    assert not shows_water(player, 700, 380)

    player.do("keydown", "ctrl", "keydown", "s", "keyup", "ctrl")  # S alone would pan
    player.until(lambda state: not state["unsaved"])
    assert player.settle()["camera"] == camera
    player.do("keyup", "s")
    assert_draws(player, heights_of("world.lw"))
    player.quit()

    assert report("verify", "world.lw")["deeds"] == clicked
    done = {(d["verb"], tuple(d["at"]), d["radius"]) for d in deeds_of("world.lw")}
    assert done == {("core_verbs:raise", tuple(cell), radius)}


def test_mods_fill_the_toolbar_and_a_stuck_one_does_not_end_the_game(play, monkeypatch):
    monkeypatch.setenv("LANDWRIGHT_TIMEOUT", "2")
    stuck = verb_mod("stuck", "height += 1\nwhile True: pass")
    rude = verb_mod("rude", r"raise ValueError('<red>x < y \x01\x05 \u4e16\ud800')")
    install(CRATERS, stuck, rude)
    player = play("play", "--new", "world.lw", "--size", 64, "--generator", "flat")
    for mod in ("stuck", "rude"):
        player.click_on(f"{mod}:go")
        player.move(640, 250)
        player.do("click", 1)
        trouble = player.until(lambda state: state["trouble"])["trouble"]
        assert f"The mod {mod} failed" in trouble
        for size in ([20, 300], [1280, 720]):
            player.do("search", "--name", "Landwright", "windowsize", *size)
            player.until(lambda state, size=size: state["size"] == size)
            player.settle()
        player.click_on("OK")
        player.until(lambda state: not state["trouble"])
    assert "<red>x < y" in trouble

    player.click_on("craters:strike")
    player.stroke((640, 400))
    player.save()
    player.quit()
    assert report("verify", "world.lw")["deeds"] >= 4
    assert {deed["verb"] for deed in deeds_of("world.lw")} == {"craters:strike"}


def test_opening_another_save_or_being_terminated_loses_nothing(play, home):
    (home / "saves").mkdir(parents=True)
    other = home / "saves" / "other.lw"
    landwright("run", script(step("raise", repeat=77), **FLAT), "-o", other)
    (home / "saves" / "torn.lw").write_bytes(other.read_bytes()[:500])
    player = play("play", "--seed", 5, "--size", 64)
    player.do("mousedown", 1)
    player.until(lambda state: state["energy"] < 950)
    player.do("mouseup", 1)
    first = player.settle()

    player.do("key", "ctrl+o")
    player.click_on("torn.lw")
    state = player.until(lambda state: state["trouble"])
    assert "torn.lw is damaged" in state["trouble"]
    assert state["deeds"] == first["deeds"]

    player.click_on("OK")
    player.click_on("Open")
    player.click_on("other.lw")
    player.until(lambda state: state["path"] == str(other))
    player.settle()
    assert_draws(player, heights_of(other))
    assert report("verify", home / "saves" / "world-5-unsaved.lw")["deeds"] == first["deeds"]

    second = player.stroke((640, 400))
    for number in itertools.cycle(
        [signal.SIGTERM, signal.SIGINT, signal.SIGHUP]
    ):  # an impatient player
        ended = player.process.poll() is not None
        if "other-unsaved.lw" in player.log.read_text():
            break
        assert not ended, player.log.read_text()
        player.process.send_signal(number)
        time.sleep(0.005)
    assert report("verify", home / "saves" / "other-unsaved.lw")["deeds"] == second["deeds"] > 77
    assert report("inspect", other)["deeds"] == 77


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_one_signal_ends_the_game_cleanly(play, stop):
    player = play("play", "--seed", 5, "--size", 64)
    player.do("click", 1)
    player.until(lambda state: state["unsaved"])
    player.process.send_signal(stop)
    assert "world-5-unsaved.lw" in player.ended()


def test_the_bare_command_opens_a_new_world_and_runs_no_stray_settings(play, home):
    for name in ("settings.py", "ursina_settings.py"):
        Path(name).write_text("open('ran', 'w')")
    player = play()
    player.do("click", 1, "key", "ctrl+s", "key", "ctrl+q")
    player.ended()
    (save,) = (home / "saves").iterdir()
    assert report("verify", save)["deeds"] >= 1
    assert not Path("ran").exists()


def test_with_no_display_it_says_so():
    assert "no display" in landwright("play", "--size", 64, status=2).stderr
