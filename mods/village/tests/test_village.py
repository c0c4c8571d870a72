import numpy as np
import pytest

from landwright.testing import assert_deterministic
from landwright_sdk import CELL, DAY, DUSK

MIDDLE = 64, 64
WOODED = {"mods": ["forest"], "settings": {"forest": {"wild": 0}}}


def told(world):
    return " ".join(message.text for message in world.messages)


def count(world, kind="villager"):
    return len(world.entities(kind)["id"])


def dig(world, at, radius=6):
    world.do("lower", at, radius, {"strength": 1500})


@pytest.fixture
def village(world):
    dig(world, (88, 64))
    assert world.do("settle", MIDDLE).committed
    return world


def test_a_new_island_has_a_village_on_dry_land(new_world):
    world = new_world(generator="island", size=256)
    people = world.entities("villager")
    assert (count(world), count(world, "house"), count(world, "hearth")) == (14, 3, 1)
    assert world.layer()[people["y"] // CELL, people["x"] // CELL].min() > 0


def test_settlers_need_dry_land_and_room(village):
    assert "dry land" in village.do("settle", (88, 64)).reason
    assert "another village" in village.do("settle", (20, 20)).reason


def test_people_walk_round_a_cliff_to_fetch_water(world):
    dig(world, (90, 64))
    for y in range(50, 79):
        world.do("raise", (78, y), 2, {"strength": 2000})
    world.do("settle", MIDDLE)
    places = []
    for _ in range(100):
        world.wait(20)
        people = world.entities("villager")
        places += zip(people["x"] // CELL, people["y"] // CELL, strict=True)
    x, y = np.array(places).T
    assert x.max() > 82
    assert world.layer()[y, x].max() < 1000
    assert world.entities("hearth")["water"][0] > 14


def test_they_cut_wood_build_with_it_and_reap_their_fields(new_world):
    world = new_world(**WOODED)
    dig(world, (88, 64))
    world.do("plant", (40, 64), 4)
    world.wait(600)
    world.do("settle", MIDDLE)
    food = world.entities("hearth")["food"][0]
    world.wait(3400)
    assert (world.entities("house")["built"] == 5).sum() >= 5  # the first woodpile makes just one
    assert world.entities("hearth")["food"][0] > food


def test_a_crowded_village_founds_another(new_world):
    world = new_world(size=256)
    for at in (88, 64), (150, 100):
        dig(world, at, 8)
    world.do("settle", MIDDLE)
    world.wait(DAY)
    world.wait(DAY - 600)
    world.spawn("villager", [66 * CELL] * 14, 66 * CELL, home=1, age=1000)
    world.wait(2400)
    assert "people leave" in told(world)
    hearths, people = world.entities("hearth"), world.entities("villager")
    band = people["home"] == 2
    assert hearths["x"][1] > 120 * CELL
    assert band.sum() >= 7
    assert abs(people["x"][band] - hearths["x"][1]).max() <= 32 * CELL


def test_they_flee_from_what_is_feared(new_world):
    world = new_world(mods=["craters"])
    world.do("settle", MIDDLE)
    world.do("strike", (56, 64), 12, {"depth": 4})
    world.wait(80)
    people = world.entities("villager")
    assert count(world) == 14
    assert np.hypot(people["x"] / CELL - 56, people["y"] / CELL - 64).min() > 8


def test_heat_burns_people_and_houses_until_water_puts_it_out(new_world):
    def standing(rain):
        world = new_world(mods=["rain"])
        world.do("settle", MIDDLE)
        world.emit("nature:harm", MIDDLE, 14, {"kind": "heat", "amount": 100})
        world.spawn("villager", 64 * CELL, 90 * CELL, home=1)
        if rain:
            world.do("pour", MIDDLE)
        world.wait(600)
        assert "14 people from" in told(world) and "in the flames" in told(world)  # noqa: PT018
        return (world.entities("house")["health"][:3] > 0).sum()

    assert (standing(rain=False), standing(rain=True)) == (0, 3)


def test_they_drown_and_the_survivors_begin_again(village):
    village.spawn("villager", [20 * CELL] * 3, 20 * CELL, home=1, age=1000)
    village.do("lower", MIDDLE, 40, {"strength": 4000})
    village.wait(600)
    assert "is no more" in told(village)
    assert "The survivors begin again" in told(village)
    assert village.entities("villager")["id"].tolist()[:3] == [15, 16, 17]


@pytest.mark.parametrize(
    ("fields", "fate"), [({"slaked": 5}, "of thirst"), ({"fed": 5}, "of hunger")]
)
def test_one_who_is_cut_off_from_the_stores_dies(village, fields, fate):
    for _ in range(20):
        village.do("flatten", (40, 64), 3, {"strength": 1000, "level": 3000})
    village.wait(80)
    village.spawn("villager", 40 * CELL + 128, 64 * CELL + 128, home=1, **fields)
    village.spawn("villager", 64 * CELL, 68 * CELL, home=1, **fields)
    village.wait(1300)
    assert [n in village.entities("villager")["id"] for n in (15, 16)] == [False, True]
    assert fate in told(village)


def test_clicking_one_tells_who_they_are_and_what_they_want(world):
    world.do("settle", MIDDLE)
    world.wait(3000)
    name, who, _, want, *_ = world.inspect("villager", 5)["village:villager"].lines
    village = world.panels()["village:villages"].lines[0]
    assert name.isalpha() and who.endswith(f" of {village}.")  # noqa: PT018
    assert want == "Wants water within a walk."


def test_a_blessing_ripens_the_fields(village):
    village.do("bless", MIDDLE)
    assert village.entities("field")["grown"].tolist() == [100] * 4


def test_flat_land_by_water_makes_it_grow(new_world):
    def people_after(flattened):
        world = new_world(mods=["forest"], settings={"forest": {"wild": 100}}, size=80)
        dig(world, (70, 40), 9)
        world.do("settle", (40, 40))
        for _ in range(3):
            world.do("roughen", (40, 40), 128, {"strength": 300})
        for at in [(58, 24), (58, 56), (40, 62), (40, 18)] * 4 * flattened:
            world.do("flatten", at, 14, {"strength": 1000, "level": 512})
        world.wait(DAY + DUSK)
        return world, count(world)

    (rough, few), (level, many) = people_after(flattened=False), people_after(flattened=True)
    assert "Wants level ground to farm." in rough.panels()["village:villages"].lines
    assert many >= few + 6
    assert_deterministic(level)


def test_a_hill_beside_the_hearth_starves_nobody(village):
    village.do("raise", (64, 68), 4, {"strength": 1500})
    water = village.entities("hearth")["water"][0]
    village.wait(1200)
    assert village.entities("hearth")["id"].tolist() == [1]
    assert village.entities("hearth")["water"][0] > water


def test_settlers_on_a_shore_stand_on_the_dry_side(world):
    world.do("lower", (64, 76), 12, {"strength": 4000})
    assert world.do("settle", (64, 65)).committed
    world.wait(400)
    assert count(world) >= 14


def test_a_fire_in_the_woods_does_not_end_a_village(new_world):
    world = new_world(mods=["forest"], settings={"forest": {"wild": 100}})
    world.do("settle", MIDDLE)
    world.emit("nature:harm", MIDDLE, 1, {"kind": "heat", "amount": 1})
    world.wait(200)
    assert world.layer("ash")[64, 64]
    assert world.entities("hearth")["id"].tolist() == [1]


def test_one_who_is_far_away_with_a_load_finds_the_way_round(village):
    for y in range(40):
        village.do("raise", (20, y), 2, {"strength": 2000})
    for x in range(8, 20):
        village.do("raise", (x, 39), 2, {"strength": 2000})
    village.spawn("villager", 15 * CELL, 30 * CELL, home=1, age=1000, load=1, amount=2)
    village.wait(1400)
    assert village.entities("villager")["y"][14] > 45 * CELL
