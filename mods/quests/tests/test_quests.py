import pytest

from landwright import ModFault
from landwright.testing import assert_deterministic
from landwright_sdk import DAY, Link

HUNT = """
from landwright_sdk import *

@hookimpl
def landwright_services():
    seconds = Service("seconds", lambda view, at: view.tick // TICKS_PER_SECOND)
    nothing = Service("nothing", lambda view, at: None)
    return [seconds, nothing, Service("far", lambda work: (CELL, 9))]

@hookimpl
def landwright_listeners():
    return [Listener("cheer", lambda event: event.state.update(event.params), on="quests:met")]

@hookimpl
def quests_goals(mod):
    wait = {"title": "Patience", "story": "Wait.", "needs": 5, "reward": 3}
    return [{"name": "wait", "measure": mod.share("seconds"), **wait, **dict(%s)}]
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
    assert (world.entities("star")["x"] // 256).tolist() == [at[0]]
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


@pytest.fixture
def with_goal(new_world, tmp_path):
    def world(changes=""):
        manifest = 'id = "hunt"\nversion = "1.0.0"\napi = 1\n[requires]\nquests = "*"\n'
        (tmp_path / "mod.toml").write_text(manifest)
        (tmp_path / "plugin.py").write_text(HUNT % changes)
        return new_world(mods=[tmp_path])

    return world


def test_another_mod_adds_a_goal_and_hears_when_it_is_met(with_goal):
    world = with_goal()
    world.wait(200)
    world.press("I will")
    world.wait(60)
    assert world.panels()["quests:prayers"].widgets[0].value == 3
    world.wait(60)
    assert (world.amount("faith"), world.state("hunt")) == (3, {"goal": "hunt:wait"})


def test_a_goal_that_repeats_comes_again_with_its_hint_and_replaces_its_namesake(with_goal):
    world = with_goal("name='hill', repeats=True, hint='Sit still.'")
    titles = []
    while world.amount("faith") < 6:
        world.wait(200)
        if offer := world.panels().get("quests:offer"):
            titles.append(offer.lines[0])
            assert ("Sit still." in offer.lines) == (titles[-1] == "Patience")
            world.press("I will" if titles[-1] == "Patience" else "Not today")
        assert world.summary.ticks < 2 * DAY
    assert world.summary.ticks > DAY
    assert "A hill to watch from" not in titles


def test_a_prayer_lapses_after_two_days(with_goal):
    world = with_goal("needs=9999")
    world.wait(200)
    world.press("I will")
    world.wait(2 * DAY - 40)
    assert "Patience" in world.panels()["quests:prayers"].lines
    world.wait(80)
    assert world.messages[-1].text == "A prayer has gone unanswered: Patience."
    assert "quests:prayers" not in world.panels()


@pytest.mark.parametrize(
    ("changes", "told"),
    [
        ("needs=0", "from 1 up"),
        ("need=5", "Give name, title"),
        ("measure='seconds'", "mod.share"),
        ("place=mod.share('fa')", "Did you mean 'hunt:far'"),
    ],
)
def test_a_wrong_goal_stops_its_own_mod_from_loading(with_goal, changes, told):
    with pytest.raises(ModFault, match=f"hunt failed to load.*{told}"):
        with_goal(changes)


@pytest.mark.parametrize(
    ("changes", "told"),
    [
        ("measure=mod.share('nothing')", "hunt:nothing gave None"),
        ("place=mod.share('far')", "CELL"),
    ],
)
def test_a_goal_that_gives_nonsense_holds_up_no_other(with_goal, changes, told):
    world = with_goal(changes)
    world.wait(200)
    assert told in world.faults.pop().reason
    assert world.suspended == ["quests:hear_hunt"]
    assert world.panels()["quests:offer"].lines[0] == "A hill to watch from"
