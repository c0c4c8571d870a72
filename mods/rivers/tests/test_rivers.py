import numpy as np
import pytest

from landwright_sdk import CELL

LINE = [(20, 64), (110, 64)]


@pytest.mark.parametrize("line", [LINE, LINE[::-1]])
def test_the_bed_never_climbs_from_the_spring_at_the_higher_end(world, line):
    world.do("raise", (20, 64), 30, {"strength": 2000})
    world.do("raise", (70, 64), 12, {"strength": 3000})
    before = world.layer()
    receipt = world.do("carve", line)
    assert (np.diff(world.layer()[64, 20:111]) <= 0).all()
    assert (world.layer()[:55] == before[:55]).all()
    assert (world.entities("spring")["x"] // CELL).tolist() == [20]
    assert receipt.said == ("The river runs for 91 cells, and ends inland.",)


def test_a_longer_one_costs_more(world):
    assert world.preview("carve", LINE).cost > 4 * world.preview("carve", [(20, 64), (30, 64)]).cost


def test_a_river_along_a_hillside_keeps_to_its_banks(world):
    world.do("raise", (60, 20), 80, {"strength": 4000})
    world.do("lower", (120, 64), 25, {"strength": 3000})
    world.do("carve", [(60, 64), (118, 64)])
    world.wait(800)
    wet = world.layer("depth") > 10
    assert wet[60:69, 62:95].any(0).all()
    assert not wet[72:].any()


def test_a_river_falls_with_land_that_is_cut_from_under_it(world):
    world.do("carve", LINE)
    world.wait(200)
    level = (world.layer() + world.layer("depth"))[64, 30]
    world.do("lower", (30, 64), 12, {"strength": 1000})
    world.wait(20)
    assert world.layer()[64, 30] < 0 < level
    assert world.layer("depth")[64, 30] == world.layer("rivers:water")[64, 30] == 0


def test_a_spring_runs_until_it_is_clicked_again_or_buried(world):
    for at in (20, 20), (60, 60), (100, 100):
        world.do("spring", at)
    world.wait(40)
    assert world.layer("depth")[20, 20] > 0
    world.do("spring", (21, 20))
    world.do("raise", (60, 60), 5, {"strength": 2000})
    world.wait(5)
    assert world.entities("spring")["id"].tolist() == [3]


def test_a_lake_stops_rising_over_its_spring_and_sleeps(world):
    for _ in range(3):
        world.do("raise", (64, 64), 30, {"strength": 1500})
    world.do("lower", (64, 64), 8, {"strength": 4000})
    world.do("spring", (64, 64), params={"strength": 600})
    world.wait(2400)
    assert world.layer("depth").max() >= 3 * CELL
    assert not world.layer("awake").any()


def test_a_new_island_has_rivers_that_reach_the_sea(new_world):
    world = new_world(generator="island", size=256, seed=1)
    assert len(world.entities("spring")["id"]) >= 2
    world.wait(600)
    held = world.layer("depth").sum()
    world.wait(400)
    given = world.entities("spring")["strength"].sum() * 400 // 5
    assert abs(world.layer("depth").sum() - held) < given // 10
    bare = new_world(generator="island", size=256, seed=1, settings={"rivers": {"wild": 0}})
    assert not bare.layer("depth").any()
