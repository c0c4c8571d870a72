"""A game that falls behind names the slow mod, and names none if the fault lies elsewhere."""

import time
from contextlib import contextmanager

import psutil
import pytest

from kit import game_with
from landwright.game.loop import GameLoop


def every_tick(statement):
    return f"""
        import time
        def burn(seconds):
            began = time.thread_time()
            while time.thread_time() - began < seconds: pass
        def step(work): {statement}
        @hookimpl
        def landwright_systems(): return [System("step", step, on=None, period=1)]
    """


@contextmanager
def playing(**mods):
    game = GameLoop(game_with(isolated=True, **mods), None)
    try:
        yield game
    finally:
        game.finish(rescue=False)


def until(condition):
    deadline = time.monotonic() + 60
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


@pytest.mark.parametrize("statement", ["burn(0.1)", "time.sleep(0.1)"])
def test_the_slow_mod_is_named(statement):
    with playing(a=every_tick("pass"), m=every_tick(statement), z=every_tick("pass")) as game:
        assert until(lambda: game.pace.tempo.slow_mod) == "m"


def test_a_slow_readout_is_named_while_the_game_is_paused():
    readout = """
        @hookimpl
        def landwright_readouts(): return [Readout("dial", lambda view: burn(0.6))]
    """
    with playing(hud=every_tick("pass") + readout) as game:
        game.paused = True
        assert until(lambda: game.pace.tempo.slow_mod) == "hud"


def test_no_mod_is_named_for_a_slow_host():
    with playing(busy=every_tick("burn(0.02)")) as game:
        until(lambda: "busy:step" in game.pace.tempo.timings)
        stall = game.do(lambda: (time.sleep(1.2), game.waiting_for())[1])
        assert not stall.result()
        until(lambda: game.pace.tempo.behind)
        tempos, forgotten = [], game.status.tick + 80  # a tempo covers the last 3 seconds
        until(lambda: tempos.append(game.pace.tempo) or game.status.tick > forgotten)
        assert {tempo.slow_mod for tempo in tempos} == {None}


@pytest.mark.posix("stopping a worker that has no launcher")
def test_no_mod_is_named_for_a_worker_that_gets_no_cpu(cold_workers):
    with playing(busy=every_tick("burn(0.02)")) as game:
        workers = [p for p in psutil.Process().children() if "landwright.worker" in p.cmdline()]
        until(lambda: "busy:step" in game.pace.tempo.timings)
        tempos = []
        for _ in range(5):
            for worker in workers:
                worker.suspend()
            time.sleep(0.4)
            for worker in workers:
                worker.resume()
            tick = game.status.tick
            until(lambda tick=tick: game.status.tick > tick + 3)
            tempos.append(game.pace.tempo)
        assert any(tempo.behind for tempo in tempos)
        assert {tempo.slow_mod for tempo in tempos} == {None}
