"""What timings and `blame` add to a replay, and timings to a game's tick, in CPU time."""

import statistics
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

import psutil

from benchmarks import floor
from benchmarks.measuring import landwright, save_of, show
from landwright import Session, Setup
from landwright.replay import reader
from landwright.replay.simulation import Simulation
from landwright.replay.verify import rebuild

DEEDS = 2400
TICKS = 1000
TICKS_A_TAKE = 10  # as in the window


def replay_seconds(save: Path, prepare: Callable[[Simulation], object]) -> float:
    setup = Setup()
    with reader.opened(save) as file, closing(setup.start(setup.mods_for(file))) as simulation:
        prepare(simulation)
        began = time.process_time()
        rebuild(file, simulation, file.envelope.summary.ticks, setup.progress)
        return time.process_time() - began


def game_seconds(save: Path, timed: bool) -> float:
    """Of the host and its worker together."""

    def used() -> float:
        workers = psutil.Process().children(recursive=True)
        return time.process_time() + sum(sum(one.cpu_times()[:2]) for one in workers)

    with Session.open(save, Setup(isolated=True)) as game:
        began = used()
        for tick in range(TICKS):
            if timed and tick % TICKS_A_TAKE == 0:
                game.take_timings()
            game.wait(1)
        return used() - began


def ratio(measured: Callable[[], float], plain: Callable[[], float], turns: int = 61) -> str:
    return f"{statistics.median(measured() / plain() for _ in range(turns)):.2f} times"


def main() -> None:
    saves = {"sculpting": save_of("sculpting", floor.script(floor.dabs(DEEDS)))}
    landwright("mod", "install", "wildlife", "forest", "--yes")
    saves["wildlife"] = save_of("wildlife", "size = 256\n[[step]]\nwait = 1200\n")
    for name, save in saves.items():
        replay = partial(replay_seconds, save)
        plain = partial(replay, lambda _: None)
        show(f"{name}, timed", ratio(partial(replay, lambda one: one.take_timings()), plain))
        show(f"{name}, traced", ratio(partial(replay, lambda one: one.trace((99, 99))), plain))
    game = partial(game_seconds, saves["wildlife"])
    show("a game's tick with wildlife, timed", ratio(partial(game, True), partial(game, False), 21))
