"""A game that plays a fixed plan, and is killed at its nth call on the file system."""

import inspect
import os
import re
import signal
import sys
import threading
from pathlib import Path

from landwright import Session, Setup, Snapshot
from landwright.game.autosave import Schedule
from landwright.game.loop import GameLoop

PLAN = ("click", "click", "save", "click", "autosave", "click", "undo", "save")
PLAN += ("undo", "click", "autosave", "save", "click")
_FILE_CALLS = re.compile("open|write|flush|fsync|close|..dir|(un)?link|replace|rename|chmod|flock")
_FILE_OWNERS = "posix", "io", "_io", "fcntl", "BufferedRandom", "BufferedWriter"


def play(folder, fatal):
    """Die at file call number `fatal`. Each step adds the call count and hash to `progress`."""
    os.chdir(folder)
    os.environ["LANDWRIGHT_HOME"], calls = str(folder / "home"), 0

    def count(_frame, event, function):
        nonlocal calls
        if event == "c_call" and _touches_files(function) and (calls := calls + 1) == fatal:
            os.kill(os.getpid(), signal.SIGKILL)

    def note():
        sys.setprofile(None)
        with Path("progress").open("a") as progress:
            print(calls, game.session.world_hash, file=progress)
        sys.setprofile(count)

    game = GameLoop(
        Session.open("world.lw", Setup(mods=["../ants.zip"])), Path("world.lw"), Schedule(kept=1)
    )
    game.paused = True  # so that the moments are the same on every run
    game.do(note).result()
    threading.setprofile(count)  # for the threads that save
    for x, step in enumerate(PLAN):
        if step == "click":
            game.inputs.click(Snapshot(targets=((4 * x, 5),), verb="ants:nest"))
        elif step == "autosave":
            game.do(game.autosave.write)
        else:
            getattr(game, step)()
        game.do(note).result()
    os._exit(0)


def _touches_files(function):
    owner = getattr(function, "__self__", None)
    name = owner.__name__ if inspect.ismodule(owner) else type(owner).__name__
    return name in _FILE_OWNERS and _FILE_CALLS.fullmatch(function.__name__)
