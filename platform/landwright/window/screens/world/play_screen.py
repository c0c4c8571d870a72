"""The screen of a game that is being played."""

import math
import time
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from landwright.engine.rules.commands import RawCommand
from landwright.engine.rules.queries import Selection
from landwright.engine.snapshot import Snapshot
from landwright.game.loop import GameLoop
from landwright.game.news import Confirmation, DeedRefused, WorldOpened
from landwright.window.input.stroke_input import StrokeInput
from landwright.window.input.tools import Tools
from landwright.window.input.verb_keys import NUMBERS, VerbKeys
from landwright.window.input.wish_box import WishBox
from landwright.window.screens.context import ScreenContext
from landwright.window.screens.dialog import Answers
from landwright.window.screens.world import brush_panel, toolbar_panel, wish_panels
from landwright.window.screens.world.instruments.bench import Bench
from landwright.window.screens.world.verb_faces import VerbFaces, text_of
from landwright.window.screens.world.verbs_page import VerbsPage
from landwright.window.screens.world.world_screen import Actions, WorldScreen
from landwright.window.screens.world_actions import WorldActions
from landwright.window.widgets import panels
from landwright.window.widgets.canvas import GOLD, RED
from landwright.window.widgets.overlay import CLICK_PIXELS, MARGIN, Overlay
from landwright_sdk import Phrase

_REFUSAL_S = 2.5
_PRICING_S = 0.2
_CLICK_S = 0.35
_PAUSED = Phrase("Paused. Time passes only while you sculpt.")


class _Click(NamedTuple):
    """A press on an entity. It selects that, unless it is held or dragged."""

    selection: Selection
    pointer: tuple[int, int]
    began: float

    def is_a_stroke(self, pointer: tuple[int, int]) -> bool:
        return (
            math.dist(pointer, self.pointer) > CLICK_PIXELS
            or time.monotonic() - self.began > _CLICK_S
        )


class PlayScreen(WorldScreen):
    def __init__(
        self, base: Any, context: ScreenContext, worlds: WorldActions, game: GameLoop
    ) -> None:
        def choose(choice: RawCommand) -> None:
            game.inputs.click(Snapshot.click(choice))

        super().__init__(base, context, worlds, opened := game.news.get(), game.keeper, choose)
        assert isinstance(opened, WorldOpened)
        self.game, self.wish_box, self.paused = game, WishBox(game), False
        self.bench = Bench(context, self.scene, game)
        self._keys = VerbKeys(context.home.verb_keys)
        self._click: _Click | None = None
        self._equip(opened, None)
        self._refusal, self._refusal_until, self._priced_at = "", 0.0, 0.0
        if key := context.preferences.label("help"):
            self.log.notice(Phrase("Press {key} to see the controls.", key=key))
        for warning in game.session.carried_mods.warnings:
            context.show_error(Phrase("A mod has a file that must not be shared"), warning)
        if game.status.suspended:
            self._offer_to_resume()

    @property
    def refusal(self) -> str | None:
        return self._refusal if time.monotonic() < self._refusal_until else None

    def actions(self) -> Actions:
        tools = self.strokes.tools
        return {
            **super().actions(),
            **{f"verb_{n}": partial(tools.choose_by_key, n) for n in NUMBERS},
            **{f"assign_verb_{n}": partial(self._assign_key, n) for n in NUMBERS},
            "next_verbs": partial(tools.toolbar.flip, 1),
            "previous_verbs": partial(tools.toolbar.flip, -1),
            "all_verbs": self._show_all_verbs,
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

    def press(self) -> None:
        """With a brush that is held to act, a click on an entity selects it instead."""
        verb, selector = self.strokes.tools.verb, self.mod_panels.selector
        if self.mod_panels.dialog:
            return
        clicked = selector.under_pointer() if verb is None or verb.repeats else None
        if clicked and clicked.type:
            self._click = _Click(clicked, self._context.overlay.pointer, time.monotonic())
        else:
            self.strokes.press()

    def release(self) -> None:
        click, self._click = self._click, None
        if click:
            self.mod_panels.selector.select(click.selection)
        self.strokes.release()

    def cancel(self) -> bool:
        return self.strokes.drop() or self.wish_box.cancel() or super().cancel()

    def scroll(self, panel: str, notches: int) -> None:
        if panel == "toolbar":
            self.strokes.tools.toolbar.flip(notches)
        elif panel == "brush":
            self.strokes.tools.first_control += notches
        else:
            super().scroll(panel, notches)

    def update(self, covered: bool) -> None:
        while not self.game.news.empty():
            self.take(self.game.news.get())
        self.game.inputs.end_frame()
        self.mod_panels.update()
        if covered := covered or self.mod_panels.dialog is not None:
            self.strokes.drop()
            self._click = None
        elif self._click and self._click.is_a_stroke(self._context.overlay.pointer):
            self._click = None
            self.strokes.press()
        self.game.paused = self.paused or covered
        self.strokes.tools.toolbar.fit(toolbar_panel.slots_in(self._toolbar_room))
        if time.monotonic() - self._priced_at > _PRICING_S:
            every = isinstance(self._context.pages.top, VerbsPage)
            self.game.keeper.aims, self._priced_at = self.strokes.aims(every), time.monotonic()
        self._faces.follow(self.mod_panels.hud.quotes, self.mod_panels.tags)
        if self.wish_box.waited_s is not None:
            self.heard = None
        self.scene.draw(self._context.overlay.window_size, self.game.status.tick)
        self.strokes.draw()

    def take(self, news: object) -> None:
        match news:
            case WorldOpened():  # after a change of mods, the camera and the tools stay
                super().take(news)
                self._equip(news, self.strokes.tools)
                self._context.close_errors()
            case DeedRefused(reason):
                shown = self._context.translator.shown(reason)
                self._refusal = shown[:1].upper() + shown[1:]
                self._refusal_until = time.monotonic() + _REFUSAL_S
            case Confirmation(title, text, button, action):
                self._context.ask(title, text, {button: action, Phrase("Cancel"): None})
            case _:
                super().take(news)

    def draw(self, overlay: Overlay) -> None:
        status, box, show = self.game.status, self.wish_box, overlay.show
        keys = self._context.preferences
        self._draw_tools(overlay)
        self._draw_menu(overlay)
        if (names := status.suspended) and not self.heard:
            show(
                "suspended",
                names,
                lambda s: panels.suspended(s, names, self._offer_to_resume),
                (0, 0),
                (0, self._below_resources),
            )
        self.draw_common_panels(overlay, status.energy, status.daylight, status.tick)
        typed = box.typing, box.line.state, box.line.remark, box.waited_s
        show("wish", typed, lambda scale: wish_panels.box(scale, box, keys.label("wish")), (0.5, 0))
        slow = self.game.waiting_for()
        if slow or self.paused:
            state = Phrase("Waiting for {mod}...", mod=slow) if slow else _PAUSED
            show(
                "state",
                state,
                lambda s: panels.note(s, state, 500, 2, GOLD),
                (0.5, 1),
                (0, -toolbar_panel.HEIGHT - MARGIN),
                False,
            )
        self.mod_panels.draw_dialog(overlay)
        under, _ = overlay.hovered() or ("side", None)  # a mod's button may be refused too
        if (refusal := self.refusal) and (under in ("side", "dialog") or under.startswith("label")):
            overlay.beside_pointer(
                "refusal", refusal, lambda s: panels.note(s, refusal, 320, 5, RED)
            )

    def finish(self, rescue: bool) -> Path | None:
        return self.game.finish(rescue)

    @property
    def _toolbar_room(self) -> float:
        return self._context.overlay.width - brush_panel.WIDTH - 3 * MARGIN

    def _equip(self, opened: WorldOpened, before: Tools | None) -> None:
        context, tools = self._context, Tools(opened.catalog, self._keys, before)
        self.strokes = StrokeInput(self.scene, tools, self.game.inputs)
        self._faces = VerbFaces(self._keys, context.preferences, self.mod_panels.tags)
        context.pages.discard(lambda page: isinstance(page, VerbsPage))  # it lists the old verbs

    def _assign_key(self, number: int) -> None:
        if spec := self.strokes.tools.verb:
            self._keys.give(spec.id, number)
            if key := self._faces.key(spec):
                verb = text_of(spec, spec.label)
                self.log.notice(Phrase("The key {key} now selects {verb}.", key=key, verb=verb))

    def _show_all_verbs(self) -> None:
        self._context.pages.push(VerbsPage(self._context.pages, self.strokes.tools, self._faces))

    def _draw_tools(self, overlay: Overlay) -> None:
        tools, faces = self.strokes.tools, self._faces
        overlay.show(
            "brush",
            (tools.settings, faces.state, overlay.typed),
            lambda scale: brush_panel.paint(scale, tools, faces, overlay),
            (0, 1),
        )
        bar = toolbar_panel.ToolbarPanel(tools, faces, self._toolbar_room, self._show_all_verbs)
        overlap = brush_panel.WIDTH + 2 * MARGIN - (overlay.width - bar.width) / 2
        overlay.show("toolbar", bar.state, bar.paint, (0.5, 1), (max(overlap, 0), 0))

    def _draw_menu(self, overlay: Overlay) -> None:
        status, label, actions = self.game.status, self._context.preferences.label, self.actions()
        names: dict[str, str] = {
            Phrase("Save"): "save",
            Phrase("Undo"): "undo",
            Phrase("Redo"): "redo",
            Phrase("Play") if self.paused else Phrase("Pause"): "pause",
        }
        buttons = {title: (label(name), actions[name]) for title, name in names.items()}
        buttons[Phrase("Menu")] = Phrase("Esc"), self._open_menu
        name, mark = (
            status.path.name if status.path else self.game.autosave.name,
            Phrase("unsaved") if status.unsaved else "",
        )
        overlay.show(
            "menu",
            (self, name, mark, self.paused),
            lambda s: panels.menu(s, name, mark, buttons),
            (1, 0),
        )

    def _offer_to_resume(self) -> None:
        names = ", ".join(self.game.status.suspended)
        text = Phrase(
            "These parts of mods failed, and have not run since: {parts}.\n"
            "A part that ran out of time or memory is retried at dawn, less often each time.\n"
            "Resume retries them all now, and keeps the world's history.",
            parts=names,
        )
        answers: Answers = {Phrase("Resume"): self.game.resume, Phrase("Not now"): None}
        self._context.ask(Phrase("Part of this world is suspended"), text, answers)

    def _undo(self) -> None:
        self.heard = None
        self.game.undo()

    def _pause(self) -> None:
        self.paused = not self.paused
