"""Co-authors, handing over an id, and moving an index to a new key."""

import json

import pytest

from keeping import REPO, SITE, SUBMISSIONS, Person, accepted, checked, founded, left_by, table
from kit import error, install, report, verb_mod
from landwright.mods.trust import key_file, owners

OWNERS = "mod", "owners", "hill", "--to", REPO


@pytest.fixture
def people(home):
    """The keeper; Ann, who owns hill; and Bob."""
    keeper, ann = founded(), Person("ann")
    ann.send("hill")
    accepted(keeper)
    return keeper, ann, Person("bob")


def test_a_coauthor_may_publish_until_removed_but_not_change_the_owners(people):
    keeper, ann, bob = people
    assert ann.run(*OWNERS, "--add", bob.key)["pending"]["coauthors"] == [bob.key]
    assert report(*OWNERS)["coauthors"] == []
    bob.send("hill", "2.0")
    accepted(keeper)
    listed = report(*OWNERS)
    assert (listed["owner"], listed["coauthors"], listed["pending"]) == (ann.key, [bob.key], None)
    assert "Only its owner" in bob.refused(*OWNERS, "--hand-over", bob.key)
    record = owners.change(table()["signed"]["id"], "hill", 2, owners.Owners(bob.key), bob.secret)
    (SUBMISSIONS / "hill.owners-2.json").write_text(json.dumps(record))
    assert "not signed" in checked()["hill.owners-2.json"]
    ann.run(*OWNERS, "--remove", bob.key)
    bob.send("hill", "3.0")
    assert [*checked()] == ["hill-3.0.zip"]


def test_a_former_owner_can_no_longer_publish_and_players_carry_on(people):
    keeper, ann, bob = people
    report("index", "add", SITE, "--yes")
    install("hill")
    assert "--yes" in error(*OWNERS, "--hand-over", bob.key, status=2, env=ann.env)["message"]
    ann.run(*OWNERS, "--hand-over", bob.key)
    bob.send("hill", "2.0")
    accepted(keeper)
    assert report("mod", "update", "--yes")["mods"][0]["version"] == "2.0"
    ann.send("hill", "3.0")
    assert bob.key in checked()["hill-3.0.zip"]
    assert "Only its owner" in ann.refused(*OWNERS, "--hand-over", ann.key)


def test_a_record_cannot_be_replayed(people):
    keeper, ann, bob = people
    ann.run(*OWNERS, "--add", bob.key)
    record = (SUBMISSIONS / "hill.owners-1.json").read_bytes()
    accepted(keeper)
    ann.run(*OWNERS, "--remove", bob.key)
    accepted(keeper)
    for place in (1, 3):
        (SUBMISSIONS / f"hill.owners-{place}.json").write_bytes(record)
    assert len(checked()) == len(left_by(keeper)) == 2
    assert report(*OWNERS)["coauthors"] == []


def test_the_keeper_moves_an_id_whose_key_is_lost(people):
    keeper, _, bob = people
    keeper.run(*OWNERS, "--hand-over", bob.key)
    accepted(keeper)
    assert report(*OWNERS)["owner"] == bob.key
    keeper.send("hill", "2.0")
    assert [*checked()] == ["hill-2.0.zip"]


def test_an_author_hands_over_to_their_own_new_key(people):
    keeper, ann, _ = people
    new = ann.run("key", "new", "--overwrite")["public_key"]
    ann.run(*OWNERS, "--hand-over", new)
    Person("ann").send("hill", "2.0")
    accepted(keeper)


def test_a_damaged_key_that_was_replaced_does_not_hide_the_other_retired_ones(people):
    _, ann, _ = people
    key_file.path_in(ann.home).with_name("retired-1.key").write_text("damaged")
    new = ann.run("key", "new", "--overwrite")["public_key"]
    assert ann.run(*OWNERS, "--hand-over", new)["pending"]["owner"] == new


def test_mistakes_are_named(people):
    _, ann, bob = people
    assert "not a public key" in ann.refused(*OWNERS, "--add", "bob")
    assert "not a co-author" in ann.refused(*OWNERS, "--remove", bob.key)
    assert "--hand-over" in ann.refused(*OWNERS, "--remove", ann.key)
    assert "change nothing" in ann.refused(*OWNERS, "--add", ann.key)
    assert "Did you mean 'hill'" in ann.refused("mod", "owners", "hil", "--to", REPO)


def test_pinned_players_follow_the_index_to_a_new_key(people):
    keeper, ann, _ = people
    report("index", "add", SITE, "--yes")
    assert "key new" in keeper.run("index", "rekey", REPO)["warnings"][0]
    old, new = keeper.key, keeper.run("key", "new", "--overwrite")["public_key"]
    assert "index rekey" in keeper.refused("index", "accept", REPO)
    assert keeper.run("index", "rekey", REPO)["public_key"] == new
    assert [one["key"] for one in table()["signed"]["keys"]] == [old, new]
    ann.send("hill", "2.0")
    accepted(keeper)
    assert install("hill")["mods"][0]["version"] == "2.0"
    record = owners.change(table()["signed"]["id"], "hill", 1, owners.Owners(old), keeper.secret)
    (SUBMISSIONS / "hill.owners-1.json").write_text(json.dumps(record))
    assert "not signed" in checked()["hill.owners-1.json"]


def test_a_keeper_names_a_successor_and_no_secret_changes_hands(people):
    keeper, ann, bob = people
    report("index", "add", SITE, "--yes")
    assert f"--to {bob.key}" in bob.refused("index", "rekey", REPO)
    assert keeper.key in ann.refused("index", "rekey", REPO, "--to", bob.key)
    keeper.run("index", "rekey", REPO, "--to", bob.key)
    assert "has not named yours" in ann.refused("index", "rekey", REPO)
    bob.run("index", "rekey", REPO)
    assert bob.key in keeper.refused("index", "accept", REPO)
    assert "is or was" in bob.refused("index", "rekey", REPO, "--to", keeper.key)
    assert (install("hill")["mods"][0]["id"], (REPO / "successor.json").exists()) == ("hill", False)


def test_a_hand_over_that_only_waits_is_named(people):
    keeper, ann, bob = people
    (waiting,) = ann.run(*OWNERS, "--hand-over", bob.key)["written"]
    assert f"delete {waiting}" in ann.refused(*OWNERS, "--hand-over", keeper.key)
    ann.send("hill", "2.0")
    assert "hill.owners-1.json" in checked()["hill-2.0.zip"]


def test_an_author_with_a_new_key_is_told_to_hand_over(people):
    _, ann, _ = people
    new = ann.run("key", "new", "--overwrite")["public_key"]
    told = ann.refused("mod", "publish", verb_mod("hill", "pass", version="2.0"), "--to", REPO)
    assert f"mod owners hill --to DIR --hand-over {new}" in told
