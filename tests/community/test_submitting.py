"""`mod publish`, and what is refused before any mod is run."""

import os
import shutil
from pathlib import Path

import pytest

from keeping import (
    REPO,
    SITE,
    SUBMISSIONS,
    Person,
    accepted,
    checked,
    files_of,
    formerly,
    founded,
    left_by,
    source,
)
from kit import landwright, needs, parts_of, runs_no_mod, write_zip
from landwright.mods.content.archive import MAX_ZIP_BYTES


@pytest.fixture
def keeper(home):
    return founded()


@pytest.fixture
def ann(keeper):
    """She owns hill, which is published."""
    (ann := Person("ann")).send("hill")
    accepted(keeper)
    return ann


def refusal_of(person, mod_id, version="1.0", **more):
    """`mod publish` refuses it, and so does the check if it is sent anyway, in the same words."""
    before = files_of(SUBMISSIONS)
    message = person.refused("mod", "publish", source(mod_id, version, **more), "--to", REPO)
    assert files_of(SUBMISSIONS) == before
    path = person.send(mod_id, version, **more)
    assert checked()[path.name][:40] in message
    path.unlink()
    Path(f"{path}.minisig").unlink()
    return message


def test_publishing_signs_the_release_and_its_zip_and_runs_no_mod(keeper):
    ann, folder = Person("ann"), source("hill", files={"README.md": "A hill."})
    sent = runs_no_mod("mod", "publish", folder, "--to", REPO, env=ann.env)
    assert (sent["id"], sent["signer"]) == ("hill", ann.key)
    assert [Path(one).name for one in sent["written"]] == ["hill-1.0.zip", "hill-1.0.zip.minisig"]
    assert {".minisig", "README.md"} < parts_of(sent["written"][0]).keys()
    (folder / "README.md").write_text("A better hill.")
    assert ann.run("mod", "publish", folder, "--to", REPO)["sha256"] != sent["sha256"]
    assert "--overwrite" in Person("bob").refused("mod", "publish", folder, "--to", REPO)
    accepted(keeper)
    assert ann.run("mod", "publish", folder, "--to", REPO)["written"] == []


def test_it_goes_only_to_a_repository_outside_the_mod(keeper):
    folder = source("hill")
    assert "index init" in keeper.refused("mod", "publish", folder, "--to", ".")
    shutil.move(REPO, folder)
    assert "part of the mod" in keeper.refused("mod", "publish", folder, "--to", folder / REPO)


def test_reserved_ids_are_refused_even_to_the_keeper(keeper):
    for mod_id in ("core_verbs", "volcano", "_lab", "landwright_extras"):
        assert "reserved" in refusal_of(keeper, mod_id)
    assert "reserved" in refusal_of(keeper, "hill", **formerly("core_verbs"))


def test_anothers_id_is_refused_and_does_not_block_its_owner(ann):
    bob = Person("bob")
    assert ann.key in refusal_of(bob, "hill", "2.0")
    bob.send("hill", "2.0")
    ann.send("hill", "2.0.0")
    assert [*checked()] == ["hill-2.0.zip"]


def test_a_version_never_gets_other_bytes(ann):
    assert "other bytes" in refusal_of(ann, "hill", body="height -= 1")
    assert "other bytes" in refusal_of(ann, "hill", "1.0.0")
    assert "other bytes" in refusal_of(ann, "hill", files={"README.md": "Outside the hash."})
    ann.send("hill", "2.0")
    assert "same version" in refusal_of(ann, "hill", "2.0.0")


def test_a_revoked_release_cannot_come_again(keeper, ann):
    keeper.run("index", "revoke", REPO, "hill", "1.0", "--reason", "it steals")
    assert "was revoked" in refusal_of(ann, "hill")


def test_secrets_are_refused(keeper):
    assert "id_rsa" in keeper.refused(
        "mod", "publish", source("hill", files={"tests/id_rsa": "x"}), "--to", REPO
    )
    keeper.send("hill")
    assert "id_rsa" in checked()["hill-1.0.zip"]


def test_two_keys_cannot_claim_a_new_id_at_once(keeper):
    Person("ann").send("dale")
    assert "Two keys" in refusal_of(Person("bob"), "dale", "2.0")
    Person("bob").send("dale", "2.0")
    assert [*checked()] == ["dale-1.0.zip", "dale-2.0.zip"]


def test_only_its_owner_may_claim_a_live_mod_as_a_former_id(keeper, ann):
    bob = Person("bob")
    assert "another owner" in refusal_of(bob, "peak", **formerly("hill"))
    ann.send("dale")
    assert "dale-1.0.zip" in refusal_of(bob, "peak", **formerly("dale"))
    ann.run("mod", "owners", "hill", "--to", REPO, "--add", bob.key)
    assert "another owner" in refusal_of(bob, "peak", **formerly("hill"))
    ann.send("mount", **formerly("hill"))
    accepted(keeper)
    ann.run("mod", "owners", "mount", "--to", REPO, "--add", bob.key)
    bob.send("mount", "2.0", **formerly("hill"))
    assert checked() == {}


def test_a_former_id_stays_with_its_mod_until_that_is_revoked(keeper):
    Person("ann").send("mount", **formerly("knoll"))
    accepted(keeper)
    bob = Person("bob")
    assert "former id of mount" in refusal_of(bob, "knoll")
    assert "so does mount" in refusal_of(bob, "peak", **formerly("knoll"))
    keeper.run("index", "revoke", REPO, "mount", "1.0", "--reason", "it squats")
    bob.send("knoll")
    assert checked() == {}


def test_both_signatures_must_hold_and_be_by_one_key(keeper):
    ann, bob = Person("ann"), Person("bob")
    Path(f"{ann.send('bare')}.minisig").unlink()
    path = ann.send("edited")
    write_zip(path, parts_of(path) | {"tests/test_more.py": b"import os"})
    bob.send_bytes("taken-1.0.zip", ann.send("taken").read_bytes())
    path = ann.send("forged")
    write_zip(path, parts_of(path) | {"plugin.py": b"pass"})
    ann.send_bytes(path.name, path.read_bytes())
    ann.send_bytes("alias-1.0.zip", ann.send("honest").read_bytes())
    ann.send_bytes("junk-1.0.zip", b"no zip")
    ann.send("wordy", manifest=needs(*(f"{n:060}" for n in range(1000))))
    expected = {
        "bare": "not signed:",
        "edited": "zip has changed",
        "taken": "not signed by the key",
        "forged": "not signed by the key",
        "alias": "Name it honest-1.0.zip",
        "junk": "not a readable zip",
        "wordy": "Shorten",
    }
    found = checked()
    assert len(found) == len(expected)
    assert all(words in found[f"{name}-1.0.zip"] for name, words in expected.items()), found


def test_a_zip_has_no_file_that_the_checks_would_not_see(keeper):
    path = keeper.send("hill")
    write_zip(path, parts_of(path) | {".env": b"API_KEY=secret"})
    keeper.send_bytes(path.name, path.read_bytes())
    assert "'.env'" in checked()[path.name]


@pytest.mark.parametrize("make", [Path.mkdir, lambda path: path.symlink_to("elsewhere")])
@pytest.mark.posix("a symbolic link")
def test_only_a_plain_file_passes_for_the_signature_of_a_published_zip(keeper, ann, make):
    make(SUBMISSIONS / (name := "hill-1.0.zip.minisig"))
    ann.send("dale")
    assert [*checked()] == [*left_by(keeper)] == [name]


@pytest.mark.linux("a name that is not UTF-8")
def test_links_and_stray_or_oversized_files_fail_the_check_and_their_names_stay_text(ann):
    (SUBMISSIONS / "link-1.0.zip").symlink_to((SITE / "hill-1.0.zip").absolute())
    (SUBMISSIONS / "folder.zip").mkdir()
    (SUBMISSIONS / "orphan-1.0.zip.minisig").write_text("x")
    (SUBMISSIONS / "hill.owners-1.json").write_text("[")
    (SUBMISSIONS / "x\npassed: \x1b[2J.zip").write_text("x")
    (SUBMISSIONS / os.fsdecode(b"\xff.txt")).write_text("x")
    os.mkfifo(SUBMISSIONS / "pipe.zip")
    os.truncate(ann.send("huge"), MAX_ZIP_BYTES + 1)
    found = runs_no_mod("index", "check", REPO, status=1)
    assert found["error"]["kind"] == "check_failed"
    assert [(one["verdict"], len(one["reasons"])) for one in found["submissions"]] == [
        ("refused", 1)
    ] * 8
    shown = landwright("index", "check", REPO, status=1).stdout
    assert "over its limit" in shown
    assert "\x1b" not in shown
    assert "\npassed" not in shown
    assert len(left_by(Person("keeper"))) == 8
