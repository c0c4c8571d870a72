"""The screen of a replay that is being watched, with its scrubber."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

from landwright.base.errors import Divergence
from landwright.engine.rules.receipt import Receipt
from landwright.game.replay_loop import ReplayFailed, ReplayLoop
from landwright.language.wording import Number
from landwright.view.daytime import duration
from landwright.window.screens.context import ScreenContext
from landwright.window.screens.world.instruments.bench import Bench
from landwright.window.screens.world.world_screen import Actions, WorldScreen
from landwright.window.screens.world_actions import WorldActions
from landwright.window.widgets import panels
from landwright.window.widgets.canvas import (
    BUTTON,
    DIM,
    GOLD,
    GREEN,
    RED,
    VIOLET,
    WHITE,
    Canvas,
    Hotspot,
)
from landwright.window.widgets.overlay import Overlay
from landwright_sdk import Phrase

_WIDTH, _LEFT, _TRACK = 860, 16, 828
_DIVERGED_RADIUS = 16


class ReplayScreen(WorldScreen):
    def __init__(
        self, base: Any, context: ScreenContext, worlds: WorldActions, replay: ReplayLoop
    ) -> None:
        super().__init__(base, context, worlds, replay.news.get(), replay.keeper)
        self.replay, self.playback = replay, replay.playback
        self.bench = Bench(context, self.scene, replay)
        self.stopped: ReplayFailed | None = None
        self._marks = [
            sorted({round(self._x_of(tick)) for tick in ticks}) for ticks in replay.moments
        ]

    def actions(self) -> Actions:
        return {
            **super().actions(),
            "pause": self.replay.toggle,
            "step": partial(self.replay.step, 1),
            "step_back": partial(self.replay.step, -1),
            "less": partial(self.replay.change_speed, -1),
            "more": partial(self.replay.change_speed, 1),
        }

    def update(self, covered: bool) -> None:
        while not self.replay.news.empty():
            self.take(self.replay.news.get())
        if covered:
            self.replay.playing = False
        self.mod_panels.update()
        self.scene.draw(self._context.overlay.window_size, self.replay.position.tick)

    def take(self, news: object) -> None:
        match news:
            case Receipt():
                verb = self.playback.catalog.verbs.get(news.verb)
                if not (verb and verb.use == "panel"):  # a choice has no place
                    self.scene.ring(*news.at, news.radius, seconds=1)
            case ReplayFailed(error):
                self.stopped = news
                if place := error.details.get("place"):
                    self.scene.camera.look_at(place[0], place[1])
                    self.scene.ring(place[0], place[1], _DIVERGED_RADIUS, seconds=math.inf)
                diverged = isinstance(error, Divergence)
                title = (
                    Phrase("The replay differs here")
                    if diverged
                    else Phrase("The replay cannot continue")
                )
                self._context.show_error(title, str(error), anchor=(0.5, 0))
            case _:
                super().take(news)

    def draw(self, overlay: Overlay) -> None:
        at, replay, name = self.replay.position, self.replay, self.playback.path.name
        buttons: dict[str, tuple[str, Callable[[], object]]] = {
            Phrase("Menu"): (Phrase("Esc"), self._open_menu)
        }
        overlay.show(
            "menu", self, lambda scale: panels.menu(scale, name, Phrase("replay"), buttons), (1, 0)
        )
        self.draw_common_panels(overlay, at.energy, at.daylight, at.tick)
        state = (
            self,
            at.tick,
            at.checked,
            int(replay.goal),
            replay.playing,
            replay.speed,
            self.stopped,
        )
        overlay.show("scrubber", state, self._scrubber, (0.5, 1))
        self.mod_panels.draw_dialog(overlay)

    def finish(self, rescue: bool) -> None:
        self.replay.finish()

    def _x_of(self, tick: float) -> float:
        first, last = self.playback.first, self.playback.last
        return _LEFT + _TRACK * (min(max(tick, first), last) - first) / max(last - first, 1)

    def _scrub(self, fraction: float) -> None:
        self.replay.seek(
            self.playback.first + round(fraction * (self.playback.last - self.playback.first))
        )

    def _scrubber(self, scale: float) -> Canvas:
        canvas, at, replay = Canvas(_WIDTH, 96, scale), self.replay.position, self.replay
        canvas.box((_LEFT, 30, _TRACK, 6), BUTTON, 3)
        canvas.box((_LEFT, 30, self._x_of(at.checked) - _LEFT, 6), GREEN, 3)
        if self.stopped:
            canvas.box((x := self._x_of(replay.end), 30, _LEFT + _TRACK - x + 1, 6), RED, 3)
        deeds, wishes = self._marks
        for x in deeds:
            canvas.bar((x, 19, 1.4, 8), GOLD)
        for x in wishes:
            canvas.box((x - 4, 8, 9, 9), VIOLET, 4.5)
        canvas.box((self._x_of(replay.goal) - 3, 22, 6, 22), WHITE, 3)
        tip = Phrase("Gold marks deeds, violet marks wishes, and the green part has been verified.")
        canvas.hotspots.append(
            Hotspot("scrubber", (_LEFT, 6, _TRACK, 42), self._scrub, True, tip=tip)
        )
        label, actions, x = self._context.preferences.label, self.actions(), float(_LEFT)
        for name, title, width, action in (
            (Phrase("Pause") if replay.playing else Phrase("Play"), None, 70, "pause"),
            (Phrase("Step back"), "<", 34, "step_back"),
            (Phrase("Step"), ">", 34, "step"),
            (Phrase("Slower"), "-", 34, "less"),
            (Phrase("Faster"), "+", 34, "more"),
        ):
            tip = Phrase("{action}. Key: {key}", action=name, key=label(action))
            canvas.text_button(name, (x, 54, width, 32), title or name, actions[action], tip=tip)
            x += width + {"step": 20, "less": 52}.get(action, 6)
        canvas.text(x - 66, 70, f"{replay.speed:g}x", GOLD, 13, "m")
        where = Phrase(
            "{time} of {length}", time=duration(at.tick), length=duration(self.playback.last)
        )
        canvas.text(x + 14, 62, where, size=13)
        counts = {"tick": Number(at.tick), "count": Number(at.deeds)}
        done = Phrase(
            "tick {tick}, {count} deed", "tick {tick}, {count} deeds", n=at.deeds, **counts
        )
        canvas.text(x + 14, 79, done, DIM, 11)
        verified = Phrase("Verified bit for bit") if at.checked == self.playback.last else ""
        verdict = Phrase("Stopped") if self.stopped else verified
        canvas.text(_WIDTH - 186, 70, verdict, RED if self.stopped else GREEN, 12, "r")
        branch = partial(self._worlds.branch, self.playback.path, at.tick)
        canvas.text_button(
            "Play on from here",
            (_WIDTH - 176, 54, 160, 32),
            Phrase("Play on from here"),
            branch,
            True,
        )
        return canvas
