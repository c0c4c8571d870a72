"""`index check` and `accept`: only the bytes that passed are published."""

import json
import os
import shutil
import signal
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count
from pathlib import Path

import pytest

import fork_server
from keeping import (
    REPO,
    SITE,
    SUBMISSIONS,
    VERDICTS,
    Person,
    accepted,
    checked,
    commit,
    die_at,
    files_of,
    founded,
    git,
    left_by,
    releases,
    table,
)
from kit import error, install, landwright, needs, report, runs_no_mod, sha256
from made_art import RED, png


@pytest.fixture
def keeper(home):
    return founded()


@pytest.fixture
def ann(home):
    return Person("ann")


def test_a_release_goes_from_the_submissions_to_a_player(keeper, ann):
    data = ann.send("hill", manifest='icon = "i.png"', files={"i.png": png(RED)}).read_bytes()
    assert checked() == {}
    taken = runs_no_mod("index", "accept", REPO, env=keeper.env)
    assert ([one["id"] for one in taken["accepted"]], taken["serial"]) == (["hill"], 2)
    entry = releases()["hill 1.0"]
    assert (SITE / entry["file"]).read_bytes() == data
    assert (entry["measured"]["tick_us"], (SITE / entry["art"][0]["file"]).exists()) == (12, True)
    assert table()["signed"]["owners"] == {"hill": [{"owner": ann.key, "coauthors": []}]}
    assert ([*files_of(SUBMISSIONS)], (SITE / "mods/hill.html").exists()) == ([".gitkeep"], True)
    assert install("hill", "--index", SITE)["mods"][0]["hash"] == entry["hash"]
    before = files_of(SITE)
    assert keeper.run("index", "accept", REPO)["accepted"] == []
    assert (files_of(SITE), report("index", "check", REPO)["warnings"]) == (before, [])


def test_the_real_gate_fails_a_mod_that_raises_and_needs_no_key(keeper, ann):
    ann.send("crash", body="raise KeyError('boom')")
    (found,) = report("index", "check", REPO, "--jobs", 2, "--no-cache", status=1)["submissions"]
    assert (found["id"], found["verdict"], found["passed"]) == ("crash", "failed", False)
    assert "boom" in left_by(keeper)["crash-1.0.zip"]


def test_a_changed_new_or_failed_submission_is_left_out_with_the_reason(keeper, ann):
    for mod_id in ("changed", "failed", "good"):
        ann.send(mod_id)
    checked(failing=["failed"])
    ann.send("changed", files={"tests/test_more.py": "import os"})
    ann.send("new")
    left = left_by(keeper)
    assert "has changed" in left["changed-1.0.zip"]
    assert "it raised" in left["failed-1.0.zip"]
    assert "not been checked" in left["new-1.0.zip"]
    assert ([*releases()], len(files_of(SUBMISSIONS))) == (["good 1.0"], 5)


def test_a_verdict_holds_only_for_the_list_that_it_was_judged_against(keeper, ann):
    ann.send("hill")
    accepted(keeper)
    ann.send("dale")
    checked()
    keeper.run("index", "yank", REPO, "hill", "1.0")
    assert "index has changed" in left_by(keeper)["dale-1.0.zip"]


def test_nothing_goes_in_without_the_submission_that_it_passed_with(keeper, ann):
    ann.send("base")
    ann.send("tower", manifest=needs("base"))
    assert checked() == {}
    ann.send("base", body="height -= 1")
    assert "only with base-1.0.zip" in left_by(keeper)["tower-1.0.zip"]


def test_a_break_is_noted_on_both_releases(keeper, ann):
    ann.send("hill")
    accepted(keeper)
    ann.send("dale")
    checked(breaks={"dale": [("hill", "1.0", "they clash"), ("absent", "1.0", "so do they")]})
    assert left_by(keeper) == {}
    assert {name: one["measured"]["breaks_with"] for name, one in releases().items()} == {
        "dale 1.0": [{"id": "hill", "version": "1.0", "why": "they clash"}],
        "hill 1.0": [{"id": "dale", "version": "1.0", "why": "they clash"}],
    }


def test_accept_checks_the_owners_whatever_the_verdict_says(keeper, ann):
    ann.send("hill")
    accepted(keeper)
    ann.send("hill", "2.0")
    checked()
    forged = json.loads(VERDICTS.read_text())
    forged["submissions"][0]["sha256"] = sha256(Person("bob").send("hill", "2.0").read_bytes())
    VERDICTS.write_text(json.dumps(forged))
    assert ann.key in left_by(keeper)["hill-2.0.zip"]


@pytest.mark.posix("a symbolic link")
def test_verdicts_that_came_with_a_pull_request_never_count(keeper, ann):
    ann.send("hill")
    checked()
    commit()
    git("add", "--force", VERDICTS.name)
    commit()
    assert "git rm" in keeper.refused("index", "accept", REPO, status=1)
    planted = Path(shutil.copy(VERDICTS, "planted.json"))
    assert "git rm" in error("index", "check", REPO, status=1)["message"]
    git("rm", "--cached", VERDICTS.name)
    assert "not been checked" in left_by(keeper)["hill-1.0.zip"]
    VERDICTS.symlink_to(planted.absolute())
    assert "link" in keeper.refused("index", "accept", REPO, status=1)
    text = planted.read_text()
    checked(failing=["hill"])
    assert (planted.read_text(), [*left_by(keeper)]) == (text, ["hill-1.0.zip"])
    VERDICTS.write_text('{"format": 1}')
    assert "damaged" in keeper.refused("index", "accept", REPO, status=1)


def test_accept_needs_the_indexs_key(keeper, ann):
    ann.send("hill")
    checked()
    before = files_of(REPO)
    assert keeper.key in ann.refused("index", "accept", REPO)
    assert "key new" in error("index", "accept", REPO, status=2)["message"]
    assert files_of(REPO) == before


def edit_the_list():
    path = SITE / "index.json"
    path.write_text(path.read_text().replace(Person("ann").key, Person("bob").key))


def sign_it_as_another():
    edit_the_list()
    signature = Person("bob").secret.sign((SITE / "index.json").read_bytes())
    (SITE / "index.json.minisig").write_text(signature)


def link_a_page():
    (SITE / "index.html").unlink()
    (SITE / "index.html").symlink_to(Path("victim").absolute())


@pytest.mark.parametrize(
    ("tamper", "words"),
    [
        (edit_the_list, "not signed"),
        (sign_it_as_another, "not signed"),
        (lambda: (SITE / "hill-1.0.zip").write_bytes(b"other"), "hill-1.0.zip"),
        ((SITE / "hill-1.0.zip").unlink, "hill-1.0.zip"),
        ((SITE / "index.json.minisig").unlink, "not signed"),
        pytest.param(link_a_page, "link", marks=pytest.mark.posix("a symbolic link")),
    ],
)
def test_a_site_that_was_tampered_with_is_neither_passed_nor_signed(keeper, ann, tamper, words):
    ann.send("hill")
    accepted(keeper)
    ann.send("dale")
    checked()
    tamper()
    before = files_of(SITE)
    assert words in keeper.refused("index", "accept", REPO, status=1)
    assert words in error("index", "check", REPO, status=1)["message"]
    assert (files_of(SITE), Path("victim").exists()) == (before, False)


@pytest.mark.posix("a symbolic link")
def test_a_link_in_place_of_the_submissions_is_not_followed(keeper):
    SUBMISSIONS.rename("elsewhere")
    SUBMISSIONS.symlink_to(Path("elsewhere").absolute())
    assert "link" in keeper.refused("index", "accept", REPO)


def put_back(folder):
    shutil.rmtree(SITE)
    shutil.copytree(folder, SITE)
    commit()


def test_git_gives_away_an_old_list_and_another_index(keeper, ann):
    ann.send("hill")
    accepted(keeper)
    commit()
    shutil.copytree(SITE, "old")
    keeper.run("index", "revoke", REPO, "hill", "1.0", "--reason", "it steals")
    commit()
    shutil.copytree(SITE, "latest")
    ann.run("index", "init", "other")
    put_back("old")
    assert "has serial 2" in keeper.refused("index", "accept", REPO, status=1)
    put_back("other/site")
    assert "another index" in error("index", "check", REPO, status=1)["message"]
    put_back("latest")
    assert left_by(keeper) == {}


def test_a_list_of_the_keepers_other_index_is_harmless_once_it_is_taken_out(keeper):
    commit()
    shutil.copytree(SITE, "own")
    keeper.run("index", "init", "other")
    keeper.run("index", "init", "other", "--overwrite", "--name", "At its second list")
    put_back("other/site")
    put_back("own")
    assert left_by(keeper) == {}


@pytest.mark.parametrize("lost", ["hill 2.0", "the owners of hill"])
def test_a_list_that_was_signed_in_an_outdated_clone_never_drops_what_was_published(
    keeper, ann, lost
):
    ann.send("hill")
    accepted(keeper)
    commit()
    shutil.copytree(REPO, "outdated")
    if lost == "hill 2.0":
        ann.send("hill", "2.0")
    else:
        ann.run("mod", "owners", "hill", "--to", REPO, "--add", keeper.key)
    accepted(keeper)
    commit()
    shutil.copytree(SITE, "deployed")
    keeper.run("index", "yank", "outdated", "hill", "1.0")
    put_back("outdated/site")
    assert lost in keeper.refused("index", "accept", REPO, status=1)
    put_back("deployed")
    keeper.run("index", "yank", REPO, "hill", "1.0")
    commit()
    assert left_by(keeper) == {}


def test_strays_are_set_aside_and_edited_pages_written_anew(keeper, ann):
    ann.send("hill")
    accepted(keeper)
    before = files_of(SITE)
    ann.send("stray").rename(SITE / "stray-1.0.zip")
    (SUBMISSIONS / "stray-1.0.zip.minisig").rename(SITE / "mods/evil.html")
    (SITE / "index.html").write_text("<script>")
    (warning,) = report("index", "check", REPO)["warnings"]
    assert all(name in warning for name in ("stray-1.0.zip", "evil.html", "index.html"))
    assert len(keeper.run("index", "accept", REPO)["warnings"]) == 2
    assert (files_of(SITE), len(files_of(REPO / "strays"))) == (before, 2)


@pytest.mark.posix("SIGKILL")
def test_after_a_kill_at_any_point_the_same_command_finishes_the_work(keeper, ann):
    ann.send("hill")
    accepted(keeper)
    for other in ("bob", "cat"):
        ann.run("mod", "owners", "hill", "--to", REPO, "--add", Person(other).key)
    Person("bob").send("hill", "2.0")
    checked()
    shutil.copytree(REPO, "start")
    assert left_by(keeper) == {}
    finished = files_of(REPO)
    for fatal in count(1):
        shutil.rmtree(REPO)
        shutil.copytree("start", REPO)
        command, env = ["index", "accept", str(REPO)], os.environ | keeper.env
        if fork_server.run(command, env, 60, partial(die_at, fatal)).returncode != -signal.SIGKILL:
            break
        assert left_by(keeper) == {}
        assert files_of(REPO) == finished, fatal
    assert fatal > 9


def test_commands_at_once_take_turns(keeper, ann):
    for version in "1234":
        ann.send("hill", version)
    accepted(keeper)
    revoke = partial(keeper.run, "index", "revoke", "--reason=it steals", REPO, "hill")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(revoke, "1234"))
    assert (table()["signed"]["serial"], sum("revoked" in e for e in table()["mods"])) == (6, 4)


def test_a_break_whose_text_json_cannot_hold_does_not_stop_the_signing(keeper, ann):
    ann.send("hill")
    ann.send("dale")
    checked(breaks={"dale": [("hill", "1.0", "\ud800" * 280)]})
    assert left_by(keeper) == {}
    assert releases()["hill 1.0"]["measured"]["breaks_with"][0]["why"].startswith("\\ud800")


def moved_by(keeper):
    return {one["file"]: one["moved_to"] for one in keeper.run("index", "accept", REPO)["left"]}


@pytest.mark.posix("a symbolic link")
def test_what_failed_or_was_refused_is_moved_out_of_the_way_of_later_checks(keeper, ann):
    (REPO / ".gitignore").write_text("/verdicts.json\n/.lock\n")  # as in an older repository
    (REPO / "rejected").mkdir()
    (REPO / "rejected/1-bad-1.0.zip.txt").symlink_to(Path("victim").absolute())
    data = ann.send("bad").read_bytes()
    ann.send("good")
    ann.send("orphan").unlink()
    (SUBMISSIONS / "link.zip").symlink_to(SITE.absolute())
    commit()
    assert "delete it" in checked(failing=["bad"])["orphan-1.0.zip.minisig"]
    moved = moved_by(keeper)
    assert Path(moved["bad-1.0.zip"]).read_bytes() == data
    assert Path(moved["bad-1.0.zip"] + ".minisig").exists()
    assert "it raised" in Path(moved["bad-1.0.zip"] + ".txt").read_text()
    assert (Path(moved["link.zip"]).is_symlink(), Path("victim").exists()) == (True, False)
    assert (checked(), "rejected" in git("status", "--porcelain")) == ({}, False)


@pytest.mark.posix("a symbolic link")
def test_a_failure_moves_only_the_bytes_that_were_judged_against_this_list(keeper, ann):
    ann.send("bad")
    signature = Path(f"{ann.send('unsigned')}.minisig").rename("kept")
    (SUBMISSIONS / "notes").write_text("one")
    checked(failing=["bad"])
    ann.send("bad", body="height += 2")
    signature.rename(SUBMISSIONS / "unsigned-1.0.zip.minisig")
    (SUBMISSIONS / "notes").write_text("two")
    assert [*moved_by(keeper).values()] == [None] * 3
    checked(failing=["bad", "unsigned"])
    keeper.run("index", "init", REPO, "--overwrite", "--name", "At its next list")
    assert [*moved_by(keeper).values()] == [None] * 3
    checked(failing=["bad", "unsigned"])
    (REPO / "rejected").symlink_to(SITE.absolute())
    assert "link" in keeper.refused("index", "accept", REPO)


def test_the_keeper_is_told_to_commit_only_after_a_change(keeper, ann):
    def said(command, *more):
        return landwright("index", command, REPO, *more, env=keeper.env).stdout

    ann.send("hill")
    assert "Nothing was taken in" in (idle := said("accept"))
    assert "push" not in idle
    checked()
    assert "push" in said("accept")
    for command in ("yank", "revoke"):
        assert ["push" in said(command, "hill", "1.0", "--reason=x") for _ in "12"] == [True, False]
    keeper.run("key", "new", "--overwrite")
    assert "push" in (rekeyed := said("rekey"))
    assert "publish to players" in rekeyed
    assert "push" not in said("rekey")
