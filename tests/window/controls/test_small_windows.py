"""No panel covers another, however crowded the world and however small the window."""

import itertools

import pytest

from kit import FLAT, install, landwright, script, write_mod
from player import Player, x_server

CROWDED = """
    SLIDER = {"type": "integer", "minimum": 0, "maximum": 9, "default": 1}
    PARAMS = {f"p{n}": SLIDER for n in range(6)}
    def go(deed):
        deed.state["asking"] = not deed.state.get("asking")
        deed.say("The raiders have landed on the north shore, and march on the village. " * 2)
    def ask(view):
        return ["A long tale. " * 90, Button("Enough", "end")] if view.state.get("asking") else None
    @hookimpl
    def landwright_verbs():
        return [
            Verb(f"v{n}", go, cost=1, category=f"Sort {n % 6}", description="Words. " * 20,
                 params=PARAMS, repeats=False)
            for n in range(20)
        ] + [Verb("end", go, use="panel")]
    @hookimpl
    def landwright_resources(): return [Resource(f"r{n}") for n in range(4)]
    @hookimpl
    def landwright_readouts(): return [Readout(f"count{n}", lambda view: "12") for n in range(8)]
    @hookimpl
    def landwright_overlays(): return [MapOverlay("map", lambda view: None)]
    @hookimpl
    def landwright_panels():
        sides = [Panel(f"side{n}", lambda view: ["A line"] * 6) for n in range(3)]
        signs = lambda view: [Label((x, 32), ["A sign"]) for x in range(4, 64, 28)]
        return [*sides, Panel("ask", ask, place="dialog"), Panel("signs", signs, place="land")]
"""
FRAME = {"menu", "resources", "compass", "looking"}
PLAYING = {*FRAME, "speed", "wish", "toolbar"}
FLOATING = {"tip", "refusal"}


def overlapping(boxes):
    return [
        (one, other)
        for (one, (x, y, w, h)), (other, (u, v, s, t)) in itertools.combinations(boxes.items(), 2)
        if min(x + w - u, u + s - x, y + h - v, v + t - y) > 0.5
    ]


def assert_tidy(player, *wanted):
    state = player.until(lambda state: {*wanted} <= state["panels"].keys())
    boxes = {name: box for name, box in state["panels"].items() if name not in FLOATING}
    assert overlapping(boxes) == []
    for x, y, width, height in boxes.values():
        assert (x + width <= state["size"][0], y + height <= state["size"][1]) == (True, True)
    if state["page"]:
        assert overlapping(state["spots"]) == []


@pytest.mark.parametrize("size", [(500, 700), (760, 700)])
def test_no_panel_covers_another(play, size):
    install(write_mod("crowd", CROWDED))
    landwright("run", script({"wait": 5}, **FLAT), "-o", "w.lw")
    with x_server("{}x{}".format(*size)) as display:
        player = Player(display, "play", "w.lw")
        try:
            play_through(player, size)
        finally:
            player.close()
        player = Player(display, "watch", "w.lw")
        try:
            assert_tidy(player, *FRAME, "scrubber", "side")
            player.do("key", "F3")
            assert_tidy(player, *FRAME, "scrubber", "timings")
        finally:
            player.close()


def play_through(player, size):
    assert player.until(lambda state: state["frame"] > 3)["size"] == list(size)
    player.choose("crowd:v0")
    land = size[0] * 0.47, size[1] * 0.45
    player.move(*land)
    player.do("key", "space")
    assert_tidy(player, *PLAYING, "brush", "side", "state")
    player.do("click", 1)
    assert_tidy(player, *PLAYING, "dialog")
    player.do("key", "Escape")
    assert_tidy(player, *PLAYING, "brush", "side", "message")
    player.wish("raise a hill here")
    assert_tidy(player, *PLAYING, "brush", "answer")
    player.do("key", "Return")
    player.until(lambda state: state["typed"] == "")
    assert_tidy(player, *PLAYING, "brush", "answer")
    player.do("key", "Escape", "Escape", "F3")
    assert_tidy(player, *PLAYING, "timings")
    player.move(size[0] * 0.47, size[1] * 0.62)
    player.do("key", "F3", "sleep", 0.2, "key", "b")
    assert_tidy(player, *PLAYING, "blame")
    for key, page in (("ctrl+f", "Verbs"), ("l", "Messages"), ("F1", "Help")):
        player.do("key", key)
        player.on(page)
        assert_tidy(player, "page")
        if page != "Help":
            player.do("key", "Escape")
    player.click_on("Change keys")
    assert_tidy(player, "page")
    player.save()
