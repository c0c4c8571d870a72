from landwright.testing import assert_deterministic


def test_a_strike_leaves_a_pit_inside_a_rim_and_embers_that_cool(world):
    assert world.do("craters:strike", at=(64, 64), radius=20).outcome == "done"
    row = world.layer()[64]
    assert row[64] < 0
    assert row[64:84].max() > 512 + 100
    assert world.layer("embers")[64, 64] == 100
    world.wait(300)
    assert not world.layer("embers").any()


def test_a_shower_strikes_all_over_the_map(world):
    receipt = world.do("craters:shower")
    assert receipt.said == ("The sky falls. That was shower number 1.",)
    rows, columns = world.layer("embers").nonzero()
    assert min(rows.max() - rows.min(), columns.max() - columns.min()) > 64
    world.wait(20)
    assert_deterministic(world)
