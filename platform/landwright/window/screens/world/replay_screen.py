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
from landwright.window.screens.world import lanes
from landwright.window.screens.world.instruments.bench import Bench
from landwright.window.screens.world.world_screen import Actions, Vitals, WorldScreen
from landwright.window.screens.world_actions import WorldActions
from landwright.window.widgets import panels
from landwright.window.widgets.canvas import (
    BUTTON,
    GOLD,
    GREEN,
    RED,
    VIOLET,
    WHITE,
    Canvas,
    Hotspot,
)
from landwright.window.widgets.overlay import MARGIN, Overlay
from landwright_sdk import Phrase

_WIDEST, _LEFT = 860, 16
_MARK_PLACES = 828  # no more marks of one sort than this are drawn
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
            {round(self._fraction(tick) * _MARK_PLACES) / _MARK_PLACES for tick in ticks}
            for ticks in replay.moments
        ]

    def actions(self) -> Actions:
        return {
            **super().actions(),
            "pause": self.replay.toggle,
            "step": partial(self.replay.step, 1),
            "step_back": partial(self.replay.step, -1),
            "less": partial(self.replay.change_speed, -1),
            "more": partial(self.replay.change_speed, 1),
            "slower": partial(self.replay.change_speed, -1),
            "faster": partial(self.replay.change_speed, 1),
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
                self._context.show_error(title, error.wording, anchor=(0.5, 0))
            case _:
                super().take(news)

    def finish(self, rescue: bool) -> None:
        self.replay.finish()

    @property
    def _vitals(self) -> Vitals:
        at = self.replay.position
        return Vitals(at.energy, at.daylight, at.tick)

    def _draw_menu(self, overlay: Overlay) -> None:
        buttons: dict[str, tuple[str, Callable[[], object]]] = {
            Phrase("Menu"): (Phrase("Esc"), self._open_menu)
        }
        name = self.playback.path.name
        paint = partial(panels.menu, name=name, mark=Phrase("replay"), buttons=buttons)
        overlay.fit("menu", self, paint, [lanes.TOP_RIGHT], needed=True)

    def _draw_controls(self, overlay: Overlay) -> None:
        at, replay = self.replay.position, self.replay
        moving = at.tick, at.checked, int(replay.goal), replay.playing, replay.speed
        state = self, moving, self.stopped, self._context.preferences
        paint = partial(self._scrubber, min(max(overlay.width - 2 * MARGIN, 500), _WIDEST))
        overlay.fit("scrubber", state, paint, [lanes.BOTTOM_MIDDLE], needed=True)

    def _fraction(self, tick: float) -> float:
        first, last = self.playback.first, self.playback.last
        return (min(max(tick, first), last) - first) / max(last - first, 1)

    def _scrub(self, fraction: float) -> None:
        self.replay.seek(
            self.playback.first + round(fraction * (self.playback.last - self.playback.first))
        )

    def _scrubber(self, width: float, scale: float) -> Canvas:
        """If it is narrow, the time and the verdict get a row below the buttons."""
        at, narrow = self.replay.position, width < _WIDEST
        canvas = Canvas(width, 118 if narrow else 96, scale)
        self._paint_track(canvas, width - 2 * _LEFT)
        after_buttons = self._paint_buttons(canvas)
        x, y, right = (_LEFT, 102, width - _LEFT) if narrow else (after_buttons, 70, width - 186)
        where = Phrase(
            "{time} of {length}", time=duration(at.tick), length=duration(self.playback.last)
        )
        counts = {"tick": Number(at.tick), "count": Number(at.deeds)}
        done = Phrase(
            "tick {tick}, {count} deed", "tick {tick}, {count} deeds", n=at.deeds, **counts
        )
        canvas.text(x, y, where, size=13)
        canvas.hotspots.append(Hotspot("time", (x, y - 10, 120, 20), tip=done))
        verified = Phrase("Matches the save exactly") if at.checked == self.playback.last else ""
        verdict = Phrase("Stopped") if self.stopped else verified
        canvas.text(right, y, verdict, RED if self.stopped else GREEN, 12, "r", 200)
        title, branch = (
            Phrase("Play on from here"),
            partial(self._worlds.branch, self.playback.path, at.tick),
        )
        canvas.text_button(title, (width - 176, 54, 160, 32), title, branch, True)
        return canvas

    def _paint_track(self, canvas: Canvas, track: float) -> None:
        replay, (deeds, wishes) = self.replay, self._marks
        canvas.box((_LEFT, 30, track, 6), BUTTON, 3)
        canvas.box((_LEFT, 30, track * self._fraction(replay.position.checked), 6), GREEN, 3)
        if self.stopped:
            end = track * self._fraction(replay.end)
            canvas.box((_LEFT + end, 30, track - end + 1, 6), RED, 3)
        for fraction in deeds:
            canvas.bar((_LEFT + track * fraction, 19, 1.4, 8), GOLD)
        for fraction in wishes:
            canvas.box((_LEFT + track * fraction - 4, 8, 9, 9), VIOLET, 4.5)
        canvas.box((_LEFT + track * self._fraction(replay.goal) - 3, 22, 6, 22), WHITE, 3)
        tip = Phrase(
            "Gold marks what the player did, and violet marks wishes. "
            "The green part has been checked against the save."
        )
        canvas.hotspots.append(
            Hotspot("scrubber", (_LEFT, 6, track, 42), self._scrub, True, tip=tip)
        )

    def _paint_buttons(self, canvas: Canvas) -> float:
        """Returns the x at which there is room again."""
        keys, actions, x = self._context.preferences, self.actions(), float(_LEFT)
        for name, title, width, action in (
            (Phrase("Pause") if self.replay.playing else Phrase("Play"), None, 70, "pause"),
            (Phrase("Step back"), "<", 34, "step_back"),
            (Phrase("Step"), ">", 34, "step"),
            (Phrase("Slower"), "-", 34, "less"),
            (Phrase("Faster"), "+", 34, "more"),
        ):
            tip = keys.with_key(Phrase("{action}.", action=name), action)
            canvas.text_button(name, (x, 54, width, 32), title or name, actions[action], tip=tip)
            x += width + {"step": 20, "less": 52}.get(action, 6)
        canvas.text(x - 66, 70, f"{self.replay.speed:g}\u00d7", GOLD, 13, "m")
        return x + 14
