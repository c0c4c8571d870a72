"""The window at 1280 by 720 under Xvfb, with a real mouse and keys; and seeking in a replay."""

import builtins
import json
import math
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

from landwright import Session, Setup
from landwright.saves.playback import Playback

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "tests" / "helpers"))

SECONDS = 8
HOUR = 72_000
HERD = 10_000
HERD_MOD = """
from landwright_sdk import *

def release(deed):
    low, high = deed.size * CELL * 3 // 10, deed.size * CELL * 7 // 10  # in view from every side
    x, y = deed.rng.integers(low, high, (2, deed.params["count"]))
    deed.entities("deer").spawn(x=x, y=y)

def graze(work):
    deer = work.entities("deer")
    east, south = work.rng.integers(-64, 65, (2, len(deer)))
    deer["x"] += east
    deer["y"] += south
    work.add("trodden", deer["x"] // CELL, deer["y"] // CELL, 1)

@hookimpl
def landwright_entities():
    look = Model("deer.glb", height=210, animation="walk", gait=Gait(stride=210))
    return [EntityType("deer", look=look)]

@hookimpl
def landwright_layers():
    return [Layer("trodden", look=Look({1: "#60482000", 100: "#604820a0"}), low=0, high=100)]

@hookimpl
def landwright_systems():
    return [System("graze", graze, on="deer", period=1)]

@hookimpl
def landwright_verbs():
    count = {"type": "integer", "minimum": 1, "maximum": 1_000_000, "default": %d}
    return [Verb("release", release, aim="map", repeats=False, params={"count": count})]
"""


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
    screen = drawn_screen()
    opened, spent = time.perf_counter() - started, []

    def timed(method: Callable[..., object]) -> Callable[..., object]:
        def run(*arguments: object) -> object:
            began = time.thread_time()
            result = method(*arguments)
            spent.append(time.thread_time() - began)
            return result

        return run

    # All that the main thread does about an edit: taking the block, and putting it in the scene.
    screen.take, screen.scene.terrain.draw = timed(screen.take), timed(screen.scene.terrain.draw)
    drawn, path = _frames(), []
    for step in range(SECONDS * 50):
        x, y = 640 + 220 * math.cos(step / 40), 380 + 90 * math.sin(step / 40)
        path += ["mousemove", round(x), round(y), "sleep", 0.02]
    _do("mousemove", 860, 380, "mousedown", 1)
    began, deeds = time.perf_counter(), screen.game.status.deeds
    drawn.clear()
    spent.clear()
    _do(*path)
    took, deeds = time.perf_counter() - began, screen.game.status.deeds - deeds
    found = {"fps": sum(drawn) / took, "ms": 1000 * sum(spent) / deeds, "deeds": deeds / took}
    drawn.clear()
    _do("mouseup", 1, "keydown", "q", "sleep", 3, "keyup", "q")
    found["turning"] = sum(drawn) / 3
    print("\n" + json.dumps(found | {"opened": opened}), file=sys.__stdout__, flush=True)
    os._exit(0)


def herding(size: str) -> None:
    """Turn the camera over an island, with and without models that walk and mark the ground."""
    from landwright.cli import main

    Path("herd").mkdir(exist_ok=True)
    Path("herd/mod.toml").write_text('id = "herd"\nversion = "1.0.0"\napi = 1\n')
    shutil.copy(ROOT / "mods/wildlife/art/deer.glb", "herd")
    Path("herd/plugin.py").write_text(HERD_MOD % HERD)
    install = [sys.executable, "-m", "landwright", "mod", "install", "./herd", "--yes"]
    subprocess.run(install, check=True)
    threading.Thread(target=_herd, daemon=True).start()
    sys.argv[1:] = ["play", "--seed", "12", "--size", size, "--creative"]
    main()


def _herd() -> None:
    screen, drawn = drawn_screen(), _frames()
    rates, in_view = defaultdict[str, list[float]](list), []

    def measure(name: str, *words: object) -> None:
        while screen.scene.terrain.builder.busy:
            time.sleep(0.05)
        drawn.clear()
        began, cpu_s = time.perf_counter(), time.process_time()
        _do(*words)
        rates[f"{name} ms"].append(1000 * (time.process_time() - cpu_s) / max(sum(drawn), 1))
        rates[name].append(sum(drawn) / (time.perf_counter() - began))

    turn = "keydown", "q", "sleep", SECONDS / 2, "keyup", "q"
    _do("mousemove", 640, 380, "key", 6)
    for _ in range(3):  # by turns, as the machine's speed drifts
        measure("without", *turn)
        _do("mousemove", 640, 380, "click", 1, "mousemove", 20, 20, "sleep", 0.5)
        measure("with", *turn)
        in_view.append(screen.scene.figures.in_view)
        time.sleep(1)  # for the camera to stop
        measure("watching", "sleep", SECONDS / 4)
        screen.game.undo(agreed=True)
        time.sleep(0.5)
    found = {name: statistics.median(values) for name, values in rates.items()}
    print("\n" + json.dumps(found | {"in_view": min(in_view)}), file=sys.__stdout__, flush=True)
    os._exit(0)


def _do(*words: object) -> None:
    subprocess.run(["xdotool", *map(str, words)], check=True)


def _frames() -> list[bool]:
    """A list that grows with each frame: whether it was drawn, and not skipped."""
    base, drawn = vars(builtins)["base"], []

    def count(task: Any) -> Any:
        drawn.append(base.win.is_active())
        return task.cont

    base.task_mgr.add(count, sort=60)
    return drawn


def drawn_screen() -> Any:
    time.sleep(1)  # imports are under way
    while not (screen := _screen()) or screen.scene.terrain.builder.busy:
        time.sleep(0.05)
    return screen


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
        command = [sys.executable, str(Path(__file__).resolve()), *arguments]
        os.environ["LANDWRIGHT_HOME"] = str(Path(folder, "-".join(arguments)))
        output = subprocess.run(
            command, check=True, capture_output=True, text=True, timeout=120, cwd=folder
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
        for size in ("256", "1024"):  # at 256 the herd is near enough to use up the triangles
            found = measure("herding", size)
            print(
                f"turning the camera at {size} with {found['in_view']:,} entities in view: "
                f"{found['with']:.0f} frames a second, {found['with'] / found['without']:.2f} of "
                f"the {found['without']:.0f} without them ({found['with ms']:.0f} and "
                f"{found['without ms']:.0f} ms of CPU a frame); with the camera still: "
                f"{found['watching']:.0f} frames a second"
            )
        seeking(Path(folder))


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])  # `main` runs each in a process of its own
