"""A generator's parameters and attachments are part of the world's origin."""

from pathlib import Path

import pytest

import landwright
from kit import forge, install, parts_of, report, script, sha256, write_mod
from landwright import DamagedFile, InvalidInput, Session, Setup

STAMP = """
def stamp(land):
    die, ink = land.attachment("die"), land.attachment("ink")
    land.layer("height")[:] = land.params["gain"] * die[0] + len(ink)

@hookimpl
def landwright_generators():
    gain = {"type": "integer", "maximum": 9, "default": 2}
    files = {"die": None, "ink": "ink.bin"}
    return [Generator("stamp", stamp, params={"gain": gain}, attachments=files)]
"""


@pytest.fixture
def setup():
    return Setup(mods=[write_mod("press", STAMP, files={"ink.bin": b"123"})])


def test_the_save_holds_them_so_it_verifies_when_the_file_is_gone(setup):
    install(*setup.mods)
    Path("scripts").mkdir()
    Path("scripts/die.bin").write_bytes(b"\x64")
    world = {"generator": "stamp", "params": {"gain": 3}, "attachments": {"die": "die.bin"}}
    made = report("run", script(name="scripts/a.toml", size=64, **world), "-o", "a.lw", "--lean")
    assert (made["params"], made["attachments"]) == ({"gain": 3}, {"die": sha256(b"\x64")})
    Path("scripts/die.bin").unlink()
    with Session.open("a.lw") as game:
        assert (game.layer() == 303).all()
        game.save("b.lw")
    assert parts_of("b.lw")["attachments/die.dat"] == b"\x64"
    with pytest.raises(DamagedFile, match="lacks the attachment 'die'"):
        landwright.verify(
            forge("b.lw", lambda parts, _: parts.update({"attachments/die.dat": b"e"}))
        )


@pytest.mark.parametrize(
    ("world", "words"),
    [
        ({}, "--attach die=FILE"),
        ({"attachments": {"dei": b"1"}}, "Did you mean 'die'"),
        ({"attachments": {"die": "nowhere.bin"}}, "does not exist"),
        ({"attachments": {"die": b"1"}, "params": {"gain": 10}}, "params.gain"),
    ],
)
def test_wrong_ones_are_explained(setup, world, words):
    with pytest.raises(InvalidInput, match=words):
        Session.new(size=64, generator="stamp", setup=setup, **world)
