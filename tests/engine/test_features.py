"""A feature adds to the land of every new world."""

import pytest

from kit import FLAT, PLAIN, game_with, write_mod
from landwright import ModFault, Session, Setup, verify

MOUND = """
def mound(work):
    work.layer("height")[5, 5] += 100
    work.emit("built")
    %s

def note(work):
    work.layer("seen")[:] = work.whole("height")

@hookimpl
def landwright_features(): return [Feature("mound", mound)]
@hookimpl
def landwright_layers(): return [Layer("seen", fill=note)]
@hookimpl
def landwright_signals(): return [Signal("built")]
@hookimpl
def landwright_listeners(): return [Listener("hear", lambda event: 1 / 0, on="built")]
"""


def test_it_runs_after_the_generator_and_before_the_fills_and_nobody_hears_it():
    setup = Setup(mods=[write_mod("barrows", MOUND % "")])
    with Session.new(**FLAT, setup=setup) as game:
        assert game.layer()[5, 5] == game.layer("seen")[5, 5] == PLAIN + 100
        assert game.suspended == []
        game.save("a.lw", lean=True)
    assert verify("a.lw", setup).summary.world_hash == game.world_hash


def test_a_world_that_gets_the_mod_later_is_left_alone():
    with Session.new(**FLAT) as game:
        game.save("a.lw")
    with Session.migrate("a.lw", Setup(mods=[write_mod("barrows", MOUND % "")])) as game:
        assert game.layer("seen")[5, 5] == PLAIN


def test_a_refusal_leaves_it_out():
    with game_with(barrows=MOUND % "work.add('height', 6, 6, 9); raise Refusal('no')") as game:
        assert (game.layer() == PLAIN).all()


def test_a_fault_names_it():
    with pytest.raises(ModFault, match="failed to make a world with barrows:mound"):
        game_with(barrows=MOUND % "1 / 0")
