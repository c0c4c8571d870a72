"""A large mod's art is read only when it is wanted, and always as it was hashed."""

import os
import pickle
import random
import shutil
import sys
import time
import zipfile
from contextlib import closing
from pathlib import Path

import psutil
import pytest
from PIL import Image

from kit import (
    FLAT,
    PLAIN,
    call,
    error,
    forge,
    install,
    parts_of,
    report,
    script,
    sha256,
    step,
    verb_mod,
    write_mod,
    write_zip,
)
from landwright import InvalidInput, LandwrightError, Session, Setup, verify
from landwright.art import placeholders
from landwright.art.library import ArtLibrary
from landwright.game.hot_reload import child_of
from landwright.mods.content.mod import Mod
from landwright.saves.playback import Playback

ART = random.Random(1).randbytes(2**20 + 1)
PART = "mods/heavy.zip"
CODE = """
    def stamp(land):
        land.layer("height")[:] = land.attachment("die")[0]

    @hookimpl
    def landwright_generators():
        return [Generator("stamp", stamp, attachments={"die": "die.bin"})]

    @hookimpl
    def landwright_verbs(mod):
        def go(deed):
            try:
                deed.layer("height")[:] += mod.read("amount.bin")[0]
            except Exception:
                pass
        return [Verb("go", go, cost=5)]
"""
TELL_OF_ART = """
import runpy, sys
def tell(event, arguments):
    if event == "open" and str(arguments[0]).endswith("art.png"):
        print("art was opened", file=sys.stderr)
sys.addaudithook(tell)
runpy.run_module("landwright", run_name="__main__")
"""


def heavy(amount=1, art=ART, **more):
    files = {"art.png": art, "amount.bin": bytes([amount]), "die.bin": b"\x64", **more}
    return write_mod("heavy", CODE, files=files, folder="heavy")


def settle():
    time.sleep(0.1)  # the hash of a file that has only just changed is not remembered


def listed_hash():
    return next(mod["hash"] for mod in report("mod", "list")["mods"] if mod["id"] == "heavy")


def saved(*flags):
    install(heavy(), *flags)
    report("run", script(step("go"), **FLAT), "-o", "a.lw")


def opens_art(*arguments):
    return "art was opened" in call(sys.executable, "-c", TELL_OF_ART, *arguments).stderr


def bytes_moved(work):
    """How many this process reads and writes."""
    before = psutil.Process().io_counters()
    work()
    after = psutil.Process().io_counters()
    return after.read_chars - before.read_chars, after.write_chars - before.write_chars


def test_a_large_mod_has_the_hash_and_the_zip_that_it_would_have_in_memory():
    folder = heavy(**{"table.json": b"\xef\xbb\xbf[1,\r\n2]", "README.md": "a\r\n", "tests/a": ""})
    on_disk = {str(p.relative_to(folder)): p.read_bytes() for p in folder.rglob("*") if p.is_file()}
    lazy, whole = Mod.read(folder), Mod.read(Path(write_zip("raw.zip", on_disk)))
    assert (lazy.hash, lazy.content.files["table.json"]) == (whole.hash, b"[1,\n2]")
    assert lazy.content.sizes == {path: len(data) for path, data in whole.content.files.items()}
    report("mod", "pack", folder, "-o", "one.zip")
    report("mod", "pack", "raw.zip", "-o", "two.zip")
    assert Path("one.zip").read_bytes() == Path("two.zip").read_bytes()


@pytest.mark.parametrize("flags", [[], ["--link"]], ids=["installed", "carried"])
@pytest.mark.posix("the cache of hashes")
def test_listing_and_verifying_open_no_art_once_its_hash_is_known(home, flags):
    saved(*flags)
    shutil.rmtree(home / "cache", ignore_errors=True)
    settle()
    assert opens_art("mod", "list")
    assert not opens_art("mod", "list")
    assert not opens_art("verify", "a.lw")


@pytest.mark.linux("a count of a process's bytes")
def test_verify_reads_a_carried_mod_once_and_copies_none_of_it():
    install(heavy(art=ART * 9), "--link")
    with Session.new(**FLAT) as game:
        game.save("a.lw")
        child_of(game, game.modset, Setup()).close()  # the save's own copy may now run too
    settle()
    verify("a.lw", setup := Setup(isolated=True))
    read, written = bytes_moved(lambda: verify("a.lw", setup))
    assert 9 * len(ART) < read < 11 * len(ART)
    assert written < len(ART)


def test_a_change_that_keeps_a_files_size_and_time_changes_the_hash():
    install(folder := heavy(), "--link")
    settle()
    before, status = listed_hash(), (folder / "amount.bin").stat()
    (folder / "amount.bin").write_bytes(b"\2")
    os.utime(folder / "amount.bin", ns=(status.st_atime_ns, status.st_mtime_ns))
    settle()
    assert before != listed_hash() == Mod.read(folder).hash


@pytest.mark.posix("the cache of hashes")
def test_a_damaged_or_unwritable_cache_is_only_a_miss(home):
    install(heavy(), "--link")
    settle()
    right = listed_hash()
    (entry,) = (home / "cache" / "hashes").iterdir()
    sound = entry.read_bytes()
    for damaged in (sound[:100], b"\xff\n", sound.replace(sha256(ART).encode(), b"0" * 64)):
        entry.write_bytes(damaged)
        assert listed_hash() == right
    shutil.rmtree(home / "cache")
    (home / "cache").touch()
    assert listed_hash() == right


@pytest.mark.posix("the cache of hashes")
def test_a_wrong_cache_cannot_make_other_bytes_run_and_linking_again_mends_it(home):
    saved("--link")
    old = listed_hash()
    heavy(amount=2)
    settle()
    new = listed_hash()
    (entry,) = (home / "cache" / "hashes").glob("folder-*")
    body = entry.read_text().partition("\n")[2].replace(sha256(b"\2"), sha256(b"\1"))
    entry.write_text(f"{sha256(body.encode())}\n{body}")
    assert listed_hash() == old != new
    for command in (["verify", "a.lw"], ["run", "script.toml", "-o", "b.lw"]):
        assert "'amount.bin' has changed" in error(*command, status=2)["message"]
    install("heavy", "--link")
    assert listed_hash() == new


@pytest.mark.parametrize("isolated", [False, True])
def test_verbs_and_generators_get_the_files_of_a_large_mod(isolated):
    setup = Setup(mods=[heavy(7)], isolated=isolated)
    with Session.new(size=64, generator="stamp", setup=setup) as game:
        game.do("go", (9, 9))
        game.do("go", (9, 9))
        assert game.layer()[9, 9] == 114
        game.save("a.lw")
    assert verify("a.lw", setup).summary.deeds == 2


@pytest.mark.parametrize("isolated", [False, True])
@pytest.mark.parametrize("name", ["amount.bin", "die.bin"])
def test_a_file_that_goes_during_a_replay_is_named_and_no_mod_is_blamed(isolated, name):
    with Session.new(size=64, generator="stamp", setup=Setup(mods=[heavy()])) as game:
        game.do("go", (9, 9))
        game.save("a.lw")
    setup = Setup(mods=[Mod.read(Path("heavy"))], isolated=isolated)
    Path("heavy", name).unlink()
    with pytest.raises(LandwrightError, match=f"'{name}' can no longer be read") as caught:
        verify("a.lw", setup)
    assert caught.value.kind == "invalid_input"


@pytest.mark.parametrize(
    "asks",
    [[sha256(b"a note")], [["no", "hash"]], [sha256(b"\1")] * 2],
    ids=["unhashed", "malformed", "twice"],
)
def test_a_worker_is_served_only_hashed_files_and_each_only_once(asks):
    code = f"""
        import gc
        def go(deed):
            client = next(one for one in gc.get_objects() if type(one).__name__ == "FileClient")
            packet = client.fetch.__globals__["Packet"]
            for sha256 in {asks}:
                client._send(packet("wanted", {{"sha256": sha256}}))

        @hookimpl
        def landwright_verbs():
            return [Verb("ask", go, cost=5)]
    """
    mods = [heavy(**{"tests/note.txt": "a note"}), write_mod("nosy", code)]
    with Session.new(**FLAT, setup=Setup(mods=mods, isolated=True)) as game:
        receipt = game.do("ask", (9, 9))
        assert (receipt.outcome, receipt.mod) == ("fault", "nosy")
        game.do("go", (9, 9))
        assert game.layer()[9, 9] == PLAIN + 1


@pytest.mark.linux("a count of a process's bytes")
def test_a_game_packs_a_mod_once_and_saves_it_after_its_folder_has_gone():
    with Session.new(**FLAT, setup=Setup(mods=[heavy(art=ART * 9)], isolated=True)) as game:
        shutil.move("heavy", "moved")
        game.do("go", (9, 9))
        game.save("a.lw")
        _, written = bytes_moved(lambda: game.save("b.lw"))
        assert written < 10 * len(ART)  # the save, and no other copy
        assert game.layer()[9, 9] == PLAIN + 1
    assert sha256(Path("a.lw").read_bytes()) == sha256(Path("b.lw").read_bytes())
    with zipfile.ZipFile("b.lw") as file:
        assert file.getinfo(PART).compress_type == zipfile.ZIP_STORED
    report("mod", "sync", "b.lw", "--yes")
    assert report("verify", "b.lw")["deeds"] == 1


def test_a_game_outlasts_the_removal_of_an_installed_mod(home):
    install(heavy(5))
    with Session.new(**FLAT, setup=Setup(isolated=True)) as game:
        shutil.rmtree(next(home.glob("*/heavy-*")))
        game.do("go", (9, 9))
        assert game.layer()[9, 9] == PLAIN + 5


def test_a_reload_keeps_the_old_files_that_the_worlds_past_needs():
    install(heavy(), "--link")
    with Session.new(**FLAT) as game:
        game.do("go", (9, 9))
        heavy(10, art=ART[::-1])
        with child_of(game, Setup().for_new_world(), Setup()) as child:
            heavy(100)
            child.do("go", (9, 9))
            child.save("a.lw")
    assert "mod sync" in error("verify", "a.lw", status=3)["message"]
    report("mod", "sync", "a.lw", "--yes")
    with closing(Playback(Path("a.lw"), Setup(isolated=True))) as playback:
        for tick, raised in ((1, 1), (2, 11)):
            playback.seek(tick)
            assert playback.world.layers["height"].cells[9, 9] == PLAIN + raised


def test_a_file_that_changes_during_a_reload_leaves_the_game_as_it_was():
    with Session.new(**FLAT, setup=(setup := Setup(mods=[heavy()]))) as game:
        heavy(2)
        modset = setup.for_new_world()
        heavy(2, art=ART[::-1])
        with pytest.raises(InvalidInput, match=r"'art\.png' has changed"):
            child_of(game, modset, setup)
        game.do("go", (9, 9))
        game.save("a.lw")
    heavy()
    assert verify("a.lw", setup).summary.deeds == 1


def test_damage_to_a_carried_mod_is_found_though_a_sound_copy_was_verified():
    saved("--link")
    report("verify", "a.lw")
    Path("torn.lw").write_bytes(Path("a.lw").read_bytes().replace(ART[:99], bytes(99)))
    assert f"{PART} does not match its hash" in error("verify", "torn.lw", status=4)["message"]
    report("mod", "pack", heavy(art=ART[::-1]), "-o", "other.zip")
    heavy()
    forge("a.lw", lambda parts, _: parts.update({PART: Path("other.zip").read_bytes()}))
    assert "not the mod that the composition" in error("verify", "forged.lw", status=4)["message"]


def test_a_save_whose_large_mod_is_deflated_verifies(home):
    saved("--link")
    with zipfile.ZipFile("old.lw", "w", zipfile.ZIP_DEFLATED) as file:
        for name, data in parts_of("a.lw").items():
            file.writestr(name, data)
    shutil.rmtree(home / "cache")
    assert report("verify", "old.lw")["deeds"] == 1


@pytest.mark.parametrize("room", [2**20, 9 * 2**20], ids=["at once", "midway"])
@pytest.mark.posix("a limit on the size of files")
def test_a_game_keeps_its_mod_in_memory_if_the_temporary_file_cannot_grow(room):
    heavy(art=ART * 10)
    code = f"""if True:
        from resource import RLIMIT_FSIZE, getrlimit, setrlimit
        from landwright import Session, Setup
        setrlimit(RLIMIT_FSIZE, ({room}, (usual := getrlimit(RLIMIT_FSIZE))[1]))
        with Session.new(**{FLAT}, setup=Setup(mods=["heavy"])) as game:
            setrlimit(RLIMIT_FSIZE, usual)
            game.save("a.lw")
    """
    call(sys.executable, "-c", code)
    report("mod", "pack", "heavy", "-o", "heavy.zip")
    assert sha256(parts_of("a.lw")[PART]) == sha256(Path("heavy.zip").read_bytes())


def test_a_large_mod_goes_whole_to_another_machine():
    sent = pickle.dumps(Mod.read(heavy()))
    shutil.rmtree("heavy")
    assert pickle.loads(sent).content.files["art.png"] == ART


@pytest.mark.parametrize(
    ("spoil", "words"),
    [(Path.unlink, "can no longer be read"), (lambda path: path.write_text("x"), "has changed")],
    ids=["gone", "changed"],
)
def test_art_that_is_not_as_it_was_hashed_gives_a_placeholder_and_one_message(spoil, words):
    Image.new("RGB", (4, 4), "red").save(picture := heavy(**{"boom.ogg": "?"}) / "red.png")
    mod, said = Mod.read(Path("heavy")), []
    spoil(picture)
    spoil(picture.with_name("boom.ogg"))  # it is only prefetched, so nobody is told
    library, deadline = ArtLibrary(said.append), time.monotonic() + 60
    library.prefetch(mod, [])
    while library.picture(mod, "red.png") is None:
        assert time.monotonic() < deadline
        time.sleep(0.01)
    assert (library.picture(mod, "red.png") == placeholders.of("picture")).all()
    (message,) = said
    assert message.startswith("The mod heavy cannot use red.png")
    assert words in message


@pytest.mark.parametrize("art", [b"", ART], ids=["small", "large"])
def test_packing_keeps_a_tests_folder_whatever_its_case(art):
    folder = heavy(art=art, **{"Tests/a.txt": "a\r\n", "worlds/a.lw": "a save"})
    report("mod", "pack", folder, "-o", "a.zip")
    assert parts_of("a.zip")["Tests/a.txt"] == b"a\n"
    assert "worlds/a.lw" not in parts_of("a.zip")


def test_a_file_that_grows_while_its_mod_is_read_is_not_cut_short(monkeypatch):
    plugin, real_open = heavy() / "plugin.py", os.open

    def open_as_the_author_saves(path, *arguments):
        if str(path).endswith("art.png"):
            plugin.write_text(f"{plugin.read_text()}\nLIMIT = 1000\n")
        return real_open(path, *arguments)

    monkeypatch.setattr(os, "open", open_as_the_author_saves)
    with pytest.raises(InvalidInput, match=r"'plugin\.py' has changed"):
        Mod.read(Path("heavy"))


def test_saves_in_a_mods_folder_do_not_make_a_replay_need_its_art():
    folder = heavy(art=b"small", **{"world.lw": ART})
    with Session.new(**FLAT, setup=Setup(mods=[folder])) as game:
        game.do("go", (9, 9))
        game.save("a.lw")
    setup = Setup(mods=[Mod.read(folder)], isolated=True)
    (folder / "art.png").unlink()
    assert verify("a.lw", setup).summary.deeds == 1


@pytest.mark.parametrize("command", ["compat", "mod check"])
def test_the_lab_blames_no_mod_for_files_that_change_as_it_runs(command):
    edit = f"""
        import os
        if os.environ.get("PYTHONHASHSEED") == "1":  # one of the variations, so midway
            for name in ("art.png", "world.lw"):
                with open(os.path.join({str(Path("heavy").absolute())!r}, name), "wb") as file:
                    file.write(b"new")
    """
    files = {"art.png": ART, "world.lw": "old"}
    folder = verb_mod("heavy", "height[:] += 1", top=edit, files=files, folder="heavy")
    found = report(*command.split(), folder, env={"LANDWRIGHT_SANDBOX": "off"})
    assert (folder / "art.png").read_bytes() == b"new"
    assert not [one for one in found["findings"] if one["severity"] == "error"]
