"""The game behind the window, driven with no display: nothing that a player does loses a deed."""

import json
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from kit import FLAT, install, parts_of, verb_mod
from landwright import InvalidInput, Session, Setup, Snapshot, verify
from landwright.game.loop import GameLoop
from landwright.game.news import Notice


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temp"))
    for folder in ("temp", "worlds"):
        Path(folder).mkdir()
    return tmp_path / "worlds" / "world.lw"


@contextmanager
def playing(path):
    setup = Setup(isolated=True)
    game = GameLoop(
        Session.open(path, setup) if path.exists() else Session.new(**FLAT, setup=setup), path
    )
    try:
        yield game
    finally:
        game.kept = game.finish()


def click(game, x, verb="core_verbs:raise"):
    game.inputs.press(Snapshot(targets=((x, 5),), verb=verb))
    game.inputs.release()


def save(game):
    game.save()
    while not (isinstance(news := game.news.get(timeout=60), Notice) and "Saved" in news.text):
        pass
    return news.text


def clicks_in(path):
    verify(path)
    lines = map(json.loads, parts_of(path)["timeline.jsonl"].splitlines())
    return [line["at"][0] for line in lines if "verb" in line]


def test_undo_and_save_meet_the_strokes_that_came_before_them_however_slow_the_verb(path):
    install(verb_mod("slow", "time.sleep(0.2)\nheight += 1", top="import time"))
    with playing(path) as game:
        click(game, 1, "slow:go")
        click(game, 2, "slow:go")
        game.undo()
        click(game, 3, "slow:go")
        game.save()
        click(game, 4, "slow:go")
    assert (clicks_in(path), clicks_in(game.kept)) == ([1, 3], [1, 3, 4])


@pytest.mark.parametrize("exists", [False, True])
def test_two_games_on_one_file_do_not_replace_each_others_save(path, exists):
    if exists:
        with playing(path) as game:
            game.save()
    with playing(path) as first, playing(path) as second:
        click(first, 1)
        save(first)
        click(second, 2)
        assert "left alone" in save(second)
        for game, x in ((first, 3), (second, 4)):
            click(game, x)
            assert "left alone" not in save(game)
    assert (clicks_in(path), clicks_in(path.with_name("world-2.lw"))) == ([1, 3], [2, 4])


def test_a_save_made_while_the_window_was_opening_is_left_alone(path):
    with Session.new(**FLAT) as other:
        other.save(path)
        opened = Session.open(path)
        other.do("raise", (9, 5))
        other.save(path, overwrite=True)
    game = GameLoop(opened, path)
    assert "left alone" in save(game)
    game.finish()
    assert clicks_in(path) == [9]


def test_unsaved_deeds_go_wherever_there_is_room(path, home):
    def quit_with(blocked):
        with playing(path) as game:
            click(game, 7)
            for folder in blocked:
                folder.rename(f"{folder}-moved")
                folder.touch()
        return game.kept

    (home / "saves").mkdir(parents=True)
    assert quit_with([home / "saves"]) == path.with_name("world-unsaved.lw")
    kept = quit_with([path.parent])
    assert (kept.parent.name, clicks_in(kept)) == ("temp", [7])


def test_if_there_is_no_room_anywhere_the_player_is_told(path, home, monkeypatch):
    home.mkdir()
    (home / "saves").touch()
    game = GameLoop(Session.new(**FLAT), None)
    click(game, 7)
    monkeypatch.setattr(tempfile, "tempdir", str(home / "saves"))
    with pytest.raises(InvalidInput, match="latest deeds could not be saved"):
        game.finish()
