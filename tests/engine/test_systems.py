"""Systems and listeners: when and where they run, and what becomes of one that fails."""

import json

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import landwright
from kit import FLAT, PLAIN, game_with, install, parts_of, report, script, step, write_mod
from landwright import Divergence, Session, Setup, Unverifiable
from landwright.engine.rules.regions import split_regions
from landwright.engine.state.cells.grid import Grid
from landwright_sdk import DAY, DUSK, Area
from scripted_wishes import effect, reply, scripted


def ticking(body="pass", options="", top=""):
    """`seed` marks a cell, and then the system `tick` counts it down from 3."""
    return f"""
import os
{top}
def seed(deed):
    deed.layer("fuse")[deed.centre] = 3

def tick(work):
    fuse, height = work.layer("fuse"), work.layer("height")
    height += 1
    fuse -= 1
    work.state.setdefault("ran", []).append([work.tick, *work.area])
    {body}

@hookimpl
def landwright_verbs(): return [Verb("seed", seed)]
@hookimpl
def landwright_layers(): return [Layer("fuse", low=0)]
@hookimpl
def landwright_systems(): return [System("tick", tick, on="fuse", {options})]
"""


def ran(game):
    return game.world.encode().header["state"].get("fuse", {}).get("ran", [])


def lines(path, part="timeline.jsonl"):
    return [json.loads(line) for line in parts_of(path)[part].splitlines()]


def test_it_runs_on_its_period_where_it_is_active_and_then_sleeps():
    with game_with(fuse=ticking()) as game:
        game.wait(50)
        game.do("seed", (0, 30))
        game.wait(5000)
        assert ran(game) == [[tick, 0, 29, 2, 32] for tick in (60, 80, 100)]
        assert (game.layer() - PLAIN).sum() == 3 * 6
        game.save("a.lw")
    assert [line["tick"] for line in lines("a.lw") if "system" in line] == [60, 80, 100]


def test_a_phase_moves_its_ticks():
    with game_with(fuse=ticking(options="period=20, phase=7")) as game:
        game.do("seed", (30, 30))
        game.wait(100)
        assert [tick for tick, *_ in ran(game)] == [7, 27, 47]


def test_regions_join_only_where_they_would_overlap():
    with game_with(fuse=ticking(options="reach=2, period=5"), size=200) as game:
        for at in [(63, 10), (65, 12), (150, 150), (10, 100)]:
            game.do("seed", at)
        game.wait(1)
        assert ran(game) == [[5, 61, 8, 68, 15], [5, 8, 98, 13, 103], [5, 148, 148, 153, 153]]


def test_skipping_idle_ticks_equals_playing_each_and_undo_takes_steps_back():
    hashes = []
    for stride in (1, 130):
        with game_with(fuse=ticking("work.state['energy'] = work.energy", "period=7")) as game:
            game.do("raise", (9, 9), 128)
            game.do("seed", (9, 9))
            game.mark()
            before = game.world_hash
            for _ in range(130 // stride):
                game.wait(stride)
            hashes.append(game.world_hash)
            assert len(ran(game)) == 3
            game.undo()
            assert game.world_hash == before
    assert hashes[0] == hashes[1]


@pytest.mark.parametrize(
    ("misdeed", "words", "recorded"),
    [
        ("1 // 0", "ZeroDivisionError", False),
        ("tick(work)", "RecursionError", True),
        ("os._exit(3)", "exit status 3", True),
        ("[0 for _ in iter(int, 1) if 0]", "did not return", True),
    ],
)
def test_one_that_fails_is_rolled_back_and_suspended_once(misdeed, words, recorded, monkeypatch):
    monkeypatch.setenv("LANDWRIGHT_TIMEOUT", "0.6")
    mods = [write_mod("fuse", ticking(f"if work.tick == 40 and work.area.top > 64: {misdeed}"))]
    with Session.new(**{**FLAT, "size": 128}, setup=Setup(mods=mods, isolated=True)) as game:
        game.do("seed", (9, 9))
        game.do("seed", (100, 100))
        (fault,) = game.play([(game.click("raise", (50, 50), 1), 100)])
        (message,) = game.messages
        assert (fault.tick, fault.system, fault.mod, message.fault) == (
            40,
            "fuse:tick",
            "fuse",
            True,
        )
        assert words in message.text
        assert (game.layer()[9, 9], len(ran(game)), game.summary.deeds) == (PLAIN + 1, 2, 102)
        game.save("a.lw")
    assert any("suspend" in line for line in lines("a.lw", "inputs.jsonl")) == recorded
    assert landwright.verify("a.lw", Setup(mods=mods)).summary.world_hash == game.world_hash
    with Session.open("a.lw", Setup(mods=mods)) as game:
        game.wait(100)
        assert (len(ran(game)), list(game.messages)) == (2, [])


def test_a_run_reports_messages_readouts_and_the_suspension():
    shows = "@hookimpl\ndef landwright_readouts(): return [Readout('n', lambda view: view.tick)]"
    install(write_mod("fuse", ticking("work.say('Hiss'); assert work.tick < 30", top=shows)))
    steps = script(step("seed"), {"wait": 1999}, **FLAT)
    result = report("run", steps, "-o", "a.lw", status=1)
    assert result["messages"] == [{"tick": 20, "mod": "fuse", "text": "Hiss"}]
    assert result["readouts"] == {"fuse:n": "2,000"}
    assert "Step 2: fuse:tick, now suspended, failed on tick 40" in result["error"]["message"]


@pytest.mark.parametrize(
    ("misdeed", "error"),
    [("height += 1", Divergence), ("1 // 0", Divergence), ("tick(work)", Unverifiable)],
)
def test_a_step_that_differs_on_replay_is_blamed(misdeed, error, monkeypatch):
    body = f"if work.tick == 40 and os.getenv('ELSEWHERE'): {misdeed}"
    with game_with(fuse=ticking(body)) as game:
        game.do("seed", (9, 9))
        game.wait(99)
        game.save("a.lw")
    monkeypatch.setenv("ELSEWHERE", "1")
    with pytest.raises(error, match="fuse:tick") as caught:
        landwright.verify("a.lw", Setup(mods=["fuse-1.0.0"]))
    assert (caught.value.details["tick"], caught.value.details["mod"]) == (40, "fuse")


def test_a_refusal_skips_one_region_once():
    body = "if work.rng.integers(0, 2): raise Refusal('not now')"
    with game_with(fuse=ticking(body), size=128) as game:
        game.do("seed", (9, 9))
        game.do("seed", (100, 100))
        game.wait(2000)
        assert (len(ran(game)), game.layer("fuse").any()) == (6, False)
        assert ran(game)[-1][0] > 60


def test_a_mod_may_be_called_said():
    with game_with(said=ticking()) as game:
        game.do("seed", (9, 9))
        game.wait(1300)
        assert (game.state("said")["ran"][0][0], list(game.messages)) == (20, [])


EARS = """
def hear(event):
    what = event.command and [event.command.verb, event.command.params["strength"]]
    event.state.setdefault("heard", []).append([event.tick, event.daylight, what, list(event.area)])

@hookimpl
def landwright_listeners():
    deeds = Listener("deed", hear, on="deed", verbs=["core_verbs:raise"])
    return [Listener("dawn", hear, on="dawn"), Listener("dusk", hear, on="dusk"), deeds]
"""


def test_listeners_hear_dusk_dawn_deeds_and_granted_effects():
    mod = write_mod("ears", EARS, manifest='[requires]\ncore_verbs = "*"')
    wishes = reply(effect(strength=5), effect("core_verbs:lower")), reply(difficulty=1000)
    with Session.new(**FLAT, setup=scripted(*wishes, mods=[mod])) as game:
        game.do("raise", (1, 1), 2)
        game.do("lower", (1, 1))
        game.do("raise", (-1, 1))
        assert [game.wish("x").outcome for _ in wishes] == ["granted", "failed"]
        game.wait(DAY)
        assert game.world.encode().header["state"]["ears"]["heard"] == [
            [1, 3, ["core_verbs:raise", 64], [0, 0, 4, 4]],
            [4, 2, ["core_verbs:raise", 5], [22, 22, 39, 39]],
            [DUSK, 1, None, [0, 0, 64, 64]],
            [DAY, 3, None, [0, 0, 64, 64]],
        ]


@pytest.mark.parametrize(
    ("show", "words"),
    [
        ("view.layer('height').fill(0)", "or read-only"),
        ("view.invoke('core_verbs:raise', (5, 5))", "or read-only"),
        ("view.state.update(a=1)", "AttributeError"),
        ("0.5", "Give text"),
        ("10**5000", "ValueError"),
        ("os._exit(0)", "ended the process"),
    ],
)
def test_a_readout_cannot_change_the_world_and_a_failing_one_is_dropped(show, words):
    code = f"import os\n@hookimpl\ndef landwright_readouts(): return [Readout('bad', lambda view: {show}), Readout('good', lambda view: 'yes')]"  # noqa: E501
    with game_with(hud=(code, '[requires]\ncore_verbs = "*"'), isolated="exit" in show) as game:
        before = game.world_hash
        game.readouts()
        assert game.readouts() == {"hud:good": "yes"}
        (message,) = game.messages
        assert words in message.text
        assert game.world_hash == before


SPREADING = """
import numpy as np
def dab(deed):
    deed.layer("ink")[deed.taper(100) > 0] = 4000

def spread(work):
    ink, visits = work.layer("ink"), work.layer("visits")
    visits += 1
    share = ink // 8
    ink[1:] += share[:-1]
    ink[:-1] -= share[:-1]
    work.state["cells"] = work.state.get("cells", 0) + ink.size

@hookimpl
def landwright_verbs(): return [Verb("dab", dab, cost=0, radius=40)]
@hookimpl
def landwright_layers(): return [Layer("ink"), Layer("visits")]
@hookimpl
def landwright_systems(): return [System("spread", spread, on="ink", reach=2, period=10, SPLIT)]
"""


def diagonal(split, apart):
    game = game_with(1000, ink=SPREADING.replace("SPLIT", f"split={split}"))
    for place in range(50, 50 + 8 * apart, apart):
        game.do("dab", (place, place))
    return game


def test_a_split_system_costs_what_is_active_and_not_the_box_around_it():
    cells = {}
    for case in (False, 120), (True, 120), (False, 55), (True, 55):
        with diagonal(*case) as game:
            game.wait(50)
            cells[case] = game.state("ink")["cells"]
    assert cells[True, 120] == cells[False, 120]
    assert cells[True, 55] < 1.3 * cells[True, 120] < cells[False, 55] / 2.5


def test_split_regions_cover_all_that_is_within_reach_once_and_their_cuts_move():
    with diagonal(True, 55) as game:
        total = game.layer("ink").sum()
        for _ in range(30):
            active, before = np.pad(game.layer("ink") != 0, 2), game.layer("visits")
            game.wait(10)
            near = np.any(
                [active[y : y + 1000, x : x + 1000] for y in range(5) for x in range(5)], 0
            )
            visited = game.layer("visits") - before
            assert (visited.max(), visited[near].min()) == (1, 1)
        assert game.layer("ink").sum() == total
        assert game.layer("ink")[50:400].max() < 4600  # a cut that stayed would dam it up
        assert game.layer("visits").sum() == 2_108_670  # old saves need just these regions


@pytest.mark.parametrize(
    ("options", "words"),
    [("on=None, split=True", "only a system on a layer"), ("on='fuse', split=1", "True or False")],
)
def test_a_wrong_split_is_refused(options, words):
    with pytest.raises(landwright.ModFault, match=words):
        game_with(fuse=ticking().replace('on="fuse",', options))


@given(
    st.lists(st.tuples(*[st.integers(0, 399)] * 2), max_size=6),
    st.integers(0, 9),
    st.integers(0, 63),
)
@example([(70, 55)], 1, 3)
def test_split_regions_never_overlap_whatever_lies_near_them(dots, reach, step):
    cells = np.zeros((400, 400), np.int32)
    cells[range(60, 400), range(60, 400)] = 1
    cells[tuple(np.array(dots, int).reshape(-1, 2).T[::-1])] = 1
    (grid := Grid(400)).write(Area(0, 0, 400, 400), cells)
    visits, near = np.zeros_like(cells), np.zeros_like(cells, bool)
    for area in split_regions(grid, reach, step):
        visits[area.slices] += 1
    for y, x in np.argwhere(cells).tolist():
        near[Area(x, y, x + 1, y + 1).grown(reach).clipped(400).slices] = True
    assert (visits.max(), visits[near].min()) == (1, 1)
