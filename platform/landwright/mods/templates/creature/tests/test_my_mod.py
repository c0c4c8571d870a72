from landwright.testing import assert_deterministic


def test_sheep_wander_and_replay(world):
    receipt = world.do("my_mod:release", at=(64, 64))
    assert receipt.outcome == "done", receipt.reason
    before = world.entities("my_mod:sheep")
    world.wait(100)
    after = world.entities("my_mod:sheep")
    assert len(after["id"]) == 8
    assert (after["x"] != before["x"]).any()
    assert_deterministic(world)
