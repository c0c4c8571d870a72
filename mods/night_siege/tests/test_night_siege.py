from landwright_sdk import DAY, DUSK


def told(world):
    return " ".join(message.text for message in world.messages)


def test_raiders_come_at_dusk_where_the_village_is_weakest(world):
    world.do("found", (64, 64))
    world.do("raise", (64, 84), 5, {"strength": 3000})
    for x, y in [(49, 64), (53, 53), (64, 49), (75, 53), (53, 75), (64, 79), (75, 75)]:
        world.play([(world.click("mend", (x, y), 10), 20)])
    assert world.readouts()["night_siege:weakest"].startswith("east")
    wall = world.layer("wall")
    world.wait(DUSK - world.summary.ticks)
    assert "3 waves of raiders came, the first from the east." in told(world)
    assert (world.layer("wall") < wall)[:, 70:].any()
    assert world.do("mend", (79, 64)).reason == "nobody builds at night"


def test_a_neglected_village_falls(world):
    world.do("found", (64, 64))
    assert "already" in world.do("found", (30, 30)).reason
    world.wait(8 * DAY)
    assert "The village has fallen" in told(world)
    assert not world.layer("homes").any()
    assert world.do("found", (30, 30)).outcome == "done"


def test_a_cliff_and_a_moat_keep_it_alive(world):
    world.do("found", (64, 64))
    for _ in range(3):
        for x, y in [(64 + dx, 64 + dy) for dx in range(-24, 25, 3) for dy in range(-24, 25, 3)]:
            if 19**2 <= (x - 64) ** 2 + (y - 64) ** 2 <= 23**2:
                world.do("lower", (x, y), 4, {"strength": 1500})
    world.wait(4 * DAY)
    assert "The wall held." in told(world)
    assert "fallen" not in told(world)
