from landwright.testing import assert_deterministic


def test_it_changes_the_land_under_the_brush_and_replays(world):
    before = world.layer()
    receipt = world.do("my_mod:mound", at=(64, 64))
    assert receipt.outcome == "done", receipt.reason
    assert world.layer()[64, 64] != before[64, 64]
    assert world.layer()[0, 0] == before[0, 0]
    assert_deterministic(world)
