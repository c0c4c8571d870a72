"""A game's logs stay out of memory, and opening a sealed save does not read them."""

import shutil
import sys
import zipfile
import zlib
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


def test_a_long_log_is_the_same_bytes_however_it_was_cut_and_continued():
    def hold(game, ticks):
        game.play((game.click("raise", (tick % 60, 9), 1), 1) for tick in ticks)

    with Session.new(**FLAT, creative=True) as game:
        hold(game, range(5000))
        game.save("half.lw")
        hold(game, range(5000, 7000))
        game.save("straight.lw")
    assert len(parts_of("half.lw")["inputs.jsonl"]) > MIB // 2
    for start in "half.lw", write_zip("rezipped.lw", parts_of("half.lw")):
        with Session.open(start) as game:
            game.mark()
            hold(game, range(2500))
            game.undo()
            hold(game, range(5000, 7000))
            game.save("resumed.lw", overwrite=True)
        assert Path("resumed.lw").read_bytes() == Path("straight.lw").read_bytes()
    with Session.open("straight.lw", tick=5000) as game:
        game.save("rewound.lw")
    assert Path("rewound.lw").read_bytes() == Path("half.lw").read_bytes()


def test_a_later_save_does_not_deflate_again_what_an_earlier_one_did():
    def deflated(save):
        sizes, packer = [], type(zlib.compressobj())

        def count(frame, event, function):
            if event == "c_call" and isinstance(getattr(function, "__self__", None), packer):
                sizes.append(len(frame.f_locals.get("data", b"")) * (function.__name__ == "flush"))

        sys.setprofile(count)
        try:
            save()
        finally:
            sys.setprofile(None)
        return sum(sizes)

    with Session.new(1, 1024, creative=True) as game:
        game.play([(game.click("raise", (9, 9), 1), 15_000)])
        assert 4 * MIB < deflated(lambda: game.save("first.lw")) < 4.5 * MIB
        game.do("raise", (9, 9))
        assert MIB < deflated(lambda: game.save("second.lw")) < 1.5 * MIB
    assert len(parts_of("second.lw")["timeline.jsonl"]) > 1.5 * MIB
    assert deflated(lambda: Session.open("second.lw").save("third.lw", lean=True)) < MIB / 2
