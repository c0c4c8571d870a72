"""The window at 1280 by 720 under Xvfb, sculpted with a real mouse; and seeking in a replay."""

import builtins
import json
import math
import os
import random
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

from landwright import Session, Setup
from landwright.saves.playback import Playback

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests" / "helpers"))

SECONDS = 8
HOUR = 72_000


def empty_scene() -> None:
    from panda3d.core import load_prc_file_data

    load_prc_file_data("", "audio-library-name null")
    import ursina

    base = ursina.Ursina(
        size=(1280, 720), borderless=False, fullscreen=False, development_mode=False
    )
    for _ in range(30):
        base.step()
    began, frames = time.perf_counter(), 0
    while time.perf_counter() < began + SECONDS / 2:
        base.step()
        frames += 1
    print("\n" + json.dumps({"fps": frames / (SECONDS / 2)}))


def sculpting(size: str) -> None:
    from landwright.cli import main

    threading.Thread(target=_sculpt, args=[time.perf_counter()], daemon=True).start()
    sys.argv[1:] = ["play", "--seed", "12", "--size", size, "--creative"]
    main()


def _sculpt(started: float) -> None:
    def do(*words: object) -> None:
        subprocess.run(["xdotool", *map(str, words)], check=True)

    time.sleep(1)  # imports are under way
    while not (screen := _screen()) or screen.scene.terrain.builder.busy:
        time.sleep(0.05)
    opened, spent, drawn = time.perf_counter() - started, [], []

    def timed(method: Callable[..., None]) -> Callable[..., None]:
        def run(*arguments: object) -> None:
            began = time.thread_time()
            method(*arguments)
            spent.append(time.thread_time() - began)

        return run

    # All that the main thread does about an edit: taking the block, and putting it in the scene.
    screen.take, screen.scene.terrain.draw = timed(screen.take), timed(screen.scene.terrain.draw)
    base, path = vars(builtins)["base"], []

    def count(task: Any) -> Any:
        drawn.append(base.win.is_active())
        return task.cont

    base.task_mgr.add(count, sort=60)
    for step in range(SECONDS * 50):
        x, y = 640 + 220 * math.cos(step / 40), 380 + 90 * math.sin(step / 40)
        path += ["mousemove", round(x), round(y), "sleep", 0.02]
    do("mousemove", 860, 380, "mousedown", 1)
    began, deeds = time.perf_counter(), screen.game.status.deeds
    drawn.clear()
    spent.clear()
    do(*path)
    took, deeds = time.perf_counter() - began, screen.game.status.deeds - deeds
    found = {"fps": sum(drawn) / took, "ms": 1000 * sum(spent) / deeds, "deeds": deeds / took}
    drawn.clear()
    do("mouseup", 1, "keydown", "q", "sleep", 3, "keyup", "q")
    found["turning"] = sum(drawn) / 3
    print("\n" + json.dumps(found | {"opened": opened}), file=sys.__stdout__, flush=True)
    os._exit(0)


def _screen() -> Any:
    entities = sys.modules["ursina"].scene.entities if hasattr(builtins, "taskMgr") else []
    return next((e.update.__self__.worlds.screen for e in entities if e.name == "landwright"), None)


def seeking(folder: Path) -> None:
    rng = random.Random(1)
    with Session.new(12, 1024, creative=True) as game:
        for stroke in range(HOUR // 40):
            x, y, verb = rng.randrange(1024), rng.randrange(1024), ("raise", "lower")[stroke % 2]
            game.play([(game.click(verb, (min(x + n, 1023), y), 16), 1) for n in range(40)])
        game.save(folder / "hour.lw")
    with closing(Playback(folder / "hour.lw", Setup(isolated=True))) as playback:
        times = []
        for tick in (HOUR, *(rng.randrange(HOUR) for _ in range(50))):
            began = time.perf_counter()
            playback.seek(tick)
            times.append(time.perf_counter() - began)
    first, *later = times
    print(f"an hour of {HOUR:,} deeds: {first:.1f} s to its end the first time;", end=" ")
    print(f"then a seek takes {sorted(later)[25]:.2f} s, at worst {max(later):.2f} s")


def main() -> None:
    from player import x_server  # type: ignore[import-not-found]

    def measure(*arguments: str) -> Any:
        command = [sys.executable, __file__, *arguments]
        os.environ["LANDWRIGHT_HOME"] = str(Path(folder, arguments[-1]))
        output = subprocess.run(
            command, check=True, capture_output=True, text=True, timeout=90
        ).stdout
        return json.loads(next(line for line in output.splitlines() if line.startswith("{")))

    with tempfile.TemporaryDirectory() as folder, x_server("1280x720") as display:
        os.environ["DISPLAY"] = display
        empty = measure("empty_scene")["fps"]
        print(f"an empty scene: {empty:.0f} frames a second")
        for size in ("1024", "4096"):
            found = measure("sculpting", size)
            print(
                f"sculpting at {size}: {found['fps']:.0f} frames a second, "
                f"{found['fps'] / empty:.2f} of that; {found['deeds']:.0f} deeds a second, each "
                f"{found['ms']:.2f} ms of the main thread; drawn in {found['opened']:.1f} s; "
                f"turning the camera: {found['turning']:.0f} frames a second"
            )
        seeking(Path(folder))


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])  # `main` runs each in a process of its own
