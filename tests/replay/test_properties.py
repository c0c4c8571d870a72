"""What must hold for any script. The examples are seeded: see conftest.py."""

from pathlib import Path

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from kit import CRATERS, forge, on_lines, parts_of, script, step, write_mod
from landwright import DamagedFile, Session, Setup, verify
from landwright.game.script import Script

FICKLE = """
def gamble(deed):
    height = deed.layer("height")
    height += deed.rng.integers(-99, 100, height.shape)
    deed.state[f"key{deed.rng.integers(0, 9)}"] = deed.rng.integers(0, 99)
    if deed.params["end"] == "refuse":
        raise Refusal("not today")
    if deed.params["end"] == "raise":
        raise ValueError("oops")
    if deed.params["end"] == "float":
        deed.state["bad"] = 0.5

def recall(deed):
    for place, value in enumerate(deed.state.values(), 1):
        deed.layer("height")[deed.centre] += place * value

@hookimpl
def landwright_verbs():
    end = {"type": "string", "default": "well"}
    return [Verb("gamble", gamble, cost=40, params={"end": end}), Verb("recall", recall)]
"""

VERBS = ["raise", "lower", "smooth", "roughen", "flatten", "strike", "gamble", "recall"]
cell = st.integers(-1, 64)
bad_end = st.sampled_from(["refuse", "raise", "float"]).map(lambda end: {"end": end})
failing = st.one_of(
    st.builds(step, st.just("gamble"), params=bad_end),
    st.builds(step, st.sampled_from(VERBS), st.sampled_from([-1, 64, 2**31 - 1])),
    st.builds(step, st.sampled_from(VERBS), radius=st.just(129)),
)
deeds = st.builds(
    step, st.sampled_from(VERBS), cell, cell, radius=st.integers(1, 90), repeat=st.integers(1, 12)
)
waits = st.builds(dict, wait=st.integers(0, 30) | st.integers(1170, 1210) | st.just(5000))
steps = st.lists(st.one_of(deeds, deeds, waits, failing), max_size=10)
worlds = st.fixed_dictionaries(
    {
        "seed": st.integers(-(2**63), 2**63 - 1),
        "size": st.sampled_from([64, 65, 130]),
        "generator": st.sampled_from(["island", "flat"]),
        "creative": st.booleans(),
    }
)


@pytest.fixture
def setup():
    return Setup(mods=[CRATERS, write_mod("fickle", FICKLE)])


def run(setup, output, steps, world=None, save=None, lean=False):
    plan = Script.read(Path(script(*steps, **(world or {}))))
    with plan.begin(save, setup) as game:
        plan.play(game, setup)
        game.save(output, lean, overwrite=True)
        return game.summary, game.layer()


@given(worlds, steps)
def test_any_script_verifies(setup, world, steps):
    _, untouched = run(setup, "a.lw", [], world)
    summary, heights = run(setup, "a.lw", [step("gamble"), *steps], world)
    assert not np.array_equal(heights, untouched)
    assert verify("a.lw", setup).summary == summary
    assert summary.ticks == 1 + sum(s.get("wait", s.get("repeat", 1)) for s in steps)


@given(worlds, steps, st.booleans(), st.data())
def test_saving_and_resuming_anywhere_equals_running_straight(setup, world, steps, lean, data):
    whole = [step("gamble", repeat=3), *steps, step("recall")]
    singles = [
        s | {"repeat": 1} if "verb" in s else s for s in whole for _ in range(s.get("repeat", 1))
    ]
    cut = data.draw(st.integers(0, len(singles)))
    before, after = singles[:cut], singles[cut:]
    if after and "wait" in after[0]:
        early = data.draw(st.integers(0, after[0]["wait"]))
        before, after = [*before, {"wait": early}], [{"wait": after[0]["wait"] - early}, *after[1:]]

    summary, _ = run(setup, "straight.lw", whole, world)
    run(setup, "half.lw", before, world, lean=lean)
    run(setup, "resumed.lw", after, save=Path("half.lw"))
    assert summary.deeds >= 4
    assert Path("resumed.lw").read_bytes() == Path("straight.lw").read_bytes()


@given(worlds, steps, failing, steps)
def test_a_refused_or_raising_deed_is_as_if_the_tick_had_been_idle(
    setup, world, before, bad, after
):
    world["size"] = 64
    before, after = [step("gamble", repeat=2), *before], [*after, {"wait": 20}, step("gamble")]
    tried, heights = run(setup, "tried.lw", [*before, bad, *after], world)
    idled, same = run(setup, "idled.lw", [*before, {"wait": 1}, *after], world)
    assert tried == idled
    assert np.array_equal(heights, same)
    assert parts_of("tried.lw")["timeline.jsonl"] == parts_of("idled.lw")["timeline.jsonl"]
    # At once too, before energy has had time to come back.
    assert (
        run(setup, "a.lw", [*before, bad], world)[0]
        == (run(setup, "a.lw", [*before, {"wait": 1}], world)[0])
    )


@given(st.integers(1, 60), st.integers(0, 15), st.booleans())
def test_a_reload_never_refills_energy(setup, repeat, wait, lean):
    energy = 1000
    for _ in range(repeat):
        energy += 2 - 40 * (energy >= 40)
    world = {"size": 64, "generator": "flat"}
    run(setup, "a.lw", [step("gamble", repeat=repeat), {"wait": wait}], world, lean=lean)
    for _ in range(2):
        with Session.open("a.lw", setup) as game:
            assert game.summary.energy == energy + 2 * wait < 1000
            game.save("a.lw", lean, overwrite=True)


@given(worlds, steps, st.booleans(), st.data())
def test_a_missing_tick_is_an_error(setup, world, steps, lean, data):
    assume(run(setup, "a.lw", steps, world, lean=lean)[0].ticks)

    def lose_a_tick(lines):
        line = data.draw(st.sampled_from(lines))
        line["ticks"] -= 1
        line["tick"] += data.draw(st.integers(0, 1))
        if line["ticks"] == 0:
            lines.remove(line)

    forged = forge("a.lw", on_lines("inputs.jsonl", lose_a_tick))
    for read in (verify, Session.open):
        with pytest.raises(DamagedFile, match="has no input for tick"):
            read(forged, setup)


@given(steps, st.lists(steps, min_size=1, max_size=3), steps)
def test_undo_leaves_the_file_of_a_game_that_never_made_those_strokes(
    setup, before, strokes, after
):
    def play(game, steps):
        Script.read(Path(script(*steps))).play(game, setup)

    world = {"seed": 1, "size": 130}
    run(setup, "never.lw", [*before, *after], world)
    with Session.new(**world, setup=setup) as game:
        play(game, before)
        hashes = []
        for stroke in strokes:
            hashes.append(game.world_hash)
            game.mark()
            play(game, [{"wait": 20}, step("gamble", 63, 63), *stroke])
        while hashes:
            assert game.world_hash != hashes[-1]
            assert game.undo()
            assert game.world_hash == hashes.pop()
        assert not game.undo()
        play(game, after)
        game.save("undone.lw", overwrite=True)
    assert Path("undone.lw").read_bytes() == Path("never.lw").read_bytes()
