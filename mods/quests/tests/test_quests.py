import pytest

from landwright import ModFault
from landwright.testing import assert_deterministic
from landwright_sdk import DAY, Link

HUNT = """
from landwright_sdk import *

@hookimpl
def landwright_services():
    return [Service("seconds", lambda view, at: view.tick // TICKS_PER_SECOND)]

@hookimpl
def quests_goals(mod):
    wait = {"title": "Patience", "story": "Wait.", "needs": %s, "reward": 3}
    return [{"name": "wait", "measure": mod.share("seconds"), **wait}]
"""


def offered(world):
    """Wait for the next prayer, and return its place."""
    while "quests:offer" not in world.panels():
        world.wait(40)
    return next(w.at for w in world.panels()["quests:offer"].widgets if isinstance(w, Link))


def answer(world, verb, **options):
    at, faith = offered(world), world.amount("faith")
    world.press("I will")
    assert "quests:offer" not in world.panels()
    for _ in range(60):
        world.do(verb, at, **options)
    world.wait(40)
    assert world.messages[-1].at == at
    return world.amount("faith") - faith


def test_answered_prayers_earn_faith_which_unlocks_and_pays_for_powers(new_world):
    world = new_world(seed=3, size=256, generator="worldgen:island", creative=False)
    assert world.do("summit", (128, 128)).reason == "Answer a prayer first."
    assert answer(world, "raise") == 10
    before = world.layer()[128, 128]
    assert world.do("summit", (128, 128)).committed
    assert world.layer()[128, 128] > before + 15 * 256
    assert world.amount("faith") == 5
    assert world.do("chasm", (128, 128)).reason == "Answer a prayer first."
    assert answer(world, "lower") == 15
    energy = world.summary.energy
    world.press("Draw strength")
    assert (world.summary.energy > energy + 2, world.amount("faith")) == (True, 18)
    assert world.do("chasm", (128, 128)).committed
    level = int(world.layer()[offered(world)[::-1]])
    assert answer(world, "flatten", params={"level": level}) == 20
    assert "You have answered 3 prayers." in world.panels()["quests:prayers"].lines
    assert_deterministic(world)


def test_a_prayer_that_is_turned_down_comes_back_a_day_later(world):
    offered(world)
    world.press("Not today")
    assert world.do("answer").reason == "nobody is praying"
    offered(world)
    assert world.panels()["quests:offer"].lines[0] == "Water close by"
    world.press("Not today")
    world.wait(DAY)
    assert world.panels()["quests:offer"].lines[0] == "A hill to watch from"


def test_another_mod_adds_a_goal_and_is_blamed_for_a_wrong_one(new_world, tmp_path):
    manifest = 'id = "hunt"\nversion = "1.0.0"\napi = 1\n[requires]\nquests = "*"\n'
    (tmp_path / "mod.toml").write_text(manifest)
    (tmp_path / "plugin.py").write_text(HUNT % 5)
    world = new_world(mods=[tmp_path])
    world.wait(200)
    world.press("I will")
    world.wait(60)
    assert world.panels()["quests:prayers"].widgets[0].value == 3
    world.wait(60)
    assert world.amount("faith") == 3
    (tmp_path / "plugin.py").write_text(HUNT % 0)
    with pytest.raises(ModFault, match=r"hunt failed to load.*from 1 up"):
        new_world(mods=[tmp_path])
