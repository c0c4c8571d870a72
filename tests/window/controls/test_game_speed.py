"""Making time run faster, which changes nothing else."""

import time
from pathlib import Path

from kit import FLAT, install, report, write_mod
from landwright import Session, Snapshot
from landwright.game.loop import GameLoop
from player import MIDDLE, PATIENCE_S

GROWING = """
    import time
    def grow(work):
        began = time.thread_time()
        while time.thread_time() - began < {seconds}: pass
        work.state["grown"] = work.state.get("grown", 0) + 1
    @hookimpl
    def landwright_systems(): return [System("grow", grow, on=None, period=1)]
"""


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE_S
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_a_fast_game_is_the_same_file_and_a_stroke_runs_at_the_usual_speed():
    install(write_mod("moss", GROWING.format(seconds=0)))
    loop, turns = GameLoop(Session.new(**FLAT, creative=True), Path("fast.lw")), set()
    loop.speed = 8

    def has_hurried():
        turns.add(loop.status.tick)
        return loop.status.tick > 2 * len(turns) + 20

    wait_for(has_hurried)
    loop.inputs.press(Snapshot(targets=((5, 5),), verb="core_verbs:raise"))
    loop.inputs.end_frame(), loop.inputs.end_frame()
    wait_for(lambda: loop.status.deeds > 1)
    first = loop.status
    wait_for(lambda: loop.status.deeds > first.deeds + 5)
    last = loop.status
    assert last.tick - first.tick == last.deeds - first.deeds
    loop.paused = True
    loop.inputs.release()
    loop.save()
    loop.finish(rescue=False)
    assert report("verify", "fast.lw")["deeds"] >= last.deeds

    loop = GameLoop(Session.new(**FLAT), Path("idle.lw"))
    loop.speed = 8
    wait_for(lambda: loop.status.tick > 100)
    loop.paused = True
    loop.save()
    loop.finish(rescue=False)
    with Session.new(**FLAT) as game:
        game.wait(loop.status.tick)
        game.save("usual.lw")
    assert Path("idle.lw").read_bytes() == Path("usual.lw").read_bytes()


def test_a_speed_that_the_machine_cannot_reach_blames_no_mod():
    install(write_mod("moss", GROWING.format(seconds=0.007)))  # 8 of these overrun a turn
    loop = GameLoop(Session.new(**FLAT), None)
    loop.speed = 8

    def has_hurried():
        tempo = loop.pace.tempo
        return tempo.seconds > 2 and tempo.timings["moss:grow"].ticks > 25 * tempo.seconds

    wait_for(has_hurried)
    tempo = loop.pace.tempo
    loop.finish(rescue=False)
    assert tempo.slow_mod is None
    assert abs(tempo.turns - tempo.timings["moss:grow"].ticks) <= 8  # so its time is for one tick


def test_the_keys_and_the_buttons_set_the_speed(play):
    player = play("play", "--size", 64, "--generator", "flat")
    player.do("key", "x", "x", "x", "x", "z")
    player.until(lambda state: state["speed"] == 4)
    assert player.click_on("speed 8")["speed"] == 8
    seen = set()
    player.until(lambda state: seen.add(state["tick"]) or max(seen) - min(seen) > 2 * len(seen) + 9)
    player.stroke(MIDDLE)
    player.click_on("Pause")
    player.until(lambda state: "state" in state["texts"])
    player.do("key", "Page_Up")
    assert player.until(lambda state: "state" not in state["texts"])["speed"] == 8
