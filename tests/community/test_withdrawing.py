"""Revoking and yanking in a signed index, and what `index build` leaves alone."""

import shutil
from pathlib import Path

import pytest

from keeping import REPO, SITE, Person, accepted, files_of, founded, releases, table
from kit import error, report
from mod_index import built, release


@pytest.fixture
def keeper(home):
    keeper = founded()
    Person("ann").send("hill")
    accepted(keeper)
    return keeper


def test_a_revocation_is_signed_keeps_the_zip_and_is_never_lifted(keeper):
    revoking = "index", "revoke", REPO, "hill", "1.0.0", "--reason"
    assert keeper.key in Person("ann").refused(*revoking, "spite")
    assert "1 to 500" in keeper.refused(*revoking, " ")
    assert "Did you mean" in keeper.refused("index", "revoke", REPO, "hill", "1.1", "--reason=x")
    assert keeper.run(*revoking, "it steals")["revoked"] == "it steals"
    assert "never lifted" in keeper.refused("index", "yank", REPO, "hill", "1.0", "--undo")
    entry = releases()["hill 1.0"]
    assert (entry["revoked"], entry["yanked"]) == ("it steals", "it steals")
    assert (table()["signed"]["serial"], report("index", "check", REPO)["warnings"]) == (3, [])


def test_a_damaged_zip_does_not_delay_a_revocation(keeper):
    (SITE / "hill-1.0.zip").unlink()
    keeper.run("index", "revoke", REPO, "hill", "1.0", "--reason", "it steals")


def test_yanking_signs_again(keeper):
    assert "key new" in error("index", "yank", SITE, "hill", "1.0", status=2)["message"]
    keeper.run("index", "yank", SITE, "hill", "1.0", "--reason", "it floods")
    assert releases()["hill 1.0"]["yanked"] == "it floods"
    keeper.run("index", "yank", REPO, "hill", "1.0", "--undo")
    assert (releases()["hill 1.0"]["yanked"], table()["signed"]["serial"]) == (None, 4)
    report("index", "check", REPO)


def test_building_never_strips_a_signature(keeper):
    before = files_of(shutil.copytree(SITE, "mirror"))
    for folder in (REPO, SITE, "mirror"):
        assert "signed index" in keeper.refused("index", "build", folder, "--overwrite")
    assert "signed index" in keeper.refused("index", "yank", "mirror", "hill", "1.0")
    assert files_of(SITE) == files_of("mirror") == before


def test_building_touches_only_its_own_pages_and_only_if_they_change():
    release("kept")
    gone = release("gone")
    built()
    kept, mine = Path("index/mods/kept.html"), Path("index/mods/mine.html")
    inode = kept.stat().st_ino
    mine.write_text("mine")
    gone.unlink()
    built()
    assert (kept.stat().st_ino, mine.read_text()) == (inode, "mine")
    assert not Path("index/mods/gone.html").exists()
    release("mine")
    before = files_of("index")
    assert "--overwrite" in error("index", "build", "index", status=2)["message"]
    assert files_of("index") == before
