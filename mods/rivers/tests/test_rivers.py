import numpy as np
import pytest

LINE = [(20, 64), (110, 64)]


@pytest.mark.parametrize("line", [LINE, LINE[::-1]])
def test_the_bed_never_climbs_from_the_higher_end(world, line):
    world.do("raise", (20, 64), 30, {"strength": 2000})
    world.do("raise", (70, 64), 12, {"strength": 3000})
    before = world.layer()
    receipt = world.do("carve", line)
    assert (np.diff(world.layer()[64, 20:111]) <= 0).all()
    assert world.layer("water")[64, 20:111].all()
    assert (world.layer()[:55] == before[:55]).all()
    assert receipt.said == ("The river runs for 91 cells, and ends inland.",)


def test_a_longer_one_costs_more(world):
    assert world.preview("carve", LINE).cost > 4 * world.preview("carve", [(20, 64), (30, 64)]).cost


def test_it_dries_where_its_bed_is_raised(world):
    world.do("carve", LINE)
    world.do("raise", (64, 64), 10, {"strength": 1000})
    assert (world.layer("water")[64, 64], world.layer("water")[64, 30] > 0) == (0, True)
