"""What must hold for any game with entities and signals. The examples are seeded."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kit import FLAT, needs, parts_of, write_mod
from landwright import Session, Setup, verify

SKY = """
def bolt(deed):
    deed.entities("spark").spawn(deed.at[0] * CELL, deed.at[1] * CELL)
    deed.add("height", *deed.rng.integers(-5, 70, (2, 20)), 3)
    deed.emit("harm", deed.at, deed.radius, {"amount": deed.params["amount"]})
    deed.emit("harm", deed.at, 9, after=deed.rng.integers(1, 30))
    if deed.params["end"] == "refuse":
        raise Refusal("not today")
    if deed.params["end"] == "raise":
        deed.entities("spark")["x"] = 0.5

@hookimpl
def landwright_entities():
    return [EntityType("spark")]

@hookimpl
def landwright_signals():
    return [Signal("harm", {"amount": {"type": "integer", "default": 2}})]

@hookimpl
def landwright_verbs():
    params = {"end": {"default": "well"}, "amount": {"default": 1}}
    return [Verb("bolt", bolt, params=params)]
"""
FLOCK = """
def release(work):
    work.entities("sheep").spawn(*work.rng.integers(0, work.size * CELL, (2, 30)))

def live(work):
    sheep = work.entities("sheep")
    sheep["x"] += work.rng.integers(-300, 301, len(sheep))
    sheep["y"] += sheep.lookup(sheep["mother"], "life")
    work.add("trodden", sheep["x"] // CELL, sheep["y"] // CELL, 1)
    if len(sheep) < 40:
        sheep.spawn(sheep["x"][:2], sheep["y"][:2], mother=sheep["id"][:2])
    work.emit("sky:harm", (work.rng.integers(0, 64), 30), 5)

def suffer(event):
    sheep = event.entities("sheep")
    sheep["life"] -= event.covers(sheep) * (event.params["amount"] + event.rng.integers(0, 2))
    sheep.remove(sheep["life"] <= 0)

def panic(event):
    event.entities("sheep").spawn(0, 0, life=event.params["amount"] > 4)
    event.layer("trodden")[:] += 1
    assert event.params["amount"] != 5

@hookimpl
def landwright_entities():
    return [EntityType("sheep", {"life": 3, "mother": 0}, fill=release)]

@hookimpl
def landwright_layers():
    return [Layer("trodden", high=4)]

@hookimpl
def landwright_systems():
    return [System("live", live, on="sheep", period=3)]

@hookimpl
def landwright_listeners():
    return [Listener("panic", panic, on="sky:harm"), Listener("suffer", suffer, on="sky:harm")]
"""

cell = st.integers(0, 63)


def bolts(*ends):
    params = st.fixed_dictionaries({"end": st.sampled_from(ends), "amount": st.integers(1, 5)})
    return st.tuples(st.tuples(cell, cell), st.integers(1, 40), params)


moves = st.lists(bolts("well", "well", "refuse", "raise") | st.integers(1, 25), max_size=8)
seeds = st.integers(0, 2**32)
OPENING = [((30, 30), 30, {"amount": 4}), 3]


@pytest.fixture
def setup():
    return Setup(mods=[write_mod("sky", SKY), write_mod("flock", FLOCK, manifest=needs("sky"))])


def play(game, moves):
    for move in moves:
        game.wait(move) if isinstance(move, int) else game.do("bolt", *move)


def opened(seed, setup):
    """A game in which sheep have already died and been born."""
    game = Session.new(seed, **FLAT, setup=setup)
    first = set(game.entities("sheep")["id"].tolist())
    play(game, OPENING)
    now = set(game.entities("sheep")["id"].tolist())
    assert first - now
    assert now - first
    assert game.layer("trodden").any()
    return game


def file_of(game):
    game.wait(31)  # so that every delayed signal is heard, and new ids are given out
    game.save("game.lw", overwrite=True)
    assert {fault.system for fault in game.faults if hasattr(fault, "system")} <= {"flock:panic"}
    return Path("game.lw").read_bytes()


@given(seeds, moves, moves, st.booleans())
def test_saving_and_resuming_anywhere_equals_running_straight(setup, seed, before, after, lean):
    with opened(seed, setup) as game:
        play(game, before)
        game.save("half.lw", lean, overwrite=True)
        play(game, after)
        straight = file_of(game)
    with Session.open("half.lw", setup) as resumed:
        play(resumed, after)
        assert file_of(resumed) == straight
    assert verify("game.lw", setup).summary == game.summary


@given(seeds, moves, bolts("refuse", "raise"), bolts("well"), moves)
def test_a_refusal_a_fault_or_a_preview_leaves_no_trace(setup, seed, before, bad, good, after):
    with opened(seed, setup) as game:
        play(game, [*before, 1, *after])
        file_of(game)
        idle = parts_of("game.lw")
    with opened(seed, setup) as game:
        play(game, before)
        unchanged = game.world_hash
        assert game.preview("bolt", *good).outcome == "done"
        assert game.world_hash == unchanged
        assert game.do("bolt", *bad).outcome != "done"
        play(game, after)
        file_of(game)
    for part in ("timeline.jsonl", "state.json", "state.bin"):
        assert parts_of("game.lw")[part] == idle[part]


@given(seeds, st.lists(st.tuples(bolts("well"), moves), min_size=1, max_size=3), moves)
def test_undo_leaves_no_trace_and_redo_brings_everything_back(setup, seed, strokes, after):
    with opened(seed, setup) as game:
        play(game, after)
        never = file_of(game)
    with opened(seed, setup) as game:
        hashes = [game.world_hash]
        for first, rest in strokes:
            game.mark()
            play(game, [first, *rest])
            hashes.append(game.world_hash)
        for move, wanted in [(game.undo, hashes[-2::-1]), (game.redo, hashes[1:])]:
            assert [move() and game.world_hash for _ in strokes] == wanted
        assert all(game.undo() for _ in strokes)
        play(game, after)
        assert file_of(game) == never


def test_a_worker_gives_the_same_file(setup):
    files = []
    for isolated in (False, True):
        with opened(1, Setup(mods=setup.mods, isolated=isolated)) as game:
            game.mark()
            play(game, [((9, 9), 9, {"amount": 5}), 4])
            game.undo()
            play(game, [((40, 9), 20, {"amount": 5}), 1200])
            files.append(file_of(game))
    assert files[0] == files[1]
