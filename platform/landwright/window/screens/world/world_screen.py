"""What the play screen and the replay screen share: the 3D scene, messages and some panels."""

import abc
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from landwright.engine.cues import Cued
from landwright.engine.state.layers import Block
from landwright.game.news import (
    Alert,
    EntitiesChanged,
    Notice,
    PointsChanged,
    WishAnswered,
    WorldOpened,
)
from landwright.view import daytime
from landwright.view.looks import rgba
from landwright.window.render.scene import Scene
from landwright.window.screens.context import ScreenContext
from landwright.window.screens.pages.menu_page import MenuPage
from landwright.window.screens.world import wish_panels
from landwright.window.screens.world_actions import WorldActions
from landwright.window.widgets import panels
from landwright.window.widgets.canvas import RED
from landwright.window.widgets.overlay import Overlay

Actions = dict[str, Callable[[], object]]

_MESSAGE_S = 4.0
_PROBLEM_S = 7.0
_RISE = 48  # of floating text, in points


class WorldScreen(abc.ABC):
    def __init__(
        self, base: Any, context: ScreenContext, worlds: WorldActions, opened: object
    ) -> None:
        assert isinstance(opened, WorldOpened)
        self._context, self._worlds = context, worlds
        context.art.clear()
        context.art_problems.clear()
        self.scene = Scene(base, opened, context.art)
        self.heard: WishAnswered | None = None
        self._message, self._message_until = Notice(""), 0.0
        self._problem, self._problem_until = "", 0.0
        self._complaints: set[tuple[str, str]] = set()

    @property
    def message(self) -> str | None:
        return self._message.text if time.monotonic() < self._message_until else None

    @abc.abstractmethod
    def actions(self) -> Actions:
        """What this screen does for each action that a key can be bound to."""

    @abc.abstractmethod
    def update(self, covered: bool) -> None:
        """Take the loop's news and update the scene. `covered`: a page or task is in front."""

    @abc.abstractmethod
    def draw(self, overlay: Overlay) -> None:
        """Show this frame's panels."""

    @abc.abstractmethod
    def finish(self, rescue: bool) -> Path | None:
        """Stop the loop, from any thread. Returns the file that unsaved work was rescued to."""

    def cancel(self) -> bool:
        """Handle Esc. Returns whether there was anything to close or cancel."""
        heard, self.heard = self.heard, None
        return heard is not None

    def take(self, news: object) -> None:
        match news:
            case WorldOpened():  # the world is now on other mods
                self.scene.change_mods(news)
            case Cued(cue=None):
                if (news.mod, news.line) not in self._complaints:
                    self._complaints.add((news.mod, news.line))
                    self._context.art_problems.append(news.complaint)
            case Cued():
                self.scene.effects.take(news)
            case Alert(title, text):
                self._context.show_error(title, text)
            case Block():
                self.scene.terrain.builder.apply(news)
            case PointsChanged():
                self.scene.terrain.builder.apply_points(news)
            case EntitiesChanged():
                self.scene.entities.take(news)
            case Notice():
                self.say(news)
            case WishAnswered():
                self.heard = news
                self.scene.highlight(news.receipt.effects)

    def say(self, said: Notice) -> None:
        if self.message and self._message.from_mod and said.from_mod:
            lines = [line for line in self._message.text.splitlines() if line != said.text]
            said = said._replace(text="\n".join([*lines[-2:], said.text]))
        self._message = said
        self._message_until = time.monotonic() + _MESSAGE_S * (1 + said.from_mod)

    def _draw_art_problem(self, overlay: Overlay) -> None:
        """Each has the panel to itself for a while, so that no other message can hide it."""
        waiting, now = self._context.art_problems, time.monotonic()
        if now > self._problem_until and not self._context.world_is_covered:
            self._problem = waiting.popleft() if waiting else ""
            self._problem_until = now + _PROBLEM_S * bool(self._problem)
        if self._problem:
            text = self._problem + f" ({len(waiting)} more to come)" * bool(waiting)
            paint = partial(panels.note, text=text, max_width=420, max_lines=8, edge=RED)
            overlay.show("art problem", text, paint, (0, 0.45), solid=False)

    def draw_words(self, overlay: Overlay) -> None:
        """Show the cues' floating text, behind every panel."""
        wide, high = (n / overlay.scale / 2 for n in overlay.window_size)
        for index, (cue, right, up, age) in enumerate(self.scene.effects.words):
            paint = partial(panels.floating_text, text=cue.text, colour=rgba(cue.colour))
            offset = right * wide, -up * high - _RISE * age
            overlay.show(f"words {index}", cue, paint, (0.5, 0.5), offset, solid=False)
            overlay.fade(f"words {index}", min(3 * (1 - age), 1))

    def draw_common_panels(
        self, overlay: Overlay, energy: int | None, daylight: int, tick: int
    ) -> None:
        self._draw_art_problem(overlay)
        show, heard, message = overlay.show, self.heard, self.message
        resources = energy, daylight, daytime.in_words(tick)
        show("resources", resources, lambda scale: panels.resources(scale, *resources), (0, 0))
        bearing = round(self.scene.camera.pose.yaw), self.scene.cell
        show("compass", bearing, lambda scale: panels.compass(scale, *bearing), (1, 0), (0, 84))
        if heard:
            show(
                "answer",
                heard,
                lambda s: wish_panels.answer(s, heard, self.cancel),
                (0, 0),
                (0, 104),
            )
        if message:
            room = min(overlay.width - 700, 700)
            show(
                "message",
                message,
                lambda s: panels.note(s, message, max(room, 300), 6),
                (0.5, 0),
                (0, 80),
                False,
            )

    def _open_menu(self) -> None:
        self._context.pages.push(MenuPage(self._context, self._worlds))
