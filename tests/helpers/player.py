"""Plays the real window on an X server: xdotool gives the input, and window_probe.py looks."""

import atexit
import functools
import json
import math
import multiprocessing
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np
from PIL import ImageGrab

import fork_server

PATIENCE_S = int(os.environ.get("PATIENCE_S", 60))

WIDTH, HEIGHT = 768, 432
"""The smallest display with the same layout as 1280 by 720. Software GL pays for each pixel."""
MIDDLE = 384, 240
"""A pixel over the middle of the land, clear of every panel."""

_TEMP = tempfile.gettempdir()  # read now, as some tests move it
_SETTINGS = "max_fps = 30\n"  # even an idle frame takes CPU time from the other tests


@functools.cache
def _shader_cache():
    """One for all tests. Mesa's default is in the test's own home, so each would compile anew."""
    folder = tempfile.mkdtemp(dir=_TEMP)
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder


@contextmanager
def x_server(size=f"{WIDTH}x{HEIGHT}"):
    for number in range(100 + os.getpid() % 500, 700):
        command = ["Xvfb", f":{number}", "-screen", "0", f"{size}x24", "-noreset"]
        command += ["-nolisten", "tcp", "-displayfd", "1"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
            try:
                if server.stdout.readline():
                    yield f":{number}"
                    return
            finally:
                server.terminate()
    raise RuntimeError("Xvfb did not start")


def _run_game(arguments, env, folder, log, connection):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(env)
    if Path("stdin").is_fifo():  # a test types into it, as into the game's terminal
        os.dup2(os.open("stdin", os.O_RDWR), 0)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    os.dup2(os.open(log, os.O_WRONLY | os.O_APPEND), 2)
    sys.argv = [str(folder / "landwright"), *arguments]  # a program among the user's own files

    import window_probe
    from landwright.cli import main

    window_probe.attach(connection)
    main()


class Player:
    def __init__(self, display, *arguments, cold=False):
        """Start the game from the fork server, or if `cold` in a new interpreter."""
        self.display = display
        self.env = {**os.environ, "DISPLAY": display, "MESA_SHADER_CACHE_DIR": _shader_cache()}
        self._origin, self._clicked = None, (-99, -99)
        settings = Path(self.env["LANDWRIGHT_HOME"], "settings.toml")
        if not settings.exists():
            settings.parent.mkdir(parents=True, exist_ok=True)
            settings.write_text(_SETTINGS)
        self.log = Path(f"window-{time.monotonic_ns()}.log")
        self.log.touch()
        fork_server.start()
        context = multiprocessing.get_context("spawn" if cold else "forkserver")
        self._probe, theirs = context.Pipe()
        with theirs:
            given = list(map(str, arguments)), self.env, Path.cwd(), self.log, theirs
            self.process = context.Process(target=_run_game, args=given)
            self.process.start()

    def ask(self, *question):
        """Call a function of window_probe.py in the game's process."""
        try:
            self._probe.send(question)
            assert self._probe.poll(PATIENCE_S), f"the window froze:\n{self.log.read_text()}"
            return json.loads(self._probe.recv_bytes())
        except (EOFError, ConnectionError):
            raise AssertionError(f"the game ended:\n{self.log.read_text()}") from None

    def until(self, condition=lambda state: True):
        deadline = time.monotonic() + PATIENCE_S
        while not condition(state := defaultdict(lambda: None, self.ask("state"))):
            assert time.monotonic() < deadline, dict(state, spots=None, panels=None)
        self._origin = state["origin"]
        return state

    def settle(self):
        """Wait until neither the camera nor the land has moved for a quarter of a second."""
        seen = []

        def still(state):
            seen.append((state["camera"], state["deeds"], state["busy"], time.monotonic()))
            same = [when for *what, when in seen if what == list(seen[-1][:3])]
            return len(same) > 3 and same[-1] - same[0] > 0.25 and not state["busy"]

        return self.until(still)

    def do(self, *words):
        subprocess.run(["xdotool", *map(str, words)], env=self.env, check=True)

    def move(self, x, y):
        left, top = self._origin or self.until()["origin"]
        self.do("mousemove", left + round(x), top + round(y))
        return self.until(lambda state: state["pointer"] == [round(x), round(y)])

    def click_on(self, name, across=0.5):
        left, top, width, height = self.until(lambda state: name in state["spots"])["spots"][name]
        pointer = self.move(left + width * across, top + height / 2)["pointer"]
        if math.dist(pointer, self._clicked) < 10:
            time.sleep(0.5)  # or the window would take it for the second half of a double click
        self._clicked = pointer
        self.do("click", 1)
        frame = self.until()["frame"]
        return self.until(lambda state: state["frame"] > frame + 1)

    def choose(self, verb):
        while verb not in self.until()["spots"]:
            self.click_on("next verbs")
        self.click_on(verb)
        return self.until(lambda state: state["verb"] == verb)

    def on(self, page):
        """Wait for a page by its title or its class, or with None until no page is open."""
        return self.until(lambda state: state["page"] == page and not state["busy"])

    def fill(self, name, text):
        """Type `text` in a field, and press Enter. A field that refuses it gives a `remark`."""
        self.click_on(name)
        self.do("key", "--delay", 2, "ctrl+a", "BackSpace")
        self.do("type", "--delay", 2, "--", text)
        self.until(lambda state: state["field"] == text)
        self.do("key", "Return")
        return self.until(lambda state: state["field"] is None or state["remark"])

    def resize(self, *size):
        self.do("search", "--name", "Landwright", "windowsize", *size)
        self.until(lambda state: state["size"] == list(size))
        return self.settle()

    def stroke(self, *path, deeds=4):
        """Hold the button along the path, for `deeds` deeds at each point."""
        self.move(*path[0])
        self.until(lambda state: not state["page"])  # one that is just closing would take the press
        self.do("mousedown", 1)
        for point in path:
            goal = self.move(*point)["deeds"] + deeds
            self.until(lambda state, goal=goal: state["deeds"] >= goal)
        self.do("mouseup", 1)
        return self.settle()

    def wish(self, text):
        self.do("key", "Return")
        self.until(lambda state: state["typed"] is not None)
        self.do("key", "--delay", 2, "ctrl+a", "BackSpace")
        self.do("type", "--delay", 2, "--", text)
        self.until(lambda state: state["typed"] == text)
        self.do("key", "Return")
        return self.until(lambda state: state["typed"] is None)

    def save(self):
        self.do("key", "ctrl+s")
        return self.until(lambda state: state["path"] and not state["unsaved"])

    def pixels(self):
        """The screen, with the pointer parked on a panel so that no brush ring shows."""
        self.move(20, 20)
        self.settle()
        return self.screen()

    def screen(self):
        return np.asarray(ImageGrab.grab(xdisplay=self.display).convert("RGB")).astype(int)

    def colour_of(self, name, across=0.5, down=0.5):
        """The colour on the screen at a place in a hotspot."""
        state = self.until(lambda state: name in state["spots"])
        (left, top, width, height), (x, y) = state["spots"][name], state["origin"]
        return self.screen()[round(y + top + height * down), round(x + left + width * across)]

    def sees(self, colour, name, **place):
        return self.until(lambda _: abs(self.colour_of(name, **place) - colour).max() < 12)

    def drawn(self):
        """The drawn height of each cell that has a vertex. Skirts hang below those."""
        self.ask("geometry", "geometry.npy")
        cells = {}
        for x, y, z in np.load("geometry.npy").tolist():
            cell = round(x), round(-z)
            cells[cell] = max(cells.get(cell, -np.inf), y * 256)
        return cells

    def signal(self, number):
        with suppress(ProcessLookupError):
            os.kill(self.process.pid, number)

    def quit(self):
        self.do("key", "ctrl+q")
        return self.ended()

    def ended(self):
        self.process.join(PATIENCE_S)
        assert self.process.exitcode == 0, self.log.read_text()
        assert "Traceback" not in self.log.read_text()
        return self.log.read_text()

    def close(self):
        self.process.kill()
        self.process.join()
        self._probe.close()
