"""Keyframes: where a game gets them, what starts from them, and that none is trusted."""

import io
import json
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from kit import error, forge, install, landwright, parts_of, report, sealed, verb_mod
from landwright import DamagedFile, Session, Setup, verify
from landwright.saves.playback import Playback
from long_games import (
    MINUTE,
    TELLS_OF_THE_START,
    ants,
    colony,
    listed,
    on_keyframes,
    saved,
    ticks_of,
)
from second_reader import check_worlds

FEWER = settings(max_examples=settings.default.max_examples // 2)


@pytest.fixture
def setup():
    return Setup(mods=[ants()])


def test_their_number_follows_the_work_and_a_lean_or_idle_game_has_none(setup):
    with colony(setup) as game:
        game.wait(4 * MINUTE)
        game.save("short.lw")
        game.wait(26 * MINUTE)
        game.save("long.lw")
        game.save("lean.lw", lean=True)
    assert check_worlds("short.lw") == [1200, 2400, 3600, 4800]
    ticks = check_worlds("long.lw")
    assert len(ticks) == 10
    assert max(b - a for a, b in zip([0, *ticks], [*ticks, 30 * MINUTE], strict=True)) <= 6 * MINUTE
    with Session.new(1, 130, "flat", setup=setup) as idle:
        idle.wait(100 * MINUTE)
        idle.save("idle.lw")
    assert not [name for name in parts_of("lean.lw") | parts_of("idle.lw") if "keyframe" in name]


def test_a_chunk_that_has_not_changed_is_held_once():
    with Session.new(1, 1024, setup=Setup(mods=[ants()])) as game:
        game.do("nest", (9, 9))
        game.wait(15 * MINUTE)
        game.save("game.lw")
    assert len(check_worlds("game.lw")) == 3
    held = sum(len(data) for name, data in parts_of("game.lw").items() if "keyframes/" in name)
    assert 4 * 2**20 < held < 6 * 2**20


MOVES = st.lists(
    st.sampled_from(["mark", "undo", "redo", "nest", "reopen", "reopen lean", "rewind"])
    | st.sampled_from([1, 599, MINUTE - 1, MINUTE, 2 * MINUTE]),
    max_size=9,
)


@FEWER
@given(MOVES)
@example([MINUTE - 1, "reopen", "mark", 3 * MINUTE, "mark", 3 * MINUTE, "undo", "undo", "redo"])
@example([4 * MINUTE, "mark", 2 * MINUTE, "undo", "nest", "reopen lean", "mark", MINUTE, "undo"])
@example([6 * MINUTE, "rewind", "nest", MINUTE])
def test_any_mix_of_undo_saving_and_reopening_leaves_the_keyframes_of_a_straight_game(setup, moves):
    game = colony(setup)
    for move in [*moves, MINUTE + 1]:
        if isinstance(move, int):
            game.wait(move)
        elif move == "nest":
            game.do("nest", (100, 100))
        elif move in ("mark", "undo", "redo"):
            getattr(game, move)()
        else:
            game.save("half.lw", lean="lean" in move, overwrite=True)
            tick = (game.world.tick + 1) // 2 if move == "rewind" else None
            game.close()
            game = Session.open("half.lw", setup, tick)
    with game:
        game.save("game.lw", overwrite=True)
        game.save("lean.lw", lean=True, overwrite=True)
    assert check_worlds("game.lw")
    with Session.open("lean.lw", setup) as straight:
        straight.save("straight.lw", overwrite=True)
    assert "rewind" in moves or Path("game.lw").read_bytes() == Path("straight.lw").read_bytes()


def test_commands_start_from_the_nearest_keyframe():
    install(ants(TELLS_OF_THE_START))
    hashes = saved(3)
    early, _, late, _ = hashes
    for tick in early, late:
        for command in (
            ("rewind", "game.lw", "-o", "back.lw", "--overwrite"),
            ("render", "game.lw", "-o", "map.png", "--overwrite"),
            ("diff", "game.lw", "game.lw"),
        ):
            said = landwright(*command, "--tick", tick).stderr
            assert ("from the start" in said) == (tick == early), command
        assert report("verify", "back.lw")["world_hash"] == hashes[tick]
    assert check_worlds("back.lw") == [1200, 2400]


def test_watching_jumps_to_one_but_claims_only_the_ticks_that_it_played(capsys):
    hashes = saved(4, setup := Setup(mods=[ants(TELLS_OF_THE_START)]))
    capsys.readouterr()
    with closing(Playback(Path("game.lw"), setup)) as playback:
        for tick in [*sorted(hashes, reverse=True)[:3], max(hashes)]:
            playback.seek(tick)
            assert playback.world.checkpoint().world == hashes[tick]
        assert (playback.checked, capsys.readouterr().out) == (0, "")
        for tick in [*range(0, max(hashes), 150), max(hashes)]:
            playback.seek(tick)
        assert playback.checked == max(hashes)
        for tick in hashes:
            playback.seek(tick)
            assert playback.world.checkpoint().world == hashes[tick]


def _flip_a_bit():
    last = listed("game.lw")[1]
    with zipfile.ZipFile("game.lw") as file:
        chunk = file.getinfo(f"keyframes/{last['cells'][0]}.bin")
    content = bytearray(Path("game.lw").read_bytes())
    content[chunk.header_offset + 30 + len(chunk.filename) + chunk.compress_size // 2] ^= 1
    Path("forged.lw").write_bytes(content)


def _raise_a_cell(keyframes, add, read):
    keyframes[1]["cells"][0] = add(b"\7" + read(keyframes[1]["cells"][0])[1:])


def _add_energy(keyframes, add, read):
    header = json.loads(read(keyframes[1]["header"]))
    keyframes[1]["header"] = add(json.dumps(header | {"energy": 5}).encode())


def _swap(keyframes, add, read):
    keyframes[1] |= {key: keyframes[0][key] for key in ("header", "cells")}


FORGERIES = {
    "a cell": on_keyframes(_raise_a_cell),
    "a number": on_keyframes(_add_energy),
    "another tick's": on_keyframes(_swap),
    "between checkpoints": on_keyframes(lambda frames, *_: frames[1].update(tick=2401)),
    "out of order": on_keyframes(lambda frames, *_: frames.reverse()),
    "a missing chunk": on_keyframes(lambda frames, *_: frames[1].update(cells=["0" * 64])),
    "no list": lambda parts, _: parts.update({"keyframes.json": b"[]"}),
    "a flipped bit": None,
}


@pytest.mark.parametrize("forgery", FORGERIES)
def test_a_forged_or_damaged_one_never_gives_another_world_and_can_be_mended(forgery):
    install(ants())
    hashes = saved(3)
    *_, tick, last = hashes
    if edit := FORGERIES[forgery]:
        sealed(forge("game.lw", edit))
    else:
        _flip_a_bit()
    for wanted in tick, last:
        with Session.open("forged.lw", tick=wanted) as game:
            assert game.world_hash == hashes[wanted]
            game.save(f"{wanted}.lw")
        with closing(Playback(Path("forged.lw"), Setup())) as playback:
            playback.seek(wanted)
            assert playback.world.checkpoint().world == hashes[wanted]
    assert check_worlds(f"{tick}.lw")
    said = [error("verify", "forged.lw", "--jobs", jobs, status=4)["message"] for jobs in (1, 3)]
    assert said[0] == said[1]
    assert "Nothing is lost" in said[0]
    assert f"--tick {last}" in said[0]
    landwright("rewind", "forged.lw", "--tick", last, "-o", "mended.lw")
    assert Path("mended.lw").read_bytes() == Path("game.lw").read_bytes()


def test_a_mod_that_keeps_a_global_is_replayed_from_the_origin():
    counting = "STEPS.append(1); work.add('trail', 0, 0, len(STEPS))"
    install(ants(counting, top="STEPS = []\n"))
    hashes = saved(3)
    *_, tick, last = hashes
    assert report("verify", "game.lw", "--jobs", 2)["world_hash"] == hashes[last]
    assert report("rewind", "game.lw", "--tick", tick, "-o", "a.lw")["world_hash"] == hashes[tick]


def test_a_deed_that_only_a_replay_from_the_origin_allows_is_not_lost():
    body = "SEEN.append(1)\nif deed.tick > 1200 and len(SEEN) < 2: raise Refusal('no')"
    with colony(setup := Setup(mods=[ants(), verb_mod("late", body, top="SEEN = []")])) as game:
        for wait in 1300, 0:
            game.do("go", (5, 5))
            game.wait(wait)
        tick, world = game.world.tick, game.world_hash
        game.wait(9)
        game.save("game.lw")
    with Session.open("game.lw", setup, tick) as game:
        assert game.world_hash == world


def test_damage_that_is_met_after_a_jump_leaves_the_ticks_before_it_to_watch(setup):
    *_, last = saved(3, setup)
    forge("game.lw", lambda _, envelope: envelope["census"].update(dormant_types=["a:b"]))
    with closing(Playback(Path("forged.lw"), setup)) as playback:
        with pytest.raises(DamagedFile, match="census"):
            playback.seek(last)
        assert playback.checked == last - 1


def test_a_file_of_format_1_gains_them_when_it_is_replayed_and_written(setup):
    def as_format_1(parts, envelope):
        envelope["format"] = envelope["format"].replace("/2+", "/1+")
        for name in [name for name in parts if "keyframes" in name]:
            del parts[name]

    *_, tick, last = saved(3, setup)
    forge("game.lw", as_format_1, "old.lw")
    for wanted, gained in (tick, [1200, 2400]), (last, [1200, 2400, 3600]):
        with Session.open("old.lw", setup, wanted, replay=True) as game:
            game.save("new.lw", overwrite=True)
        assert check_worlds("new.lw") == gained


def test_a_bundle_and_an_earlier_chapter_keep_them_unless_the_file_is_lean():
    install(ants(TELLS_OF_THE_START))
    *_, tick, _ = hashes = saved(3)
    landwright("bundle", "game.lw", "-o", "bundle.lw")
    assert check_worlds("bundle.lw") == ticks_of("game.lw")
    install(verb_mod("more", "pass"))
    with Session.migrate("game.lw") as child:
        child.wait(MINUTE)
        child.save("child.lw")
        child.save("lean.lw", lean=True)
    assert check_worlds("child.lw") == [4800]
    for name, replayed in ("child.lw", False), ("lean.lw", True):
        result = landwright("rewind", name, "--tick", tick, "-o", "back.lw", "--overwrite")
        assert ("from the start" in result.stderr) == replayed
        assert verify("back.lw").summary.world_hash == hashes[tick]


def test_a_damaged_one_in_an_earlier_chapter_does_not_cost_the_world():
    install(ants())
    *_, tick, last = hashes = saved(3)
    landwright("migrate", "game.lw", "-o", "child.lw")
    game, child = parts_of("child.lw")["chapters/1.lw"], Path("child.lw").read_bytes()
    with zipfile.ZipFile(io.BytesIO(game)) as file:
        places = {name: file.getinfo(name) for name in file.namelist()}
    for part, status in ("inputs.jsonl", 4), (f"keyframes/{listed('game.lw')[1]['header']}.bin", 0):
        place = child.index(game) + places[part].header_offset + 60 + len(part)
        Path("bad.lw").write_bytes(child[:place] + bytes(9) + child[place + 9 :])
        landwright("rewind", "bad.lw", "--tick", tick, "-o", "back.lw", status=status)
    assert verify("back.lw").summary.world_hash == hashes[tick]
    assert "Nothing is lost" in error("verify", "bad.lw", status=4)["message"]
    landwright("rewind", "bad.lw", "--tick", last, "-o", "mended.lw")
    verify("mended.lw")
    Path("first.lw").write_bytes(parts_of("mended.lw")["chapters/1.lw"])
    assert ticks_of("first.lw") == [1200, 3600]


def test_inspect_sums_them_up(setup):
    saved(2, setup)
    assert report("inspect", "game.lw")["keyframes"] == [1200, 2400]
    said = landwright("inspect", "game.lw").stdout
    assert ("Keyframes: 2, from tick 1,200 to 2,400." in said, said.count("keyframes/")) == (
        True,
        1,
    )
