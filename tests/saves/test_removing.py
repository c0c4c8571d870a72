"""`mod remove` and `mod prune` count every world that needs a mod."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from kit import FLAT, error, install, landwright, report, script, step, verb_mod
from landwright import Session, Setup, Snapshot
from landwright.game.loop import GameLoop


def version(number):
    return verb_mod("hill", f"height += {number}", version=f"{number}.0")


def needing():
    """The question that `mod remove` asks."""
    return error("mod", "remove", "hill", status=2)["message"]


def pruned(*options):
    return [mod["version"] for mod in report("mod", "prune", "--yes", *options)["mods"]]


def played(path):
    Path(path).parent.mkdir(exist_ok=True)
    report("run", script(step("go"), **FLAT), "-o", path)


def test_a_running_game_and_a_crashed_one_count(home):
    install(version(1))
    assert "No game or save" in needing()
    game = GameLoop(Session.new(**FLAT), None)
    game.inputs.click(Snapshot(targets=((5, 5),), verb="hill:go"))
    game.do().result()
    install(version(2))
    assert ("running or crashed game" in needing(), pruned()) == (True, [])
    shutil.copytree(next(home.glob("journals/*")), home / "journals/crashed")
    game.finish(rescue=False)
    assert ("running or crashed game" in needing(), pruned()) == (True, [])
    report("recover", "--discard", "--yes")
    assert pruned() == ["1.0"]


def test_a_script_counts_for_as_long_as_it_is_being_played():
    install(verb_mod("hill", "print('began')\ntime.sleep(40)", top="import time", version="1.0"))
    command = [sys.executable, "-m", "landwright", "run", script(step("go"), **FLAT), "-o", "a.lw"]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as host:
        try:
            assert any(b"began" in line for line in host.stderr)
            install(version(2))
            assert pruned("--forget") == []
        finally:
            host.kill()
    assert pruned() == ["1.0"]


@pytest.mark.parametrize("mount_point_stays", [False, True])
def test_a_save_on_an_unplugged_drive_counts(mount_point_stays):
    install(version(1))
    played("stick/a.lw")
    install(version(2))
    Path("stick").rename("in a drawer")
    if mount_point_stays:
        Path("stick").mkdir()
    assert "a.lw: it is out of reach now" in needing()
    kept = report("mod", "prune")
    assert (kept["mods"], [Path(one).name for one in kept["saves"]]) == ([], ["a.lw"])
    assert (pruned("--forget"), report("mod", "prune")["saves"]) == (["1.0"], [])


def test_a_save_that_an_earlier_release_wrote_to_such_a_drive_may_need_anything(home):
    install(version(1))
    install(version(2))
    (home / "saves-elsewhere.txt").write_text(f"{Path.cwd() / 'stick/a.lw'}\n")
    assert ("may need the mod" in needing(), pruned()) == (True, [])


@pytest.mark.parametrize(
    "command",
    [
        ("inspect", "FILE"),
        ("mod", "sync", "FILE"),
        ("export", "FILE", "-o", "a.npy"),
        ("diff", "FILE", "FILE"),
    ],
)
def test_a_save_that_a_command_has_only_read_counts(command):
    install(version(1))
    Path("elsewhere").mkdir()
    with Session.new(**FLAT, setup=Setup(home="friend", mods=[version(1)])) as game:
        game.save("elsewhere/gift.lw")
    assert "gift.lw" not in needing()
    landwright(*(word.replace("FILE", "elsewhere/gift.lw") for word in command))
    assert "gift.lw" in needing()


def test_pruning_frees_only_what_no_profile_or_save_needs():
    for number in (1, 2, 3, 4):
        install(version(number))
        if number == 1:
            played("worlds/a.lw")
        if number == 3:
            report("profile", "new", "later")
    report("mod", "disable", "hill")
    assert "2.0" in error("mod", "prune", status=2)["message"]
    assert (pruned(), pruned()) == (["2.0"], [])
    assert report("verify", "worlds/a.lw")["deeds"] == 1
    Path("worlds/a.lw").rename("worlds/renamed.lw")
    assert pruned() == []
    Path("worlds/renamed.lw").unlink()
    assert pruned() == ["1.0"]
