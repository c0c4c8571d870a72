"""Cues come only from what is committed, and never touch a world."""

import pytest

from kit import FLAT, game_with, landwright, report, verb_mod, write_mod
from landwright import ModFault, Session, Setup
from landwright_sdk import FloatingText, Sound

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
    [("Sound('a.ogg', volume=0.5)", "volume"), ("'a.ogg'", "a Sound"), ("Shake(), at=9", "'at'")],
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
        ("Model('a.glb', height=0)", "height"),
        ("Model('a.glb', size=By('agee', {0: 50}))", "Did you mean 'age'"),
        ("Sprite('a.png', tint='red')", "#ff8800"),
        ("'a.glb'", "Model"),
    ],
)
def test_a_wrong_look_is_refused_on_loading(look, cause):
    folder = write_mod("herd", f"""
        @hookimpl
        def landwright_entities(): return [EntityType("deer", {{"age": 0}}, {look})]
    """)  # fmt: skip
    with pytest.raises(ModFault, match=cause):
        Session.new(**FLAT, setup=Setup(mods=[folder]))
