"""Timing real commands, from Python's start to its end."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import psutil

ROUNDS = 5

sys.path.insert(
    0, str(Path(__file__).resolve().parents[1] / "tests" / "helpers")
)  # for its made-up mods
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

Timer = Callable[[], float]


def command(*arguments: object) -> list[str]:
    return [sys.executable, "-m", "landwright", *map(str, arguments)]


def landwright(*arguments: object, **variables: str) -> float:
    """The seconds that it took."""
    return seconds_of(command(*arguments), **variables)


def seconds_of(line: list[str], **variables: str) -> float:
    began = time.perf_counter()
    subprocess.run(line, check=True, stdout=subprocess.DEVNULL, env=os.environ | variables)
    return time.perf_counter() - began


def timer(*arguments: object, **variables: str) -> Timer:
    return lambda: landwright(*arguments, **variables)


def best(*timers: Timer, rounds: int = ROUNDS) -> list[float]:
    """They take turns, so that a busy minute slows them alike."""
    times = [[measure() for measure in timers] for _ in range(rounds)]
    return list(map(min, zip(*times, strict=True)))


def save_of(name: str, script: str, *flags: str) -> Path:
    Path(f"{name}.toml").write_text(script)
    landwright("run", f"{name}.toml", "-o", f"{name}.lw", *flags)
    return Path(f"{name}.lw")


def megabytes(*arguments: object) -> float:
    return peak_megabytes(command(*arguments))


def peak_megabytes(line: list[str]) -> float:
    """The peak resident size of a program and its workers, with shared libraries counted once."""
    peak = 0
    with subprocess.Popen(line, stdout=subprocess.DEVNULL) as host:
        while host.poll() is None:
            with suppress(psutil.Error):
                process = psutil.Process(host.pid)
                own = sum(one.memory_full_info().uss for one in process.children(recursive=True))
                peak = max(peak, process.memory_info().rss + own)
            time.sleep(0.02)
    if host.returncode:
        raise subprocess.CalledProcessError(host.returncode, host.args)
    return peak / 10**6


def show(what: str, figure: str, goal: str = "") -> None:
    print(f"  {what}: {figure}" + f" (goal: {goal})" * bool(goal), flush=True)
