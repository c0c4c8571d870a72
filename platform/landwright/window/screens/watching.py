"""A replay in the window."""

import math
from functools import partial
from typing import TYPE_CHECKING

from landwright.base.errors import Divergence
from landwright.base.text import counted
from landwright.engine.rules.receipt import Receipt
from landwright.game.replay_loop import ReplayLoop, Stopped
from landwright.view.daytime import duration
from landwright.window.screens.scene import Actions, Scene
from landwright.window.widgets import panels
from landwright.window.widgets.overlay import Overlay
from landwright.window.widgets.sheet import BUTTON, DIM, GOLD, GREEN, INK, RED, VIOLET, Sheet, Spot

if TYPE_CHECKING:
    from landwright.window.navigator import Navigator

_WIDTH, _LEFT, _TRACK = 860, 16, 828
_DIVERGED_RADIUS = 16


class Watching(Scene):
    def __init__(self, navigator: "Navigator", viewer: ReplayLoop) -> None:
        super().__init__(navigator, viewer.news.get())
        self.viewer, self.playback = viewer, viewer.playback
        self.stopped: Stopped | None = None
        self._marks = [
            sorted({round(self._x_of(tick)) for tick in ticks}) for ticks in viewer.moments
        ]

    def actions(self) -> Actions:
        return {
            "pause": self.viewer.toggle,
            "step": partial(self.viewer.step, 1),
            "step_back": partial(self.viewer.step, -1),
            "less": partial(self.viewer.hasten, -1),
            "more": partial(self.viewer.hasten, 1),
        }

    def update(self, covered: bool) -> None:
        while not self.viewer.news.empty():
            self.take(self.viewer.news.get())
        if covered:
            self.viewer.playing = False
        self.stage.draw(self.navigator.overlay.screen, self.viewer.position.tick)

    def take(self, news: object) -> None:
        match news:
            case Receipt():
                self.stage.ring(*news.at, news.radius, seconds=1)
            case Stopped(error):
                self.stopped = news
                if place := error.details.get("place"):
                    self.stage.orbit.look_at(place[0], place[1])
                    self.stage.ring(place[0], place[1], _DIVERGED_RADIUS, seconds=math.inf)
                diverged = isinstance(error, Divergence)
                title = "The replay differs here" if diverged else "The replay cannot go on"
                self.navigator.trouble(title, str(error), anchor=(0.5, 0))
            case _:
                super().take(news)

    def draw(self, overlay: Overlay) -> None:
        at, viewer, name = self.viewer.position, self.viewer, self.playback.path.name
        buttons = {"Menu": ("Esc", self.navigator.menu)}
        overlay.show(
            "menu", self, lambda scale: panels.menu(scale, name, "replay", buttons), (1, 0)
        )
        self.draw_shared(overlay, at.energy, at.daylight, at.tick)
        state = (
            self,
            at.tick,
            at.checked,
            int(viewer.goal),
            viewer.playing,
            viewer.speed,
            self.stopped,
        )
        overlay.show("scrubber", state, self._scrubber, (0.5, 1))

    def finish(self, rescue: bool) -> None:
        self.viewer.finish()

    def _x_of(self, tick: float) -> float:
        first, last = self.playback.first, self.playback.last
        return _LEFT + _TRACK * (min(max(tick, first), last) - first) / max(last - first, 1)

    def _scrub(self, share: float) -> None:
        self.viewer.seek(
            self.playback.first + round(share * (self.playback.last - self.playback.first))
        )

    def _scrubber(self, scale: float) -> Sheet:
        sheet, at, viewer = Sheet(_WIDTH, 96, scale), self.viewer.position, self.viewer
        sheet.box((_LEFT, 30, _TRACK, 6), BUTTON, 3)
        sheet.box((_LEFT, 30, self._x_of(at.checked) - _LEFT, 6), GREEN, 3)
        if self.stopped:
            sheet.box((x := self._x_of(viewer.end), 30, _LEFT + _TRACK - x + 1, 6), RED, 3)
        deeds, wishes = self._marks
        for x in deeds:
            sheet.bar((x, 19, 1.4, 8), GOLD)
        for x in wishes:
            sheet.box((x - 4, 8, 9, 9), VIOLET, 4.5)
        sheet.box((self._x_of(viewer.goal) - 3, 22, 6, 22), INK, 3)
        tip = "Gold marks deeds, violet marks wishes, and green has been checked."
        sheet.spots.append(Spot("scrubber", (_LEFT, 6, _TRACK, 42), self._scrub, True, tip=tip))
        label, actions, x = self.navigator.preferences.label, self.actions(), float(_LEFT)
        for name, title, width, action in (
            ("Pause" if viewer.playing else "Play", None, 70, "pause"),
            ("Step back", "<", 34, "step_back"),
            ("Step", ">", 34, "step"),
            ("Slower", "-", 34, "less"),
            ("Faster", "+", 34, "more"),
        ):
            tip = f"{name}. Key: {label(action)}"
            sheet.key(name, (x, 54, width, 32), title or name, actions[action], tip=tip)
            x += width + {"step": 20, "less": 52}.get(action, 6)
        sheet.text(x - 66, 70, f"{viewer.speed:g}x", GOLD, 13, "m")
        where = f"{duration(at.tick)} of {duration(self.playback.last)}"
        sheet.text(x + 14, 62, where, size=13)
        sheet.text(x + 14, 79, f"tick {at.tick:,}, {counted(at.deeds, 'deed')}", DIM, 11)
        whole = at.checked == self.playback.last
        verdict = "Stopped" if self.stopped else "It comes back bit for bit" * whole
        sheet.text(_WIDTH - 186, 70, verdict, RED if self.stopped else GREEN, 12, "r")
        branch = partial(self.navigator.branch, self.playback.path, at.tick)
        sheet.key(
            "Play on from here", (_WIDTH - 176, 54, 160, 32), "Play on from here", branch, True
        )
        return sheet
