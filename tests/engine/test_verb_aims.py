"""Verbs under a brush, along a line and over the whole map, and what they may read and say."""

import pytest

import landwright
from kit import FLAT, PLAIN, game_with, script, write_mod
from landwright import InvalidInput, Session, Setup
from landwright.game.script import Script

AIMS = """
def lift(deed):
    height = deed.layer("height")
    height += deed.taper(100)
    deed.say(f"{tuple(deed.area)}  <b>\\n{len(deed.points)}")

def copy(deed):
    deed.layer("height")[deed.centre] = deed.whole("height")[0, 0] + deed.tick + deed.size

@hookimpl
def landwright_verbs():
    cost = lambda command: len(trace(command.points))
    return [
        Verb("road", lift, aim="line", cost=cost, radius=3),
        Verb("flood", lift, aim="map"),
        Verb("copy", copy),
    ]
"""


def test_a_line_tapers_away_from_its_segments():
    with game_with(aims=AIMS) as game:
        receipt = game.do("road", [(10, 10), (30, 10), (30, 20)])
        rise = game.layer() - PLAIN
    assert (receipt.cost, receipt.at, receipt.line[2]) == (31, (10, 10), (30, 20))
    assert receipt.said == ("(7, 7, 34, 24) <b> 3",)
    assert set(rise[10, 10:31]) == set(rise[10:21, 30]) == {100}
    assert rise[10:14, 20].tolist() == [100, 79, 31, 0]
    assert rise[20, 10] == 0


def test_a_verb_of_the_whole_map_needs_no_target():
    with game_with(aims=AIMS) as game:
        assert game.do("flood").at == (32, 32)
        assert (game.layer() == PLAIN + 100).all()


def test_a_verb_reads_the_whole_world():
    with game_with(aims=AIMS) as game:
        game.do("raise", (0, 0), params={"strength": 7})
        game.do("copy", (50, 50))
        assert game.layer()[50, 50] == PLAIN + 7 + 2 + 64


def test_wrong_aims():
    with game_with(aims=AIMS) as game:
        assert "[64, 1] is off the map" in game.do("road", [(1, 1), (64, 1)]).reason
        for verb, at, words in [
            ("raise", [(1, 1), (2, 2)], "not aimed along a line"),
            ("road", None, "'at' is missing"),
            ("road", [(1, 1)] * 257, "at most 256 points"),
            ("road", [(1, 1), (2,)], "two whole numbers"),
        ]:
            with pytest.raises(InvalidInput, match=words):
                game.do(verb, at)


def test_a_preview_gives_the_receipt_and_changes_nothing():
    with game_with(aims=AIMS, isolated=True) as game:
        before = game.world_hash
        previews = [game.preview("roughen", (9, 9)), game.preview("road", [(1, 1), (9, 9)])]
        assert (game.world_hash, list(game.messages)) == (before, [])
        assert game.do("roughen", (9, 9)) == previews[0]
        assert previews[1].said


def test_scripts_aim_them_and_the_save_verifies(tmp_path):
    setup = Setup(mods=[write_mod("aims", AIMS)])
    steps = {"verb": "road", "at": [[1, 1], [9, 40]], "repeat": 2}, {"verb": "flood"}
    read = Script.read(tmp_path / script(*steps, **FLAT))
    with read.begin(None, setup) as game:
        assert read.play(game, setup) == []
        assert [(m.tick, m.mod) for m in game.messages] == [(1, "aims"), (2, "aims"), (3, "aims")]
        game.save("a.lw", lean=True)
    assert landwright.verify("a.lw", setup).summary.deeds == 3
    with Session.open("a.lw", setup) as game:
        assert game.layer()[40, 9] == PLAIN + 300


@pytest.mark.parametrize("radius", [1, 7, 16, 31])
def test_a_taper_is_the_same_for_a_number_and_for_cells_of_any_width(radius):
    code = """
        import numpy as np
        def go(deed):
            drawn = deed.rng.integers(-(2**31) + 1, 2**31, deed.layer("height").shape)
            for cells in (drawn, drawn >> 12, drawn >> 26, drawn * 0 - 2**13):
                assert np.array_equal(deed.taper(cells), deed.taper(cells.astype(np.int64)))
            assert np.array_equal(deed.taper(cells), deed.taper(-(2**13)))
        @hookimpl
        def landwright_verbs():
            return [Verb("go", go, cost=0)]
    """
    with game_with(tapers=code) as game:
        assert {game.do("go", (x, 32), radius).reason for x in range(0, 64, 3)} == {""}
