"""A keeper, two authors, an impostor and a player, with git and a web server between them."""

import json
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium.webdriver.common.by import By

from kit import call, landwright, script, step, verb_mod
from landwright.base.home import Home
from landwright.mods.index import listing
from landwright.mods.trust import key_file
from mod_index import serving


class Person:
    """Each has a home folder, and all but the player a key and a clone."""

    def __init__(self, name):
        self.home, self.clone = Path(f"{name}-home").absolute(), Path(f"{name}-clone")
        self.identity = "-c", f"user.name={name}", "-c", f"user.email={name}@example.org"

    def __call__(self, *command, status=0, home=None):
        env = {"LANDWRIGHT_HOME": str(home or self.home)}
        done = landwright(*command, "--json", "--yes", status=status, env=env, timeout=400)
        self.told = done.stdout + done.stderr
        return json.loads(done.stdout)

    def git(self, *command):
        return call("git", *self.identity, "-C", self.clone, *command)

    def join(self):
        self.key = self("key", "new")["public_key"]
        call("git", "clone", "-q", "-c", "core.autocrlf=true", "-b", "main", "hub.git", self.clone)

    def push(self):
        self.git("add", "-A")
        self.git("commit", "--allow-empty", "-qm", "A change")
        self.git("push", "-q", "origin", "main")

    @contextmanager
    def changing(self):
        self.git("pull", "-q")
        yield self.clone
        self.push()

    def publish(self, version, mod_id="lava", status=0, **more):
        self.git("pull", "-q")
        mod = verb_mod(mod_id, f"height += {version[0]}", version=version, **more)
        return self("mod", "publish", mod, "--to", self.clone, status=status)

    def stored(self):
        return sorted(one.name for one in self.home.glob("store/*"))

    def secret(self):
        return key_file.current(Home(self.home)).unlocked(str)


@contextmanager
def tampered(site):
    shutil.copytree(site, "untouched")
    yield
    shutil.rmtree(site)
    Path("untouched").rename(site)


def test_publishing_updating_attacks_a_hand_over_a_new_key_and_a_revocation(browser):
    if not shutil.which("minisign"):
        pytest.skip("needs minisign")
    keeper, author, heir, impostor, player = map(
        Person, ("keeper", "author", "heir", "impostor", "player")
    )
    site = Path("www")

    def deploy():
        shutil.rmtree(site, ignore_errors=True)
        shutil.copytree(keeper.clone / "site", site)

    def take_in(status=0):
        """The check runs in a home with no key."""
        with keeper.changing() as clone:
            checked = keeper("index", "check", clone, status=status, home=Path("ci").absolute())
            keeper("index", "accept", clone)
        deploy()
        return checked["submissions"]

    def refused(words):
        before = player.stored()
        assert words in player("mod", "update", status=2)["error"]["message"]
        assert player.stored() == before

    def enabled():
        (mod,) = (one for one in player("mod", "list")["mods"] if one["enabled"] and one["signer"])
        return mod["version"], mod["signer"]

    call("git", "init", "-q", "--bare", "hub.git")
    keeper.key = keeper("key", "new")["public_key"]
    keeper("index", "init", keeper.clone)
    keeper.git("init", "-qb", "main")
    keeper.git("remote", "add", "-t", "main", "origin", Path("hub.git").absolute())
    keeper.push()
    keeper.git("branch", "-u", "origin/main")
    for person in author, heir, impostor:
        person.join()

    # The impostor signs a release under the author's id before the clone knows of its owner.
    impostor.publish("9.0")
    author.publish("1.0")
    author.push()
    assert [one["verdict"] for one in take_in()] == ["passed"]
    shutil.copytree(site, "first-site")
    call("minisign", "-Vm", site / "index.json", "-P", keeper.key)

    with serving(site) as server:
        player("index", "add", server.url, "--key", impostor.key, status=2)
        player("index", "add", server.url, "--key", keeper.key)
        player("mod", "install", "lava")
        assert enabled() == ("1.0", author.key)
        made = player("run", script(step("go"), size=64), "-o", "old.lw")
        assert made["deeds"] == 1

        assert "belongs to" in impostor.publish("8.0", status=2)["error"]["message"]
        assert "reserved" in impostor.publish("8.0", "core_verbs", status=2)["error"]["message"]
        claim = {"manifest": '[renames]\nmods = ["lava"]', "status": 2}
        assert "former id" in impostor.publish("1.0", "magma", **claim)["error"]["message"]
        impostor.push()
        assert [one["verdict"] for one in take_in(status=1)] == ["refused"]
        assert "lava-9.0" not in keeper.git("ls-files").stdout

        # The author hands over, and the heir's first release goes in with the record.
        with author.changing() as clone:
            author("mod", "owners", "lava", "--to", clone, "--hand-over", heir.key)
        heir.publish("2.0")
        heir.push()
        assert [one["passed"] for one in take_in()] == [True, True]
        assert "belongs to" in author.publish("3.0", status=2)["error"]["message"]

        table = json.loads((site / listing.NAME).read_bytes())
        with tampered(site):
            (site / "lava-2.0.zip").write_bytes(Path("first-site/lava-1.0.zip").read_bytes())
            refused("does not match")
        with tampered(site):
            (site / listing.SIGNATURE_NAME).write_text(
                impostor.secret().sign((site / listing.NAME).read_bytes())
            )
            refused("sign")
        with tampered(site):  # even the index's own key cannot drop an owner from the record
            table["signed"]["serial"] += 1
            table["signed"]["owners"]["lava"] = [{"owner": impostor.key, "coauthors": []}]
            (site / listing.NAME).write_bytes(
                data := listing.encode(table["mods"], table["signed"])
            )
            (site / listing.SIGNATURE_NAME).write_text(keeper.secret().sign(data))
            refused("owner")
        with tampered(site):
            shutil.copytree("first-site", site, dirs_exist_ok=True)
            refused("older")
        player("mod", "update")
        assert ("handed" in player.told, enabled()) == (True, ("2.0", heir.key))

        player("run", "script.toml", "-o", "new.lw")
        player("bundle", "new.lw", "-o", "shared.lw")
        author("inspect", "shared.lw")
        assert heir.key in author.told

        with keeper.changing() as clone:
            new_key = keeper("key", "new", "--overwrite")["public_key"]
            keeper("index", "rekey", clone)
            keeper("index", "revoke", clone, "lava", "2.0", "--reason", "it <b>eats</b> worlds")
        deploy()
        call("minisign", "-Vm", site / "index.json", "-P", new_key)
        player("mod", "search", "lava")
        assert ("it <b>eats</b> worlds" in player.told, new_key in player.told) == (True, True)
        assert "lava" not in {one["id"] for one in player("run", script(), "-o", "b.lw")["mods"]}
        unasked = landwright(
            "verify", "new.lw", status=2, env={"LANDWRIGHT_HOME": str(player.home)}
        )
        assert "revoked" in unasked.stderr
        assert player("verify", "new.lw")["world_hash"] != made["world_hash"]
        assert player("verify", "old.lw")["world_hash"] == made["world_hash"]

        browser.get(server.url)
        browser.find_element(By.PARTIAL_LINK_TEXT, "lava").click()
        page = browser.find_element(By.TAG_NAME, "body").text
        assert all(words in page for words in (heir.key, author.key, "it <b>eats</b> worlds"))
