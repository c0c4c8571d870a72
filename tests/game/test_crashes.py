"""Whatever befalls the process or the disk, the old save or the new one is whole."""

import multiprocessing
import os
import random
import shutil
import signal
import sys
import textwrap
import time
from pathlib import Path

import pytest

import killed_game
from kit import FLAT, call, error, landwright, report, script, step
from landwright import Session, Setup, verify
from landwright.base.home import Home
from landwright.game.autosave import Schedule
from landwright.game.journal import crashes, recovery
from landwright.game.loop import GameLoop
from long_games import ants, colony
from second_reader import check_worlds

KILLS = int(os.environ.get("KILLS", 10))


@pytest.fixture(autouse=True)
def world(home):
    with Session.new(**FLAT) as game:
        game.do("raise", (9, 9))
        game.save("world.lw")


def played(name, fatal):
    (folder := Path(name).absolute()).mkdir()
    shutil.copy("ants.lw", folder / "world.lw")
    game = multiprocessing.get_context("forkserver").Process(
        target=killed_game.play, args=(folder, fatal)
    )
    game.start()
    game.join(60)
    assert game.exitcode == (-signal.SIGKILL if fatal else 0)
    return folder, [line.split() for line in (folder / "progress").read_text().splitlines()]


@pytest.mark.linux("a fork server")
def test_a_game_killed_at_any_moment_loses_at_most_the_step_that_it_was_in():
    """It has entities and a keyframe. Its second click takes another."""
    landwright("mod", "pack", ants(), "-o", "ants.zip")
    with colony(mods := Setup(mods=["ants.zip"])) as game:
        game.wait(2397)
        game.save("ants.lw")
    unharmed, progress = played("unharmed", None)
    assert check_worlds(unharmed / "world.lw") == [1200, 2400]
    worlds, interrupted = [world for _, world in progress], set()
    assert len(set(worlds)) == 1 + killed_game.PLAN.count("click")
    for fatal in random.Random(1).sample(range(1, int(progress[-1][0])), KILLS):
        folder, done = played(f"killed at {fatal}", fatal)
        now, setup = len(done), Setup(home=folder / "home")
        interrupted.add(killed_game.PLAN[now - 1])
        saves = [0, *(n for n, one in enumerate(killed_game.PLAN[:now], 1) if one == "save")]
        whole = saves[-2:] if saves[-1] == now else saves[-1:]
        kept = [folder / "world.lw"]
        kept += [recovery.recover(g, setup).path for g in crashes.crashed(Home.find(setup.home))]
        found = [verify(path, mods).summary.world_hash for path in kept]
        assert all(map(check_worlds, kept))
        assert found[0] in [worlds[n] for n in whole], fatal
        assert {*found} & {*worlds[now - 1 : now + 1]}, fatal
        for autosave in folder.glob("home/saves/autosaves/*.lw"):
            assert verify(autosave, mods).summary.world_hash in worlds
    assert {"save", "autosave"} <= interrupted


def test_what_a_kill_left_half_written_is_cleared_away_later(home):
    draft, journal = Path(".landwright-0123456789ab.tmp"), home / "journals" / "begun"
    journal.mkdir(parents=True)
    draft.touch()
    for age, left in ((0, True), (4000, False)):
        for path in (draft, journal):
            os.utime(path, (time.time() - age,) * 2)
        landwright("run", script(**FLAT), "-o", "world.lw", "--overwrite")
        landwright("recover")
        assert (draft.exists(), journal.exists()) == (left, left)


@pytest.mark.posix("a symbolic link")
def test_a_command_cannot_replace_the_save_of_a_running_game():
    again = "run", script(step("lower"), **FLAT), "-o", "link.lw", "--overwrite"
    Path("link.lw").symlink_to("world.lw")
    first, game = (GameLoop(Session.open("world.lw"), Path("world.lw")) for _ in "12")
    first.finish()
    game.do(game.autosave.update).result()
    before = Path("world.lw").read_bytes()
    assert "in use by another Landwright" in error(*again, status=2)["message"]
    assert Path("world.lw").read_bytes() == before
    game.finish()
    assert report(*again)["world_hash"] == verify("world.lw").summary.world_hash


def test_two_games_of_one_save_keep_their_autosaves_apart(home):
    one = Schedule(kept=1)
    games = [GameLoop(Session.open("world.lw"), Path("world.lw"), one) for _ in "12"]
    for game in games:
        game.do(game.autosave.write).result()
    for game in games:
        game.finish()
    assert len(list(home.glob("saves/autosaves/*"))) == 2


PLAYING = """
import os, shutil, sys
from pathlib import Path
from landwright import Session, Snapshot, verify
from landwright.game.loop import GameLoop

def fill():
    try:
        Path("disk/ballast").write_bytes(bytes(2**23))
    except OSError:
        pass

def click_and_save():
    game.inputs.click(Snapshot(targets=((5, 5),), verb="core_verbs:roughen"))
    game.save()
    game.do().result()
    news = [game.news.get() for _ in range(game.news.qsize())]
    said = [one.text for one in news if hasattr(one, "text")]
    print(game.status.deeds, verify(path).summary.deeds, *said)

path = Path(shutil.copy("world.lw", "disk"))
game = GameLoop(Session.open(path), path)
"""


def small_disk(folder, size=2**21):
    """What goes before a command, for which that folder is then a disk of its own."""
    if not shutil.which("bwrap"):
        pytest.skip("A FULL DISK WAS NOT TESTED: install bubblewrap")
    unprivileged = "--unshare-user", "--cap-drop", "ALL", "--dev-bind", "/", "/"
    return "bwrap", *unprivileged, "--size", str(size), "--tmpfs", folder


def test_a_new_mod_on_a_full_disk_leaves_nothing_behind():
    (disk := Path("disk").absolute()).mkdir()
    steps = f"'{sys.executable}' -m landwright mod new disk/mine/hills 2>&1; echo $?; ls -A disk"
    *said, status = call(*small_disk(disk, 4096), "sh", "-c", steps).stdout.splitlines()
    assert (status, "No space left" in said[0]) == ("2", True)


@pytest.mark.parametrize(
    ("spoil", "mend", "words"),
    [
        ("fill()", "os.unlink('disk/ballast')", "No space left on device"),
        ("os.chmod('disk', 0o555)", "os.chmod('disk', 0o755)", "Permission denied"),
    ],
    ids=["full", "read-only"],
)
def test_a_disk_that_cannot_be_written_keeps_the_old_save_and_the_game(spoil, mend, words):
    """The home and the temporary folder are on that disk too."""
    (disk := Path("disk").absolute()).mkdir()
    code = textwrap.dedent(f"""
        {spoil}
        Session.open(path).close()
        click_and_save()
        click_and_save()
        {mend}
        click_and_save()
        print(*sorted(os.listdir("disk")), game.finish())
    """)
    env = {"LANDWRIGHT_HOME": f"{disk}/home", "TMPDIR": str(disk)}
    printed = call(
        *small_disk(disk), sys.executable, "-c", PLAYING + code, env=os.environ | env
    ).stdout
    first, second, third, left = printed.splitlines()
    assert (first[:3], second[:3], third) == ("2 1", "3 1", "4 4 Saved disk/world.lw")
    assert f"world.lw could not be written: {words}. Nothing was replaced" in second
    assert left == "home world.lw None"
