"""Signed indexes, signers and revoked mods in the real window."""

import shutil
from pathlib import Path

from clicks import press
from kit import FLAT, install, landwright, report, script, step
from mod_index import enabled
from signed_index import AUTHOR, IMPOSTOR, KEEPER, Site, signed_mod, zip_of


def question(player, title):
    state = player.on(title)
    assert "landwright" not in state["question"]
    return state["question"]


def test_an_index_is_pinned_after_its_key_is_shown_and_a_forged_one_can_be_removed(play):
    Path("user").mkdir(exist_ok=True)
    site = Site("user/site").release("lava").publish()
    player = play()
    press(player, "Mods", "Add an index...", "file site", "Choose this folder")
    assert KEEPER.public in question(player, "Add this index?")
    assert report("index", "list")["details"] == []
    press(player, "Add")
    player.on("Mods")
    player.fill("search", "lava")
    press(player, "lava", "Install")
    assert f"signed by {AUTHOR.public}" in question(player, "Install these?")
    press(player, "Install")
    player.on("Mods")
    assert enabled() == {"lava": "1.0"}

    site.signed["keys"] = [{"key": IMPOSTOR.public}]
    site.publish(by=IMPOSTOR)
    press(player, "Back", "Mods")
    assert "another key" in question(player, "Note")
    press(player, "Remove the index...")
    player.on("Remove this index?")
    press(player, "Remove")
    player.until(lambda state: not state["question"] and not state["tasks"])
    assert report("index", "list")["details"] == []


def test_a_world_with_a_revoked_mod_opens_only_after_a_yes_and_a_good_version_is_offered(play):
    site = Site().release("lava").release("lava", "2.0").publish()
    install("lava", "--index", site)
    landwright("run", script(step("go"), **FLAT), "-o", "old.lw")
    landwright("migrate", "old.lw", "-o", "later.lw")
    report("index", "add", site.revoke("lava", "2.0").publish())
    player = play("play", "old.lw")
    assert "it eats worlds" in question(player, "old.lw needs a harmful mod")
    player.do("key", "Return")
    assert not player.on("Menu")["screen"]
    press(player, "Mods")
    assert "lava 2.0 was revoked" in question(player, "Note")
    press(player, "OK")
    player.fill("search", "lava")
    player.on("Mods")
    press(player, "Install 1.0...", "Install")
    player.until(lambda state: "Remove" in state["spots"] and not state["tasks"])
    assert enabled() == {"lava": "1.0"}
    player.quit()

    landwright("migrate", "later.lw", "-o", "mended.lw")
    player = play("watch", "mended.lw")
    player.on("mended.lw needs a harmful mod")
    press(player, "Run it anyway")
    player.until(lambda state: state["screen"])


def test_a_saves_own_mod_is_offered_with_its_signer_and_the_ids_owner(play, home):
    install(zip_of(signed_mod("lava", key=IMPOSTOR)))
    landwright("run", script(step("go"), **FLAT), "-o", "world.lw")
    landwright("bundle", "world.lw", "-o", "sent.lw")
    shutil.rmtree(home)
    report("index", "add", Site().release("lava").publish())
    player = play("play", "sent.lw")
    press(player, "Get the exact mods")
    text = question(player, "Install these?")
    assert f"signed by {IMPOSTOR.public}" in text
    assert f"belongs to another key in the index 'Commons': {AUTHOR.public}" in text
