"""A save that was zipped for mailing, and other files that are given in place of one."""

import gzip
import shutil
import zipfile
from pathlib import Path

import pytest

from kit import FLAT, error, parts_of, report, write_mod, write_zip
from landwright import Session
from landwright.game.autosave import Autosave, Schedule


@pytest.fixture
def save():
    with Session.new(**FLAT, creative=True) as game:
        game.do("raise", (30, 30))
        game.save("hill.lw")
    return Path("hill.lw").read_bytes()


def deflated(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile("mail.zip", "w", method) as file:
        for name, data in files.items():
            file.writestr(name, data)
    return "mail.zip"


def written(name, data):
    Path(name).write_bytes(data)
    return name


def unpacked(folder):
    return {folder + name: data for name, data in parts_of("hill.lw").items()}


MOD = {"m/mod.toml": b"", "m/tests/golden.lw": b""}
MAILED = {
    "Explorer": lambda save: deflated({"hill.lw": save}),
    "Finder": lambda save: deflated({"hill.lw": save, "__MACOSX/._hill.lw": b"\0\5"}),
    "stored, in a folder": lambda save: write_zip("mail.zip", {"a/": b"", "a/b/HILL.LW": save}),
    "with a note and its mod": lambda save: deflated({"a.lw": save, "read.txt": b""} | MOD),
    "gzip": lambda save: written("hill.lw.gz", gzip.compress(save)),
    "gzip, under its own name": lambda save: written("same.lw", gzip.compress(save)),
    "zipped again": lambda save: deflated(unpacked("hill/") | {"__MACOSX/hill/._a": b""}),
    "zipped again, with a photo": lambda save: deflated(unpacked("") | {"photo.jpg": b"1"}),
    "zipped again by PowerShell": lambda save: deflated(unpacked("hill\\")),
}


@pytest.mark.parametrize("way", MAILED)
def test_it_opens_and_the_game_is_saved_elsewhere(way, save, home):
    before = (mailed := Path(MAILED[way](save))).read_bytes()
    with Session.open(mailed) as game:
        autosave = Autosave(mailed, "", Schedule(), pytest.fail)
        autosave.adopt(game, as_saved=True)
        autosave.save()
        autosave.close(False)
    assert mailed.read_bytes() == before
    (own,) = home.glob("saves/*")
    assert (own.name, parts_of(own)) == (mailed.name.split(".")[0] + ".lw", parts_of("hill.lw"))


@pytest.mark.parametrize("way", ["Finder", "zipped again"])
def test_the_commands_take_it(way, save):
    mailed = MAILED[way](save)
    assert report("inspect", mailed)["hash"] == report("inspect", "hill.lw")["hash"]
    report("verify", mailed)
    report("diff", mailed, "hill.lw")
    report("mod", "sync", mailed)
    report("render", mailed, "-o", "a.png")
    report("bundle", mailed, "-o", "b.lw")
    report("migrate", mailed, "-o", "c.lw")
    report("verify", "b.lw")
    refused = error("bundle", mailed, "-o", mailed, "--overwrite", status=2)
    assert "also the input" in refused["message"]


def locked(save):
    data = bytearray(Path(deflated({"hill.lw": save})).read_bytes())
    data[data.rindex(b"PK\1\2") + 8] |= 1
    return written("mail.zip", data)


def tarred(save):
    return shutil.make_archive("mail", "gztar", ".", "hill.lw")


REFUSED = {
    "holds 2 saves. Unzip it, and open one:\n  a.lw\n  b/c.lw": lambda save: deflated(
        {"a.lw": save, "b/c.lw": save}
    ),
    "holds the save 'hill.lw', which has a password": locked,
    "holds the save 'a.lw', which is compressed": lambda save: deflated(
        {"a.lw": save}, zipfile.ZIP_BZIP2
    ),
    "holds the save 'bomb.lw', which is too large": lambda save: deflated(
        {"bomb.lw": bytes(2**25)}
    ),
    "which is too large": lambda save: written("a.gz", gzip.compress(bytes(2**25), 9)),
    "which is damaged": lambda save: written("a.gz", gzip.compress(save)[:-20]),
    "is a tar archive": tarred,
    "holds 'hill.zip'": lambda save: deflated({"hill.zip": save}),
    "is a mod, not a save": lambda save: deflated(MOD),
    "has no envelope.json": lambda save: deflated({"inputs.jsonl": b"", "chapters/1.lw": save}),
}


@pytest.mark.parametrize("words", REFUSED)
def test_the_message_says_what_is_inside(words, save):
    assert words in error("inspect", REFUSED[words](save), status=4)["message"]


def test_a_folder_is_named_for_what_it_is(save):
    shutil.unpack_archive("hill.lw", "hill", "zip")
    assert "a save that was unzipped" in error("inspect", "hill", status=2)["message"]
    assert "is a mod, not a save" in error("inspect", write_mod("m"), status=2)["message"]


@pytest.mark.parametrize("way", ["Finder", "gzip", "zipped again"])
def test_it_is_not_taken_for_a_mod(way, save):
    assert "is a save" in error("mod", "install", MAILED[way](save), status=2)["message"]
