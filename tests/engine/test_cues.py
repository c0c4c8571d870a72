"""Cues come only from what is committed, and never touch a world."""

from pathlib import Path

import pytest

from kit import FLAT, game_with, install, landwright, report, verb_mod, write_mod
from landwright import ModFault, Session, Setup
from landwright.engine.cues import Cued
from landwright.game.news import WorldOpened
from landwright.game.replay_loop import ReplayLoop
from landwright.saves.playback import Playback
from landwright_sdk import FloatingText, Sound
from scripted_wishes import HOPELESS, effect, reply, scripted

NOISY = """
    def boom(deed):
        deed.layer("height")[:] += deed.rng.integers(1, 9)
        deed.cue(Sound("boom.ogg"), at=deed.at)
    def balk(deed):
        deed.cue(Sound("balk.ogg"))
        raise Refusal("no")
    def crash(deed):
        deed.cue(Sound("crash.ogg"))
        raise KeyError
    def both(deed):
        try:
            deed.invoke("balk", deed.at)
        except Refusal:
            deed.invoke("boom", (1, 2))
    @hookimpl
    def landwright_verbs():
        return [Verb(one.__name__, one) for one in (boom, balk, crash, both)]
"""


def heard(game):
    return [(one.cue.file, one.at) for one in game.cues]


@pytest.mark.parametrize("isolated", [False, True])
def test_only_what_commits_is_heard(isolated):
    with game_with(isolated=isolated, noisy=NOISY) as game:
        assert game.do("noisy:balk", (5, 6)).outcome == "refused"
        assert game.do("noisy:crash", (5, 6)).outcome == "fault"
        game.preview("noisy:boom", (5, 6))
        assert heard(game) == []
        game.do("noisy:boom", (5, 6))
        game.do("noisy:both", (5, 6))
        assert heard(game) == [("boom.ogg", ((5, 6),)), ("boom.ogg", ((1, 2),))]


def test_cues_change_no_world_and_a_save_verifies_without_reading_its_art():
    hashes = set()
    for cue in ("", "deed.cue(Sound('boom.ogg'), Particles('#ffffff'), Shake(), at=deed.at)"):
        body = f"{cue}\nheight += deed.rng.integers(1, 99, height.shape)"
        folder = verb_mod("noisy", body, files={"boom.ogg": b"no sound"})
        with Session.new(**FLAT, setup=Setup(mods=[folder])) as game:
            before = game.world_hash
            game.do("noisy:go", (5, 6))
            assert (game.world_hash != before, len(game.cues)) == (True, 3 * bool(cue))
            hashes.add(game.world_hash)
            game.save("noisy.lw", overwrite=True)
    landwright("mod", "install", folder, "--yes")
    assert hashes == {report("verify", "noisy.lw")["world_hash"]}


def test_a_system_cues_at_arrays_of_cells_within_limits():
    with game_with(noisy="""
        import numpy as np
        def hum(event):
            event.cue(FloatingText("hi"), at=(np.arange(-9, 999) // 9, 3))
            event.cue(Sound("none.ogg"), at=(np.arange(0), np.arange(0)))
            for _ in range(999):
                event.cue(Sound("hum.ogg"))
        @hookimpl
        def landwright_listeners(): return [Listener("hum", hum, on="deed")]
    """) as game:  # fmt: skip
        game.do("raise", (5, 6))
        words, *hums = (one for one in game.cues if one.mod == "noisy")
    assert (words.cue, words.at) == (FloatingText("hi"), tuple((x, 3) for x in range(64)))
    assert [(one.cue, one.at) for one in hums] == [(Sound("hum.ogg"), ())] * 127


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("Sound('a.ogg', volume=0.5)", "volume must be a whole number"),
        ("Shake(), (5, 6)", "as `at=`"),
        ("Shake(), at=(5 * CELL, 6 * CELL)", "// CELL"),
        ("'a.ogg'", "a Sound"),
        ("Shake(), at=9", "'at' must be"),
    ],
)
def test_a_wrong_cue_is_told_once_with_its_line_and_the_deed_is_done(call, cause):
    folder = verb_mod("noisy", f"deed.cue({call})\nheight += 1")
    with Session.new(**FLAT, setup=Setup(mods=[folder])) as game:
        assert [game.do("noisy:go", (5, 6)).outcome for _ in "12"] == ["done", "done"]
    (note,) = (message.text for message in game.messages)
    assert cause in note
    assert f"deed.cue({call})" in note


@pytest.mark.parametrize(
    ("look", "cause"),
    [
        ("Model('a.glb', height=0)", "from 10 to 6400"),
        ("Model('a.glb', size=By('agee', {0: 50}))", "Did you mean 'age'"),
        ("Sprite('a.png', tint='red')", "#ff8800"),
        ("'a.glb'", "must be like Model"),
        ("cues=[Sound('a.ogg')]", 'must be made by "Lasting"'),
    ],
)
def test_a_wrong_look_is_refused_on_loading(look, cause):
    folder = write_mod("herd", f"""
        @hookimpl
        def landwright_entities(): return [EntityType("deer", {{"age": 0}}, {look})]
    """)  # fmt: skip
    with pytest.raises(ModFault, match=cause):
        Session.new(**FLAT, setup=Setup(mods=[folder]))


def test_a_subclass_is_a_cue_and_a_huge_grid_of_places_is_sampled():
    with game_with(noisy="""
        import numpy as np
        class Knock(Sound): pass
        def go(deed):
            across = np.arange(200_000) % 64
            for _ in range(2):
                deed.cue(*[Knock("a.ogg")] * 127, at=(across[:, None], across))
        @hookimpl
        def landwright_verbs(): return [Verb("go", go)]
    """, isolated=True) as game:  # fmt: skip
        assert game.do("noisy:go", (5, 6)).outcome == "done"
        assert [(one.cue, len(one.at)) for one in game.cues] == [(Sound("a.ogg"), 64)] * 128


def test_only_a_granted_wish_is_heard_and_its_many_cues_change_no_world():
    hashes = set()
    for count in (0, 33):
        folder = verb_mod("noisy", f"deed.cue(*[Sound('a.ogg')] * {count})\nheight += 1")
        effects = [effect("noisy:go")] * 32
        replies = reply(*effects, difficulty=HOPELESS), reply(*effects)
        with Session.new(**FLAT, setup=scripted(*replies, mods=[folder], isolated=True)) as game:
            assert (game.wish("do it").outcome, len(game.cues)) == ("failed", 0)
            assert (game.wish("do it").outcome, bool(game.cues)) == ("granted", bool(count))
            hashes.add(game.world_hash)
    assert len(hashes) == 1


def test_a_replay_tells_the_window_of_a_chapters_mods_before_their_cues():
    with Session.new(**FLAT) as game:
        game.wait(3)
        game.save("old.lw")
    install(write_mod("late", """
        def hum(work): work.cue(Shake())
        @hookimpl
        def landwright_systems(): return [System("hum", hum, on=None, period=1)]
    """))  # fmt: skip
    with Session.migrate(Path("old.lw")) as game:
        game.wait(300)
        game.save("new.lw")
    replay, mods = ReplayLoop(Playback(Path("new.lw"), Setup())), {}
    replay.change_speed(3)
    try:
        while not isinstance(news := replay.news.get(timeout=60), Cued):
            mods = news.mods if isinstance(news, WorldOpened) else mods
    finally:
        replay.finish()
    assert "late" in mods
