"""A revoked release stays out of new worlds, and an old world runs it only after a yes."""

import os
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

import fork_server
from kit import FLAT, ROOT, TELLTALE, error, install, landwright, needs, report, script
from landwright import LandwrightError, MissingMods, Session, Setup, Unresolvable, verify
from landwright.mods.content.mod import Mod
from landwright.mods.trust import authorship
from mod_index import enabled
from signed_index import AUTHOR, IMPOSTOR, Site, signed_mod, zip_of

WHY = "lava 2.0 was revoked as harmful by"


@pytest.fixture
def site():
    """It has revoked lava 2.0, which is enabled and is in old.lw. The player has not yet looked."""
    site = Site().release("lava").release("lava", "2.0", top=TELLTALE)
    report("index", "add", site.release("top", manifest=needs("lava")).publish())
    install("top")
    with Session.new(**FLAT) as game:
        game.do("lava:go", (30, 30))
        game.wait(3)
        game.save("old.lw")
    return site.revoke("lava", "2.0").publish()


@pytest.fixture
def told(site):
    report("mod", "search")
    return site


def new_world():
    made = landwright("run", script(**FLAT), "-o", "new.lw", "--overwrite")
    return {mod["id"] for mod in report("inspect", "new.lw")["mods"]}, made.stderr


def test_the_player_is_told_and_new_worlds_leave_it_out_until_a_good_version_comes(site, home):
    assert "lava" in new_world()[0]
    assert f"{WHY} {site}: it eats worlds." in landwright("mod", "search").stderr
    mods, said = new_world()
    assert not {"lava", "top"} & mods
    assert "`landwright mod install lava`" in said
    assert "a mod ran" not in said
    assert "enabled, REVOKED" in landwright("mod", "list").stdout
    assert WHY in landwright("inspect", "old.lw").stdout
    assert "lava==1.0` replaces it" in landwright("mod", "update", "-y").stdout
    migrated = report("migrate", "old.lw", "-o", "moved.lw")["mods"]
    assert "lava" not in [mod["id"] for mod in migrated]
    install("lava")
    assert enabled() == {"lava": "1.0", "top": "1.0"}
    assert {"lava", "top"} <= new_world()[0]
    assert len(list(home.glob("store/lava-*"))) == 2


def test_an_update_moves_past_it_and_a_disabled_copy_is_told_of_once(site):
    site.release("lava", "3.0").publish()
    assert report("mod", "update", "-y")["plan"][0]["version"] == "3.0"
    report("mod", "disable", "lava")
    site.revoke("lava", "3.0").publish()
    assert "lava 3.0 was revoked" in landwright("mod", "search").stderr
    assert landwright("mod", "search").stderr == ""


def test_no_way_of_enabling_takes_it_even_after_its_index_relents_or_goes(site):
    report("profile", "export", "-o", "old.lock")
    report("mod", "search")
    report("mod", "disable", "lava")
    zipped = shutil.copy(site.folder / "lava-2.0.zip", "copy.zip")
    entry = site.entry("lava", "2.0")
    del entry["revoked"], entry["yanked"]
    site.publish()
    assert report("mod", "install", "top", "--dry-run")["mods"][0]["version"] == "1.0"
    for _ in range(2):
        for command in (
            ("mod", "install", "lava==2.0"),
            ("mod", "install", zipped),
            ("mod", "install", "./lava-2.0", "--link"),
            ("mod", "enable", "lava"),
            ("profile", "import", "old.lock"),
        ):
            assert WHY in error(*command, "-y", status=1)["message"], command
        report("index", "remove", site)
        report("index", "add", site.publish_unsigned())
    assert enabled() == {}
    with pytest.raises(Unresolvable, match=WHY):
        Session.new(**FLAT, setup=Setup(mods=[zipped], allow_revoked=True))


def test_with_no_good_version_the_message_does_not_advise_asking_for_it(told):
    told.revoke("lava", "1.0").publish()
    message = error("mod", "install", "lava", "-y", status=1)["message"]
    assert message.startswith("Do without lava")
    assert WHY in message


def test_a_revoked_local_mod_stops_and_one_whose_zip_is_gone_is_revoked_too():
    site = Site().list(signed_mod("hud", manifest='scope = "local"', files={"plugin.py": ""}))
    report("index", "add", site.publish())
    install("hud")
    assert Setup().enabled().local().ids == {"hud"}
    site.revoke("hud", "1.0").entry("hud", "1.0")["file"] = None
    report("index", "add", site.publish())
    assert Setup().enabled().local().ids == set()


def test_only_a_pinned_index_that_lists_a_release_revokes_it_and_never_landwrights_own():
    install(zip_of(lava := signed_mod("lava")), "heightmap")
    site = Site().list(lava).revoke("lava", "1.0").publish()
    report("mod", "search", "--index", site)
    report("index", "add", site.publish_unsigned())
    report("mod", "search")
    site.publish(by=IMPOSTOR)
    report("mod", "search")

    other = Site("other").release("decoy").revoke("decoy", "1.0")
    other.entries[0]["hash"] = lava.hash
    for folder in ("plugins/dice", "mods/heightmap"):
        mod = authorship.signed(Mod.read(ROOT / folder), AUTHOR)
        other.list(mod).revoke(mod.id, mod.version)
    report("index", "add", other.publish())
    assert {"lava", "heightmap", "dice"} <= new_world()[0]


def test_a_plan_that_pins_an_index_names_the_mods_from_elsewhere_that_it_would_revoke():
    report("index", "add", Site().list(moss := signed_mod("moss")).publish())
    install(zip_of(lava := signed_mod("lava")))
    other = Site("other", IMPOSTOR).release("bait").release("own").list(lava).list(moss)
    for mod_id in ("own", "lava", "moss"):
        other.revoke(mod_id, "1.0")
    plan = error("mod", "install", "bait", "--index", other.publish(), status=2)["message"]
    assert "also revokes lava 1.0, moss 1.0, for good" in plan


def test_checking_it_asks_first(told):
    refused = error("mod", "check", told.folder / "lava-2.0.zip", status=2)
    assert WHY in refused["message"]


REPLAYING = {
    "run": ("run", "more.toml", "--from", "old.lw", "-o", "out.lw"),
    "verify": ("verify", "old.lw"),
    "rewind": ("rewind", "old.lw", "--tick", 1, "-o", "out.lw"),
    "blame": ("blame", "old.lw", "--at", "30,30"),
    "render": ("render", "old.lw", "--tick", 1, "-o", "out.png"),
    "export": ("export", "old.lw", "--tick", 1, "-o", "out.npy"),
    "diff": ("diff", "old.lw", "old.lw", "--tick", 1),
    "info": ("mod", "info", "lava"),
    "a chapter's rewind": ("rewind", "moved.lw", "--chapter", 1, "-o", "out.lw"),
    "a chapter's blame": ("blame", "moved.lw", "--at", "30,30"),
    "a chapter's time-lapse": ("render", "moved.lw", "--frames", 2, "-o", "out.gif"),
}


def test_each_command_that_replays_an_old_world_asks_first(told):
    script(name="more.toml")
    report("migrate", "old.lw", "-o", "moved.lw")
    for name, command in {**REPLAYING, "bisect": ("bisect", "old.lw")}.items():
        said = landwright(*command, status=2).stderr
        assert all(one in said for one in ("Add --yes", WHY, "Run that code anyway?")), name
        assert "a mod ran" not in said, name
    assert not list(Path().glob("out.*"))
    for name, command in REPLAYING.items():
        assert landwright(*command, "-y").stderr.count(WHY) == 1, name
        Path("out.lw").unlink(missing_ok=True)
    for command in ("play", "watch"):
        assert WHY in landwright(command, "old.lw", status=2).stderr
        assert "no display" in landwright(command, "old.lw", "-y", status=2).stderr
    for command in (("verify", "moved.lw"), ("render", "old.lw", "-o", "end.png")):
        assert landwright(*command).stderr == ""


@pytest.mark.parametrize(("answer", "status"), [("y", 0), ("", 2)])
@pytest.mark.posix("a terminal")
def test_the_question_is_answered_in_a_terminal(told, answer, status):
    keyboard, terminal = os.openpty()
    os.write(keyboard, f"{answer}\n".encode())
    command = sys.executable, "-m", "landwright", "verify", "old.lw"
    result = subprocess.run(command, stdin=terminal, capture_output=True, text=True, timeout=120)
    os.close(keyboard)
    os.close(terminal)
    assert "Run that code anyway? [y/N]" in result.stderr
    assert (result.returncode, "a mod ran" in result.stderr) == (status, not status)


def test_a_program_must_say_that_it_allows_them(told):
    for call in (Session.open, verify):
        with pytest.raises(MissingMods, match="allow_revoked=True") as caught:
            call("old.lw")
        assert caught.value.kind == "revoked_mods"
    assert verify("old.lw", Setup(allow_revoked=True)).summary.deeds == 1


def test_it_loses_what_it_was_allowed(site):
    report("mod", "allow", "lava", "--network", "-y")
    with Session.open("old.lw") as game:
        assert Setup().enabled().allowed(game.modset)["lava"].network
        report("mod", "search")
        assert not Setup().enabled().allowed(game.modset)["lava"]


def test_sync_still_fetches_it_after_saying_so(site, home):
    shutil.rmtree(home)
    assert WHY in error("mod", "sync", "old.lw", "--index", site, status=2)["message"]
    assert WHY in landwright("mod", "sync", "old.lw", "--index", site, "-y").stderr
    assert WHY in error("verify", "old.lw", status=2)["message"]
    report("verify", "old.lw", "-y")


def test_a_damaged_list_of_revocations_fails_closed(told, home):
    (home / "trust" / "revoked.json").write_text("{")
    for call in (lambda: Session.open("old.lw"), lambda: Session.new(**FLAT)):
        with pytest.raises(LandwrightError, match=r"revoked\.json is damaged"):
            call()
    (home / "trust" / "revoked.json").unlink()
    assert WHY in landwright("mod", "search").stderr


def test_a_crashed_game_is_recovered_only_after_a_yes_and_keeps_its_journal_until_then(site):
    code = """
import os
from landwright import Session, Snapshot
from landwright.game.loop import GameLoop
game = GameLoop(Session.open("old.lw"), None)
game.inputs.click(Snapshot(targets=((5, 5),), verb="lava:go"))
game.do(lambda: os._exit(9)).result()
"""
    assert fork_server.run([], dict(os.environ), 60, partial(exec, code, {})).returncode == 9
    report("mod", "search")
    said = landwright("recover", status=2).stderr
    assert WHY in said
    assert "a mod ran" not in said
    assert report("recover", "-y")["recovered"][0]["deeds"] == 2


def test_an_update_tells_of_it_once_and_offers_only_a_version_that_fits(site):
    site.release("lava", "3.0", manifest=needs("absent")).publish()
    for more in (site, site.release("top", "2.0", manifest=needs("lava"))):
        done = landwright("mod", "update", "-y")
        assert (done.stdout + done.stderr).count(WHY) == 1
        assert "lava==1.0` replaces it" in done.stdout
        more.publish()


def test_installing_another_version_does_not_advise_doing_so(told):
    done = landwright("mod", "install", "lava", "-y")
    assert (WHY in done.stdout, "mod install lava" in done.stdout + done.stderr) == (True, False)


def test_bundling_it_warns(told):
    assert WHY in landwright("bundle", "old.lw", "-o", "sent.lw").stderr
