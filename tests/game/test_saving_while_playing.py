"""The game goes on while a save is written, and nothing that happens meanwhile is lost."""

import os
import shutil
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from kit import FLAT
from landwright import Session, Setup, Snapshot, verify
from landwright.base.home import Home
from landwright.game.autosave import Schedule
from landwright.game.journal import crashes, recovery
from landwright.game.loop import GameLoop


@contextmanager
def slow_disk():
    """Each thread that starts in the block waits, at its first sync, until the block ends."""
    over = threading.Event()

    def hold(_frame, event, function):
        if event == "c_call" and function is os.fsync:
            over.wait()

    threading.setprofile(hold)
    try:
        yield
    finally:
        threading.setprofile(None)
        over.set()


def click(game, deeds):
    game.inputs.click(Snapshot(targets=((5, 5),), verb="core_verbs:raise"))
    until(lambda: game.status.deeds == deeds)


def until(ready):
    for _ in range(3000):
        if ready():
            return
        time.sleep(0.01)
    raise AssertionError("the game did not go on")


def recovered_deeds(crashed_home):
    (found,) = crashes.crashed(Home.find(crashed_home))
    return verify(recovery.recover(found, Setup(home=crashed_home)).path).summary.deeds


@pytest.fixture
def game():
    game = GameLoop(Session.new(**FLAT), Path("world.lw"), Schedule(seconds=3600))
    yield game
    game.finish(rescue=False)


def test_deeds_during_a_save_are_played_journalled_and_still_unsaved(game, home):
    click(game, 1)
    with slow_disk():
        game.save()
        click(game, 2)
        assert not Path("world.lw").exists()
        shutil.copytree(home, "during")  # as if the game were killed now
    game.do().result()
    assert (verify("world.lw").summary.deeds, game.status.unsaved) == (1, True)
    shutil.copytree(home, "after")
    assert recovered_deeds("during") == recovered_deeds("after") == 2


def test_a_second_save_follows_the_first_without_holding_up_the_game(game):
    click(game, 1)
    with slow_disk():
        game.save()
        click(game, 2)
        game.save()
        click(game, 3)
    game.do().result()
    assert (verify("world.lw").summary.deeds, game.status.unsaved) == (3, False)


def test_an_autosave_does_not_hold_up_the_game(home):
    game = GameLoop(Session.new(**FLAT), None, Schedule(seconds=0))
    with slow_disk():
        click(game, 1)
        click(game, 2)
        assert not list(home.glob("saves/autosaves/*.lw"))
    game.finish(rescue=False)
    assert verify(min(home.glob("saves/autosaves/*.lw"))).summary.deeds == 1
