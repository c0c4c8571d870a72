import numpy as np
import pytest

from landwright_sdk import CELL, DAY, DUSK, Projectile

MIDDLE = 64, 64


def told(world):
    return " ".join(message.text for message in world.messages)


def until(world, tick):
    world.wait(tick - world.summary.ticks)


def ring(radius):
    turns = np.linspace(0, 2 * np.pi, 4 * radius, endpoint=False)
    return np.rint(64 + radius * np.array([np.cos(turns), np.sin(turns)]).T).astype(int).tolist()


def from_middle(world):
    raiders = world.entities("raider")
    return np.hypot(raiders["x"] / CELL - 64, raiders["y"] / CELL - 64)


@pytest.fixture
def fort(world):
    world.do("found", MIDDLE)
    return world


def test_raiders_march_on_the_weakest_side_and_each_wave_rolls_there(fort):
    for x, y in [(49, 64), (53, 53), (64, 49), (75, 53), (53, 75), (64, 79), (75, 75)]:
        fort.play([(fort.click("mend", (x, y), 8), 20)])
    assert fort.readouts()["night_siege:weakest"].startswith("east")
    wall = fort.layer("wall") + fort.layer("gate")
    until(fort, DUSK)
    assert "3 waves of raiders march on the east side." in told(fort)
    assert from_middle(fort).min() > 40
    assert fort.entities("banner")["x"][0] // CELL == 79
    until(fort, DAY - 150)
    rolls = fort.state("night_siege")["rolls"]
    assert [through for _, _, through in rolls] == [roll >= needed for roll, needed, _ in rolls]
    assert len(rolls) == sum(isinstance(one.cue, Projectile) for one in fort.cues) == 3
    assert f"{rolls[0][0]}, needing 51" in " ".join(fort.panels()["night_siege:raid"].lines)
    broken = fort.layer("wall") + fort.layer("gate") < wall
    assert broken[:, 75:].any() and not broken[:, :75].any()  # noqa: PT018
    assert fort.layer("rubble")[broken].all()


def test_a_defence_is_a_whole_percent_so_that_a_shown_roll_tells_the_truth(fort):
    fort.do("raise", MIDDLE, 30, {"strength": 777})
    until(fort, DUSK)
    defence = fort.state("night_siege")["raid"]["defence"]
    assert (defence > 500, defence % 10) == (True, 0)


def test_they_come_by_boat_where_there_is_open_sea(fort):
    for y in range(0, 128, 8):
        fort.do("lower", (0, y), 36, {"strength": 1500})
    until(fort, DUSK - 300)
    (far,) = fort.entities("boat")["x"]
    until(fort, DUSK)
    assert far + 15 * CELL < fort.entities("boat")["x"][0] <= fort.entities("raider")["x"].min()
    until(fort, DAY + 900)
    assert len(fort.entities("boat")["id"]) == len(fort.entities("raider")["id"]) == 0


def test_the_wall_can_be_mended_at_night_for_twice_the_cost(fort):
    by_day = fort.preview("mend", (79, 64)).cost
    until(fort, DUSK)
    receipt = fort.preview("mend", (79, 64))
    assert (receipt.outcome, receipt.cost) == ("done", 2 * by_day)


def test_a_neglected_village_falls(fort):
    assert "wall already" in fort.do("found", (66, 66)).reason
    while "The village has fallen" not in told(fort):
        fort.wait(DAY)
        assert fort.summary.ticks < 12 * DAY
    assert not fort.layer("homes").any()


@pytest.mark.parametrize("verb", ["lower", "raise"])
def test_a_moat_or_a_cliff_keeps_them_out(fort, verb):
    for at in ring(26):
        fort.do(verb, at, 3, {"strength": 1500})
    homes = fort.layer("homes").sum()
    until(fort, DAY - 200)
    assert "there is none" in told(fort)
    assert 26 < from_middle(fort).min() < 36
    assert (fort.state("night_siege")["rolls"], fort.layer("homes").sum()) == ([], homes)


@pytest.mark.parametrize(("verb", "params"), [("lower", {"strength": 4000}), ("erupt", {})])
def test_water_and_lava_kill_them_on_the_march(new_world, verb, params):
    world = new_world(mods=["volcano"])
    world.do("found", MIDDLE)
    until(world, DUSK)
    raiders = world.entities("raider")
    world.do(verb, (raiders["x"][0] // CELL, raiders["y"][0] // CELL), 16, params)
    world.wait(150)
    assert "not one raider got in" in told(world)


def test_a_wall_goes_round_a_living_village_and_its_people_use_the_gates(new_world):
    world = new_world(mods=["village"])
    world.do("lower", (64, 92), 6, {"strength": 1500})
    world.do("settle", MIDDLE)
    world.do("found", (70, 60))
    assert (world.layer("wall")[53, 53], world.layer("gate")[79, 64]) == (50, 50)
    assert not world.layer("homes").any()
    water = world.entities("hearth")["water"][0]
    world.wait(1200)
    assert world.entities("hearth")["water"][0] > water


def test_a_village_that_sinks_on_the_eve_of_a_raid_drowns(fort):
    until(fort, DUSK - 320)
    for _ in range(3):
        fort.do("flatten", (80, 64), 128, {"strength": 1000, "level": -CELL // 2})
    fort.wait(100)
    fort.do("lower", MIDDLE, 64, {"strength": 2000})
    fort.wait(400)
    assert (fort.suspended, "has fallen" in told(fort)) == ([], True)
