"""Signals: who hears them, and that a listener can neither stop nor shift its emitter."""

import tracemalloc

import numpy as np
import pytest

import landwright
from kit import FLAT, PLAIN, game_with, needs, write_mod
from landwright import ModFault, Session, Setup
from landwright_sdk import DAY
from scripted_wishes import effect, reply, scripted

WORDS = """
@hookimpl
def landwright_signals():
    return [Signal("harm", params={"amount": {"type": "integer", "minimum": 0, "default": 1}})]
"""


def emitter(body):
    return (
        f"""
def go(deed):
    {body}

@hookimpl
def landwright_verbs():
    return [Verb("go", go)]
""",
        needs("words"),
    )


def listener(body, *more):
    return (
        f"""
def hear(event):
    {body}

@hookimpl
def landwright_listeners():
    return [Listener("hear", hear, on="words:harm")]
""",
        needs("words", *more),
    )


BLAST = emitter("deed.emit('words:harm', deed.at, 2, {'amount': 7}); deed.layer('height')[:] += 1")
LOG = listener(
    "event.state.setdefault('log', []).append("
    "[event.tick, event.at, event.radius, event.area, event.params['amount']])"
)
DIG = listener("event.layer('height')[:] -= 100")


def verified(game, **setup):
    game.save("game.lw", overwrite=True)
    mods = [mod.place for mod in game.modset.mods if mod.linked]
    replayed = landwright.verify("game.lw", Setup(mods=mods, **setup))
    assert replayed.summary.world_hash == game.world_hash


def test_listeners_run_in_load_order_on_the_signals_footprint():
    double = listener("event.layer('height')[:] *= 2")
    with game_with(words=WORDS, bomb=BLAST, a=DIG, b=double, log=LOG) as game:
        game.do("go", (1, 30), 4)
        assert game.state("log") == {"log": [[1, [1, 30], 2, [0, 28, 4, 33], 7]]}
        assert game.layer()[30, 2:7].tolist() == [825, 825, PLAIN + 1, PLAIN + 1, PLAIN]
        verified(game)


def test_a_signal_with_no_centre_covers_the_footprint_and_one_off_the_map_is_not_heard():
    both = emitter("deed.emit('words:harm'); deed.emit('words:harm', (-1, 5), 9)")
    with game_with(words=WORDS, bomb=both, log=LOG) as game:
        game.do("go", (20, 30), 3)
        assert game.state("log") == {"log": [[1, [20, 30], 3, [17, 27, 24, 34], 1]]}


def test_an_emitters_digest_covers_what_it_emits():
    aimed = emitter("deed.emit('words:harm', (5, 5), 2, {'amount': deed.at[0]})")
    with game_with(words=WORDS, bomb=aimed) as game:
        digests = [game.do("go", (x, 30)).digest for x in (20, 21, 20)]
    assert digests[0] == digests[2] != digests[1]


def test_an_event_covers_a_circle_and_tapers_to_its_rim():
    probe = listener(
        "x = np.array([10, 12, 12, 13]) * CELL + 255; y = np.array([10, 10, 11, 10]) * CELL; "
        "event.state.update(hit=event.covers((x, y)).tolist(), rim=event.taper(64)[2].tolist())"
    )
    with game_with(words=WORDS, bomb=BLAST, a=("import numpy as np" + probe[0], probe[1])) as game:
        game.do("go", (10, 10))
        assert game.state("a") == {"hit": [True, True, False, False], "rim": [0, 36, 64, 36, 0]}


@pytest.mark.parametrize("isolated", [False, True])
def test_a_faulty_listener_is_rolled_back_alone_and_suspended(isolated):
    bad = listener("event.set('height', 0, 0, 9); event.say('no'); event.state['x'] = 1; 1 / 0")
    with game_with(isolated=isolated, words=WORDS, bomb=BLAST, bad=bad, log=LOG) as game:
        assert [game.do("go", (30, 30)).outcome for _ in "12"] == ["done", "done"]
        (fault,) = game.faults
        assert (fault.mod, fault.system, game.suspended) == ("bad", "bad:hear", ["bad:hear"])
        assert "ZeroDivisionError" in fault.reason
        assert "plugin.py, line 4" in fault.reason
        assert (game.state("bad"), game.layer()[0, 0]) == ({}, PLAIN)
        assert (len(game.state("log")["log"]), game.layer()[30, 30]) == (2, PLAIN + 2)
        assert [message.fault for message in game.messages] == [True]
        verified(game)


def test_a_listeners_refusal_undoes_its_hearing_and_suspends_nothing():
    shy = listener("event.add('height', 0, 0, 9); raise Refusal('not me')")
    with game_with(words=WORDS, bomb=BLAST, shy=shy) as game:
        assert game.do("go", (30, 30)).outcome == "done"
        assert (game.layer()[0, 0], game.suspended, list(game.faults)) == (PLAIN, [], [])


def test_a_suspension_takes_effect_only_if_the_transaction_commits():
    maybe = emitter("deed.emit('words:harm')\n    if deed.radius == 2: raise Refusal('no')")
    with game_with(words=WORDS, bomb=maybe, bad=listener("1 / 0"), log=LOG) as game:
        assert game.preview("go", (30, 30), 1).outcome == "done"
        assert game.do("go", (30, 30), 2).outcome == "refused"
        assert (game.suspended, list(game.faults), game.state("log")) == ([], [], {})
        game.do("go", (30, 30), 1)
        assert game.suspended == ["bad:hear"]


def test_what_was_heard_inside_a_refused_call_is_forgotten():
    twice = emitter(
        "if deed.radius == 2: deed.emit('words:harm'); raise Refusal('no')\n"
        "    try: deed.invoke('go', deed.at, 2)\n"
        "    except Refusal: deed.say('caught')"
    )
    mods = {"bad": listener("1 / 0"), "talker": listener("event.say('ouch')")}
    with game_with(words=WORDS, bomb=twice, **mods) as game:
        game.do("go", (30, 30), 1)
        assert ([one.text for one in game.messages], game.suspended) == (["caught"], [])


def test_adding_a_listener_shifts_nothing_for_the_emitter_or_for_other_listeners():
    draw = (
        "{0}.state.setdefault('drawn', []).append("
        "[{0}.rng.integers(0, 10**9), {0}.dice.roll('9d1000').total]); {0}.say('{1}' * 2900)"
    )
    loud = emitter(f"deed.emit('words:harm'); {draw.format('deed', 'e')}")
    mods = {"words": WORDS, "bomb": (loud[0], needs("words", "dice"))}
    mods["z"] = listener(draw.format("event", "z"), "dice")
    games = []
    for more in ({}, {"a": listener(draw.format("event", "a"), "dice")}):
        with game_with(**mods, **more) as game:
            receipts = [game.do("go", (30, 30)) for _ in "12"]
            games.append((receipts, game.state("bomb"), game.state("z")))
            assert not game.faults
    assert games[0] == games[1]
    assert len({tuple(one) for mod in ("a", "bomb", "z") for one in game.state(mod)["drawn"]}) == 6
    assert [(one.mod, one.text[0]) for one in game.messages][:3] == [
        ("bomb", "e"),
        ("a", "a"),
        ("z", "z"),
    ]


@pytest.mark.parametrize(
    ("body", "limit"),
    [
        ("event.emit('words:harm')", "16 deep"),
        (
            "for _ in range(40 * (0 < event.params['amount'] < 3)): "
            "event.emit('words:harm', params={'amount': event.params['amount'] + 1})",
            "1,000 from one hearing",
        ),
    ],
)
def test_a_runaway_chain_suspends_the_listener_that_loops_and_no_bystander(body, limit):
    echo = """
def hear(event):
    event.emit("cry")
    event.state["heard"] = event.state.get("heard", 0) + 1

@hookimpl
def landwright_signals():
    return [Signal("cry")]

@hookimpl
def landwright_listeners():
    return [Listener("hear", hear, on="words:harm")]
"""
    mods = {"a": (echo, needs("words")), "loop": listener(body)}
    with game_with(words=WORDS, bomb=emitter("deed.emit('words:harm')"), **mods) as game:
        assert game.do("go", (30, 30)).outcome == "done"
        (fault,) = game.faults
        assert (fault.mod, game.suspended, game.state("a")) == ("loop", ["loop:hear"], {"heard": 1})
        assert f"a chain of signals went over the limit of {limit}" in fault.reason
        assert "plugin.py, line 4" in fault.reason


def test_a_listener_that_refuses_draws_new_numbers_the_next_time():
    coin = listener(
        "if event.rng.integers(0, 2): raise Refusal('no')\n    event.add('height', 0, 0, 1)"
    )
    many = emitter("for _ in range(100): deed.emit('words:harm')")
    with game_with(words=WORDS, bomb=many, coin=coin) as game:
        game.do("go", (30, 30))
        assert 35 < game.layer()[0, 0] - PLAIN < 65


def test_a_bystander_that_emits_uses_none_of_another_listeners_room():
    fan = listener(
        "for _ in range(999 * event.params['amount']): "
        "event.emit('words:harm', params={'amount': 0})"
    )
    cry = "\n@hookimpl\ndef landwright_signals(): return [Signal('cry')]"
    echo = listener("event.emit('cry'); event.emit('cry'); event.add('height', 0, 0, 1)" + cry)
    with game_with(words=WORDS, bomb=emitter("deed.emit('words:harm')"), a=echo, fan=fan) as game:
        game.do("go", (30, 30))
        assert (game.suspended, game.layer()[0, 0]) == ([], PLAIN + 1000)


def test_many_signals_take_no_more_memory_than_one():
    many = emitter("deed.layer('height')\n    for _ in range(50): deed.emit('words:harm')")
    with game_with(256, words=WORDS, bomb=many, dig=DIG) as game:
        tracemalloc.start()
        game.do("go", (128, 128), 128)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert (game.layer() == PLAIN - 5000).all()
    assert peak < 12 * game.layer().nbytes


def test_an_emitter_that_overflows_the_stack_is_blamed_and_not_its_listener():
    deep = listener("(down := lambda n: n and down(n - 1))(60)")
    with game_with(words=WORDS, bomb=emitter("deed.emit('words:harm'); go(deed)"), a=deep) as game:
        assert (game.do("go", (30, 30)).mod, game.suspended) == ("bomb", [])


def test_hearings_do_not_restart_the_time_limit(monkeypatch):
    monkeypatch.setenv("LANDWRIGHT_TIMEOUT", "0.5")
    slow = emitter("while True: sum(range(10**6)); deed.emit('words:harm')")
    with game_with(isolated=True, words=WORDS, bomb=slow, a=listener("pass")) as game:
        receipt = game.do("go", (30, 30))
        assert (receipt.mod, game.suspended) == ("bomb", [])
        assert "it did not return within 0.5 s" in receipt.reason
    many = emitter("for _ in range(9000): deed.emit('words:harm')")
    with game_with(isolated=True, words=WORDS, bomb=many, a=listener("sum(range(10**6))")) as game:
        monkeypatch.setenv("LANDWRIGHT_TIMEOUT", "30")  # for the worker that plays the tick again
        assert (game.do("go", (30, 30)).outcome, game.suspended) == ("done", ["a:hear"])
        assert "it heard many signals, and in all it did not return" in game.faults[0].reason


def test_an_endless_emitter_is_stopped():
    with game_with(words=WORDS, bomb=emitter("while True: deed.emit('words:harm')")) as game:
        assert "over 10,000 signals" in game.do("go", (30, 30)).reason


TWICE_A_TICK = """
def step(work):
    work.emit("words:harm", (5, 5), 1, {"amount": work.tick})
    work.state["steps"] = work.state.get("steps", 0) + 1

@hookimpl
def landwright_systems():
    return [System(name, step, on=None, period=1) for name in ("one", "two")]
"""


@pytest.mark.parametrize(
    ("isolated", "halt"),
    [(False, "raise MemoryError"), (True, "raise MemoryError"), (True, "while True: pass")],
)
def test_a_listener_that_halts_mid_tick_stops_no_emitter_and_the_save_verifies(
    isolated, halt, monkeypatch
):
    monkeypatch.setenv("LANDWRIGHT_TIMEOUT", "0.5")
    second = listener(
        "event.state['n'] = event.state.get('n', 0) + 1\n"
        f"    if event.state['n'] == 6:\n        {halt}"
    )
    mods = {"words": WORDS, "lava": (TWICE_A_TICK, needs("words")), "deer": second}
    with game_with(isolated=isolated, **mods) as game:
        game.wait(1)
        game.wait(9)
        assert [(one.system, one.tick) for one in game.faults] == [("deer:hear", 3)]
        assert (game.state("lava"), game.state("deer")) == ({"steps": 20}, {"n": 4})
        verified(game)


def test_a_wish_reaches_listeners_only_if_it_is_granted():
    replies = [reply(effect("bomb:go"), difficulty=odds) for odds in (1000, 0)]
    mods = {"words": (WORDS, ""), "bomb": BLAST, "log": LOG, "bad": listener("1 / 0")}
    folders = [write_mod(name, code, manifest=more) for name, (code, more) in mods.items()]
    with Session.new(**FLAT, setup=scripted(*replies, mods=folders)) as game:
        assert game.wish("boom").outcome == "failed"
        assert (game.state("log"), game.suspended, list(game.faults)) == ({}, [], [])
        assert game.wish("boom").outcome == "granted"
        assert (len(game.state("log")["log"]), [one.mod for one in game.faults]) == (1, ["bad"])
        verified(game)


LATER = emitter(
    "for amount, after in enumerate([3 * DAY, 7, 7]): "
    "deed.emit('words:harm', deed.at, 0, {'amount': amount}, after=after)"
)


def heard(game):
    return [(entry[0], entry[-1]) for entry in game.state("log").get("log", [])]


@pytest.mark.parametrize("isolated", [False, True])
def test_a_delayed_signal_is_heard_on_its_tick_in_order_also_after_a_save(isolated):
    with game_with(isolated=isolated, words=WORDS, bomb=LATER, log=LOG) as game:
        game.do("go", (30, 30))
        game.wait(6)
        assert heard(game) == []
        game.save("waiting.lw")
        setup = Setup(mods=[mod.place for mod in game.modset.mods if mod.linked])
    with Session.open("waiting.lw", setup) as game:
        game.wait(4 * DAY)
        assert heard(game) == [(8, 1), (8, 2), (3 * DAY + 1, 0)]
        verified(game)


def test_undo_and_preview_take_a_delayed_signal_back():
    with game_with(words=WORDS, bomb=LATER, log=LOG) as game:
        before = game.world_hash
        game.preview("go", (30, 30))
        game.mark()
        game.do("go", (30, 30))
        game.undo()
        assert game.world_hash == before
        game.wait(20)
        assert heard(game) == []


def test_a_delayed_signal_waits_while_its_mod_is_gone_and_follows_its_changes():
    with game_with(words=WORDS, bomb=LATER, log=LOG) as game:
        game.do("go", (30, 30))
        game.save("a.lw")
    with Session.migrate("a.lw") as game:
        game.wait(100)
        game.save("b.lw")
    renamed = WORDS.replace('"harm"', '"hurt"').replace('"minimum": 0', '"maximum": 1')
    renamed = renamed.replace('"default": 1', '"default": -5')
    words = write_mod("words", renamed, version="2", manifest="[renames]\nsignals.harm = 'hurt'")
    with Session.migrate("b.lw", Setup(mods=[words, "log-1.0.0"])) as game:
        game.wait(1)
        assert heard(game) == [(102, 1), (102, -5)]


def test_a_delayed_signal_that_its_mod_no_longer_declares_is_dropped_when_due():
    with game_with(words=WORDS, bomb=LATER) as game:
        game.do("go", (30, 30))
        game.save("a.lw")
    with Session.migrate("a.lw", Setup(mods=[write_mod("words", version="2")])) as game:
        game.wait(100)
        assert (len(game.world.agenda), list(game.faults)) == (1, [])


def test_too_many_delayed_signals_are_a_fault_of_their_emitter():
    flood = emitter("while True: deed.emit('words:harm', after=5)")
    with game_with(words=WORDS, bomb=flood) as game:
        assert "too many delayed signals" in game.do("go", (30, 30)).reason
        assert not game.world.agenda


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        ("deed.emit('words:hurt')", "there is no signal 'words:hurt'. Did you mean"),
        ("deed.emit('dice:harm')", 'Add dice = "*" to [requires]'),
        ("deed.emit('words:harm', params={'amount': -1})", "amount"),
        ("deed.emit('words:harm', params={'amont': 1})", "amont"),
        ("deed.emit('words:harm', (1.5, 2))", "whole number"),
        ("deed.emit('words:harm', radius=3)", "'radius' needs 'at'"),
        ("deed.emit('words:harm', after=-1)", "`after` must be a whole number"),
    ],
)
def test_a_wrong_emit_names_the_line_and_the_fix(call, advice):
    with game_with(words=WORDS, bomb=emitter(call)) as game:
        receipt = game.do("go", (30, 30))
    assert (receipt.outcome, receipt.mod) == ("fault", "bomb")
    assert advice in receipt.reason
    assert f"plugin.py, line 4: {call}" in receipt.reason


def test_a_fill_cannot_emit_and_a_generators_signals_are_not_heard():
    code = """
@hookimpl
def landwright_generators():
    return [Generator("land", lambda land: land.emit("words:harm"))]

@hookimpl
def landwright_layers():
    return [Layer("moss", fill=FILL)]
"""
    mods = [write_mod("words", WORDS), write_mod("log", LOG[0], manifest=LOG[1])]
    quiet = write_mod("maker", code.replace("FILL", "None"), manifest=needs("words"))
    with Session.new(size=64, generator="land", setup=Setup(mods=[*mods, quiet])) as game:
        assert heard(game) == []
    fill = "lambda work: work.emit('words:harm')"
    noisy = write_mod("maker", code.replace("FILL", fill), manifest=needs("words"))
    with pytest.raises(ModFault, match="a fill, an upgrade or a view cannot emit"):
        Session.new(**FLAT, setup=Setup(mods=[*mods, noisy]))


def test_a_listener_of_an_absent_optional_mods_signal_is_left_out():
    with game_with(log=(LOG[0], '[optional]\nwords = "*"')) as game:
        assert not game.faults
    with pytest.raises(ModFault, match='Add words = "\\*" to'):
        game_with(words=WORDS, log=LOG[0])


def test_a_library_may_use_what_a_dependant_shares_and_nothing_else():
    library = """
@hookspec
def library_heat(mod): ...

@hookimpl
def landwright_verbs(mod):
    (layer,) = mod.gather("library_heat").values()
    return [
        Verb("warm", lambda deed: deed.add(layer, *deed.at, 5)),
        Verb("pry", lambda deed: deed.add("stove:embers", *deed.at, 5)),
    ]
"""
    stove = """
@hookimpl
def landwright_layers():
    return [Layer("embers")]

@hookimpl
def library_heat(mod):
    return mod.share("embers")
"""
    with game_with(library=library, stove=(stove, needs("library"))) as game:
        game.do("warm", (3, 4))
        assert np.argwhere(game.layer("embers") == 5).tolist() == [[4, 3]]
        assert "without depending on it" in game.do("pry", (3, 4)).reason
