"""Blame and timings in the real window."""

from kit import install, verb_mod
from player import MIDDLE

BURN = """
    import time
    began = time.thread_time()
    while time.thread_time() - began < 0.7: pass
    height += 1
"""


def shows(panel, text):
    return lambda state: any(text in line for line in state["texts"].get(panel, ()))


def test_an_unsaved_game_and_its_replay_name_a_slow_mod_and_what_changed_a_cell(play):
    install(verb_mod("tar", BURN, manifest='name = "Tar Pits"'))
    player = play("play", "--size", 64, "--generator", "worldgen:flat", "--creative")
    player.choose("tar:go")
    x, y = player.move(*MIDDLE)["cell"]
    player.do("click", 1)
    player.until(shows("slow mod", "The mod tar (Tar Pits) is slowing the game down. F3 shows"))
    player.do("key", "F3")
    player.until(shows("timings", "tar:go"))

    player.do("key", "b")
    tick = player.until(shows("blame", "Replaying"))["tick"]
    player.do("key", "Escape")
    assert player.until(lambda s: "blame" not in s["texts"] and not s["tasks"])["page"] is None
    player.do("key", "b")
    state = player.until(shows("blame", "tar:go"))
    assert {f"What changed cell {x}, {y}", "worldgen:flat"} < {*state["texts"]["blame"]}
    assert (state["tick"] > tick, state["path"]) == (True, None)
    path = player.save()["path"]
    player.quit()

    player = play("watch", path)
    player.until(lambda state: state["deeds"])
    player.do("key", "b")
    player.until(shows("blame", "tar:go"))
    player.do("key", "F3")
    player.until(shows("timings", "The engine"))
    player.quit()
