"""The window, under a real X server with a real mouse and keyboard."""

import itertools
import json
import math
import signal
import time

import numpy as np
import pytest

from kit import (
    CRATERS,
    FLAT,
    PLAIN,
    install,
    landwright,
    parts_of,
    report,
    script,
    step,
    verb_mod,
    write_mod,
)
from landwright import Snapshot
from landwright.engine.snapshot import asks_for_a_deed
from landwright.game.input_queue import InputQueue
from player import HEIGHT, MIDDLE, WIDTH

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
    red, _, blue = player.pixels()[y + 5, x]
    return blue > red + 60


def test_a_world_sculpted_with_every_verb_comes_back_in_cold_processes(play):
    landwright("run", script(seed=7, size=96, creative=True), "-o", "world.lw")
    untouched = heights_of("world.lw")
    player = play("play", "world.lw")
    assert_draws(player, untouched)

    pixels, shape = player.pixels(), player.drawn()
    for number, verb in enumerate(VERBS):
        x, y = 258 + 60 * number, 198 + 42 * (number % 2)
        if number:  # raise is selected from the start
            player.click_on(f"core_verbs:{verb}")
        state = player.stroke((x, y), (x + 9, y + 3), (x + 18, y + 9))
        assert state["verb"] == f"core_verbs:{verb}"
        old_pixels, old_shape, pixels, shape = pixels, shape, player.pixels(), player.drawn()
        assert shape != old_shape
        near = np.s_[y - 36 : y + 36, x - 30 : x + 48]
        assert (abs(pixels - old_pixels)[near].max(axis=2) > 12).sum() > 36, verb
    player.move(*MIDDLE)
    player.do("click", "--repeat", 7, "--delay", 10, 4)  # so near that every cell has a vertex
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
    assert np.array_equal(heights_of("lean.lw", env={"PYTHONHASHSEED": "1"}), heights)
    verified = report("verify", "world.lw", env={"PYTHONHASHSEED": "2"})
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
        "orbit": lambda: drag(3, 480, 282),
        "pan": lambda: drag(2, 384, 228),
        "keys": lambda: hold("e"),
    }.items():
        before = player.settle()["camera"]
        gesture()
        player.until(lambda state, before=before: state["camera"] != before)
        after = player.settle()["camera"]
        assert (after[3:] != before[3:]) == (name in ("orbit", "keys")), name
        x, y = player.move(420, 252)["cell"]
        pixel = player.ask("project", x, max(int(heights[y, x]), 0) / 256, -y)
        assert np.hypot(pixel[0] - 420, pixel[1] - 252) < 8, name

    bare = player.pixels()
    player.move(420, 252)
    player.settle()
    ringed = player.screen()
    assert 180 < (abs(ringed - bare).max(axis=2) > 60).sum() < 7200


def test_a_quick_click_counts_and_undo_and_redo_go_by_stroke(play):
    landwright("run", script(**FLAT), "-o", "world.lw")
    player = play("play", "world.lw")
    player.click_on("radius", across=0.3)
    radius = player.until(lambda state: state["dials"]["radius"] < 12)["dials"]["radius"]
    cell = player.move(360, 228)["cell"]
    player.do("mousedown", 1, "mouseup", 1)
    clicked = player.until(lambda state: state["deeds"] > 0)["deeds"]

    player.do("key", "bracketright", "bracketright", "bracketright", "bracketright", "2")
    assert player.stroke((420, 228), deeds=30)["dials"]["radius"] > radius
    assert shows_water(player, 420, 228)
    player.do("key", "ctrl+z")
    player.until(lambda state: state["deeds"] == clicked)
    player.do("key", "ctrl+y")
    player.until(lambda state: state["deeds"] > clicked)
    assert shows_water(player, 420, 228)
    player.do("key", "ctrl+z")
    camera = player.until(lambda state: state["deeds"] == clicked)["camera"]
    assert not shows_water(player, 420, 228)

    player.do("keydown", "ctrl", "keydown", "s", "keyup", "ctrl")  # S alone would pan
    player.until(lambda state: not state["unsaved"])
    assert player.settle()["camera"] == camera
    player.do("keyup", "s")
    assert_draws(player, heights_of("world.lw"))
    player.quit()

    assert report("verify", "world.lw")["deeds"] == clicked
    done = {(d["verb"], tuple(d["at"]), d["radius"]) for d in deeds_of("world.lw")}
    assert done == {("core_verbs:raise", tuple(cell), radius)}


def test_mods_fill_the_toolbar_and_one_that_hangs_or_exits_does_not_end_the_game(play, monkeypatch):
    monkeypatch.setenv("LANDWRIGHT_TIMEOUT", "2.5")
    stuck = verb_mod("stuck", "height += 1\nwhile True: pass")
    fatal = verb_mod("fatal", "height += 1\nos._exit(9)", top="import os")
    rude = verb_mod("rude", r"raise ValueError('<red>x < y \x01\x05 \u4e16\ud800')")
    install(CRATERS, stuck, fatal, rude)
    player = play("play", "--new", "world.lw", "--size", 64, "--generator", "flat")
    first = player.stroke((420, 240))["deeds"]
    for mod in ("stuck", "fatal", "rude"):
        player.click_on(f"{mod}:go")
        player.move(384, 150)
        player.do("click", 1)
        if mod == "stuck":
            player.until(
                lambda state: state["texts"].get("state") == ["Waiting for the mod stuck..."]
            )
        trouble = player.until(lambda state: state["trouble"])["trouble"]
        assert f"The mod {mod} failed" in trouble
        if mod == "rude":  # its dialog must survive a window that it cannot fit in
            player.resize(20, 300)
            player.resize(WIDTH, HEIGHT)
        player.click_on("OK")
        player.until(lambda state: not state["trouble"])
    assert "<red>x < y" in trouble

    player.click_on("craters:strike")
    player.stroke(MIDDLE)
    player.save()
    player.quit()
    assert report("verify", "world.lw")["deeds"] >= first + 4
    verbs = {deed["verb"] for deed in deeds_of("world.lw")}
    assert verbs == {"core_verbs:raise", "craters:strike"}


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
    player.click_on("Play")
    player.on("Save first?")
    player.click_on("Discard")
    state = player.until(lambda state: state["trouble"])
    assert "torn.lw is damaged" in state["trouble"]
    assert (state["deeds"], state["unsaved"]) == (first["deeds"], True)

    player.click_on("OK")
    player.click_on("other.lw")
    player.click_on("Play")
    player.on("Save first?")
    player.click_on("Save")
    player.until(lambda state: state["path"] == str(other))
    player.settle()
    assert_draws(player, heights_of(other))
    assert report("verify", home / "saves" / "world-5.lw")["deeds"] == first["deeds"]

    second = player.stroke(MIDDLE)
    for number in itertools.cycle(
        [signal.SIGTERM, signal.SIGINT, signal.SIGHUP]
    ):  # an impatient player
        ended = not player.process.is_alive()
        if "other-unsaved.lw" in player.log.read_text():
            break
        assert not ended, player.log.read_text()
        player.signal(number)
        time.sleep(0.005)
    assert report("verify", home / "saves" / "other-unsaved.lw")["deeds"] == second["deeds"] > 77
    assert report("inspect", other)["deeds"] == 77


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_one_signal_ends_the_game_cleanly(play, stop):
    player = play("play", "--seed", 5, "--size", 64, cold=stop == signal.SIGINT)
    player.do("click", 1)
    player.until(lambda state: state["unsaved"])
    player.signal(stop)
    assert "world-5-unsaved.lw" in player.ended()


def test_an_edit_reaches_the_coarse_copy_of_distant_land(play):
    landwright("run", script(size=1024, generator="worldgen:flat", creative=True), "-o", "world.lw")
    player = play("play", "world.lw")
    player.do("key", "space")  # which stops the light
    player.fill("exact radius", "60")
    player.fill("exact strength", "400")
    before = player.pixels()
    x, y = player.stroke((384, 102), deeds=12)["cell"]
    player.until(lambda state: not state["message"])  # or it might go between the pictures
    patched = player.pixels()
    assert (abs(patched - before)[60:120].max(axis=2) > 12).sum() > 180
    player.resize(WIDTH - 10, HEIGHT)  # which redraws everything
    player.resize(WIDTH, HEIGHT)
    assert (abs(player.pixels() - patched)[66:].max(axis=2) > 12).sum() < 18
    player.save()
    drawn = assert_draws(player, heights_of("world.lw"))
    near = {cell: height for cell, height in drawn.items() if math.dist(cell, (x, y)) < 30}
    assert 3 < len(near) < 100  # of 2,800 cells
    assert min(near.values()) > PLAIN + 1000


def test_a_click_that_a_slow_frame_cuts_in_two_is_one_deed():
    inputs, aim = InputQueue(), Snapshot(targets=((5, 5),), verb="core_verbs:raise")
    inputs.press(aim)
    deeds = []
    for _ in range(2):
        inputs.end_frame()
        deeds.append(sum(asks_for_a_deed(inputs.take()) for _ in range(4)))
    assert deeds == [1, 4]


def test_the_same_inputs_give_the_same_world_at_5_and_at_60_frames_a_second(play, home):
    line = "Verb('draw', lambda deed: None, cost=1, aim='line')"
    install(write_mod("pen", f"@hookimpl\ndef landwright_verbs(): return [{line}]"))
    events = ["key", "space"]  # all at once, so that a slow frame meets many of them
    for number in range(6):
        events += ["key", 1 + number % 4, "mousemove", 240 + 54 * number, 180 + 18 * number]
        events += ["mousedown", 1, "mouseup", 1]
    events += ["key", 6, "mousemove", 270, 288, "mousedown", 1]
    events += ["mousemove", 360, 210, "mousemove", 480, 288, "mouseup", 1]
    for rate in (5, 60):
        (home / "settings.toml").write_text(f"max_fps = {rate}")
        player = play(
            "play", "--new", f"{rate}.lw", "--seed", 3, "--size", 96, "--generator", "flat"
        )
        player.do(*events)
        player.until(lambda state: state["deeds"] >= 7)
        player.save()
        player.quit()
    slow, quick = ([d | {"tick": 0} for d in deeds_of(f"{rate}.lw")] for rate in (5, 60))
    assert slow == quick
    assert (len({tuple(deed["at"]) for deed in slow}), len(slow[-1]["line"])) == (7, 3)
    assert np.array_equal(heights_of("5.lw"), heights_of("60.lw"))


def test_forty_verbs_with_odd_names_and_every_kind_of_control(play, home):
    code = """
        PARAMS = {
            "depth": {"type": "integer", "minimum": 0, "maximum": 900, "default": 1},
            "down": {"type": "boolean", "default": False},
            "shape": {"enum": ["<round>", "山"], "default": "<round>"},
            "word": {"type": "string", "default": "", "maxLength": 9},
        }
        def go(deed):
            if not deed.params["down"]:
                raise Refusal("x < y <red>жизнь")
            deed.layer("height")[deed.centre] -= deed.params["depth"]
        @hookimpl
        def landwright_verbs():
            about = "<red>Ωμέγα < 山"
            return [Verb(f"v{n}", go, cost=n, params=PARAMS, description=about) for n in range(35)]
    """
    install(write_mod("many", code))
    (home / "settings.toml").write_text(
        'max_fps = 30\n[keys]\nsave = "F5"\nnext_verbs = "Ctrl + J"'
    )
    player = play("play", "--new", "<red>мир<.lw", "--size", 64, "--generator", "flat")
    player.do("key", "ctrl+j", "ctrl+j", "ctrl+j")
    player.until(lambda state: state["costs"].get("many:v34") == 34)
    player.click_on("many:v34")
    player.do("key", "ctrl+0")
    texts = player.until(lambda state: "Key: 0" in state["texts"].get("tip", ()))["texts"]
    told = "<red>Ωμέγα < 山 Hold to apply. It costs 34 energy, 20 times a second. Key: 0"
    assert " ".join(texts["tip"][1:]) == told
    assert texts["menu"][0] == "<red>мир<.lw"

    player.move(384, 180)
    player.do("click", 1)
    state = player.until(lambda state: "refusal" in state["texts"])
    assert state["texts"]["refusal"] == ["X < y <red>жизнь"]
    assert math.dist(state["panels"]["refusal"][:2], (384, 180)) < 24

    assert "900" in player.fill("exact depth", "1,000")["remark"]
    player.fill("exact depth", "77")
    player.click_on("down")
    player.click_on("next shape")
    player.fill("word", "a<b 1")
    player.stroke((384, 180))
    for size in ((700, 500), (1280, 400)):
        boxes = player.resize(*size)["panels"]
        for (x, y, w, h), (u, v, s, t) in itertools.combinations(boxes.values(), 2):
            assert x + w <= u or u + s <= x or y + h <= v or v + t <= y, boxes
    player.do("key", "F1", "F5")
    state = player.until(lambda state: state["page"] == "Help" and not state["unsaved"])
    assert "F5" in state["texts"]["page"]
    chosen = {"depth": 77, "down": True, "shape": "山", "word": "a<b 1"}
    assert deeds_of("<red>мир<.lw")[0]["params"] == chosen


def test_with_no_display_it_says_so():
    assert "no display" in landwright("play", "--size", 64, status=2).stderr
