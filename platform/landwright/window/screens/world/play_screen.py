"""The screen of a game that is being played."""

import math
import time
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from landwright.engine.catalog import mod_of
from landwright.engine.rules.commands import RawCommand
from landwright.engine.rules.queries import Selection
from landwright.engine.snapshot import Snapshot
from landwright.game.loop import SPEEDS, GameLoop
from landwright.game.news import Confirmation, DeedRefused, WorldOpened
from landwright.language.wording import joined
from landwright.window.input.stroke_input import StrokeInput
from landwright.window.input.tools import Tools
from landwright.window.input.verb_keys import NUMBERS, VerbKeys
from landwright.window.input.wish_box import WishBox
from landwright.window.screens.context import ScreenContext
from landwright.window.screens.dialog import Answers
from landwright.window.screens.world import (
    brush_panel,
    lanes,
    speed_panel,
    toolbar_panel,
    wish_panels,
)
from landwright.window.screens.world.instruments.bench import Bench
from landwright.window.screens.world.verb_faces import VerbFaces, text_of
from landwright.window.screens.world.verbs_page import VerbsPage
from landwright.window.screens.world.world_screen import Actions, Vitals, WorldScreen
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


def _waiting_for(what: str) -> str:
    """It is a contribution's id, or words."""
    if ":" in what:
        return Phrase("Waiting for the mod {mod}...", mod=mod_of(what))
    return Phrase("Waiting for {mod}...", mod=what)


class PlayScreen(WorldScreen):
    def __init__(
        self, base: Any, context: ScreenContext, worlds: WorldActions, game: GameLoop
    ) -> None:
        def choose(choice: RawCommand) -> None:
            game.inputs.click(Snapshot.click(choice))

        super().__init__(base, context, worlds, opened := game.news.get(), game.keeper, choose)
        assert isinstance(opened, WorldOpened)
        self.game, self.wish_box, self.paused = game, WishBox(game), False
        self.speed = 1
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
            "slower": partial(self._change_speed, -1),
            "faster": partial(self._change_speed, 1),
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
        self.game.speed = 1 if self.strokes.stroking else self.speed
        self.strokes.tools.toolbar.fit(toolbar_panel.slots_in(self._toolbar_room))
        if time.monotonic() - self._priced_at > _PRICING_S:
            every = isinstance(self._context.pages.top, VerbsPage)
            self.game.keeper.aims, self._priced_at = self.strokes.aims(every), time.monotonic()
        self._faces.follow(
            self.mod_panels.hud.quotes, self.mod_panels.tags, self._context.preferences
        )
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
        super().draw(overlay)
        under, _ = overlay.hovered() or ("side", None)  # a mod's button may be refused too
        if (refusal := self.refusal) and (under in ("side", "dialog") or under.startswith("label")):
            overlay.beside_pointer(
                "refusal", refusal, lambda s: panels.note(s, refusal, 320, 5, RED)
            )

    def finish(self, rescue: bool) -> Path | None:
        return self.game.finish(rescue)

    @property
    def _toolbar_room(self) -> float:
        overlay = self._context.overlay
        beside = 0 if lanes.is_narrow(overlay) else brush_panel.WIDTH + MARGIN
        return overlay.width - 2 * MARGIN - beside

    @property
    def _vitals(self) -> Vitals:
        status = self.game.status
        return Vitals(status.energy, status.daylight, status.tick)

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

    def _draw_controls(self, overlay: Overlay) -> None:
        keys, box, narrow = self._context.preferences, self.wish_box, lanes.is_narrow(overlay)
        fit, speed = partial(overlay.fit, needed=True), 0 if self.paused else self.speed
        acts = self._pause, self._choose_speed
        fit(
            "speed",
            (self, speed, keys),
            lambda s: speed_panel.paint(s, speed, keys, *acts),
            [lanes.TOP_LEFT],
        )

        state = self, box.typing, box.line.state, box.line.remark, box.waited_s, keys
        paint = partial(wish_panels.box, box, keys.label("wish"), lanes.news_width(overlay))
        fit("wish", state, paint, [lanes.TOP_LEFT if narrow else lanes.TOP_MIDDLE])

        room = self._toolbar_room
        bar = toolbar_panel.ToolbarPanel(
            self.strokes.tools, self._faces, room, self._show_all_verbs
        )
        past_brush = max(overlay.width - MARGIN - room - (overlay.width - bar.width) / 2, 0)
        fit("toolbar", bar.state, bar.paint, [lanes.BOTTOM_MIDDLE._replace(offset=(past_brush, 0))])

    def _draw_tools(self, overlay: Overlay) -> None:
        tools, faces = self.strokes.tools, self._faces
        tallest = overlay.room(lanes.BOTTOM_LEFT, brush_panel.WIDTH)
        overlay.fit(
            "brush",
            (tools.settings, faces.state, overlay.typed, tallest),
            lambda scale: brush_panel.paint(scale, tools, faces, overlay, tallest),
            [lanes.BOTTOM_LEFT],
        )
        if self.game.status.suspended:
            mods = self._stopped_mods
            paint = partial(panels.suspended, names=mods, resume=self._offer_to_resume)
            overlay.fit("suspended", (self, mods), paint, [lanes.TOP_LEFT, lanes.TOP_RIGHT])
        slow = self.game.waiting_for()
        if slow or self.paused:
            state = _waiting_for(slow) if slow else _PAUSED
            room = lanes.news_width(overlay) - panels.NOTE_EDGES
            places = [lanes.BOTTOM_RIGHT if lanes.is_narrow(overlay) else lanes.BOTTOM_MIDDLE]
            overlay.fit(
                "state", state, lambda s: panels.note(s, state, room, 2, GOLD), places, False
            )

    def _draw_menu(self, overlay: Overlay) -> None:
        status, label, actions = self.game.status, self._context.preferences.label, self.actions()
        names: dict[str, str] = {
            Phrase("Save"): "save",
            Phrase("Undo"): "undo",
            Phrase("Redo"): "redo",
        }
        buttons = {title: (label(name), actions[name]) for title, name in names.items()}
        buttons[Phrase("Menu")] = Phrase("Esc"), self._open_menu
        name, mark = (
            status.path.name if status.path else self.game.autosave.name,
            Phrase("unsaved") if status.unsaved else "",
        )
        paint = partial(panels.menu, name=name, mark=mark, buttons=buttons)
        state = self, name, mark, self._context.preferences
        overlay.fit("menu", state, paint, [lanes.TOP_RIGHT], needed=True)

    @property
    def _stopped_mods(self) -> list[str]:
        return [*dict.fromkeys(map(mod_of, self.game.status.suspended))]

    def _offer_to_resume(self) -> None:
        text = joined(
            "\n",
            [
                Phrase(
                    "Something went wrong in {mods}, so part of this world stands still.",
                    mods=", ".join(self._stopped_mods),
                ),
                Phrase("Resume tries it again now. Nothing in your world is lost."),
                Phrase("What stopped: {parts}", parts=", ".join(self.game.status.suspended)),
            ],
        )
        answers: Answers = {Phrase("Resume"): self.game.resume, Phrase("Not now"): None}
        self._context.ask(Phrase("Part of this world is suspended"), text, answers)

    def _undo(self) -> None:
        self.heard = None
        self.game.undo()

    def _pause(self) -> None:
        self.paused = not self.paused

    def _choose_speed(self, speed: int) -> None:
        self.speed, self.paused = speed, False

    def _change_speed(self, notches: int) -> None:
        """In a pause, the key for faster only resumes."""
        if not (self.paused and notches > 0):
            place = SPEEDS.index(self.speed) + notches
            self.speed = SPEEDS[min(max(place, 0), len(SPEEDS) - 1)]
        self.paused &= notches < 0
