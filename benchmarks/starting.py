"""What a player waits for before anything happens."""

import time
from functools import partial

from benchmarks.measuring import best, save_of, show, timer
from landwright import Session


def generating(size: int) -> float:
    began = time.perf_counter()
    with Session.new(seed=1, size=size):
        return time.perf_counter() - began


def main() -> None:
    empty = save_of("empty", "seed = 1")
    idle = save_of("idle", f"size = 1024\n[[step]]\nwait = {30 * 72_000}")
    usage, cold, waiting = best(timer("--help"), timer("verify", empty), timer("verify", idle))
    show("--help", f"{usage:.2f} s", "0.2 s")
    show("verify of an empty file", f"{cold:.2f} s", "0.6 s")
    show("verify of 30 idle hours at 1024²", f"{waiting:.2f} s", "3 s")
    small, large = best(partial(generating, 1024), partial(generating, 4096))
    show("an island at 1024² and 4096²", f"{small:.2f} s and {large:.2f} s", "0.3 s and 3 s")
