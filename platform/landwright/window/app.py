"""The open window: it passes the mouse and keys on, and draws each frame."""

import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from ursina import Entity

from landwright.base.errors import explained
from landwright.window.input.devices import Devices
from landwright.window.navigator import Navigator
from landwright.window.preferences import bare, chord
from landwright.window.screens.help import Help
from landwright.window.screens.mods import Mods
from landwright.window.screens.new_world import NewWorld
from landwright.window.screens.playing import Playing
from landwright.window.screens.saves import Saves
from landwright.window.screens.scene import Actions
from landwright.window.widgets import panels
from landwright.window.widgets.overlay import Pixel
from landwright.window.widgets.sheet import GOLD
from landwright.window.widgets.text_line import Line

_ZOOM = 1.18
_PAN_PER_S = 0.9
_TURN_PER_S = 90
_TURN_PER_WINDOW = 200
_TIP_S = 0.4
_QUICK_S = 0.25
_REDRAW_S = 1.0  # in case another window has left a mark
_REPEATING = {"smaller", "larger", "less", "more", "undo", "redo", "step", "step_back"}
_WHILE_TYPING = {"save", "quit", "help"}


class App:
    def __init__(self, base: Any, navigator: Navigator) -> None:
        self.navigator, self._overlay, self._base = navigator, navigator.overlay, base
        self._drag: Callable[[float, float], None] | None = None
        self._held: dict[str, str] = {}
        """By key, the action that it began."""
        self._changes = 0
        """Any input or errand may have changed what a page shows."""
        self._last_frame = self._moved_at = self._free_at = self._drawn_at = time.monotonic()
        self._appearance: object = None
        self._frames_due = 0
        self._devices = Devices(base)
        base.accept("close", self._guarded, [navigator.quit])
        base.win.set_close_request_event("close")
        Entity(name="landwright", update=self._frame)

    @property
    def _playing(self) -> Playing | None:
        scene = self.navigator.scene
        return scene if isinstance(scene, Playing) and not self._covered else None

    @property
    def _covered(self) -> bool:
        return bool(self.navigator.pages or self.navigator.errands.labels)

    @property
    def _line(self) -> Line | None:
        """The one that is being typed in."""
        if self._overlay.typing:
            return self._overlay.typing.line
        return (
            self._playing.wishing.line if self._playing and self._playing.wishing.typing else None
        )

    def _guarded(self, act: Callable[..., object], *arguments: object) -> None:
        self._changes += 1
        try:
            act(*arguments)
        except Exception as error:
            self.navigator.failed(explained(error))

    def _actions(self) -> Actions:
        navigator, scene = self.navigator, self.navigator.scene
        found: Actions = {"quit": navigator.quit}
        if not navigator.errands.labels:
            pages = {"open": Saves, "new": NewWorld, "mods": Mods}
            found |= {name: partial(navigator.visit, kind) for name, kind in pages.items()}
            found["help"] = self._toggle_help
        if scene and not self._covered:
            found |= {"whole_map": scene.stage.orbit.reset, **scene.actions()}
        elif navigator.game:
            found["save"] = navigator.game.save
        return found

    def _take_input(self) -> None:
        acts = {"down": self._down, "repeat": self._repeat, "up": self._up, "text": self._type}
        events = list(self._devices.take())
        for event in events:
            # Of the places passed on the way, only a line needs all.
            if (
                event.kind in acts
                or event is events[-1]
                or (self._playing and self._playing.sculptor.line)
            ):
                self._follow(event.pointer)
            if event.kind in acts:
                self._guarded(acts[event.kind], event.name)

    def _down(self, button: str) -> None:
        pressed = chord(button)
        action, pages = self.navigator.preferences.action(pressed), self.navigator.pages
        if bare(pressed).startswith(("mouse", "wheel")):
            self._mouse(pressed)
        elif pressed == "escape":
            self._escape()
        elif self._line and not (action in _WHILE_TYPING and len(pressed) > 1):
            self._edit(pressed)
        elif pressed == "enter" and pages and not self.navigator.errands.labels:
            pages[-1].confirm()
        elif action:
            self._held[bare(pressed)] = action
            self._actions().get(action, lambda: None)()

    def _edit(self, pressed: str) -> None:
        if self._overlay.typing and pressed in ("enter", "tab"):
            self._overlay.commit()
        elif self._overlay.typing:
            self._overlay.typing.line.edit(pressed)
        elif self._playing:
            self._playing.wishing.press(pressed, self._playing.stage.cell)

    def _repeat(self, button: str) -> None:
        if line := self._line:
            line.edit(chord(button))
        elif (action := self.navigator.preferences.action(chord(button))) in _REPEATING:
            self._actions().get(action, lambda: None)()

    def _type(self, text: str) -> None:
        # The key that opened the wish box must not be typed into it.
        if (line := self._line) and self._held.get(text.lower().strip() or "space") != "wish":
            line.type(text)

    def _up(self, button: str) -> None:
        self._held.pop(bare(chord(button)), None)
        if button == "mouse1":
            self._overlay.release()
            if self._playing:
                self._playing.sculptor.release()
        elif button in ("mouse2", "mouse3"):
            self._drag = None

    def _escape(self) -> None:
        navigator = self.navigator
        if self._overlay.typing:
            self._overlay.typing = None
        elif navigator.errands.labels:
            return
        elif navigator.pages:
            navigator.pages[-1].back()
        elif not (navigator.scene and navigator.scene.back_out()):
            navigator.menu()

    def _toggle_help(self) -> None:
        pages = self.navigator.pages
        if pages and isinstance(pages[-1], Help):
            pages[-1].back()
        else:
            self.navigator.push(Help(self.navigator))

    def _mouse(self, pressed: str) -> None:
        navigator, button = self.navigator, bare(pressed)
        notches = {"wheel_up": -1, "wheel_down": 1}.get(button, 0)
        if navigator.errands.labels:
            return
        if navigator.pages:
            if button == "mouse1":
                self._overlay.press(only="page")
            elif notches:
                navigator.pages[-1].scroll(notches, self._overlay.hovered("page"))
        elif button == "mouse1":
            if not self._overlay.press() and self._playing:
                self._playing.sculptor.press()
        elif navigator.scene and notches:
            if self._playing and (under := self._overlay.hovered()):
                self._playing.scroll(under[0], notches)
            elif self._playing and "shift" in pressed:
                self._playing.sculptor.tools.nudge_radius(-notches)
            else:
                navigator.scene.stage.orbit.zoom(_ZOOM**notches, navigator.scene.stage.cell)
        elif navigator.scene and button in ("mouse2", "mouse3"):
            orbit = navigator.scene.stage.orbit
            if pressed == "mouse3":
                self._drag = lambda x, y: orbit.turn(x * _TURN_PER_WINDOW, y * _TURN_PER_WINDOW)
            else:
                self._drag = lambda x, y: orbit.pan(-x, y)

    def _frame(self) -> None:
        navigator, overlay, now = self.navigator, self._overlay, time.monotonic()
        seconds, self._last_frame = min(now - self._last_frame, 0.25), now
        self._take_input()
        while then := navigator.errands.take():
            self._guarded(then)
        if navigator.quitting:
            sys.exit()
        navigator.tell()
        overlay.begin(self._screen())
        if scene := navigator.scene:
            self._steer(seconds)
            scene.stage.orbit.glide(seconds)
            scene.update(self._covered)
            scene.stage.expose(overlay.screen)
            if not any(page.hides_panels for page in navigator.pages):
                scene.draw(overlay)
        self._draw_over(now)
        overlay.end()
        self._rest((overlay.appearance, scene, scene and scene.stage.changes), now)

    def _rest(self, appearance: object, now: float) -> None:
        """Draw only what is new, which spares a battery. A picture shows a frame after its own."""
        if appearance != self._appearance or now - self._drawn_at > _REDRAW_S:
            self._appearance, self._drawn_at, self._frames_due = appearance, now, 2
        self._base.win.set_active(self._frames_due > 0)
        self._frames_due -= 1

    def _draw_over(self, now: float) -> None:
        navigator, overlay, errands = self.navigator, self._overlay, self.navigator.errands
        for page in navigator.pages[-1:]:
            overlay.show("page", (page, self._changes), page.paint, page.anchor)
        if not errands.labels:
            self._free_at = now
        elif now - self._free_at > _QUICK_S:
            text = f"{errands.labels[0]}..." + (f" {errands.share:.0%}" if errands.share else "")
            overlay.show(
                "busy", text, lambda scale: panels.note(scale, text, 500, 2, GOLD), (0.5, 0.5)
            )
        _, spot = overlay.hovered("page" if navigator.pages else None) or (None, None)
        if spot and (tip := spot.tip) and now - self._moved_at > _TIP_S:
            overlay.beside_pointer("tip", tip, lambda scale: panels.note(scale, tip, 300, 12))

    def _steer(self, seconds: float) -> None:
        if self.navigator.scene and not self._covered and not self._line:
            held, orbit = set(self._held.values()), self.navigator.scene.stage.orbit
            right, ahead, turn = (
                ((plus in held) - (minus in held)) * seconds
                for plus, minus in (
                    ("right", "left"),
                    ("ahead", "back"),
                    ("turn_left", "turn_right"),
                )
            )
            orbit.pan(right * _PAN_PER_S, ahead * _PAN_PER_S)
            orbit.turn(turn * _TURN_PER_S, 0)

    def _follow(self, pointer: Pixel) -> None:
        overlay, (wide, high) = self._overlay, self._screen()
        (last_x, last_y), (x, y) = overlay.pointer, pointer
        if (x, y) != overlay.pointer:
            overlay.pointer, self._moved_at = (x, y), time.monotonic()
            self._changes += overlay.drag()
            if self._drag:
                self._drag((x - last_x) / high, (y - last_y) / high)
        free = self._devices.in_window and not (overlay.covered() or self._drag or self._covered)
        aiming = free or (self._playing is not None and self._playing.sculptor.stroking)
        at = ((x - wide / 2) / high, (high / 2 - y) / high) if aiming else None
        if self._playing:
            self._playing.sculptor.point(at)
        elif self.navigator.scene:
            self.navigator.scene.stage.point(at)

    def _screen(self) -> Pixel:
        return max(self._base.win.get_x_size(), 1), max(self._base.win.get_y_size(), 1)
