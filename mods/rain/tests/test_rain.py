from landwright_sdk import DAY


def test_a_storm_runs_off_a_hill_wears_it_and_dries_up(new_world):
    world = new_world(settings={"rain": {"showers": False}})
    world.do("raise", (40, 64), 30, {"strength": 4000})
    world.do("raise", (70, 50), 30, {"strength": 4000})
    hill = world.layer()
    world.do("pour", (55, 57), 40, {"seconds": 60})
    world.wait(1000)
    depth = world.layer("depth")
    assert depth[hill < 1000].max() > 3 * depth[hill > 4200].max() > 0
    assert (world.layer() < hill).any()
    world.wait(800)
    assert not (world.layer("cloud") | world.layer("rain:water")).any()


def test_a_shower_falls_each_day(world):
    world.wait(DAY)
    assert not world.layer("cloud").any()
    while not world.layer("cloud").any():
        world.wait(200)
        assert world.summary.ticks < 2 * DAY


def test_lightning_harms_and_must_be_earned_where_there_are_prayers(new_world):
    world = new_world(mods=["forest"], settings={"forest": {"wild": 100}}, creative=False)
    assert world.do("lightning", (30, 30)).committed
    assert world.layer("fire")[30, 30]
    world = new_world(mods=["quests"], creative=False)
    assert world.do("lightning", (30, 30)).reason == "Answer 3 more prayers first."
