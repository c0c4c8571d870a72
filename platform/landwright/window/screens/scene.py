"""A world in the window, being played or watched."""

import abc
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from landwright.engine.state.world import Block
from landwright.game.news import Heard, Opened, Said
from landwright.view import daytime
from landwright.window.render.stage import Stage
from landwright.window.screens import wish_panels
from landwright.window.widgets import panels
from landwright.window.widgets.overlay import Overlay

if TYPE_CHECKING:
    from pathlib import Path

    from landwright.window.navigator import Navigator

Actions = dict[str, Callable[[], object]]

_MESSAGE_S = 4.0


class Scene(abc.ABC):
    def __init__(self, navigator: "Navigator", opened: object) -> None:
        assert isinstance(opened, Opened)
        self.navigator = navigator
        self.stage = Stage(navigator.base, opened.layers, opened.catalog.looks)
        self.heard: Heard | None = None
        self._message, self._message_until = Said(""), 0.0

    @property
    def message(self) -> str | None:
        return self._message.text if time.monotonic() < self._message_until else None

    @abc.abstractmethod
    def actions(self) -> Actions: ...

    @abc.abstractmethod
    def update(self, covered: bool) -> None:
        """Take the news, and draw the world. It is `covered` while a page is open."""

    @abc.abstractmethod
    def draw(self, overlay: Overlay) -> None: ...

    @abc.abstractmethod
    def finish(self, rescue: bool) -> "Path | None":
        """Any thread may call this. Returns where unsaved work was kept."""

    def back_out(self) -> bool:
        """Returns whether there was anything to close."""
        heard, self.heard = self.heard, None
        return heard is not None

    def take(self, news: object) -> None:
        match news:
            case Block():
                self.stage.land.canvas.apply(news)
            case Said():
                self.say(news)
            case Heard():
                self.heard = news
                self.stage.point_out(news.receipt.effects)

    def say(self, said: Said) -> None:
        if self.message and self._message.from_mod and said.from_mod:
            lines = [line for line in self._message.text.splitlines() if line != said.text]
            said = said._replace(text="\n".join([*lines[-2:], said.text]))
        self._message = said
        self._message_until = time.monotonic() + _MESSAGE_S * (1 + said.from_mod)

    def draw_shared(self, overlay: Overlay, energy: int | None, daylight: int, tick: int) -> None:
        show, heard, message = overlay.show, self.heard, self.message
        reserves = energy, daylight, daytime.in_words(tick)
        show("reserves", reserves, lambda scale: panels.reserves(scale, *reserves), (0, 0))
        bearing = round(self.stage.orbit.pose.yaw), self.stage.cell
        show("compass", bearing, lambda scale: panels.compass(scale, *bearing), (1, 0), (0, 84))
        if heard:
            show(
                "answer",
                heard,
                lambda s: wish_panels.answer(s, heard, self.back_out),
                (0, 0),
                (0, 104),
            )
        if message:
            room = min(overlay.room - 700, 700)
            show(
                "message",
                message,
                lambda s: panels.note(s, message, max(room, 300), 6),
                (0.5, 0),
                (0, 80),
                False,
            )
