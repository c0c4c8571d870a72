"""Mods in the real window: hot reload, lines, looks, readouts and messages."""

from pathlib import Path

import numpy as np

from kit import PLAIN, ROOT, install, report, verb_mod
from landwright import Session

NEW = "--new", "--size", 128, "--generator", "flat", "--creative"


def test_saving_a_linked_mod_reloads_it_and_a_mistake_does_not_stop_the_game(play):
    mod = verb_mod("live", "height[deed.centre] += 1").absolute()
    install(mod, "--link")
    player = play("play", "world.lw", *NEW)
    player.click_on("live:go")
    before = player.stroke((640, 400))

    verb_mod("live", "height[deed.centre] +=")
    trouble = player.until(lambda state: state["trouble"])["trouble"]
    assert f"{mod / 'plugin.py'}, line 5" in trouble
    player.do("key", "Escape")
    before = player.stroke((640, 400))

    verb_mod("live", "height[deed.centre] += 1000")
    state = player.until(lambda state: state["message"] == "Reloaded live.")
    assert [state[key] for key in ("verb", "camera", "deeds")] == [
        before[key] for key in ("verb", "camera", "deeds")
    ]
    after = player.stroke((640, 400))
    player.save()
    player.quit()
    assert report("verify", "world.lw")["deeds"] == after["deeds"]
    with Session.open("world.lw") as game:
        rise = (game.layer() - PLAIN).sum()
    assert rise == before["deeds"] + 1000 * (after["deeds"] - before["deeds"])


def test_a_line_is_one_deed_and_looks_readouts_and_messages_show(play):
    install(*(ROOT / "mods" / name for name in ("rivers", "volcano", "night_siege")))
    player = play("play", "world.lw", *NEW)
    bare = player.pixels()

    player.click_on("rivers:carve")
    player.move(400, 480)
    player.do("mousedown", 1)
    ends = [player.move(x, 480)["cell"] for x in (400, 600, 800)]
    assert player.settle()["deeds"] == 0
    player.do("mouseup", 1)
    player.until(lambda state: "The river runs" in (state["message"] or ""))

    for verb, x in (("volcano:erupt", 800), ("night_siege:found", 500)):
        player.click_on(verb)
        player.move(x, 380)
        player.do("mousedown", 1, "sleep", 0.3, "mouseup", 1)
    shown = player.until(lambda state: len(state["readouts"]) == 4)["readouts"]
    assert shown[0] == ["Villagers", "40, on day 1"]
    assert player.save()["deeds"] == 3

    def count(pixels):
        red, green, blue = np.moveaxis(pixels[70:560, 280:1000], -1, 0)
        lava, roofs = (red > 235) & (blue < 170), (red > 1.8 * green) & (green > 1.2 * blue)
        return np.array([lava.sum(), roofs[:, :330].sum(), (blue > 2 * red)[400:420].sum()])

    player.until(lambda _: (count(player.pixels()) - count(bare) > 100).all())
    player.do("key", "space")  # or the flowing lava would be unsaved work
    player.save()
    player.quit()
    with Session.open(Path("world.lw")) as game:
        assert all(game.layer("level")[y, x] for x, y in ends)


def test_undo_with_only_refused_strokes_leaves_what_systems_have_done(play):
    install(ROOT / "mods" / "night_siege")
    player = play("play", *NEW)
    player.click_on("night_siege:mend")
    player.move(640, 400)
    player.do("click", 1)
    tick = player.until(lambda state: "a village" in (state["refusal"] or ""))["tick"]
    player.until(lambda state: state["tick"] > tick + 10)
    player.do("key", "ctrl+z")
    assert (
        player.until(lambda state: "nothing to undo" in (state["message"] or ""))["tick"]
        > tick + 10
    )
