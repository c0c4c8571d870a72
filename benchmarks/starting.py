"""What a player waits for before anything happens."""

import os
import shutil
import subprocess
import time
from functools import partial
from pathlib import Path

from benchmarks.measuring import best, landwright, save_of, show, timer
from landwright import Session


def generating(size: int) -> float:
    began = time.perf_counter()
    with Session.new(seed=1, size=size):
        return time.perf_counter() - began


def first_release() -> dict[str, str]:
    """The variables that make the commands those of release 0.1.0, from this clone's history."""
    root, old = Path(__file__).resolve().parents[1], Path("old").absolute()
    subprocess.run(["git", "-C", root, "archive", "-o", f"{old}.zip", "33af0ea"], check=True)
    shutil.unpack_archive(f"{old}.zip", old)
    path = os.pathsep.join(str(old / folder) for folder in ("platform", "sdk"))
    return {"PYTHONPATH": path, "LANDWRIGHT_HOME": str(old / "home")}


def main() -> None:
    empty = save_of("empty", "seed = 1")
    idle = save_of("idle", f"size = 1024\n[[step]]\nwait = {30 * 72_000}")
    confined, free = (timer("verify", empty, LANDWRIGHT_SANDBOX=one) for one in ("require", "off"))
    usage, cold, bare, waiting = best(timer("--help"), confined, free, timer("verify", idle))
    show("--help", f"{usage:.2f} s", "0.2 s")
    show("verify of an empty file", f"{cold:.2f} s", "0.6 s")
    landwright("run", "empty.toml", "-o", "old.lw", **(old := first_release()))
    now, then = best(timer("verify", empty), timer("verify", "old.lw", **old), rounds=25)
    show("against release 0.1.0", f"{now / then:.2f} times, {then:.2f} s", "1 time")
    show("the sandbox's part of that", f"{cold - bare:.3f} s, ratio {cold / bare:.2f}", "0.1 s")
    show("verify of 30 idle hours at 1024²", f"{waiting:.2f} s", "3 s")
    small, large = best(partial(generating, 1024), partial(generating, 4096))
    show("an island at 1024² and 4096²", f"{small:.2f} s and {large:.2f} s", "0.3 s and 3 s")
