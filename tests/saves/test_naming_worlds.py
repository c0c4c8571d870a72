"""Naming and renaming a world never costs one."""

import shutil
from pathlib import Path

import pytest

from kit import FLAT, report
from landwright import Session
from landwright.base.errors import InvalidInput
from landwright.base.home import Home
from landwright.game.autosave import Schedule
from landwright.game.journal import crashes
from landwright.game.loop import GameLoop
from landwright.saves import filing, library, names, needs


@pytest.fixture
def world(home):
    """A save outside the home, which the library remembers."""
    Path("elsewhere").mkdir()
    with Session.new(**FLAT) as game:
        game.save(path := Path("elsewhere/old.lw").resolve())
    needs.note_written(Home(home), path)
    return path


def opened(path):
    return GameLoop(Session.open(path), path, Schedule(kept=2))


def listed(home):
    return sorted(library.world_name(Home(home), path) for path, _ in library.paths(Home(home)))


@pytest.mark.parametrize(
    "name",
    [
        "",
        " ",
        "a/b",
        "..",
        "a\\b",
        "what?",
        "CON",
        "nul.txt",
        "com1",
        "end.",
        "\0",
        "\u202e",
        "島" * 60,
    ],
)
def test_a_name_that_some_system_refuses_is_refused(name, home, world):
    with pytest.raises(InvalidInput):
        filing.rename(Home(home), world, name)
    assert list(world.parent.iterdir()) == [world]


@pytest.mark.parametrize("name", ["Остров 島 🌋", "v1.2 [draft]", "OLD", "Console", "a-autosave-1"])
def test_a_renamed_world_takes_its_autosaves_and_its_place_in_the_list(name, home, world):
    game = opened(world)
    for _ in range(2):
        game.do(game.autosave.write).result()
    game.finish()
    new = filing.rename(Home(home), world, f" {name} ")
    assert list(world.parent.iterdir()) == [new] == [world.with_name(f"{name}.lw")]
    assert listed(home) == [name] * 3
    assert str(world) not in {need.path for need in needs.known(Home(home))}

    game = opened(new)
    game.do(game.autosave.write).result()
    game.finish()
    assert listed(home) == [name] * 3


def test_the_autosave_of_a_world_that_was_never_saved_can_take_that_worlds_name(home, world):
    game = opened(world)
    game.do(game.autosave.write).result()
    game.finish()
    (autosave,) = library.autosaves_of(Home(home), world)
    world.unlink()
    assert names.path_for(Home(home), world.parent, "old", autosave) == world


@pytest.mark.parametrize("name", ["Café", "CAFÉ", "Cafe\u0301"])
def test_a_name_that_is_taken_is_refused_in_any_spelling(name, home, world):
    other = world.with_name("Café.lw")
    other.write_text("another world")
    with pytest.raises(InvalidInput, match="already a world"):
        filing.rename(Home(home), world, name)
    assert (other.read_text(), world.exists()) == ("another world", True)


def test_a_world_that_another_game_has_open_is_not_renamed(home, world):
    game = opened(world)
    with pytest.raises(InvalidInput, match="open in another game"):
        filing.rename(Home(home), world, "new")
    game.finish()
    assert list(world.parent.iterdir()) == [world]


def test_a_running_game_saves_and_recovers_under_its_new_name(home, world):
    game = opened(world)
    game.do(lambda: (game.session.do("raise", (9, 9)), game.autosave.note_change())).result()
    new = game.do(lambda: game.autosave.rename("new")).result()
    assert library.is_open(Home(home), new)
    game.do(lambda: shutil.copytree(home / "journals", "crashed/journals")).result()
    assert [one.name for one in crashes.crashed(Home(Path("crashed")))] == ["new"]
    game.do(game.autosave.save).result()
    game.finish()
    assert list(world.parent.iterdir()) == [new]
    assert report("verify", new)["deeds"] == 1


def test_a_renamed_autosave_becomes_a_world_that_is_never_rotated_away(home, world):
    game = opened(world)
    game.do(game.autosave.write).result()
    game.finish()
    (autosave,) = library.autosaves_of(Home(home), world)
    assert filing.rename(Home(home), autosave, "kept") == home / "saves" / "kept.lw"


def test_a_new_world_avoids_the_names_of_saves_and_of_games_not_yet_saved(home):
    (home / "saves").mkdir(parents=True)
    (home / "saves" / "ISLE.lw").touch()
    game = GameLoop(Session.new(**FLAT), names.unused(Home(home), "Isle"))
    assert (game.status.path.stem, names.unused(Home(home), "Isle").stem) == ("Isle 2", "Isle 3")
    game.finish()
