"""The open window: it passes the mouse and keys on, and draws the game's news each frame."""

import re
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from direct.showbase.DirectObject import DirectObject
from ursina import Entity, held_keys

from landwright.engine.world import Patch
from landwright.window.game import Game, Heard, Opened, Said
from landwright.window.hud import Hud, Pixel
from landwright.window.stage import Stage

_ZOOM = 1.18
_PAN_PER_S = 0.9
_TURN_PER_S = 90
_TURN_PER_WINDOW = 200
_NEVER_TYPED = re.compile("mouse|wheel|escape|f1$|^control-[sq]$")


class App:
    stage: Stage

    def __init__(self, base: Any, game: Game) -> None:
        self.game, self.hud, self._base = game, Hud(game), base
        self._drag: Callable[[float, float], None] | None = None
        self._in_shortcuts: set[str] = set()
        self._last_pointer, self._last_frame = self._pointer(), time.monotonic()
        self._take_news()
        # Panda's own events, because ursina's lose which modifier a key came with.
        self._events = DirectObject()
        self._events.accept("buttonDown", self._down)
        self._events.accept("buttonHold", self._repeat)
        self._events.accept("buttonUp", self._up)
        self._events.accept("keystroke", self._type)
        Entity(name="landwright", update=self._frame)

    def _repeatable(self) -> dict[str, Callable[[], object]]:
        radius, strength = self.stage.tools.nudge_radius, self.stage.tools.nudge_parameter
        return {
            "[": partial(radius, -1),
            "]": partial(radius, 1),
            "shift-wheel_down": partial(radius, -1),
            "shift-wheel_up": partial(radius, 1),
            "-": partial(strength, -1),
            "=": partial(strength, 1),
            "+": partial(strength, 1),
            "control-z": self.hud.undo,
        }

    def _bindings(self) -> dict[str, Callable[[], object]]:
        return {
            **self._repeatable(),
            **{str(n + 1): partial(self.stage.tools.choose, n) for n in range(9)},
            "mouse1": self._press,
            "mouse2": partial(self._grab, self._pan),
            "shift-mouse3": partial(self._grab, self._pan),
            "mouse3": partial(self._grab, self._turn),
            "wheel_up": partial(self._wheel, -1),
            "wheel_down": partial(self._wheel, 1),
            "home": self.stage.orbit.reset,
            "f1": self._toggle_keys,
            "escape": partial(self._dismiss_or, self.hud.wishing.back_out),
            "enter": partial(self._dismiss_or, self.hud.wishing.open),
            "control-n": self.game.new,
            "control-o": self.hud.browse,
            "control-s": self.game.save,
            "control-q": sys.exit,
        }

    def _down(self, button: str) -> None:
        bindings, button = self._bindings(), _cmd_as_control(button)
        key = button.rpartition("-")[2]
        if "control-" in button and button in bindings:
            self._in_shortcuts.add(key)
        if self._is_typed(button):
            self._follow_pointer()
            self.hud.wishing.press(button, self.stage.cell)
        elif act := bindings.get(button) or bindings.get(key):
            act()

    def _repeat(self, button: str) -> None:
        if self._is_typed(button := _cmd_as_control(button)):
            self.hud.wishing.line.edit(button)
        elif act := self._repeatable().get(button):
            act()

    def _is_typed(self, button: str) -> bool:
        return self.hud.wishing.typing and not _NEVER_TYPED.search(button)

    def _type(self, text: str) -> None:
        if self.hud.wishing.typing:
            self.hud.wishing.line.type(text)

    def _dismiss_or(self, act: Callable[[], None]) -> None:
        if not (self.hud.dismiss() or self.stage.drop_line()):
            act()

    def _up(self, button: str) -> None:
        self._follow_pointer()
        self._in_shortcuts.discard(button)
        if button == "mouse1":
            self.hud.release()
            self.stage.release()
        elif button in ("mouse2", "mouse3"):
            self._drag = None

    def _press(self) -> None:
        self._follow_pointer()
        if not self.hud.press(self._pointer()):
            self.stage.press()

    def _grab(self, drag: Callable[[float, float], None]) -> None:
        self._follow_pointer()
        self._drag = drag

    def _pan(self, right: float, down: float) -> None:
        self.stage.orbit.pan(-right, down)

    def _turn(self, right: float, down: float) -> None:
        self.stage.orbit.turn(right * _TURN_PER_WINDOW, down * _TURN_PER_WINDOW)

    def _wheel(self, notches: int) -> None:
        self._follow_pointer()
        if not self.hud.scroll(notches):
            self.stage.orbit.zoom(_ZOOM**notches, self.stage.cell)

    def _toggle_keys(self) -> None:
        self.hud.show_keys = not self.hud.show_keys

    def _frame(self) -> None:
        now = time.monotonic()
        seconds, self._last_frame = min(now - self._last_frame, 0.25), now
        self._take_news()
        self._steer(seconds)
        self.stage.orbit.glide(seconds)
        self._follow_pointer()
        self.stage.draw(self._screen())
        self.hud.draw(self._screen(), self.stage)

    def _take_news(self) -> None:
        while not self.game.news.empty():
            match self.game.news.get():
                case Opened(reloaded=True) as opened:
                    self.stage.carry_on(opened)
                    self.hud.trouble = None
                case Opened() as opened:
                    if hasattr(self, "stage"):
                        self.stage.land.remove()
                    self.stage = Stage(self._base, opened, self.game.hand)
                    self.hud.wishing.put_away()
                case Patch() as patch:
                    self.stage.land.apply(patch)
                case Said() as said:
                    self.hud.say(said)
                case Heard() as heard:
                    self.hud.wishing.heard = heard
                    self.stage.point_out(heard.receipt.effects)

    def _steer(self, seconds: float) -> None:
        # The S of Ctrl+S does not pan, even if Ctrl comes up first.
        if self._in_shortcuts or self.hud.wishing.typing:
            return
        right = _axis("d", "a") + _axis("right arrow", "left arrow")
        ahead = _axis("w", "s") + _axis("up arrow", "down arrow")
        self.stage.orbit.pan(right * _PAN_PER_S * seconds, ahead * _PAN_PER_S * seconds)
        self.stage.orbit.turn(_axis("q", "e") * _TURN_PER_S * seconds, 0)

    def _follow_pointer(self) -> None:
        (x, y), (last_x, last_y), (wide, high) = self._pointer(), self._last_pointer, self._screen()
        self._last_pointer = x, y
        if self._drag:
            self._drag((x - last_x) / high, (y - last_y) / high)
        self.hud.drag((x, y))
        inside = self._base.win.get_pointer(0).in_window and not self.hud.covers((x, y))
        aiming = self.stage.stroking or (inside and not self._drag)
        self.stage.point(((x - wide / 2) / high, (high / 2 - y) / high) if aiming else None)

    def _pointer(self) -> Pixel:
        pointer = self._base.win.get_pointer(0)
        return int(pointer.x), int(pointer.y)

    def _screen(self) -> Pixel:
        return max(self._base.win.get_x_size(), 1), max(self._base.win.get_y_size(), 1)


def _cmd_as_control(button: str) -> str:
    return button.replace("meta-", "control-")


def _axis(forward: str, back: str) -> int:
    return int(held_keys[forward]) - int(held_keys[back])
