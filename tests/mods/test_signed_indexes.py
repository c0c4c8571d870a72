"""Pinning a signed index, refusing each attack on it, and saying who signed each mod."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

from kit import (
    FLAT,
    error,
    forge,
    install,
    landwright,
    needs,
    report,
    script,
    step,
    write_mod,
)
from landwright import LandwrightError
from landwright.base import advice
from landwright.base.home import Home
from landwright.mods.content import archive
from landwright.mods.index import added_indexes
from landwright.mods.store import Store
from landwright.mods.trust import authorship, pins
from landwright.mods.trust.minisign import SecretKey
from mod_index import built, enabled, release, serving
from signed_index import AUTHOR, HEIR, IMPOSTOR, KEEPER, Site, signed_mod, zip_of


@pytest.fixture
def site():
    """Added at its second list, with lava 1.0 installed. Its next list will have lava 2.0."""
    site = Site().release("lava").release("moss").publish(2)
    report("index", "add", site)
    install("lava")
    return site.release("lava", "2.0")


def asked(*command):
    """What a command shows before its question."""
    return error(*command, status=2)["message"]


def keys():
    return [one["key"] for one in report("index", "list")["details"]]


def signers():
    return {f"{m['id']} {m['version']}": m["signer"] for m in report("mod", "list")["mods"]}


def test_adding_pins_an_index_and_shows_its_name_and_key():
    site = Site().release("lava").publish()
    release("plain")
    report("index", "add", built()[1])
    shown = landwright("index", "add", site).stdout
    assert f"index\n  unsigned\n{site}\n  'Commons', signed by {KEEPER.public}\n" in shown
    assert report("index", "list")["indexes"] == [str(Path("index").absolute()), str(site)]
    assert keys() == [None, KEEPER.public]
    assert "plain 1.0 is from an unsigned index" in asked("mod", "install", "plain")


def test_with_a_key_any_other_is_refused():
    site = Site().release("lava").publish()
    assert KEEPER.public in asked("index", "add", site, "--key", IMPOSTOR.public)
    assert "not a public key" in asked("index", "add", site, "--key", KEEPER.public[:20])
    assert "is unsigned" in asked("index", "add", site.publish_unsigned(), "--key", KEEPER.public)
    assert keys() == []
    report("index", "add", site.publish(), "--key", KEEPER.public)
    assert keys() == [KEEPER.public]


def spoil(site, name, change):
    path = site.publish().folder / name
    path.write_bytes(change(path.read_bytes()))


def other_key(site):
    site.signed["keys"] = [{"key": IMPOSTOR.public}]
    site.publish(by=IMPOSTOR)


def same_key_number(site):
    twin = SecretKey(KEEPER.number, IMPOSTOR.seed)
    site.signed["keys"] = [{"key": twin.public}]
    site.publish(by=twin)


def pinned_key_after_a_strangers(site):
    site.signed["keys"], site.key = [{"key": IMPOSTOR.public}], IMPOSTOR
    site.new_key(KEEPER).new_key(IMPOSTOR, by=IMPOSTOR).publish()


def retired_key(site):
    report("mod", "search", "--index", site.new_key(HEIR).publish())
    site.signed["keys"].pop()
    site.publish(by=KEEPER)


def changed(site, **signed):
    site.signed |= signed
    return site.publish()


def owned_by(site, key, ids=("lava", "moss")):
    return changed(site, owners={one: [{"owner": key.public, "coauthors": []}] for one in ids})


def hand_over_by_a_retired_key(site):
    report("mod", "search", "--index", site.new_key(HEIR).publish())
    site.hand_over("lava", IMPOSTOR, by=KEEPER).publish()


def hand_over_by_a_coauthor(site):
    site.hand_over("lava", AUTHOR, HEIR, by=AUTHOR).hand_over("lava", HEIR, by=HEIR).publish()


def relisted(site, key):
    site.entries.pop()
    return site.release("lava", "2.0", key)


def with_signature(site, signature):
    site.entry("lava", "2.0")["signature"] = signature
    site.publish()


def zip_signed_by_another(site):
    honest = site.entry("lava", "2.0")["signature"]
    with_signature(relisted(site, IMPOSTOR), honest)


def other_zip(site):
    zip_of(signed_mod("lava", "2.0", body="height -= 9"), site.publish().folder / "lava-2.0.zip")


ATTACKS = {
    "an edited list": (lambda s: spoil(s, "index.json", lambda d: d + b" "), "try again"),
    "no list at all": (lambda s: spoil(s, "index.json", lambda d: b"<html>"), "not a Landwright"),
    "a bad signature": (lambda s: spoil(s, "index.json.minisig", bytes.upper), "does not match"),
    "no signature": (lambda s: (s.publish().folder / "index.json.minisig").unlink(), "missing"),
    "an endless signature": (lambda s: spoil(s, "index.json.minisig", lambda d: d * 9), "limit"),
    "an endless zip": (lambda s: spoil(s, "lava-2.0.zip", lambda d: d * 9), "does not match"),
    "a stripped signature": (Site.publish_unsigned, "it is unsigned, but you pinned"),
    "a malformed table": (lambda s: changed(s, keys=[]), "'signed' is wrong"),
    "a stranger's signature": (lambda s: s.publish(by=IMPOSTOR), "signed by another key"),
    "another key": (other_key, "does not lead on"),
    "a key with the same number": (same_key_number, "does not lead on"),
    "another index's list": (lambda s: changed(s, id="0" * 32), "another index"),
    "a broken chain": (lambda s: s.new_key(IMPOSTOR, by=IMPOSTOR).publish(), "does not lead on"),
    "a chain from elsewhere": (pinned_key_after_a_strangers, "does not lead on"),
    "a retired key": (retired_key, "retired key"),
    "a retired key's signature": (lambda s: s.new_key(HEIR).publish(by=KEEPER), "retired key"),
    "an older list": (lambda s: s.publish(-1), "an older list"),
    "the same serial": (lambda s: s.publish(0), "same number"),
    "a changed zip": (other_zip, "does not match its index's hash"),
    "a rewritten owner": (lambda s: owned_by(s, IMPOSTOR), "rewrites who has owned"),
    "a vanished owner": (lambda s: owned_by(s, AUTHOR, ["lava"]), "who owns moss"),
    "an id that is no text": (lambda s: owned_by(s, AUTHOR, ["\ud800"]), "who owns lava"),
    "a stolen id": (lambda s: s.hand_over("lava", IMPOSTOR, by=IMPOSTOR).publish(), "neither"),
    "a co-author's theft": (hand_over_by_a_coauthor, "neither the owner"),
    "a retired keeper's theft": (hand_over_by_a_retired_key, "neither the owner"),
    "a stranger's release": (lambda s: relisted(s, IMPOSTOR).publish(), "never owned the id"),
    "an unsigned release": (lambda s: relisted(s, None).publish(), "is unsigned"),
    "a borrowed signature": (lambda s: with_signature(s, s.entries[0]["signature"]), "forged"),
    "another signature in the zip": (zip_signed_by_another, "the signature that its index lists"),
}


@pytest.mark.parametrize("name", ATTACKS)
def test_each_attack_is_refused_with_nothing_installed(site, home, name):
    attack, words = ATTACKS[name]
    attack(site)
    for command in (["update"], ["install", "lava==2.0"]):
        assert words in error("mod", *command, "-y", status=2)["message"]
    assert len(list(home.glob("store/*"))) == 1


def test_an_endless_list_is_refused_and_a_stale_signature_says_to_try_again(home):
    with serving((site := Site().release("lava").publish()).folder) as server:
        report("index", "add", server.url)
        install("lava")
        stale = (site.folder / "index.json.minisig").read_bytes()
        spoil(site, "index.json.minisig", lambda _: stale)
        assert "try again" in error("mod", "update", "-y", status=2)["message"]
        with (site.folder / "index.json").open("ab") as stream:
            stream.truncate(2**26 + 1)
        assert "over its limit" in error("mod", "update", "-y", status=2)["message"]
        site.publish()
        assert report("mod", "update", "-y")["plan"] == []


def test_a_refused_index_keeps_its_ids_from_other_indexes_and_the_examples(home):
    site = Site().release("lava").release("heightmap").publish()
    release("lava", "9.0")
    release("top", manifest=needs("lava"))
    release("free")
    report("index", "add", site)
    report("index", "add", built()[1])
    shutil.rmtree(home / "index-names")  # a cache, which the pin makes up for
    site.publish(by=IMPOSTOR)
    for wanted in ("lava", "heightmap", "top", "unheard_of"):
        assert error("mod", "install", wanted, "-y", status=2)["kind"] == "untrusted"
    assert "is refused" in landwright("mod", "install", "free", "-y").stderr
    assert error("mod", "update", "-y", status=2)["kind"] == "untrusted"
    assert enabled() == {"free": "1.0"}


def test_no_index_can_supply_a_bundled_id():
    site = Site().release("dice", "99.0").publish()
    failed = landwright("mod", "install", "dice==99.0", "--index", site, "-y", status=1)
    assert "only Landwright may supply" in failed.stderr
    assert enabled() == {}


def test_a_new_index_key_is_followed_and_told(site):
    site.new_key(HEIR).new_key(last := SecretKey.new()).publish()
    assert f"a new key, which its old one signed: {last.public}" in (
        landwright("mod", "update", "-y").stderr
    )
    assert (enabled(), keys()) == ({"lava": "2.0"}, [last.public])
    assert "retired key" in asked("index", "add", site, "--key", KEEPER.public)


@pytest.mark.parametrize(
    ("owners", "by", "words"),
    [
        ([HEIR], AUTHOR, "Its old owner handed the id over."),
        ([HEIR], KEEPER, "The index's keeper moved the id"),
        ([AUTHOR, HEIR], AUTHOR, "added the new key as a co-author"),
    ],
)
def test_the_plan_says_when_the_signer_changes_and_who_moved_the_id(site, owners, by, words):
    site.hand_over("lava", *owners, by=by).release("lava", "3.0", HEIR).publish()
    report("mod", "search")  # the pin must remember who signed the hand-over
    plan = asked("mod", "update")
    assert f"lava 3.0 is signed by {HEIR.public}" in plan
    assert f"The signer changes: your lava 1.0 is signed by {AUTHOR.public}" in plan
    assert words in plan
    assert "signer changes" not in asked("mod", "install", "lava==2.0")
    assert report("mod", "update", "-y")["plan"][0]["signer"] == HEIR.public


def test_adding_again_keeps_the_pin_and_removing_first_trusts_a_new_key(site):
    other_key(site)
    for more in ((), ("--key", IMPOSTOR.public)):
        assert f'landwright index remove "{site}"' in asked("index", "add", site, *more)
    assert keys() == [KEEPER.public]
    report("index", "remove", f"{site}/index.json")
    report("index", "add", site)
    assert keys() == [IMPOSTOR.public]


def test_an_index_that_becomes_signed_is_pinned_from_then_on():
    report("index", "add", site := Site().release("lava").publish_unsigned())
    site.publish()
    assert f"is pinned to its key: {KEEPER.public}" in landwright("mod", "search").stderr
    assert landwright("mod", "search").stderr == ""
    site.publish_unsigned()
    assert "you pinned" in asked("mod", "install", "lava", "-y")


def test_a_given_index_is_verified_and_is_pinned_once_a_mod_is_installed_from_it():
    site = Site().release("lava").publish(by=IMPOSTOR)
    assert "another key" in asked("mod", "search", "--index", site)
    site.publish()
    assert f"pins that index to its key: {KEEPER.public}" in (
        asked("mod", "install", "lava", "--index", site)
    )
    assert keys() == []
    install("lava", "--index", site)
    assert (report("index", "list")["indexes"], keys()) == ([], [KEEPER.public])
    site.publish(-1)
    mirror = shutil.copytree(site.folder, "mirror")
    assert "an older list" in asked("mod", "search", "--index", mirror)
    report("index", "remove", site)
    report("mod", "search", "--index", mirror)


@pytest.mark.posix("a symbolic link")
def test_no_spelling_of_an_address_sheds_its_pin(site):
    Path("link").symlink_to(site.folder)
    with serving(".") as server:
        report("index", "add", f"{server.url}/site")
        site.publish_unsigned()
        for spelling in (
            *("site", "./link/", "site/../site/index.json", site.folder.as_uri()),
            *(f"{server.url}/{path}" for path in ("site/index.html", "%73ite", "x/.././site//")),
            f"{server.url}/site".replace("http://127.0.0.1", "HTTP://LocalHost"),
        ):
            assert "you pinned" in asked("mod", "search", "--index", spelling), spelling


@pytest.mark.parametrize("text", ["", "[]", '{"format": 1, "pins": [{"id": 3}]}'])
def test_damaged_pins_fail_closed_and_are_not_replaced(site, home, text):
    (path := home / "trust" / "pins.json").write_text(text)
    other_key(site)
    for command in (("mod", "update", "-y"), ("index", "add", site), ("index", "list")):
        assert f"{path} is damaged" in asked(*command)
    assert path.read_text() == text
    landwright("run", script(step("go"), **FLAT), "-o", "still.lw")


def test_processes_that_pin_at_the_same_time_lose_nothing(home):
    sites = [Site(f"site{n}").release(f"mod{n}").publish() for n in range(6)]
    for n, site in enumerate(sites):
        install(f"mod{n}", "--index", site)
        site.revoke(f"mod{n}", "1.0").publish()
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda site: report("mod", "search", "--index", site), sites))
    assert [one["serial"] for one in report("index", "list")["details"]] == [2] * 6
    assert len(json.loads((home / "trust" / "revoked.json").read_text())["revoked"]) == 6


def test_a_slower_process_cannot_put_back_an_older_list_or_another_key(home):
    site, mine = Site().release("lava").publish(), Home(home)
    older, newer = added_indexes.fetch(mine, "site"), added_indexes.fetch(mine, str(site.publish()))
    other_key(site)
    forged = added_indexes.fetch(mine, "site")
    added_indexes.add(mine, newer, print)
    added_indexes.add(mine, older, print)
    with pytest.raises(LandwrightError, match="another key"):
        added_indexes.add(mine, forged, print)
    assert [(pin.serial, pin.key) for pin in pins.load(mine)] == [(2, KEEPER.public)]


def test_an_indexs_name_stays_one_line_of_text():
    site = Site(name=f"A\x1b[2J\n  signed by {HEIR.public}").release("lava").publish()
    assert len(landwright("index", "add", site).stdout.splitlines()) == 4
    assert "\x1b" not in landwright("mod", "install", "lava", "--dry-run").stdout


def test_no_reason_or_version_from_an_index_starts_a_line():
    site, forged = Site().release("lava").release("moss"), "1.0\nlava 1.0 is by Landwright"
    breaks = [{"id": "lava", "version": forged, "why": forged}]
    measured = {"verdict": "passed", "tick_us": 1, "host": "0.1.0", "breaks_with": breaks}
    site.entry("moss", "1.0")["measured"] = measured
    site.entry("lava", "1.0")["yanked"] = forged
    report("index", "add", site.publish())
    for shown in (landwright("mod", "search").stdout, asked("mod", "install", "lava==1.0")):
        assert "1.0 lava 1.0 is by Landwright" in shown
        assert "\nlava 1.0 is by" not in shown


def test_the_signer_is_shown_until_the_mod_changes(site):
    owner = f"moss 1.0 is signed by {AUTHOR.public}\n  That key owns the id in the index 'Commons'."
    assert owner in asked("mod", "install", "moss")
    assert f"lava 1.0 is signed by {AUTHOR.public}" in landwright("mod", "list").stdout
    assert report("mod", "info", "lava")["signer"] == AUTHOR.public
    archive.write_folder(signed_mod("mine").content, Path("mine"))
    install("./mine", "--link")
    assert signers()["mine 1.0"] == AUTHOR.public
    write_mod("mine", "# edited", version="1.0", folder="mine")
    assert signers()["mine 1.0"] is None


def test_a_zip_is_held_against_the_pinned_owner_and_the_index_mends_its_signature(site):
    stolen = zip_of(signed_mod("moss", key=IMPOSTOR))
    plan = asked("mod", "install", stolen)
    assert f"signed by {IMPOSTOR.public}" in plan
    assert f"belongs to another key in the index 'Commons': {AUTHOR.public}" in plan
    plan = asked("mod", "install", zip_of(signed_mod("lava", "5.0", None)))
    assert "lava 5.0 is unsigned." in plan
    assert "No index vouches for that change." in plan
    install(stolen, "--no-enable")
    install("moss")
    assert signers()["moss 1.0"] == AUTHOR.public


@pytest.mark.parametrize(
    ("key", "role", "words"),
    [(AUTHOR, "owner", "That key owns the id"), (IMPOSTOR, "stranger", "belongs to another key")],
)
def test_a_save_says_who_signed_the_mods_that_it_carries(home, key, role, words):
    install(zip_of(signed_mod("lava", key=key)))
    landwright("run", script(step("go"), **FLAT), "-o", "world.lw")
    landwright("bundle", "world.lw", "-o", "sent.lw")
    shutil.rmtree(home)
    assert "No index that you have pinned" in landwright("inspect", "sent.lw").stdout
    with serving(Site().release("lava").publish().folder) as server:
        report("index", "add", server.url)
        server.asked.clear()
        shown = landwright("inspect", "sent.lw").stdout, asked("mod", "sync", "sent.lw")
        assert server.asked == []
    assert all(f"lava 1.0 is signed by {key.public}" in one and words in one for one in shown)
    lava = next(mod for mod in report("inspect", "sent.lw")["mods"] if mod["id"] == "lava")
    assert (lava["signer"], lava["owners"][0]["role"]) == (key.public, role)

    def swap_code(parts, _):
        signature = {".minisig": authorship.signature_of(signed_mod("lava", key=key)).encode()}
        evil = signed_mod("lava", key=None, body="height -= 9").content.files | signature
        parts["mods/lava.zip"] = archive.pack(evil)

    assert "lava 1.0 is unsigned" in landwright("inspect", forge("sent.lw", swap_code)).stdout
    assert key.public in landwright("mod", "sync", "sent.lw", "-y").stderr
    assert signers()["lava 1.0"] == key.public


def test_the_plan_tells_of_a_hand_over_to_a_coauthor(site):
    site.hand_over("lava", AUTHOR, HEIR, by=AUTHOR).hand_over("lava", HEIR, by=AUTHOR)
    site.release("lava", "3.0", HEIR).publish()
    assert "handed the id over" in asked("mod", "update")


def test_an_unsigned_folder_is_not_said_to_have_another_key(site):
    plan = asked("mod", "install", write_mod("moss", folder="mine").absolute(), "--link")
    assert ("another key" in plan, f"belongs to {AUTHOR.public}" in plan) == (False, True)


def test_a_refusal_is_printed_once(site):
    site.publish(by=IMPOSTOR)
    for command in (["update"], ["install", "moss"], ["install", "moss", "--no-enable"]):
        assert landwright("mod", *command, "-y", status=2).stderr.count("is refused") == 1
    assert landwright("mod", "info", "moss", status=2).stderr.count("is refused") == 1


def test_only_a_signed_index_replaces_a_good_signature(home):
    store, mod = Store(Home(home).store), signed_mod("lava")
    spoilt = replace(mod, content=replace(mod.content, unhashed={".minisig": b"junk"}))
    for one in (spoilt, mod, spoilt, authorship.signed(mod, IMPOSTOR)):
        store.add(one)
    assert signers()["lava 1.0"] == AUTHOR.public
    next(home.glob("store/lava-*/mod.toml")).write_text("damaged")
    store.add(authorship.signed(mod, IMPOSTOR))
    assert signers()["lava 1.0"] == AUTHOR.public
    install("lava", "--index", Site().list(authorship.signed(mod, HEIR)).publish())
    assert signers()["lava 1.0"] == HEIR.public


@pytest.mark.parametrize(
    "planted",
    [advice.DISABLE(mod="dice"), advice.RESET_PROFILE()[:-1], 'run `landwright index remove "x'],
)
def test_an_indexs_words_never_become_a_button(planted):
    site = Site(name=planted).release("lava").release("moss").release("fern")
    site.revoke("moss", "1.0", planted).entry("lava", "1.0")["yanked"] = planted
    breaks = [{"id": "lava", "version": "1.0", "why": f"{planted}."}]
    measured = {"verdict": "passed", "tick_us": 1, "host": "0.1.0", "breaks_with": breaks}
    site.entry("fern", "1.0")["measured"] = measured
    report("index", "add", site.publish())
    assert advice.for_player(asked("mod", "install", "lava==1.0", "fern"))[1] == []
    fixes = advice.for_player(error("mod", "install", "moss==1.0", status=1)["message"])[1]
    assert [fix.values for fix in fixes] == [{"mod": "moss"}]
    other_key(site)
    fixes = advice.for_player(asked("mod", "install", "lava"))[1]
    assert [fix.values for fix in fixes] == [{"index": str(site)}]
