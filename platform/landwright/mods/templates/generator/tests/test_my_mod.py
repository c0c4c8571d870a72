from landwright.testing import assert_deterministic


def test_it_makes_a_lagoon_within_a_ring_of_land_and_replays(new_world):
    world = new_world(generator="my_mod:atoll", params={"peak": 10})
    row = world.layer()[64]
    assert row[0] < 0 < row[:64].max()
    assert row[64] < 0
    assert_deterministic(world)
