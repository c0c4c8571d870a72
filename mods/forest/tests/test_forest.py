import pytest

from landwright_sdk import DAY

BARE = {"forest": {"wild": 0}}


def test_a_new_world_has_woods_on_dry_land_only(new_world):
    world = new_world(generator="island", size=256)
    wooded = world.layer("trees") > 0
    assert wooded.sum() > 500
    assert world.layer()[wooded].min() > 0


def test_a_wood_spreads_and_then_rests(new_world):
    world = new_world(settings=BARE)
    world.do("plant", (64, 64), radius=6)
    sown = (world.layer("trees") > 0).sum()
    world.wait(1300)
    assert (world.layer("trees") > 0).sum() > 5 * sown
    assert not world.layer("vigour").any()


def test_trees_are_felled_and_drowned_and_do_not_grow_at_sea(new_world):
    world = new_world(settings={"forest": {"wild": 100}})
    assert world.layer("trees")[30, 30] and world.layer("trees")[90, 90]  # noqa: PT018
    world.do("fell", (30, 30))
    world.do("lower", (90, 90), 30, {"strength": 4000})
    assert world.layer("trees")[30, 30] == world.layer("trees")[90, 90] == 0
    assert "dry land" in world.do("plant", (90, 90), radius=4).reason


def test_damaged_trees_grow_back_at_dawn(new_world):
    world = new_world(mods=["craters"], settings={"forest": {"wild": 100}})
    world.do("strike", (30, 30), params={"depth": 60})
    assert world.layer("trees")[30, 30] == 85
    world.wait(DAY)
    assert world.layer("trees")[30, 30] == 95


def test_a_fire_spreads_and_leaves_ash_in_place_of_trees(new_world):
    world = new_world(settings={"forest": {"wild": 100}})
    world.do("ignite", (64, 64))
    world.wait(200)
    assert (world.layer("ash") > 0).sum() > 200
    assert world.layer("trees")[64, 64] == 0


@pytest.mark.parametrize("raining", [False, True])
def test_lava_sets_it_on_fire_unless_it_rains(new_world, raining):
    world = new_world(mods=["volcano", "rain"], settings={"forest": {"wild": 100}})
    if raining:
        world.do("pour", (64, 64), 128, {"seconds": 120})
    world.do("erupt", (64, 64), 8, {"fury": 1})
    world.wait(600)
    assert "The forest is on fire!" in [message.text for message in world.messages]
    assert ((world.layer("ash") > 0).sum() > 1000) is not raining
