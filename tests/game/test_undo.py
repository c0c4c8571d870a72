"""Undo and redo, in the game loop and in the Python API."""

from contextlib import contextmanager

import pytest

from kit import FLAT, install, parts_of, verb_mod
from landwright import Session, Setup, Snapshot, verify
from landwright.game.loop import GameLoop
from landwright.game.news import Confirmation

OFF_THE_MAP = 999


@contextmanager
def paused_game():
    """Time passes only on the ticks of clicks, and when a test waits."""
    game = GameLoop(Session.new(**FLAT, setup=Setup(isolated=True)), None)
    game.paused = True
    try:
        yield game
    finally:
        game.finish(rescue=False)


def click(game, x, verb="core_verbs:raise"):
    game.inputs.click(Snapshot(targets=((x, 5),), verb=verb))


def summary(game):
    return game.do(lambda: game.session.summary).result()


def wait(game, ticks):
    game.do(lambda: game.session.wait(ticks))


def questions(game):
    summary(game)
    news = (game.news.get() for _ in range(game.news.qsize()))
    return [one for one in news if isinstance(one, Confirmation)]


def test_refused_clicks_cost_neither_undo_nor_redo():
    with paused_game() as game:
        before = summary(game)
        click(game, 1)
        click(game, 2)
        both = summary(game)
        game.undo()
        for _ in range(101):
            click(game, OFF_THE_MAP)
        game.redo()
        assert summary(game) == both
        game.undo()
        game.undo()
        assert (summary(game), both.deeds) == (before, 2)


def test_an_undo_of_over_half_a_minute_asks_first():
    with paused_game() as game:
        click(game, 1)
        wait(game, 599)
        game.undo()
        assert (questions(game), summary(game).deeds) == ([], 0)

        click(game, 2)
        wait(game, 600)
        later = summary(game)
        game.undo()
        (question,) = questions(game)
        assert "0:30" in question.text
        assert summary(game) == later
        question.action()
        assert summary(game).deeds == 0

        wait(game, 601)
        game.redo()
        (question,) = questions(game)
        question.action()
        assert summary(game) == later


def test_redo_needs_no_energy_and_gives_back_what_systems_did():
    install("volcano", verb_mod("dear", "height += 1", cost=900))
    with paused_game() as game:
        click(game, 30, "volcano:erupt")
        wait(game, 500)
        first = summary(game)
        click(game, 2, "dear:go")
        wait(game, 100)
        second = summary(game)
        game.undo()
        game.undo()
        wait(game, 7)
        game.redo()
        assert summary(game) == first
        game.redo()
        assert (summary(game), second.deeds) == (second, 2)


@pytest.mark.parametrize("isolated", [False, True])
def test_a_redone_game_is_saved_as_if_nothing_was_undone(isolated):
    with Session.new(**FLAT, setup=Setup(isolated=isolated)) as game:
        game.wait(3)
        for x in (10, 20, 30):
            game.mark()
            game.wait(2)  # this joins the run of inputs that was open at the mark
            game.do("roughen", (x, 9))
            game.wait(700)
        game.save("straight.lw")
        assert [game.undo() for _ in range(4)] == [True, True, True, False]
        assert game.summary.ticks == 3
        for _ in range(3):
            game.wait(50)
            assert game.redo()
        assert not game.redo()
        game.save("redone.lw")
    assert parts_of("redone.lw") == parts_of("straight.lw")
    assert verify("redone.lw").summary.deeds == 3


def test_each_redo_gives_back_the_moment_before_its_undo():
    with Session.new(**FLAT) as game:
        for x in (10, 20):
            game.mark()
            game.do("raise", (x, 9))
        moments = []
        for _ in range(2):
            game.wait(2000)
            moments.append(game.summary)
            game.undo()
        while game.redo():
            assert game.summary == moments.pop()
            game.save("redone.lw", overwrite=True)
            verify("redone.lw")
        assert moments == []


def test_a_new_deed_or_mark_ends_redo():
    with Session.new(**FLAT) as game:
        for forward in (lambda: game.do("lower", (9, 9)), game.mark):
            game.mark()
            game.do("raise", (30, 30))
            game.undo()
            forward()
            now = game.world_hash
            assert (game.redo(), game.world_hash) == (False, now)


def test_the_last_hundred_marks_are_kept():
    with Session.new(**FLAT, creative=True) as game:
        hashes = []
        for n in range(103):
            hashes.append(game.world_hash)
            game.mark()
            game.do("raise", (n % 64, 9))
        while game.undo():
            assert game.world_hash == hashes.pop()
        assert len(hashes) == 3
