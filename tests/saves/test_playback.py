"""Seeking in a replay, and the time-lapse."""

import random
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageSequence

from kit import FLAT, forge, install, landwright, on_lines, parts_of, script, step
from landwright import DamagedFile, Divergence, Session, Setup
from landwright.saves.playback import Playback


@pytest.mark.parametrize("migrated", [False, True])
def test_any_order_of_seeks_gives_the_worlds_that_the_game_had(migrated):
    install("volcano", "forest")
    with Session.new(3, 100, creative=True) as game:
        game.wait(33)
        game.save("parent.lw")
    rng = random.Random(1)
    with (Session.migrate if migrated else Session.open)("parent.lw") as game:
        hashes = {game.world.tick: game.world_hash}
        for verb in ["plant", "erupt", "raise", "lower"] * 6:
            game.do(verb, (rng.randrange(100), rng.randrange(100)))
            hashes[game.world.tick] = game.world_hash
            game.wait(rng.randrange(1, 120))
            hashes[game.world.tick] = game.world_hash
        game.save("game.lw")
    with closing(Playback(Path("game.lw"), Setup(isolated=migrated))) as playback:
        assert playback.last > 1200
        for tick in rng.choices(list(hashes), k=60):
            playback.seek(tick)
            assert playback.world.checkpoint().world == hashes[tick]


@pytest.mark.parametrize("edit", ["changed", "dropped", "added"])
def test_a_wrong_deed_is_met_however_small_the_steps(edit):
    landwright("run", script(step("raise", repeat=3), {"wait": 5}, **FLAT), "-o", "game.lw")

    def spoil(lines):
        lines[3:4] = {
            "changed": [lines[3] | {"digest": "0" * 8}],
            "dropped": [],
            "added": [lines[3], lines[3] | {"tick": 4}],
        }[edit]

    forged = Path(forge("game.lw", on_lines("timeline.jsonl", spoil)))
    with closing(Playback(forged, Setup())) as playback:
        playback.seek(2 + (edit == "added"))
        with pytest.raises(Divergence):
            playback.seek(playback.world.tick + 1)


def test_lines_past_the_end_or_another_worlds_state_do_not_pass():
    for name, x in (("game.lw", 5), ("other.lw", 40)):
        landwright("run", script(step("raise", x), **FLAT), "-o", name)

    def pad(lines):
        lines += [lines[1] | {"tick": 5000}] * 6 + lines[-1:]

    def swap(parts, _):
        parts["state.bin"] = parts_of("other.lw")["state.bin"]

    for edit in (on_lines("timeline.jsonl", pad), swap):
        with (
            pytest.raises(DamagedFile),
            closing(Playback(Path(forge("game.lw", edit)), Setup())) as playback,
        ):
            playback.seek(1)


def test_a_time_lapse_shows_a_lake_grow():
    dig = step("lower", radius=20, repeat=40)
    landwright("run", script(dig, creative=True, **FLAT), "-o", "game.lw")
    landwright("render", "game.lw", "-o", "lake.gif", "--frames", 5, "--tick", 36)
    with Image.open("lake.gif") as gif:
        frames = [np.asarray(one.convert("RGB"), int) for one in ImageSequence.Iterator(gif)]
    water = [(frame[..., 2] > frame[..., 0] + 60).sum() for frame in frames]
    assert len(water) == 5
    assert 0 == water[0] < water[2] < water[3] < water[4]
