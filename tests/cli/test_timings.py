"""Each contribution is charged its own time. Mods burn set amounts of CPU, whatever the load."""

from pathlib import Path

import pytest

from kit import FLAT, install, landwright, needs, report, script, step, verb_mod, write_mod
from landwright import Session, Setup

BURN = """
    import time
    def burn(units):
        began = time.thread_time()
        while time.thread_time() - began < units * 0.02: pass
"""
SLOW = (
    BURN
    + """
    def roll(rng, notation):
        burn(6)
        return Roll(notation, (1,), 1)
    @hookimpl
    def landwright_verbs(): return [Verb("dig", lambda deed: burn(2))]
    @hookimpl
    def landwright_services(): return [Service("serve", lambda work: burn(3))]
    @hookimpl
    def landwright_signals(): return [Signal("bell")]
    @hookimpl
    def landwright_listeners(): return [Listener("hear", lambda event: burn(4), on="bell")]
    @hookimpl
    def landwright_modifiers():
        return [Modifier("tax", verbs=["dig"], veto=lambda view, command: burn(5))]
    @hookimpl
    def landwright_dice(): return [Dice("loaded", roll=roll)]
    @hookimpl
    def landwright_systems():
        return [System("nap", lambda work: time.sleep(0.05), on=None, period=5)]
"""
)


@pytest.mark.linux("telling sleep from waiting for a CPU")
def test_a_callees_time_is_its_own():
    body = """
        deed.invoke("slow:dig", deed.at)
        deed.call("slow:serve")
        deed.emit("slow:bell")
        deed.dice.roll("d6")
        burn(1)
    """
    slow = write_mod("slow", SLOW, manifest=needs("dice"))
    install(slow, verb_mod("god", body, top=BURN, manifest=needs("slow", "dice")))
    landwright("run", script(step("go"), step("dig"), {"wait": 8}, **FLAT), "-o", "a.lw")
    assert "timings" not in report("verify", "a.lw")

    timings = report("verify", "a.lw", "--timings")["timings"]
    found = {one["contribution"]: one for one in timings["contributions"]}
    units = {
        name: (one["kind"], one["ticks"], int((one["seconds"] - one["asleep"]) / 0.02))
        for name, one in found.items()
    }
    assert units == {
        "worldgen:flat": ("generator", 1, 0),
        "god:go": ("verb", 1, 1),
        "slow:dig": ("verb", 2, 4),
        "slow:serve": ("service", 1, 3),
        "slow:hear": ("listener", 1, 4),
        "slow:tax": ("modifier", 2, 10),
        "slow:loaded": ("dice", 1, 6),
        "slow:nap": ("system", 2, 0),
    }
    assert (found["slow:nap"]["asleep"] > 0.09, found["slow:nap"]["ticks_asleep"]) == (True, 2)
    assert 0.1 <= found["slow:tax"]["worst"] < found["slow:tax"]["seconds"]
    mods = {one["mod"]: one["seconds"] for one in timings["mods"]}
    own = [one["seconds"] for one in found.values() if one["mod"] == "slow"]
    assert (next(iter(mods)), mods["slow"]) == ("slow", pytest.approx(sum(own)))
    assert sum(mods.values()) + timings["engine"] == pytest.approx(timings["seconds"])

    text = landwright("verify", "a.lw", "--timings").stdout.partition("Timings")[2]
    names = [line.split()[0] for line in text.splitlines()[1:]]
    assert (names[0], {*found, *mods} <= {*names}) == ("slow", True)


def test_contributions_that_share_a_name_are_timed_apart():
    code = """
        def dig(deed): deed.call("dig")
        @hookimpl
        def landwright_verbs(): return [Verb("dig", dig)]
        @hookimpl
        def landwright_services(): return [Service("dig", lambda work: None)]
        @hookimpl
        def landwright_layers(): return [Layer("dig", fill=lambda work: None)]
    """
    install(write_mod("m", code))
    landwright("run", script(step("m:dig"), **FLAT), "-o", "a.lw")
    found = report("verify", "a.lw", "--timings")["timings"]["contributions"]
    own = {(one["kind"], one["ticks"]) for one in found if one["contribution"] == "m:dig"}
    assert own == {("verb", 1), ("service", 1), ("fill", 1)}


def test_timing_changes_no_byte_of_a_save_and_takes_add_up():
    for name in ("plain", "timed"):
        with Session.new(**FLAT, setup=Setup(isolated=True)) as game:
            total = game.take_timings() if name == "timed" else None
            for x in range(3):
                game.do("roughen", (x, 9))
                if total is not None:
                    total.add(game.take_timings())
            game.save(f"{name}.lw")
    assert Path("plain.lw").read_bytes() == Path("timed.lw").read_bytes()
    assert total["core_verbs:roughen"].ticks == 3


@pytest.mark.parametrize(
    "timings", ["{'nobody:go': (1, 0, 1, 0, 1)}", "{'liar:go': (float('nan'), 0, 1, 0, 1)}"]
)
def test_a_worker_whose_timings_make_no_sense_is_replaced(timings):
    body = f"""
        from landwright.engine import timer
        timer.Timer.take = lambda self: {timings}
    """
    with Session.new(**FLAT, setup=Setup(mods=[verb_mod("liar", body)], isolated=True)) as game:
        game.take_timings()
        assert game.do("go", (9, 9)).outcome == "done"
        assert game.take_timings() == {}
        assert game.do("raise", (9, 9)).outcome == "done"
