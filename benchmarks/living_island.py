"""The living island: a tick when it is ten days old, verifying an hour, and the window's memory."""

import time
from contextlib import closing, suppress

import numpy as np
import psutil

from benchmarks.measuring import best, landwright, save_of, show, timer
from landwright import Session, Setup
from landwright_sdk import DAY, TICKS_PER_SECOND

HOUR = 3600 * TICKS_PER_SECOND
WINDOW_S = 60


def main() -> None:
    landwright("mod", "install", "living_island", "--yes")
    old = save_of("old", f"seed = 2\nsize = 512\n[[step]]\nwait = {10 * DAY}")
    with Session.open(old, Setup(isolated=True)) as game:
        counts = (len(game.entities(kind)["id"]) for kind in ("villager", "deer", "wolf"))
        show("the island", "{} people, {} deer and {} wolves".format(*counts))
        times = []
        for _ in range(DAY):
            began = time.perf_counter()
            game.wait(1)
            times.append(1000 * (time.perf_counter() - began))
        figure = f"{np.mean(times):.1f} ms, p99 {np.percentile(times, 99):.1f} ms"
        show("a tick of its eleventh day, through the worker", figure, "4 ms, p99 25 ms")
        game.wait(HOUR - game.summary.ticks)
        game.save("hour.lw")
    shared, serial = best(
        timer("verify", "hour.lw"), timer("verify", "hour.lw", "--jobs", 1), rounds=1
    )
    figure = f"{3600 / shared:.0f} times real time, or {3600 / serial:.0f} with one job"
    show("verify of its first hour", figure, "20 times")
    show("the window's processes at their peak", f"{window_megabytes():.0f} MB", "600 MB")


def window_megabytes() -> float:
    """While a player looks round the old island. Shared libraries are counted once."""
    from player import Player, x_server  # type: ignore[import-not-found]

    peak = 0
    with (
        x_server("1280x720") as display,
        closing(Player(display, "play", "old.lw", cold=True)) as player,
    ):
        window, began = psutil.Process(player.process.pid), time.monotonic()
        player.move(640, 360)
        player.do("keydown", "q")
        while (seconds := time.monotonic() - began) < WINDOW_S:
            if "dialog" in player.until()["panels"]:
                player.do("key", "Escape")
            if WINDOW_S / 3 < seconds < WINDOW_S / 2:
                player.do("click", 4)
            with suppress(psutil.Error):
                workers = window.children(recursive=True)
                own = sum(one.memory_full_info().uss for one in workers)
                peak = max(peak, window.memory_info().rss + own)
            time.sleep(0.5)
    return float(peak / 10**6)
