"""A layer costs what it holds, and is still an ordinary array to a mod."""

import json
import sys
import threading

import numpy as np
import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kit import game_with, parts_of, write_mod
from landwright import Session, Setup, verify
from landwright.game.news import VisibleFeed
from second_reader import check_worlds

PAINT = """
import numpy as np
LOOK = Look({1: "#ffffff"})
def paint(deed):
    for name in NAMES:
        left, top, right, bottom = deed.params["box"]
        deed.layer(name)[top:bottom, left:right] = deed.params["value"]
    if deed.params["refuse"]:
        deed.invoke("dot", (0, 0))
        raise Refusal("no")

def dot(deed):
    deed.add(NAMES[0], *deed.at, 1)

@hookimpl
def landwright_layers(): return [Layer(name, high=500, look=LOOK) for name in NAMES]
@hookimpl
def landwright_verbs():
    params = {"box": {"default": [0]}, "value": {"default": 1}, "refuse": {"default": False}}
    return [Verb("paint", paint, aim="map", cost=0, params=params), Verb("dot", dot, cost=0)]
"""


def painter(layers, isolated=False):
    names = f"NAMES = {[f'coat{n}' for n in range(layers)]}\n"
    return Setup(mods=[write_mod("paint", names + PAINT)], isolated=isolated)


def megabytes():
    return psutil.Process().memory_info().rss / 2**20


@pytest.mark.skipif(sys.platform != "linux", reason="other systems count pages that were only read")
def test_empty_tiles_take_no_memory_and_no_room_in_undo_the_window_or_the_file():
    setup, before = painter(30), megabytes()  # which would be 480 MB
    with Session.new(1, 2048, "flat", setup=setup) as game:
        game.mark()
        game.do("paint", params={"box": [60, 1000, 70, 1010]})
        game.mark()
        game.save("game.lw")
        with Session.open("game.lw", setup) as again:
            assert again.layer("coat7").sum() == 100
            (drawn,) = VisibleFeed(again.catalog, again.world, again.modset).whole()
            assert len(drawn.layers) == 31
            assert megabytes() - before < 160
    assert len(parts_of("game.lw")["state.bin"]) == 4 * (2048**2 + 30 * 2 * 64**2)
    check_worlds("game.lw")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems count pages that were only read")
def test_tiles_that_go_back_to_zero_give_their_memory_back():
    with Session.new(1, 2048, "flat", setup=painter(10)) as game:
        game.do("paint", params={"box": [0, 0, 2048, 2048]})
        game.wait(1200)
        full = megabytes()
        game.do("paint", params={"box": [0, 1, 2048, 2048], "value": 0})
        game.wait(1200)
        assert full - megabytes() > 70  # of 160
        assert game.layer("coat3").sum() == 2048


edge = st.sampled_from([0, 1, 63, 64, 65, 300, 576, 577, 600])
strokes = st.tuples(st.lists(edge, min_size=4, max_size=4), st.sampled_from([0, 0, 7, 900]))


@given(st.lists(st.tuples(strokes, st.booleans()), min_size=1, max_size=4))
def test_writes_to_a_whole_map_undo_and_rollback_equal_those_to_a_plain_array(moves):
    with Session.new(1, 600, "flat", setup=painter(1)) as game:
        plain = [np.zeros((600, 600), np.int32)]
        for (box, value), refuse in moves:
            game.mark()
            game.do("paint", params={"box": box, "value": value, "refuse": refuse})
            plain.append(plain[-1].copy())
            if not refuse:
                plain[-1][box[1] : box[3], box[0] : box[2]] = min(value, 500)
            assert np.array_equal(game.layer("coat0"), plain[-1])
        game.save("game.lw", overwrite=True)
        check_worlds("game.lw")
        for expected in plain[-2::-1]:
            game.undo()
            assert np.array_equal(game.layer("coat0"), expected)


def test_a_worker_and_its_host_agree_on_a_sparse_layer():
    with Session.new(1, 600, "flat", setup=(setup := painter(2, isolated=True))) as game:
        game.do("paint", params={"box": [570, 570, 600, 600]})
        game.save("game.lw")
    with Session.open("game.lw", setup) as game:
        game.do("dot", (599, 599))
        assert game.layer("coat0").sum() == 901
        game.save("game.lw", overwrite=True)
    verify("game.lw", setup)
    name, flags = json.loads(parts_of("game.lw")["state.json"])["layers"][1]
    assert (name, [n for n, flag in enumerate(flags) if flag == "1"]) == (
        "paint:coat0",
        [88, 89, 98, 99],
    )


READER = """
import numpy as np
def look(deed):
    first = deed.whole("height")
    {meddle}
    second = deed.whole("height")
    deed.state["shared"] = bool(np.shares_memory(first, second))
    deed.state["seen"] = [int(first[0, 0]), int(second[0, 0])]
    assert type(second + 1) is np.ndarray and not second.flags.writeable
@hookimpl
def landwright_verbs(): return [Verb("look", look)]
"""


@pytest.mark.parametrize(
    ("meddle", "shared", "seen"),
    [
        ("pass", True, [512, 512]),
        ("deed.add('height', 0, 0, 5)", False, [512, 517]),
        ("np.add.at(first.ravel(), 0, 5)", False, [517, 512]),
        ("first.flags.writeable = True; first += 5", False, [517, 512]),
    ],
)
def test_a_whole_layer_is_shared_until_it_or_the_copy_is_written(meddle, shared, seen):
    with game_with(reader=READER.format(meddle=meddle)) as game:
        assert game.do("look", (5, 5)).reason == ""
        assert game.state("reader") == {"shared": shared, "seen": seen}


def test_a_copy_that_is_still_being_made_is_of_the_moment_that_it_was_asked_for():
    go_on = threading.Event()
    with Session.new(1, 600, "flat", setup=painter(1)) as game:
        game.do("paint", params={"box": [0, 0, 70, 200]})
        before = game.world_hash
        threading.setprofile(lambda *_: go_on.wait())  # which holds up each new thread
        try:
            copy = game.world.copy_in_background()
            game.do("raise", (300, 300))
            game.do("dot", (5, 70))
            game.do("paint", params={"box": [0, 0, 600, 30], "value": 2})
        finally:
            threading.setprofile(None)
            go_on.set()
        assert copy.result().checkpoint().world == before != game.world_hash
