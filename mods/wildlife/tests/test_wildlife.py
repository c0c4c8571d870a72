import numpy as np
import pytest

from landwright.testing import assert_deterministic
from landwright_sdk import CELL, DAY

SECOND = 20
EMPTY = {"wildlife": {"wild": False}}
# Sets fields and lays out ground, so that a test need not wait days for hunger, or sculpt a pen.
KEEPER = """
from landwright_sdk import *

def train(deed):
    deed.entities("wildlife:" + deed.params["kind"])[deed.params["field"]] = deed.params["value"]

def lay(deed):
    left, top, right, bottom = deed.params["box"]
    deed.layer(deed.params["layer"])[top:bottom, left:right] = deed.params["value"]

@hookimpl
def landwright_verbs():
    text, value, box = {"default": ""}, {"default": 0}, {"type": "array", "default": []}
    return [
        Verb("train", train, aim="map", params={"kind": text, "field": text, "value": value}),
        Verb("lay", lay, aim="map", params={"layer": text, "box": box, "value": value}),
    ]

@hookimpl
def landwright_layers():
    return [Layer("wall"), Layer("hay"), Layer("ghost"), Layer("flood")]

@hookimpl
def nature_facts(mod):
    words = {"solid": "wall", "food": "hay", "fear": "ghost", "water": "flood"}
    return [{"word": word, "layer": mod.share(layer)} for word, layer in words.items()]
"""


@pytest.fixture
def plain(new_world, tmp_path):
    (tmp_path / "plugin.py").write_text(KEEPER)
    needs = '[requires]\nwildlife = "*"\nnature = "*"'
    (tmp_path / "mod.toml").write_text(f'id = "keeper"\nversion = "1"\napi = 1\n{needs}')
    world = new_world(mods=[tmp_path], settings=EMPTY)
    yield world
    assert not world.faults


def release(world, verb, at, count, radius=1):
    assert world.do(f"release_{verb}", at, radius, {"count": count}).outcome == "done"


def train(world, kind, field, value):
    assert (
        world.do("train", params={"kind": kind, "field": field, "value": value}).outcome == "done"
    )


def lay(world, layer, box, value):
    assert world.do("lay", params={"layer": layer, "box": box, "value": value}).outcome == "done"


def cells(world, kind="deer"):
    animals = world.entities(kind)
    return animals["x"] // CELL, animals["y"] // CELL


def count(world, kind="deer"):
    return len(world.entities(kind)["id"])


def test_a_new_island_has_both_on_land_and_they_stay_there(new_world):
    world = new_world(generator="island")
    assert count(world) > 4 * count(world, "wolf") > 0
    assert world.readouts()["wildlife:deer"] == str(count(world))
    before = world.entities("deer")
    world.wait(20 * SECOND)
    assert (world.entities("deer")["x"][:16] != before["x"][:16]).sum() > 8
    for kind in ("deer", "wolf"):
        assert world.layer()[cells(world, kind)[::-1]].min() >= -CELL // 4
    assert_deterministic(world)


def test_they_are_released_under_the_brush_and_never_at_sea(plain):
    release(plain, "deer", (30, 30), 20, radius=5)
    x, y = cells(plain)
    assert (len(x), np.hypot(x - 30, y - 30).max() <= 5) == (20, True)
    lay(plain, "height", [80, 80, 128, 128], -500)
    assert "dry land" in plain.do("release_wolves", (100, 100)).reason


@pytest.mark.parametrize(("wish", "verb"), [("a herd of deer", "deer"), ("wolves", "wolves")])
def test_a_wish_can_call_for_them(world, wish, verb):
    effects = world.ask(f"{wish} here", (40, 40)).proposal.effects
    assert {effect.verb for effect in effects} == {f"wildlife:release_{verb}"}


def test_deer_graze_and_the_grass_grows_back(plain):
    release(plain, "deer", (64, 64), 1)
    train(plain, "deer", "fed", 100)
    plain.wait(20 * SECOND)
    assert plain.entities("deer")["fed"][0] == 100 - 20 + plain.layer("grazed").sum() > 120
    train(plain, "deer", "fed", -10)
    plain.wait(3 * DAY)
    assert (count(plain), plain.layer("grazed").any()) == (0, False)


def test_without_grass_deer_find_other_food_or_starve(plain):
    lay(plain, "wildlife:grazed", [0, 0, 128, 128], 100)
    lay(plain, "hay", [24, 0, 40, 40], 50)
    for at in ((21, 20), (100, 100)):
        release(plain, "deer", at, 1)
    train(plain, "deer", "fed", 20)
    plain.wait(25 * SECOND)
    assert plain.entities("deer")["id"].tolist() == [1]
    assert 0 < plain.layer("hay")[:40, 24:40].min() < 50


def test_thirsty_deer_walk_to_water_and_drink(plain):
    lay(plain, "height", [70, 0, 128, 128], -500)
    release(plain, "deer", (64, 64), 4)
    train(plain, "deer", "thirst", 500)
    plain.wait(SECOND)
    assert plain.entities("deer")["thirst"].min() > 500
    plain.wait(20 * SECOND)
    assert plain.entities("deer")["thirst"].max() < 20


def test_far_from_water_deer_drink_the_dew(plain):
    plain.wait(DAY - 2 * SECOND)
    release(plain, "deer", (64, 64), 1)
    train(plain, "deer", "thirst", 500)
    plain.wait(3 * SECOND)
    assert plain.entities("deer")["thirst"][0] < 5


def test_scattered_deer_gather_into_a_herd(plain):
    release(plain, "deer", (64, 64), 8, radius=20)
    assert np.std(cells(plain), 1).sum() > 14
    plain.wait(40 * SECOND)
    assert np.std(cells(plain), 1).sum() < 8


@pytest.mark.parametrize(("field", "value", "breeds"), [("fed", 480, 1), ("thirst", 500, 0)])
def test_deer_breed_unless_they_are_thirsty(plain, field, value, breeds):
    release(plain, "deer", (64, 64), 50, radius=20)
    train(plain, "deer", field, value)
    plain.wait(30 * SECOND)
    assert (count(plain) > 50) == breeds


def test_a_full_land_has_no_more_young(plain):
    for _ in range(20):
        release(plain, "deer", (64, 64), 50, radius=60)
    train(plain, "deer", "fed", 480)
    full = count(plain)
    plain.wait(5 * SECOND)
    assert count(plain) == full >= 1000


@pytest.mark.parametrize(("verb", "kind"), [("deer", "deer"), ("wolves", "wolf")])
def test_they_flee_what_is_feared(plain, verb, kind):
    lay(plain, "ghost", [0, 0, 62, 128], 100)
    release(plain, verb, (64, 64), 8)
    plain.wait(4 * SECOND)
    assert cells(plain, kind)[0].min() >= 67


def test_deer_flee_a_wolf(plain):
    release(plain, "deer", (64, 64), 8)
    release(plain, "wolves", (62, 64), 1)
    plain.wait(4 * SECOND)
    (x, y), (wolf_x, wolf_y) = cells(plain), cells(plain, "wolf")
    assert np.median(np.hypot(x - wolf_x, y - wolf_y)) > 7


@pytest.mark.parametrize(("layer", "value"), [("height", -200), ("flood", 200)])
def test_they_drown_where_the_land_sinks_or_floods(plain, layer, value):
    for verb in ("deer", "wolves"):
        release(plain, verb, (30, 30), 3)
    release(plain, "deer", (100, 100), 2)
    lay(plain, layer, [0, 0, 60, 60], value)
    plain.wait(5 * SECOND)
    assert (plain.entities("deer")["id"].tolist(), count(plain, "wolf")) == ([4, 5], 0)


def hunt(world, *deer):
    """Put a hungry wolf at (40, 64), and wait until it has picked its prey."""
    for at in deer:
        release(world, "deer", at, 1)
    release(world, "wolves", (40, 64), 1)
    train(world, "wolf", "fed", 200)
    for _ in range(30):
        world.wait(SECOND)
        if prey := world.entities("wolf")["prey"][0]:
            return prey
    raise AssertionError("the wolf never hunted")


def test_a_wolf_keeps_to_its_prey_and_eats_only_that(plain):
    assert hunt(plain, (120, 5), (70, 64)) == 2
    release(plain, "deer", (44, 60), 1)
    plain.wait(SECOND)
    assert plain.entities("wolf")["prey"].tolist() == [2]
    plain.wait(30 * SECOND)
    assert plain.entities("deer")["id"].tolist() == [1, 3]
    assert plain.entities("wolf")["fed"][0] > 400
    assert plain.entities("wolf")["prey"][0] == 0


@pytest.mark.parametrize(("deer", "breed"), [(200, True), (50, False)])
def test_wolves_breed_only_among_enough_deer(plain, deer, breed):
    for _ in range(deer // 50):
        release(plain, "deer", (100, 100), 50, radius=25)
    release(plain, "wolves", (10, 10), 8)
    train(plain, "wolf", "fed", 480)
    plain.wait(60 * SECOND)
    assert (count(plain, "wolf") > 8) is breed


@pytest.mark.parametrize(
    ("layer", "value"),
    [("height", 2000), ("height", -500), ("wall", 1)],
    ids=["cliff", "sea", "solid"],
)
def test_a_wolf_goes_round_what_is_in_its_way(plain, layer, value):
    lay(plain, layer, [50, 54, 52, 74], value)
    hunt(plain, (66, 64))
    path = []
    while count(plain) and len(path) < 400:
        plain.wait(5)
        path.append([one[0] for one in cells(plain, "wolf")])
    crossings = [y for x, y in path if 50 <= x < 52]
    assert crossings
    assert not any(54 <= y < 74 for y in crossings)
    assert count(plain) == 0
