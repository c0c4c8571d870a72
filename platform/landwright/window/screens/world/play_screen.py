"""The screen of a game that is being played."""

import time
from functools import partial
from pathlib import Path
from typing import Any

from landwright.game.loop import GameLoop
from landwright.game.news import Confirmation, DeedRefused, Notice, WorldOpened
from landwright.window.input.stroke_input import StrokeInput
from landwright.window.input.tools import PAGE, Tools
from landwright.window.input.wish_box import WishBox
from landwright.window.screens.context import ScreenContext
from landwright.window.screens.world import tool_panels, wish_panels
from landwright.window.screens.world.world_screen import Actions, WorldScreen
from landwright.window.screens.world_actions import WorldActions
from landwright.window.widgets import panels
from landwright.window.widgets.canvas import GOLD, RED
from landwright.window.widgets.overlay import MARGIN, Overlay

_REFUSAL_S = 2.5
_PRICING_S = 0.2
_PAUSED = "Paused. Time passes only while you sculpt."


class PlayScreen(WorldScreen):
    def __init__(
        self, base: Any, context: ScreenContext, worlds: WorldActions, game: GameLoop
    ) -> None:
        super().__init__(base, context, worlds, game.news.get())
        self.game, self.wish_box, self.paused = game, WishBox(game), False
        self.strokes = StrokeInput(self.scene, Tools(game.session.catalog), game.inputs)
        self._refusal, self._refusal_until, self._priced_at = "", 0.0, 0.0
        if key := context.preferences.label("help"):
            self.say(Notice(f"Press {key} to see the controls."))
        for warning in game.session.carried_mods.warnings:
            context.show_error("A mod has a file that must not be shared", warning)
        if game.status.suspended:
            self._offer_to_resume()

    @property
    def refusal(self) -> str | None:
        return self._refusal if time.monotonic() < self._refusal_until else None

    def actions(self) -> Actions:
        tools = self.strokes.tools
        return {
            **{f"verb_{place + 1}": partial(tools.choose, place) for place in range(PAGE)},
            "next_verbs": partial(tools.flip, 1),
            "previous_verbs": partial(tools.flip, -1),
            "smaller": partial(tools.nudge_radius, -1),
            "larger": partial(tools.nudge_radius, 1),
            "less": partial(tools.nudge_parameter, -1),
            "more": partial(tools.nudge_parameter, 1),
            "wish": self.wish_box.open,
            "save": self.game.save,
            "undo": self._undo,
            "redo": self.game.redo,
            "pause": self._pause,
        }

    def cancel(self) -> bool:
        return self.strokes.drop() or self.wish_box.cancel() or super().cancel()

    def scroll(self, panel: str, notches: int) -> None:
        if panel == "toolbar":
            self.strokes.tools.flip(notches)
        elif panel == "brush":
            self.strokes.tools.first_control += notches

    def update(self, covered: bool) -> None:
        while not self.game.news.empty():
            self.take(self.game.news.get())
        self.game.inputs.end_frame()
        self.game.paused = self.paused or covered
        if covered:
            self.strokes.drop()
        if time.monotonic() - self._priced_at > _PRICING_S:
            self.game.priced_aims, self._priced_at = self.strokes.aims(), time.monotonic()
        if self.wish_box.waited_s is not None:
            self.heard = None
        self.scene.draw(self._context.overlay.window_size, self.game.status.tick)
        self.strokes.draw()

    def take(self, news: object) -> None:
        match news:
            case WorldOpened(catalog):  # after a change of mods, the camera and the tools stay
                super().take(news)
                self.strokes = StrokeInput(
                    self.scene, Tools(catalog, self.strokes.tools), self.game.inputs
                )
                self._context.close_errors()
            case DeedRefused(reason):
                self._refusal = reason[:1].upper() + reason[1:]
                self._refusal_until = time.monotonic() + _REFUSAL_S
            case Confirmation(title, text, button, action):
                self._context.ask(title, text, {button: action, "Cancel": None})
            case _:
                super().take(news)

    def draw(self, overlay: Overlay) -> None:
        status, tools, box, show = self.game.status, self.strokes.tools, self.wish_box, overlay.show
        keys, costs = self._context.preferences, status.costs
        show(
            "brush",
            (tools.settings, overlay.typed),
            partial(tool_panels.brush, tools=tools, overlay=overlay),
            (0, 1),
        )
        unaffordable = {
            verb
            for verb, cost in costs.items()
            if status.energy is not None and cost > status.energy
        }
        overlap = (  # of the centred toolbar with the brush panel
            tool_panels.BRUSH_WIDTH
            + 2 * MARGIN
            - (overlay.width - tool_panels.toolbar_width(tools)) / 2
        )
        show(
            "toolbar",
            (tools, tools.verb, tools.page, costs, unaffordable),
            lambda scale: tool_panels.toolbar(scale, tools, costs, unaffordable, keys),
            (0.5, 1),
            (max(overlap, 0), 0),
        )
        show(
            "readouts",
            status.readouts,
            lambda s: panels.readouts(s, status.readouts),
            (1, 0),
            (0, 188),
        )
        self._draw_menu(overlay)
        if (names := status.suspended) and not self.heard:
            show(
                "suspended",
                names,
                lambda s: panels.suspended(s, names, self._offer_to_resume),
                (0, 0),
                (0, 104),
            )
        self.draw_common_panels(overlay, status.energy, status.daylight, status.tick)
        typed = box.typing, box.line.before, box.line.after, box.waited_s
        show("wish", typed, lambda scale: wish_panels.box(scale, box, keys.label("wish")), (0.5, 0))
        slow = self.game.waiting_for()
        if state := f"Waiting for {slow}..." if slow else _PAUSED * self.paused:
            show(
                "state",
                state,
                lambda s: panels.note(s, state, 500, 2, GOLD),
                (0.5, 1),
                (0, -76),
                False,
            )
        if (refusal := self.refusal) and not overlay.covered():
            overlay.beside_pointer(
                "refusal", refusal, lambda s: panels.note(s, refusal, 320, 5, RED)
            )

    def finish(self, rescue: bool) -> Path | None:
        return self.game.finish(rescue)

    def _draw_menu(self, overlay: Overlay) -> None:
        status, label, actions = self.game.status, self._context.preferences.label, self.actions()
        names = {
            "Save": "save",
            "Undo": "undo",
            "Redo": "redo",
            "Play" if self.paused else "Pause": "pause",
        }
        buttons = {title: (label(name), actions[name]) for title, name in names.items()}
        buttons["Menu"] = "Esc", self._open_menu
        name, mark = (
            status.path.name if status.path else self.game.autosave.name,
            "unsaved" * status.unsaved,
        )
        overlay.show(
            "menu",
            (self, name, mark, self.paused),
            lambda s: panels.menu(s, name, mark, buttons),
            (1, 0),
        )

    def _offer_to_resume(self) -> None:
        names = ", ".join(self.game.status.suspended)
        text = (
            f"These parts of mods failed, and have not run since: {names}.\n"
            "A part that ran out of time or memory is retried at dawn, less often each time.\n"
            "Resume retries them all now, and keeps the world's history."
        )
        answers = {"Resume": self.game.resume, "Not now": None}
        self._context.ask("Part of this world is suspended", text, answers)

    def _undo(self) -> None:
        self.heard = None
        self.game.undo()

    def _pause(self) -> None:
        self.paused = not self.paused
