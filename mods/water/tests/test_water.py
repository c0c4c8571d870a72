import numpy as np
import pytest

from landwright_sdk import CELL, DAY

BOWL = 40, 64


@pytest.fixture
def lake(world):
    """A still lake in a bowl that is dug into a plateau."""
    for _ in range(6):
        world.do("flatten", (64, 64), 128, {"strength": 1000, "level": 6 * CELL})
    world.do("lower", BOWL, 14, {"strength": 3 * CELL})
    for _ in range(20):
        world.do("flood", (42, 62), 4, {"strength": 150})
    while world.layer("awake").any():
        world.wait(40)
        assert world.summary.ticks < DAY
    return world


def surface(world):
    return (world.layer() + world.layer("depth"))[world.layer("depth") > 20]


def test_water_pools_level_and_then_sleeps(lake):
    assert len(surface(lake)) > 100
    assert np.ptp(surface(lake)) < CELL // 4
    depth = lake.layer("depth")
    lake.wait(400)
    assert not lake.layer("awake").any()
    assert (lake.layer("depth") == depth).all()


def test_none_is_gained_or_lost_while_it_moves(lake):
    lake.wait(-lake.summary.ticks % 40)
    before = lake.layer("depth")
    lake.do("raise", BOWL, 4, {"strength": 300})
    lake.wait(35)  # films soak away only on each 40th tick
    assert (lake.layer("depth") != before).sum() > 30
    assert lake.layer("depth").sum() == before.sum()


def test_a_channel_drains_it_into_the_sea(lake):
    full = lake.layer("depth").sum()
    for x in range(BOWL[0], 70, 2):
        for _ in range(3):
            lake.do("flatten", (x, 64), 4, {"strength": 1000, "level": 600 - 30 * (x - BOWL[0])})
    lake.wait(1200)
    assert lake.layer("depth").sum() < full // 10


def test_too_much_spills_over_and_cuts_a_gully(world):
    world.do("raise", (64, 64), 40, {"strength": 4000})
    world.do("lower", (64, 64), 6, {"strength": 600})
    hill = world.layer()
    world.play([(world.click("flood", (64, 64), 3, {"strength": 60}), 600)])
    assert world.layer("depth")[hill < 1000].sum() > 1000
    assert (hill - world.layer() == world.layer("worn")).all()
    assert 50 < world.layer("worn").max() <= CELL


def test_it_dries_a_little_each_dawn(lake):
    deepest = lake.layer("depth").max()
    lake.wait(DAY)
    assert deepest - lake.layer("depth").max() == 16


def test_heat_boils_it_off(lake):
    deepest = lake.layer("depth")[64, 40]
    lake.emit("nature:harm", BOWL, 1, {"kind": "heat", "amount": 200})
    assert lake.layer("depth")[64, 40] == deepest - 50
    assert lake.layer("awake")[64, 40]


def test_it_sets_lava(new_world):
    def molten(wet):
        world = new_world(mods=["volcano"])
        world.do("lower", (64, 64), 60, {"strength": 400})
        for _ in range(3 * wet):
            world.do("flood", (64, 64), 48, {"strength": 100})
        world.do("erupt", (64, 64), 6)
        world.wait(400)
        return world.layer("lava").sum()

    assert 0 < 3 * molten(wet=True) < 2 * molten(wet=False)


def test_it_follows_land_that_a_system_has_moved(new_world, tmp_path):
    (tmp_path / "mod.toml").write_text('id = "quake"\nversion = "1"\napi = 1')
    (tmp_path / "plugin.py").write_text(
        "from landwright_sdk import *\n"
        "def heave(work): work.add('height', 64, 64, 900)\n"
        "@hookimpl\n"
        "def landwright_systems(): return [System('heave', heave, on=None, period=900)]\n"
    )
    world = new_world(mods=[tmp_path])
    world.do("lower", (64, 64), 6, {"strength": 400})
    world.do("flood", (64, 64), 4, {"strength": 300})
    world.wait(890)
    assert (world.layer("depth")[64, 64] > 50, world.layer("awake").any()) == (True, False)
    world.wait(300)
    assert world.layer("depth")[64, 64] < 5
