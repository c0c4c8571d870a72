"""The instruments of one screen: their keys, and which of their panels show."""

import time
from collections.abc import Callable
from functools import partial

from landwright.game.loop import GameLoop
from landwright.game.replay_loop import ReplayLoop
from landwright.window.render.scene import Scene
from landwright.window.screens.context import ScreenContext
from landwright.window.screens.world import lanes
from landwright.window.screens.world.instruments import timings_panel, trace_panel
from landwright.window.screens.world.instruments.trace_task import TraceTask
from landwright.window.widgets import panels
from landwright.window.widgets.canvas import GOLD
from landwright.window.widgets.overlay import Overlay, Place
from landwright_sdk import Phrase

_PLACES = [Place((0.5, 0), (0, 124))]  # with room above for a message of one line
_WARNING_S = 4.0
_RING_RADIUS = 2


class Bench:
    def __init__(self, context: ScreenContext, scene: Scene, loop: GameLoop | ReplayLoop) -> None:
        self._context, self._scene, self._loop = context, scene, loop
        self._task: TraceTask | None = None
        self._timing, self._warning, self._warning_until = False, "", 0.0

    def actions(self) -> dict[str, Callable[[], object]]:
        return {"blame": self._blame, "timings": self._toggle_timings}

    def cancel(self) -> bool:
        """Stop and close the trace. Returns whether there was one."""
        task, self._task = self._task, None
        if task:
            task.cancel()
        return task is not None

    def draw(self, overlay: Overlay) -> None:
        if task := self._task:
            state = task, task.percent, task.trace is None, task.problem, task.page
            paint = partial(trace_panel.paint, task=task, close=self.cancel)
            overlay.fit("blame", state, paint, _PLACES)
        elif self._timing:
            tempo, playing = self._loop.pace.tempo, isinstance(self._loop, GameLoop)
            paint = partial(timings_panel.paint, tempo=tempo, playing=playing)
            overlay.fit("timings", tempo, paint, _PLACES, solid=False)

    def draw_warning(self, overlay: Overlay) -> None:
        loop, tempo = self._loop, self._loop.pace.tempo
        if isinstance(loop, GameLoop) and tempo.slow_mod:
            key = self._context.preferences.label("timings")
            self._warning = timings_panel.warning(tempo.slow_mod, loop.session.modset, key)
            self._warning_until = time.monotonic() + _WARNING_S
        if time.monotonic() < self._warning_until:
            room = lanes.news_width(overlay) - panels.NOTE_EDGES
            paint = partial(panels.note, text=self._warning, max_width=room, max_lines=4, edge=GOLD)
            overlay.fit("slow mod", self._warning, paint, lanes.for_news(overlay), solid=False)

    def _blame(self) -> None:
        """Trace the cell under the pointer. Off the land, the key only closes the last trace."""
        was_open, cell = self.cancel(), self._scene.cell
        if cell:
            self._scene.ring(*cell, _RING_RADIUS)
            self._task = TraceTask(self._context, self._loop, cell)
        elif not was_open:
            self._context.note(Phrase("Point at the land first, to see what has changed it."))

    def _toggle_timings(self) -> None:
        self._timing = self.cancel() or not self._timing  # the two panels share a place
        if isinstance(self._loop, ReplayLoop):
            self._loop.timing = self._timing
