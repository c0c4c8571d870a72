"""Tracing a cell of the open world in the background, in a worker of its own."""

import threading
from collections.abc import Callable, Iterable
from concurrent import futures
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import cast

from landwright.base.errors import LandwrightError
from landwright.base.spool import spool
from landwright.game.loop import GameLoop
from landwright.game.replay_loop import ReplayLoop
from landwright.game.session import Session
from landwright.mods.trust.revocations import Hashed
from landwright.replay import chapters, reader, writer
from landwright.saves import tracing
from landwright.saves.saver import Present
from landwright.saves.tracing import Streak, Trace
from landwright.window.screens.context import ScreenContext
from landwright.window.screens.player_words import reworded
from landwright.worker.connection import Cancelled
from landwright.worker.setup import Setup
from landwright_sdk import Point

_MOST_STREAKS = 6  # for each layer
_POLL_S = 0.1


class TraceTask:
    def __init__(self, context: ScreenContext, loop: GameLoop | ReplayLoop, cell: Point) -> None:
        self.cell, self.percent, self.problem = cell, 0, ""
        self.trace: Trace | None = None
        self.streaks: dict[str, list[Streak]] = {}
        self.page = 0
        self._cancelled = threading.Event()
        self.cancel = self._cancelled.set
        setup = Setup(isolated=True, progress=self._progress, _cancelled=self._cancelled.is_set)
        if isinstance(loop, GameLoop):
            work = partial(self._of_game, loop, setup)
        else:
            work = partial(self._of_replay, loop, setup, loop.position.tick)

        def run() -> None:
            with suppress(Cancelled):
                trace = work()
                self.streaks, self.trace = tracing.streaks(trace.writes, _MOST_STREAKS), trace

        context.tasks.run("", run, lambda _: None, self._fail)

    def turn_page(self) -> None:
        self.page += 1

    def _of_game(self, game: GameLoop, setup: Setup) -> Trace:
        """The game's thread only freezes the game. Packing it is left to this one."""
        copied = game.do(lambda: (game.session, game.session.present.frozen()))
        while not futures.wait([copied], _POLL_S).done:  # a game that has ended never answers
            if self._cancelled.is_set():
                raise Cancelled
        session, present = cast(tuple[Session, Callable[[], Present]], copied.result())
        contents = session.saver.contents(present())
        writer.pack(stream := spool(), chapters.attach(contents, session.chapters))
        with reader.from_stream(Path(game.autosave.path or game.autosave.name), stream) as file:
            # The game's own copies of its mods, since a linked one may have been edited.
            setup = _allowing(session.modset.mods, replace(setup, mods=session.modset.mods))
            return tracing.trace(file, setup, self.cell)

    def _of_replay(self, replay: ReplayLoop, setup: Setup, tick: int) -> Trace:
        playback = replay.playback
        with reader.opened(playback.path) as file:
            if file.envelope.hash != playback.envelope.hash:
                raise LandwrightError(
                    f"{file.name} has changed since it was opened. Open it again."
                )
            return tracing.trace(file, _allowing(playback.members, setup), self.cell, tick)

    def _progress(self, done: int, total: int) -> None:
        self.percent = 100 * done // max(total, 1)

    def _fail(self, error: LandwrightError) -> None:
        self.problem = reworded(error.wording)


def _allowing(running: Iterable[Hashed], setup: Setup) -> Setup:
    """The player has agreed to any revoked mod that the open world runs."""
    hashes = {mod.hash for mod in running}
    return replace(setup, allow_revoked=lambda _, revoked: {r.hash for r in revoked} <= hashes)
