"""Resources, prices, locks, gifts of energy, and choices."""

from contextlib import closing
from pathlib import Path

import pytest

from kit import FLAT, PLAIN, game_with, install, needs, report, script, step, write_mod
from landwright import ModFault, Session, Setup, verify
from landwright.saves.playback import Playback

TEMPLE = """
    def lift(deed):
        deed.layer("height")[:] += 1
        deed.state["left"] = deed.amount("faith")
        if deed.params["sulk"]:
            raise Refusal("not now")
    def pray(deed):
        deed.give("faith", deed.params["n"])
        deed.state["prayed"] = True
    def unless_prayed(view):
        return None if view.state.get("prayed") else "Pray first."
    @hookimpl
    def landwright_resources(): return [Resource("faith", start=4, limit=20)]
    @hookimpl
    def landwright_verbs():
        sulk = {"sulk": {"type": "boolean", "default": False}}
        return [
            Verb("lift", lift, cost=7, price={"faith": 3}, locked=unless_prayed, params=sulk),
            Verb("wide", lambda deed: None, price=lambda command: {"faith": command.radius}),
            Verb("through", lambda deed: deed.invoke("lift", deed.at, 1)),
            Verb("pray", pray, use="panel", params={"n": {"type": "integer", "default": 0}}),
            Verb("rest", lambda deed: deed.give("energy", 250), cost=300),
        ]
"""


@pytest.mark.parametrize("isolated", [False, True])
def test_a_verb_is_locked_and_then_paid_for_and_that_replays_and_undoes(isolated):
    with game_with(temple=TEMPLE, isolated=isolated) as game:
        assert game.do("lift", (9, 9)).reason == "Pray first."
        game.do("pray")
        game.mark()
        assert game.do("lift", (9, 9), params={"sulk": True}).reason == "not now"
        assert game.amount("faith") == 4
        assert game.do("lift", (9, 9)).cost == 7
        assert (game.amount("faith"), game.state("temple")["left"]) == (1, 1)
        assert game.do("lift", (9, 9)).reason == "not enough Faith: it costs 3, you have 1"
        assert game.layer()[9, 9] == PLAIN + 1
        game.save("paid.lw")
        game.undo()
        assert (game.amount("faith"), game.layer()[9, 9]) == (4, PLAIN)
        game.save("unpaid.lw")
    setup = Setup(mods=["temple-1.0.0"])
    assert verify("paid.lw", setup).summary.deeds == 2
    with Session.open("paid.lw", setup) as game:
        assert game.amount("temple:faith") == 1
    with closing(Playback(Path("paid.lw"), setup)) as playback:
        playback.seek(playback.last)
        playback.seek(0)
        assert playback.world.resources == {}
    assert report("diff", "paid.lw", "unpaid.lw")["resources"] == ["temple:faith"]


def test_an_amount_stays_within_its_limits_and_is_in_the_hash():
    with game_with(temple=TEMPLE) as game, game_with(temple=TEMPLE) as other:
        game.do("pray", params={"n": 2**62})
        other.do("pray", params={"n": -5})
        assert (game.amount("faith"), other.amount("faith")) == (20, 0)
        assert game.world_hash != other.world_hash
        game.do("wide", (9, 9), 13)
        assert game.amount("faith") == 7


def test_a_mod_invokes_a_locked_verb_for_nothing_and_so_does_a_creative_player():
    with game_with(temple=TEMPLE) as game:
        game.do("through", (9, 9))
        assert (game.layer()[9, 9], game.amount("faith")) == (PLAIN + 1, 4)
    with Session.new(**FLAT, creative=True, setup=Setup(mods=["temple-1.0.0"])) as game:
        assert [game.do("lift", (9, 9)).outcome for _ in "ab"] == ["done", "done"]
        assert game.amount("faith") == 4


def test_a_wish_is_locked_too_and_pays_only_if_it_is_granted():
    def reply(difficulty, count):
        effects = [{"verb": "temple:lift", "at": [9, 9], "radius": 1}] * count
        return {"narration": "", "difficulty": difficulty, "effects": effects}

    replies = [reply(0, 1), reply(0, 2), reply(1000, 1), reply(0, 1)]
    settings = {"llm_adjudicator": {"provider": "scripted", "replies": replies}}
    setup = Setup(mods=[write_mod("temple", TEMPLE)], settings=settings | {"dice": {"floor": 0}})
    with Session.new(**FLAT, setup=setup) as game:
        assert game.wish("up").reason == "effect 1, temple:lift: Pray first."
        game.do("pray")
        assert "effect 2, temple:lift: not enough Faith" in game.wish("up twice").reason
        assert (game.wish("up").outcome, game.amount("faith")) == ("failed", 4)
        assert (game.wish("up").outcome, game.amount("faith")) == ("granted", 1)
        game.save("wished.lw")
    assert verify("wished.lw", setup).summary.deeds == 3


def test_a_modifier_locks_and_prices_another_mods_verbs():
    tithe = """
        def price(view, command, price): return {**price, "coin": 2}
        def locked(view, command): return "Too wide." if command.radius > 5 else None
        @hookimpl
        def landwright_resources(): return [Resource("coin", start=5)]
        @hookimpl
        def landwright_modifiers(): return [Modifier("tithe", price=price, locked=locked)]
    """
    with game_with(temple=TEMPLE, tithe=tithe) as game:
        assert game.do("raise", (9, 9), 6).reason == "Too wide."
        assert game.do("wide", (9, 9), 3).committed  # it passes on a price that it cannot name
        assert (game.amount("coin"), game.amount("faith")) == (3, 1)


def test_energy_that_is_given_makes_up_for_its_deed_and_never_passes_the_most():
    dawn = """
        @hookimpl
        def landwright_systems():
            return [System("sun", lambda work: work.give("energy", 10**9), on=None, period=5)]
    """
    with game_with(temple=TEMPLE, sun=dawn, isolated=True) as game:
        game.do("rest", (9, 9))
        assert game.summary.energy == 1000 - 300 + 250 + 2
        game.wait(4)
        assert game.summary.energy == 1000


def test_only_those_who_name_a_choice_hear_it_or_modify_it():
    nosy = """
        def count(key):
            return lambda event: event.state.update({key: event.state.get(key, 0) + 1})
        @hookimpl
        def landwright_listeners():
            named = Listener("named", count("named"), on="deed", verbs=["temple:pray"])
            return [Listener("all", count("all"), on="deed"), named]
        @hookimpl
        def landwright_modifiers():
            return [
                Modifier("ban", veto=lambda view, command: "No."),
                Modifier("toll", verbs=["temple:pray"], cost=lambda view, command, cost: 9),
            ]
    """
    with game_with(temple=TEMPLE, nosy=(nosy, needs("temple"))) as game:
        assert game.do("raise", (9, 9)).reason == "No."
        assert game.do("pray").cost == 9
        assert game.state("nosy") == {"named": 1}


def test_a_script_makes_a_choice_and_a_resource_outlives_a_rename_and_its_mod():
    install(write_mod("temple", TEMPLE))
    steps = {"verb": "pray", "params": {"n": 6}}, step("lift")
    assert report("run", script(*steps, **FLAT), "-o", "a.lw")["resources"] == {"temple:faith": 7}
    renames = '[renames]\nresources = { faith = "awe" }'
    newer = write_mod("temple", TEMPLE.replace("faith", "awe"), version="2.0", manifest=renames)
    report("mod", "disable", "temple")
    with Session.migrate("a.lw") as game:
        assert "temple:faith" in game.dormant
        game.save("b.lw")
    with Session.migrate("b.lw", Setup(mods=[newer])) as game:
        assert (game.amount("awe"), game.dormant) == (7, [])


@pytest.mark.parametrize(
    ("verb", "told"),
    [
        ("price={'fiath': 1}", "Did you mean 'm:faith'"),
        ("price={'faith': -1}", "a price in m:faith must be a whole number"),
        ("price={'energy': 1}", "Give that as its `cost`"),
        ("price=3", "must be a dict"),
        ("locked=True", "needs a function that takes (view)"),
        ("locked=lambda view: True", "its lock gave a bool"),
        ("price=lambda command: {'faith': 0.5}", "must be a whole number"),
        ("locked=lambda view: view.give('faith', 1)", "m:faith is read-only here"),
        ("locked=lambda view: view.give('energy', 1)", "only a verb, a system or a listener"),
    ],
)
def test_a_wrong_price_or_lock_is_named(verb, told):
    code = f"""
        @hookimpl
        def landwright_resources(): return [Resource("faith", start=1)]
        @hookimpl
        def landwright_verbs(): return [Verb("go", lambda deed: None, {verb})]
    """
    try:
        with game_with(m=code) as game:
            receipt = game.do("go", (9, 9))
            assert (receipt.outcome, game.amount("faith")) == ("fault", 1)
            reason = receipt.reason
    except ModFault as fault:
        reason = str(fault)
    assert told in reason
    assert "plugin.py" in reason
