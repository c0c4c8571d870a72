"""The whole set, played as a player would. Each story ends by verifying its save."""

import tomllib
from pathlib import Path

import numpy as np
import pytest

from landwright import Session, Setup
from landwright.testing import assert_deterministic
from landwright_sdk import CELL, DAY, DUSK, Link

MODS = Path(__file__).parents[2]
SET = tomllib.loads((MODS / "living_island/mod.toml").read_text("utf-8"))["requires"]
MIDDLE = 64, 64
QUIET = {"forest": {"wild": 0}, "wildlife": {"wild": False}, "rain": {"showers": False}}


def told(world):
    return " ".join(message.text for message in world.messages)


def count(world, kind="villager"):
    return len(world.entities(kind)["id"])


def hearth_of(world):
    hearths = world.entities("hearth")
    return int(hearths["x"][0]) // CELL, int(hearths["y"][0]) // CELL


@pytest.fixture
def plain(new_world):
    return new_world(settings=QUIET)


def test_everything_lasts_with_no_deed_and_nothing_explodes(new_world):
    """`python -m benchmarks ecology` does this for ten days, on 20 larger islands."""
    world = new_world(generator="island", size=256, seed=1)
    kinds = "deer", "wolf", "villager"
    before = [*(count(world, kind) for kind in kinds), np.count_nonzero(world.layer("trees"))]
    world.wait(2 * DAY)
    after = [*(count(world, kind) for kind in kinds), np.count_nonzero(world.layer("trees"))]
    assert all(0 < old // 2 < new < 4 * old for old, new in zip(before, after, strict=True))
    assert world.entities("villager")["id"].max() > 14
    assert "The raid is over" in told(world)


def test_a_dam_floods_a_field(plain):
    plain.do("lower", (127, 88), 22, {"strength": 2000})
    plain.do("carve", [(40, 88), (118, 88)], 6)
    plain.do("settle", MIDDLE)
    plain.wait(600)
    fields = plain.entities("field")["id"]
    assert "taken" not in told(plain)
    for y in range(76, 101, 2):
        plain.do("raise", (56, y), 4, {"strength": 500})
    for x in range(34, 57, 2):  # a dyke, so that the water rises toward the fields
        plain.do("raise", (x, 96), 4, {"strength": 500})
    plain.wait(2400)
    assert "The water has taken" in told(plain)
    assert not np.isin(fields, plain.entities("field")["id"]).all()
    assert_deterministic(plain)


def test_a_volcano_under_a_village_kills(new_world):
    world = new_world(generator="island", size=128, creative=False)
    assert count(world) == 14
    world.do("erupt", hearth_of(world))
    world.wait(200)
    assert "in the flames" in told(world) and "is no more" in told(world)  # noqa: PT018
    assert count(world) == (world.entities("house")["health"] > 0).sum() == 0
    assert_deterministic(world)


def test_a_moat_saves_a_village(new_world):
    def survivors(moat):
        world = new_world(settings=QUIET)
        world.do("settle", MIDDLE)
        world.wait(DUSK - 200)  # the raiders are on their way
        for turn in np.linspace(0, 2 * np.pi, 100 * moat):
            world.do(
                "lower",
                np.rint(64 + 28 * np.array([np.cos(turn), np.sin(turn)])).astype(int),
                3,
                {"strength": 900},
            )
        world.wait(DAY - world.summary.ticks)
        return world, (world.entities("villager")["id"] <= 14).sum()

    (_, without), (world, with_moat) = survivors(moat=False), survivors(moat=True)
    assert without < with_moat == 14
    assert_deterministic(world)


def test_the_first_prayers_teach_the_controls_and_unlock_powers(new_world):
    world = new_world(generator="island", size=256, seed=1, creative=False)

    def answer(verb, title, **params):
        while "quests:offer" not in world.panels():
            world.wait(40)
        offer = world.panels()["quests:offer"]
        at = next(one.at for one in offer.widgets if isinstance(one, Link))
        assert offer.lines[0] == title
        world.press("I will")
        level = {"level": int(world.layer()[at[::-1]])} if verb == "flatten" else {}
        world.play([(world.click(verb, at, None, level), 40)])
        world.wait(80)
        assert f"A prayer is answered: {title}." in told(world)

    assert world.do("summit", (128, 128)).reason == "Answer a prayer first."
    answer("raise", "A hill to watch from")
    assert "a new power: Summit." in told(world)
    assert world.do("summit", (128, 128)).committed
    assert world.do("bless", hearth_of(world)).reason == "Answer a prayer first."
    answer("flatten", "A level field")
    assert world.do("bless", hearth_of(world)).committed
    answer("lower", "Water for the fields")
    assert world.do("lightning", (128, 128)).committed
    assert world.amount("faith") == 30 - 5 - 3
    assert_deterministic(world)


def test_any_mod_but_a_library_can_leave_in_the_middle_of_a_raid_and_come_back(tmp_path):
    def setup(*without):
        return Setup(tmp_path / "home", [MODS / name for name in {*SET, "nature"} - {*without}])

    with Session.new(1, 128, creative=True, setup=setup()) as game:
        game.wait(DUSK + 40)
        game.do("pour", MIDDLE)
        game.do("erupt", (30, 30), 10)
        game.save(tmp_path / "night.lw")
        assert count(game, "raider")
    for name in sorted(SET.keys() - {"water"}):
        with Session.migrate(tmp_path / "night.lw", setup(name), history=False) as game:
            game.wait(120)
            game.panels(), game.readouts()
            assert (list(game.faults), [one for one in game.messages if one.fault]) == ([], [])
            game.save(tmp_path / f"{name}.lw")
        with Session.migrate(tmp_path / f"{name}.lw", setup(), history=False) as game:
            game.wait(120)
            assert (list(game.faults), game.dormant) == ([], [])
