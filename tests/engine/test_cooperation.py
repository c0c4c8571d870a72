"""Mods that use each other: invoking, services, modifiers and patches."""

import itertools

import pytest

import landwright
from kit import FLAT, PLAIN, game_with, needs, write_mod
from landwright import InvalidInput, ModFault, Session, Setup


def verb(body):
    """`;;` ends a line."""
    lines = body.replace(";;", "\n    ")
    return (
        f"def go(deed):\n    height = deed.layer('height')\n    {lines}\n"
        "@hookimpl\ndef landwright_verbs(): return [Verb('go', go, cost=7, radius=2)]\n"
    )


BANK = """
def dig(deed):
    deed.layer("height")[deed.centre] *= 2
    deed.state["dug"] = deed.state.get("dug", 0) + 1
    deed.say("dug")
    if deed.at == (13, 13): raise Refusal("bad luck")
    if deed.at == (14, 14): 1 // 0

def deposit(work, amount, twice=False):
    work.layer("gold")[0, 0] += amount * (1 + twice)
    work.state["total"] = work.state.get("total", 0) + amount
    return work.state["total"]

@hookimpl
def landwright_verbs(): return [Verb("dig", dig, cost=500, radius=1)]
@hookimpl
def landwright_layers(): return [Layer("gold")]
@hookimpl
def landwright_services(): return [Service("deposit", deposit)]
"""


def state(game):
    return game.world.encode().header["state"]


def test_caller_and_callee_see_each_others_writes_and_only_the_caller_is_paid():
    body = "height += 1;;deed.invoke('bank:dig', deed.at);;height += 10;;deed.invoke('bank:dig', (60, 60))"  # noqa: E501
    with game_with(bank=BANK, user=(verb(body), needs("bank"))) as game:
        receipt = game.do("go", (5, 5))
        assert (receipt.cost, receipt.said, game.summary.deeds) == (7, ("dug",), 1)
        assert game.layer()[5, 4:6].tolist() == [PLAIN + 11, 2 * (PLAIN + 1) + 10]
        assert (game.layer()[60, 60], state(game)) == (2 * PLAIN, {"bank": {"dug": 2}})


@pytest.mark.parametrize(
    ("last", "outcome", "mod"),
    [
        ("deed.invoke('bank:dig', (13, 13))", "refused", "user"),
        ("deed.invoke('bank:dig', (14, 14))", "fault", "bank"),
        ("deed.invoke('bank:dig', (99, 0))", "refused", "user"),
        ("deed.invoke('bank:dig', (1, 1), params={'x': 1})", "fault", "user"),
        ("deed.invoke('go', deed.at)", "fault", "user"),
        ("deed.state['x'] = 0.5", "fault", "user"),
    ],
)
def test_a_failure_anywhere_takes_back_everything(last, outcome, mod):
    body = f"height += 1;;deed.invoke('bank:dig', (40, 40));;deed.call('bank:deposit', 5);;{last}"
    with game_with(bank=BANK, user=(verb(body), needs("bank"))) as game:
        receipt = game.do("go", (5, 5))
        assert (receipt.outcome, receipt.mod, list(game.messages)) == (outcome, mod, [])
        failed = game.world_hash
    with game_with(bank=BANK, user=(verb(body), needs("bank"))) as game:
        game.wait(1)
        assert game.world_hash == failed


def test_a_caught_refusal_takes_back_only_the_callee():
    body = "height += 1;;try: deed.invoke('bank:dig', (13, 13));;except Refusal: height += 1"
    with game_with(bank=BANK, user=(verb(body), needs("bank"))) as game:
        assert game.do("go", (13, 13)).said == ()
        assert (game.layer()[13, 13], state(game)) == (PLAIN + 2, {})


def test_a_call_leaves_alone_what_the_caller_holds():
    code = """
    def bump(work, cells):
        cells += 100
        work.state["calls"] = 1
        work.dice.roll("d6")
        if work.tick == 2: raise Refusal("no")

    def go(deed):
        height, log = deed.layer("height"), deed.state.setdefault("log", [])
        height *= 1000
        try: deed.call("bump", height)
        except Refusal: pass
        height //= 100
        log.append(deed.tick)
        np.add.at(deed.whole("height"), ([50], [50]), 9)

    import numpy as np
    @hookimpl
    def landwright_verbs(): return [Verb("go", go)]
    @hookimpl
    def landwright_services(): return [Service("bump", bump)]
    """
    with game_with(user=(code, needs("dice"))) as game:
        assert [len(game.do("go", (x, 5), 1).rolls) for x in (5, 30)] == [1, 0]
        assert (game.layer()[5, 5], game.layer()[50, 50]) == (10 * PLAIN + 1, PLAIN)
        assert game.state("user") == {"calls": 1, "log": [1, 2]}


def test_nested_calls_have_chance_of_their_own():
    body = "deed.invoke('core_verbs:roughen', (10, 10), 5);;deed.invoke('core_verbs:roughen', (30, 10), 5)"  # noqa: E501
    lands = []
    for first in ("user:go", "raise"):
        with game_with(user=(verb(body), needs("core_verbs"))) as game:
            game.do(first, (0, 0), 1)
            game.do("roughen", (50, 50), 5)
            lands.append(game.layer())
    assert (lands[0][5:16, 5:16] != lands[0][5:16, 25:36]).any()
    assert (lands[0][40:] == lands[1][40:]).all()
    assert (lands[0][40:] != PLAIN).any()


def test_a_service_works_with_its_own_mods_state_and_layers():
    body = "deed.state['got'] = [deed.call('bank:deposit', 5), deed.call('bank:deposit', 2, twice=True)]"  # noqa: E501
    with game_with(bank=BANK, user=(verb(body), needs("bank"))) as game:
        game.do("go", (5, 5))
        assert state(game) == {"bank": {"total": 7}, "user": {"got": [5, 7]}}
        assert game.layer("gold")[3, 3] == 9


@pytest.mark.parametrize("others", [{}, {"bank": BANK}])
def test_an_optional_dependency_is_asked_after(others):
    body = "deed.state['has'] = deed.has('bank');;deed.at == (9, 9) and deed.layer('bank:gold')"
    with game_with(user=(verb(body), '[optional]\nbank = "*"'), **others) as game:
        game.do("go", (5, 5))
        assert state(game)["user"] == {"has": bool(others)}
        assert ("Ask has('bank') first" in game.do("go", (9, 9)).reason) is not bool(others)


def modifier(options):
    return f"@hookimpl\ndef landwright_modifiers(): return [Modifier('m', {options})]"


def strength(sum_, more=""):
    change = f"lambda view, c: {{'strength': c.params['strength'] {sum_}}}"
    options = f"verbs=['core_verbs:raise'], params={change}, cost=lambda v, c, n: n {sum_}"
    return modifier(options + more), needs("core_verbs")


@pytest.mark.parametrize(("order", "rise", "cost"), [(0, 130, 14), (-1, 129, 13)])
def test_modifiers_run_by_order_and_then_by_id_however_they_were_given(order, rise, cost):
    mods = {"add": strength("+ 1"), "double": strength("* 2", f", order={order}")}
    for given in itertools.permutations(mods.items()):
        with game_with(**dict(given)) as game:
            receipt = game.do("raise", (9, 9), 16)
            assert (game.layer()[9, 9] - PLAIN, receipt.cost) == (rise, cost)
            assert receipt.params["strength"] == 64
            assert game.do("lower", (40, 40), 16).cost == 6
            game.do("raise", (50, 9), params={"strength": 4000})
            assert game.layer()[9, 50] == PLAIN + 4000


def test_a_veto_stops_deeds_and_invoked_verbs():
    veto = "veto=lambda view, c: 'holy ground' if c.at[0] < view.size // 2 else None"
    user = verb("height += 1;;deed.invoke('core_verbs:raise', (1, 1))"), needs("core_verbs")
    with game_with(holy=modifier(veto), user=user) as game:
        assert [game.do(v, (x, 9)).reason for v, x in [("raise", 9), ("go", 50)]] == [
            "holy ground"
        ] * 2
        assert (game.layer() == PLAIN).all()
        assert game.do("raise", (50, 9)).outcome == "done"


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("cost=lambda v, c, n: n / 2", "whole number"),
        ("params=lambda v, c: {'strenght': 1}", "Did you mean 'strength'"),
        ("veto=lambda v, c: True", "reason as text"),
        ("veto=lambda v, c: v.whole('height')", "reason as text"),
        ("veto=lambda v, c: 1 // 0", "ZeroDivisionError"),
    ],
)
def test_a_faulty_modifier_is_blamed_and_not_the_verb(options, words):
    with game_with(meddler=modifier(options)) as game:
        receipt = game.do("raise", (9, 9))
    assert (receipt.outcome, receipt.mod) == ("fault", "meddler")
    assert words in receipt.reason
    assert "plugin.py, line 3" in receipt.reason


def patch_mod(mod_id, table, verb_id="core_verbs:raise"):
    folder = write_mod(mod_id, manifest=f'{needs("core_verbs")}\n[patch."{verb_id}"]\n{table}')
    (folder / "plugin.py").unlink()
    return folder


def test_patches_need_no_code_and_stack_in_load_order():
    first = patch_mod("a", "cost = 9\nreach = 10\ndefaults = { strength = 5 }")
    setup = Setup(mods=[patch_mod("b", "cost_percent = 50"), first])
    with Session.new(**FLAT, setup=setup) as game:
        receipt = game.do("raise", (9, 9))
        assert (receipt.cost, receipt.radius, game.layer()[9, 9]) == (5, 10, PLAIN + 5)
        assert "reach of 10" in game.do("raise", (9, 9), 11).reason
        game.save("a.lw")
    assert landwright.verify("a.lw", setup).summary.deeds == 1


@pytest.mark.parametrize(
    ("verb_id", "table", "error", "words"),
    [
        ("core_verbs:rase", "cost = 1", ModFault, "Did you mean 'core_verbs:raise'"),
        ("dice:roll", "cost = 1", ModFault, r"Add dice = .* to \[requires\]"),
        ("core_verbs:raise", "defaults = { strength = 0 }", ModFault, "'defaults.strength' must"),
        ("core_verbs:raise", "cots = 1", InvalidInput, "Did you mean 'cost'"),
        ("raise", "cost = 1", InvalidInput, "a verb's id"),
    ],
)
def test_a_wrong_patch_is_explained(verb_id, table, error, words):
    with pytest.raises(error, match=words) as caught:
        Session.new(**FLAT, setup=Setup(mods=[patch_mod("a", table, verb_id)]))
    assert ("mod.toml, line 6" if error is ModFault else "mod.toml") in str(caught.value)
