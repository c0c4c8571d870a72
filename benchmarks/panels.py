"""What open panels cost each frame of the real window while they do not change."""

import json
import os
import statistics
import subprocess
import sys
import threading
import time
from pathlib import Path
from typing import Any

from benchmarks import window

TURNS, TURN_S = 9, 0.7
MOD = """
import numpy as np
from landwright_sdk import *

def flip(deed):
    deed.state["open"] = not deed.state.get("open")

def ledger(view):
    return [
        Map(np.arange(128 * 128 * 3).reshape(128, 128, 3) % 251),
        "A paragraph that is long enough to wrap. " * 10,
        Chart(range(200), label="Chart"),
        *(Bar(n, 20, label=f"Bar {n}") for n in range(20)),
        Table([[f"Row {n}", n, n * n] for n in range(200)], header=["Name", "One", "Two"]),
        Button("Close", "flip"),
    ]

def signs(view):
    return [Label((60 + 4 * n, 128), [f"Sign {n}"]) for n in range(32)]

def when_open(show):
    return lambda view: show(view) if view.state.get("open") else None

@hookimpl
def landwright_verbs():
    return [Verb("flip", flip, use="panel")]

@hookimpl
def landwright_panels():
    return [
        Panel("ledger", when_open(ledger)),
        Panel("question", when_open(ledger), place="dialog"),
        Panel("signs", when_open(signs), place="land"),
    ]
"""


def playing() -> None:
    from landwright.cli import main

    threading.Thread(target=_measure, daemon=True).start()
    sys.argv[1:] = ["play", "--seed", "12", "--size", "256"]
    main()


def _measure() -> None:
    screen, spent = window.drawn_screen(), list[float]()
    frame = next(one for one in sys.modules["ursina"].scene.entities if one.name == "landwright")
    update = frame.update

    def timed() -> None:
        began = time.thread_time()
        update()
        spent.append(1000 * (time.thread_time() - began))

    frame.update, screen.paused = timed, True
    found: dict[str, list[float]] = {"closed": [], "open": [], "opening": []}
    for _ in range(TURNS):  # by turns, as the machine's speed drifts
        for name in ("closed", "open"):
            while bool(screen.mod_panels.hud.panels) != (name == "open"):
                time.sleep(0.02)
            time.sleep(TURN_S)
            found["opening"] += [max(spent)] * (name == "open")
            spent.clear()
            time.sleep(TURN_S)
            found[name].append(statistics.mean(spent))
            screen.game.inputs.click(screen.game.session.click("flip"))
    medians = {name: statistics.median(values) for name, values in found.items()}
    print("\n" + json.dumps(medians), file=sys.__stdout__, flush=True)
    os._exit(0)


def main() -> None:
    from player import x_server  # type: ignore[import-not-found]

    Path("ledger").mkdir()
    Path("ledger/mod.toml").write_text('id = "ledger"\nversion = "1.0.0"\napi = 1\n')
    Path("ledger/plugin.py").write_text(MOD)
    with x_server("1280x720") as display:
        variables = {**os.environ, "DISPLAY": display, "PYTHONPATH": str(window.ROOT)}
        options: dict[str, Any] = {"check": True, "capture_output": True, "env": variables}
        install = ["landwright", "mod", "install", "./ledger", "--yes"]
        subprocess.run([sys.executable, "-m", *install], **options)
        played = subprocess.run([sys.executable, "-m", __name__], timeout=120, **options)
    found = json.loads(played.stdout.splitlines()[-1])
    print(
        f"a frame with a full side panel, a full dialog and 32 labels: {found['open']:.2f} ms, or "
        f"{found['open'] - found['closed']:.2f} ms more than the {found['closed']:.2f} ms with "
        f"none; the frame that opens them all: {found['opening']:.0f} ms"
    )


if __name__ == "__main__":
    playing()
