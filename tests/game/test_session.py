"""The Python API, and the rules of a tick."""

import subprocess
import sys
import warnings

import numpy as np
import pytest

from kit import CRATERS, FLAT, PLAIN, install, parts_of, report, script, step, verb_mod, write_mod
from landwright import InvalidInput, LandwrightError, Session, Setup, Snapshot, verify

AIM = {"verb": "core_verbs:raise", "targets": ((5, 5),)}


@pytest.fixture
def game():
    with Session.new(**FLAT, setup=Setup(mods=[CRATERS])) as session:
        yield session


@pytest.mark.parametrize(
    ("snapshot", "acts"),
    [
        (Snapshot(held=("apply",), **AIM), True),
        (Snapshot(pressed=("apply",), released=("apply",), **AIM), True),
        (Snapshot(released=("apply",), **AIM), False),
        (Snapshot(held=("jump",), **AIM), False),
        (Snapshot(held=("apply",), verb="core_verbs:raise"), False),
    ],
)
def test_a_held_button_or_a_click_between_ticks_is_a_deed(game, snapshot, acts):
    assert (game.tick(snapshot) is not None) == acts
    assert (game.summary.ticks, game.layer()[5, 5]) == (1, PLAIN + 64 * acts)


def test_a_receipt_has_the_defaults_filled_in(game):
    receipt = game.do("strike", np.array([5, 6]))
    assert (receipt.verb, receipt.at, receipt.radius) == ("craters:strike", (5, 6), 12)
    assert (dict(receipt.params), receipt.cost, receipt.tick) == ({"depth": 600}, 12, 1)


def test_numpys_numbers_do_for_pythons():
    mod = verb_mod("a", "deed.state['dry'] = (height > 0).all()\ndeed.state['top'] = height.max()")
    with Session.new(**FLAT, setup=Setup(mods=[mod])) as game:
        assert game.do("go", np.array([5, 6]), np.int64(4)).radius == 4
        game.wait(np.int32(3))
        assert game.world.state == {"a": '{"dry":true,"top":512}'}


def test_chance_differs_by_seed_and_by_deed_and_other_verbs_do_not_shift_it():
    def two_craters(seed, meddle):
        with Session.new(seed, **FLAT, setup=Setup(mods=[CRATERS])) as game:
            digests = []
            for x in (10, 30):
                if meddle:
                    game.do("roughen", (50, 50), 5)
                digests.append(game.do("strike", (x, 10), 5).digest)
            return digests

    assert two_craters(1, meddle=True) == two_craters(1, meddle=False)
    assert len({*two_craters(1, False), *two_craters(2, False)}) == 4


def test_energy_runs_out_and_comes_back_unless_the_world_is_creative():
    setup = Setup(mods=[verb_mod("dear", "height += 1", cost=600)])
    with Session.new(**FLAT, setup=setup) as game:
        game.do("go", (5, 5))
        game.wait(98)
        assert [game.do("go", (5, 5)).outcome for _ in range(2)] == ["refused", "done"]
        assert game.summary.energy == 2
        game.wait(10**6)
        assert game.summary.energy == 1000
    with Session.new(**FLAT, creative=True, setup=setup) as game:
        assert [game.do("go", (5, 5)).cost for _ in range(3)] == [0, 0, 0]
        assert game.summary.deeds == 3


@pytest.mark.parametrize(
    "misuse",
    [
        lambda game: game.do("raise", (1.5, 2)),
        lambda game: game.do("raise", (1, 2, 3)),
        lambda game: game.do("raise", (1, 2), radius=0),
        lambda game: game.do("raise", (1, 2), params={"strength": 1.5}),
        lambda game: game.tick({}),
        lambda game: Setup(mods="craters"),
        lambda game: game.wait(-1),
        lambda game: game.wait(72_000_001),
        lambda game: game.tick(Snapshot(held=("Apply!",))),
        lambda game: Session.new(size=10),
        lambda game: Session.new(seed=2**63),
    ],
)
def test_input_that_could_not_be_read_back_is_never_played(game, misuse):
    with pytest.raises(InvalidInput):
        misuse(game)
    assert game.summary.ticks == 0


def test_the_worker_and_the_callers_process_write_the_same_file(tmp_path):
    for isolated in (False, True):
        with Session.new(4, 130, setup=Setup(mods=[CRATERS], isolated=isolated)) as game:
            game.do("strike", (64, 64), 30)
            game.mark()
            game.do("raise", (64, 64))
            game.undo()
            game.do("smooth", (60, 64), 30)
            game.save(f"{isolated}.lw")
    assert (tmp_path / "True.lw").read_bytes() == (tmp_path / "False.lw").read_bytes()
    assert verify("True.lw", Setup(mods=[CRATERS])).summary.deeds == 2


def test_a_session_interrupted_mid_deed_refuses_to_write_a_file_that_would_not_verify():
    with Session.new(**FLAT, setup=Setup(mods=[verb_mod("a", "raise KeyboardInterrupt")])) as game:
        with pytest.raises(KeyboardInterrupt):
            game.do("go", (5, 5))
        with pytest.raises(LandwrightError, match="interrupted"):
            game.save("a.lw")


def test_a_mod_can_add_a_generator():
    code = """
        def ramp(land): land.layer("height")[:] = range(land.size)
        @hookimpl
        def landwright_generators(): return [Generator("ramp", ramp)]
    """
    with Session.new(0, 70, "ramp", setup=Setup(mods=[write_mod("mine", code)])) as game:
        assert game.layer()[3].tolist() == list(range(70))


@pytest.mark.parametrize("isolated", [False, True])
@pytest.mark.parametrize(
    ("misdeed", "words"), [("bytes(2**60)", "MemoryError"), ("go(deed)", "RecursionError")]
)
def test_running_out_of_memory_or_stack_is_a_fault_that_a_replay_skips(isolated, misdeed, words):
    setup = Setup(mods=[verb_mod("greedy", f"height += 1\n{misdeed}")], isolated=isolated)
    with Session.new(**FLAT, setup=setup) as game:
        clicks = [(game.click(verb, (5, 5)), 1) for verb in ("raise", "go", "raise")]
        (fault,) = game.play(clicks)
        assert (fault.tick, fault.outcome, game.layer()[5, 5]) == (2, "fault", PLAIN + 128)
        assert words in fault.reason
        assert "plugin.py, line" in fault.reason
        game.save("a.lw")
    assert b'"fault":"crash"' in parts_of("a.lw")["inputs.jsonl"]
    assert verify("a.lw", setup).summary.deeds == 2


def test_a_caller_that_makes_errors_of_warnings_does_not_change_a_deed():
    setup = Setup(mods=[verb_mod("a", "height //= 0")])
    with warnings.catch_warnings(record=True, action="error") as shown, np.errstate(all="raise"):
        game = Session.new(**FLAT, setup=setup)
        with game:
            assert game.do("go", (5, 5)).outcome == "done"
    assert "divide by zero" in str(shown[0].message)


def test_the_callers_hash_seed_and_optimisation_do_not_reach_a_mod():
    install(verb_mod("a", "height += hash('x') % 9999\nassert deed.at != (1, 1)"))
    steps = script(step("go"), step("go", 1, 1), **FLAT)
    report("run", steps, "-o", "a.lw", status=1, env={"PYTHONHASHSEED": "1"})
    assert report("verify", "a.lw", env={"PYTHONHASHSEED": "2"})["deeds"] == 1
    code = "from landwright import Session; print(Session.new(size=64).do('go', (1, 1)).outcome)"
    assert subprocess.check_output([sys.executable, "-O", "-c", code]).strip() == b"fault"


def test_too_many_targets_are_refused_however_they_are_given():
    with Session.new(**FLAT) as game, pytest.raises(InvalidInput, match="over 256 targets"):
        game.tick(Snapshot(targets=((1, 1) for _ in range(300))))
