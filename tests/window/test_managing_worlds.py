"""Naming, renaming, deleting and exporting worlds, and the file browser, in the real window."""

import os
import shutil
from pathlib import Path

import pytest
from PIL import Image

from clicks import press
from kit import FLAT, install, landwright, report, script, step, verb_mod, write_mod
from landwright import Session
from landwright.game.loop import GameLoop
from mod_index import built, enabled, release
from player import MIDDLE

TRASH = Path("user/Trash/files")  # under the test's own XDG_DATA_HOME
HERD = """
def put(deed):
    deed.entities("cow").spawn(x=CELL, y=CELL)
@hookimpl
def landwright_entities():
    return [EntityType("cow")]
@hookimpl
def landwright_verbs():
    return [Verb("put", put, cost=1)]
"""


@pytest.fixture(autouse=True)
def user_folder(home):
    """On the same drive as the saves, so that the trash is the one in this folder."""
    Path("user").mkdir()


def enter(player, text):
    """Type into the line of a browser or a prompt, which needs no click."""
    player.until(lambda state: not state["tasks"])
    player.do("key", "ctrl+a", "BackSpace")
    player.do("type", "--delay", 2, "--", text)
    player.do("key", "Return")


def refused(player):
    return player.until(lambda state: state["remark"])["remark"]


def files(player):
    state = player.until(lambda state: not state["tasks"])
    return [name[5:] for name in state["spots"] if name.startswith("file ")]


def test_a_world_is_named_renamed_while_open_and_put_in_the_trash(play, home):
    (home / "saves").mkdir(parents=True)
    landwright("run", script(**FLAT), "-o", home / "saves" / "Taken.lw")
    player = play()
    press(player, "New world")
    for _ in range(3):
        press(player, "previous size")
    state = player.fill("name", "taken")
    assert (state["field"], "already a world" in state["remark"]) == ("taken", True)
    player.fill("name", "My isle")
    press(player, "Create")
    player.until(lambda state: state["screen"])
    player.stroke(MIDDLE)
    assert player.save()["path"] == str(home / "saves" / "My isle.lw")

    deeds = player.stroke(MIDDLE)["deeds"]
    player.do("key", "ctrl+o")
    press(player, "Rename")
    enter(player, "why?")
    assert "cannot have ?" in refused(player)
    player.do("key", "BackSpace", "Return")
    player.until(lambda state: "why.lw" in state["spots"])
    assert report("verify", player.save()["path"])["deeds"] == deeds
    assert sorted(path.stem for path in home.glob("saves/*.lw")) == ["Taken", "why"]

    press(player, "Delete")
    player.on("Delete why?")
    player.do("key", "Return")
    assert "why.lw" in player.on("Saves")["spots"]
    press(player, "Delete")
    press(player, "Move to the trash")
    state = player.until(lambda state: state["page"] == "Saves" and "why.lw" not in state["spots"])
    assert report("verify", TRASH / "why.lw")["deeds"] == deeds
    player.until(lambda state: state["unsaved"] and state["path"] is None)


def test_a_world_is_kept_if_another_game_has_it_or_there_is_no_trash(play, home, good_save):
    def delete():
        press(player, "good.lw")
        press(player, "Delete")
        press(player, "Move to the trash")

    def kept_because(words):
        delete()
        assert words in player.until(lambda state: state["trouble"])["trouble"]
        assert report("inspect", "good.lw")["deeds"] == 200
        press(player, "OK")

    other = GameLoop(Session.open("good.lw"), Path("good.lw"))
    other.do(other.autosave.write).result()
    player = play()
    press(player, "Saves")
    kept_because("open in another game")
    other.finish()
    TRASH.parent.touch()
    kept_because("so it was kept")
    assert len(list(home.glob("saves/autosaves/*"))) == 1

    TRASH.parent.unlink()
    delete()
    player.until(lambda state: "There are no saves yet." in state["texts"].get("page", ()))
    assert len(list(TRASH.iterdir())) == 2
    press(player, "Back")
    assert "Continue" not in player.on("Menu")["spots"]


def test_each_export_is_what_its_command_writes(play):
    install(write_mod("herd", HERD))
    landwright("run", script(step("put"), step("raise", repeat=9), **FLAT), "-o", "w.lw")
    player = play()
    press(player, "Saves")
    for title, file, *command in (
        ("Map", "w-map.png", "render"),
        ("Time-lapse", "w-time-lapse.gif", "render"),
        ("World with its mods", "w-bundle.lw", "bundle"),
        ("Height map", "w-heights.png", "export"),
        ("RAW height map", "w-terrain.raw", "export"),
        ("3D model", "w-model.glb", "export"),
        ("Numbers", "w-cells.npy", "export"),
        ("Creatures and things", "w-table.csv", "export", "--entities", "cow"),
    ):
        press(player, "Export", title, "Export...", "Save", "OK")
        landwright(
            command[0], "w.lw", *command[1:], "-o", f"expected{Path(file).suffix}", "--overwrite"
        )
        assert Path("user", file).read_bytes() == Path(f"expected{Path(file).suffix}").read_bytes()
        press(player, "w.lw")

    earlier = Path("user/w-map.png").read_bytes()
    press(player, "Export")
    player.click_on("tick", 0)
    press(player, "Export...", "Save", "Keep it")
    assert Path("user/w-map.png").read_bytes() == earlier
    player.do("key", "Return")
    press(player, "Replace it")
    press(player, "OK")
    landwright("render", "w.lw", "--tick", 0, "-o", "start.png")
    assert Path("user/w-map.png").read_bytes() == Path("start.png").read_bytes() != earlier

    world = Path("w.lw").read_bytes()
    press(player, "Export", "World with its mods", "Export...")
    enter(player, str(Path("w.lw").absolute()))
    press(player, "Replace it")
    assert "the world itself" in player.until(lambda state: state["trouble"])["trouble"]
    assert Path("w.lw").read_bytes() == world


def test_the_browser_lists_filters_and_opens_any_file(play, good_save):
    odd = os.fsdecode(b"not utf-8 \xff\t<red>.lw")
    Path("user/many").mkdir()
    for number in range(2000):
        Path(f"user/many/{number}.lw").touch()
    for name in ("notes.txt", ".hidden.lw", "two\nlines"):
        Path("user", name).touch()
    Path("user/loop").symlink_to("loop")
    os.mkfifo("user/pipe.lw")
    Path("user/gone").mkdir()
    shutil.move("good.lw", Path("user", odd))
    player = play()
    press(player, "Saves")
    press(player, "Open a file...")
    assert files(player) == ["gone", "many", odd]
    press(player, "next kind")
    press(player, "hidden")
    assert {"notes.txt", ".hidden.lw"} < set(files(player))

    Path("user/gone").rmdir()
    press(player, "file gone")
    player.until(lambda state: "cannot be opened" in " ".join(state["texts"]["page"]))
    press(player, "Up")
    press(player, "file many")
    assert files(player)[:11] == [f"{number}.lw" for number in range(11)]
    player.do("click", 5)
    player.until(lambda state: "file 0.lw" not in state["spots"])
    enter(player, "~/many/nothing")
    assert "no such file" in refused(player)
    enter(player, "1999")
    assert "1999.lw is damaged" in player.until(lambda state: state["trouble"])["trouble"]
    assert "1999" in press(player, "OK")["texts"]["page"]

    enter(player, Path("user").absolute().as_uri())
    press(player, f"file {odd}")
    press(player, "Choose")
    player.until(lambda state: state["deeds"] == 200)
    player.quit()
    assert "Continue" in play().on("Menu")["spots"]


def test_a_zipped_save_is_browsed_for_and_is_never_written_over(play, good_save, home):
    mailed = Path(shutil.make_archive("user/mail", "zip", ".", "good.lw"))
    before, player = mailed.read_bytes(), play()
    press(player, "Saves", "Open a file...", "file mail.zip", "Choose")
    player.until(lambda state: state["deeds"] == 200)
    player.do("key", "ctrl+s")
    player.until(lambda state: (home / "saves" / "mail.lw").exists())
    assert mailed.read_bytes() == before


def test_mods_indexes_lists_of_mods_and_attachments_are_browsed_for(play):
    verb_mod("plain", "pass", folder="user/plain")
    Path("user/empty").mkdir()
    release("one", index="user/shelf")
    release("two", index="user/shelf")
    built("user/shelf")
    install("heightmap")
    Image.new("L", (8, 8), 255).save("user/white.png")
    player = play()
    press(player, "Mods", "Install a file...", "file empty", "Choose this folder")
    assert "is not a mod" in player.until(lambda state: state["trouble"])["trouble"]
    press(player, "OK", "Up", "file plain", "Choose this folder", "Install")
    player.on("Mods")
    press(player, "Add an index...", "file shelf", "Choose this folder")
    player.on("Mods")
    for mod in ("one", "two"):
        player.fill("search", mod)
        press(player, f"tick {mod}")
    press(player, "Install 2 mods")
    press(player, "Install")
    player.on("Mods")
    assert sorted(enabled()) == ["heightmap", "one", "plain", "two"]

    press(player, "Export", "New folder")
    enter(player, "lists")
    press(player, "Save", "OK", "Install a file...", "file lists", "file default.lock", "Choose")
    player.on("Create the profile default-2?")
    press(player, "Cancel", "Back", "New world")

    player.on("NewWorld")
    press(player, "previous generator")
    press(player, "browse image", "place Home folder", "file white.png", "Choose")
    player.on("NewWorld")
    press(player, "Create")
    player.until(lambda state: state["screen"])
    with Session.open(player.save()["path"]) as game:
        assert game.layer().min() == game.layer().max() > 0
