from landwright_sdk import DAY


def test_a_storm_carries_earth_downhill_and_loses_none(new_world):
    world = new_world(settings={"rain": {"showers": False}})
    world.do("raise", (64, 64), 40, {"strength": 4000})
    hill = world.layer()
    world.do("pour", (64, 64))
    world.wait(DAY + 20)
    moved = world.layer() - hill
    assert moved.sum() == 0
    assert moved[hill > 2500].sum() < -5000
    assert not world.layer("water").any()


def test_a_shower_falls_at_dawn(world):
    world.wait(DAY - 1)
    assert not world.layer("cloud").any()
    world.wait(1)
    assert world.layer("cloud").any()
