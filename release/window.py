"""The check of the window: a player starts the living island, sculpts, saves and quits."""

import os
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np
from PIL import Image, ImageGrab

from release.checks import on_host
from release.machine import Failure, Machine, finished, require

_PATIENCE_S = 300


def window(machine: Machine) -> str:
    save, picture = machine.home / "saves" / "Living island.lw", machine.work / "window.png"
    command = machine.system_python, "bootstrap.py", "play"
    with _x_server() as display, machine.started(*command, DISPLAY=display) as game:

        def do(*words: object) -> None:
            xdotool = ["xdotool", *map(str, words)]
            subprocess.run(xdotool, env=os.environ | {"DISPLAY": display}, check=True)

        def wait_for(what: str, is_there: Callable[[Image.Image], bool]) -> None:
            deadline = time.monotonic() + _PATIENCE_S
            while True:
                (screen := ImageGrab.grab(xdisplay=display).convert("RGB")).save(picture)
                if is_there(screen):
                    return
                if game.poll() is not None:
                    raise Failure(f"The game ended too soon.\n{finished(game)}")
                require(time.monotonic() < deadline, f"{what} did not appear. See {picture}.")
                time.sleep(2)

        def has_sculpted(_: Image.Image) -> bool:
            do("mousemove", 540, 570, "sleep", 1, "click", 1)  # a prayer waits for "I will"
            do("mousemove", 640, 300, "mousedown", 1, "sleep", 2, "mouseup", 1, "key", "ctrl+s")
            return save.exists() and bool(on_host(machine, "inspect", save)["deeds"] > 3)

        wait_for("The menu", lambda screen: screen.getcolors(1000) is None)
        do("mousemove", 20, 20, "click", 1, "sleep", 1, "key", "Return")
        wait_for("A game", lambda _: any(machine.home.glob("journals/*/lines")))
        wait_for("The island", _shows_land)
        wait_for("A saved stroke", has_sculpted)
        do("key", "ctrl+s", "sleep", 3, "key", "ctrl+q")
        finished(game, _PATIENCE_S)
    on_host(machine, "mod", "sync", save, "--yes")
    return f"{on_host(machine, 'verify', save)['deeds']} deeds verify here. Look at {picture}"


def _shows_land(screen: Image.Image) -> bool:
    red, green, blue = np.asarray(screen, int).transpose(2, 0, 1)
    grass, sea = (green > red + 10) & (green > blue + 25), (blue > red + 40) & (blue > green + 10)
    return bool(grass.mean() > 0.1 and sea.mean() > 0.01)


@contextmanager
def _x_server() -> Iterator[str]:
    for number in range(800, 900):  # Xvfb's own choice, :0, is where other programs look
        command = ["Xvfb", f":{number}", "-screen", "0", "1280x720x24", "-noreset"]
        command += ["-nolisten", "tcp", "-displayfd", "1"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
            try:
                if server.stdout and server.stdout.readline():
                    yield f":{number}"
                    return
            finally:
                server.terminate()
    raise OSError("Xvfb did not start.")
