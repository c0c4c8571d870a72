"""A game's logs stay out of memory, and opening a sealed save does not read them."""

import shutil
import zipfile
from pathlib import Path

import pytest

from kit import (
    FLAT,
    forge,
    parts_of,
    sealed,
    write_zip,
)
from landwright import DamagedFile, Session, verify

MIB = 2**20

pytestmark = pytest.mark.usefixtures("good_save")


def test_opening_notices_damage_in_the_logs_that_it_does_not_inflate():
    with zipfile.ZipFile("good.lw") as file:
        log = file.getinfo("inputs.jsonl")
    content = bytearray(Path("good.lw").read_bytes())
    content[log.header_offset + log.compress_size // 2] ^= 1
    Path("bad.lw").write_bytes(content)
    with pytest.raises(DamagedFile, match=r"inputs\.jsonl|unzipped"):
        Session.open("bad.lw")


def test_the_seal_is_as_documented_and_spares_reading_the_logs():
    assert (
        Path(sealed(shutil.copy("good.lw", "again.lw"))).read_bytes()
        == Path("good.lw").read_bytes()
    )
    forge("good.lw", lambda parts, _: parts.update({"inputs.jsonl": b"junk\n"}), "junk.lw")
    with pytest.raises(DamagedFile):
        Session.open("junk.lw")
    Session.open(sealed("junk.lw")).close()
    with pytest.raises(DamagedFile):
        verify("junk.lw")


def test_damage_that_was_sealed_in_is_refused_at_once_or_costs_no_later_work():
    for log in ({}, {"timeline.jsonl": b"7" * MIB}):
        parts = {name: data for name, data in parts_of("good.lw").items() if "timeline" not in name}
        with pytest.raises(DamagedFile, match=r"timeline\.jsonl"):
            Session.open(sealed(write_zip("bad.lw", parts | log)))
    stored = Path(write_zip("bad.lw", parts_of("good.lw")))
    stored.write_bytes(stored.read_bytes().replace(b'"digest"', b'"indeed"', 1))
    with Session.open(sealed(stored)) as game:
        game.do("raise", (5, 5))
        game.save("on.lw")
    with Session.migrate("on.lw") as child:
        assert child.summary == game.summary


def test_undo_reaches_into_history_that_has_left_memory():
    with Session.new(**FLAT, creative=True) as game:
        held = game.click("raise", (9, 9), 1)._replace(held=("apply",))
        game.play([(held, 7000)])
        game.mark()
        game.play([(held, 14_000)])
        game.undo()
        game.do("lower", (9, 9))
        game.save("long.lw")
    assert len(parts_of("long.lw")["timeline.jsonl"]) * 2 > MIB
    assert verify("long.lw").summary.deeds == 7001
