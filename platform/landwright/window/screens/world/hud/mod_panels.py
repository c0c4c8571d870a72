"""Showing a `Hud`: the side column, a dialog, labels over the land and the map overlay."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import takewhile

from landwright.engine import widgets
from landwright.engine.catalog import mod_of
from landwright.engine.rules.commands import RawCommand
from landwright.engine.rules.deeds import Quote
from landwright.game.hud.keeper import HudKeeper
from landwright.game.hud.shown import Hud, ShownPanel, ShownReadout, choice_of
from landwright.game.news import WorldOpened
from landwright.language.wording import ModText, Number
from landwright.window.render.scene import Scene
from landwright.window.screens.context import ScreenContext
from landwright.window.screens.world import lanes
from landwright.window.screens.world.hud import markers
from landwright.window.screens.world.hud.column import SideColumn
from landwright.window.screens.world.hud.labels import LandLabels
from landwright.window.screens.world.hud.layout import Layout
from landwright.window.screens.world.hud.selector import Selector
from landwright.window.screens.world.price_tags import PriceTags
from landwright.window.widgets.canvas import DIM, GOLD, PAGE, Canvas
from landwright.window.widgets.overlay import Overlay
from landwright.window.widgets.scroll import Scroll
from landwright.window.widgets.strips import PAD, Strip, framed, stacked
from landwright_sdk import Button, Phrase, Point, Widget

BESIDE_ENERGY = 3
"""How many resources show beside the energy. Any more are listed with the readouts."""

_LEAST_COLUMN = 60
_ABOVE_DIALOG = 60  # left for a message
_DIALOG_WIDTH = 420
_CHOICE_S = 1.0  # the longest that a choice waits to be heard before the buttons work again
_VISIT_DISTANCE = 90


class ModPanels:
    tags: PriceTags

    def __init__(
        self,
        context: ScreenContext,
        scene: Scene,
        keeper: HudKeeper,
        choose: Callable[[RawCommand], object] | None,
    ) -> None:
        """`choose` asks for a button's deed. A replay has none."""
        self._context, self._scene, self._keeper, self._choose = context, scene, keeper, choose
        self.selector = Selector(scene, keeper)
        self.dialog: ShownPanel | None = None
        self._column = SideColumn(self.selector, self._layout_of)
        self._labels = LandLabels(scene, self._layout_of)
        self._dialog_scroll = Scroll(1)
        self._put_off: set[str] = set()
        self._chosen = 0, 0.0
        """How many deeds the world had at the last choice, and when that was."""
        self._size = len(scene.terrain.heights)
        self._take(Hud())

    def equip(self, opened: WorldOpened) -> None:
        self._opened = opened
        self._dress()
        self._take(Hud())

    def update(self) -> None:
        """Call this before the scene is drawn."""
        if self._keeper.local_mods is not self._context.local_mods.current:
            self._dress()
        if self._keeper.hud is not self.hud:
            self._take(self._keeper.hud)
        self._scene.terrain.show_overlay(self.hud.overlay if self._keeper.overlay else None)
        self.selector.follow()

    def go_to(self, cell: Point) -> None:
        x, y = (min(max(n, 0), self._size - 1) for n in cell)
        self._scene.camera.look_at(x, y, _VISIT_DISTANCE)
        self._scene.ring(x, y, 4)

    def cancel(self) -> bool:
        """Put off the dialog, or else drop the selection. Returns whether there was either."""
        if self.dialog is None:
            return self.selector.clear()
        self._put_off.add(self.dialog.id)
        self._take(self.hud)
        return True

    def scroll(self, panel: str, notches: int) -> None:
        if scroll := {"side": self._column.scroll, "dialog": self._dialog_scroll}.get(panel):
            scroll.move(3 * notches)

    @property
    def overlay_label(self) -> str:
        name = self._keeper.overlay or ""
        return ModText(mod_of(name), self.hud.overlays[name]) if name in self.hud.overlays else ""

    def next_overlay(self) -> None:
        names, now = [None, *self.hud.overlays], self._keeper.overlay
        self._keeper.overlay = names[((names.index(now) if now in names else 0) + 1) % len(names)]

    def draw_on_land(self, overlay: Overlay) -> None:
        """Call this before the panels that should cover them."""
        self._labels.draw(overlay, self._shared_state)
        if (place := self.selector.place()) is not None:
            markers.show_selection(overlay, self._scene, place)

    def draw(self, overlay: Overlay) -> None:
        tallest = max(overlay.room(lanes.TOP_RIGHT, lanes.RIGHT_WIDTH), _LEAST_COLUMN)
        shown = self._readouts, self._side, self.selector.inspected
        state = shown, self._column.state, self._shared_state, tallest
        overlay.fit("side", state, partial(self._paint_column, tallest), [lanes.TOP_RIGHT])
        markers.show_camera(overlay, self._scene, "side")

    def draw_dialog(self, overlay: Overlay) -> None:
        if dialog := self.dialog:
            # It sits low, so that a link in it can show a place in the middle of the window.
            tallest = overlay.room(lanes.BOTTOM_MIDDLE, _DIALOG_WIDTH) - _ABOVE_DIALOG
            state = dialog, self._dialog_scroll.first, self._shared_state, tallest
            paint = partial(self._paint_dialog, dialog, tallest)
            overlay.fit("dialog", state, paint, [lanes.BOTTOM_MIDDLE], needed=True)
            markers.show_camera(overlay, self._scene, "dialog")

    @property
    def _shared_state(self) -> object:
        return self.tags, self._quotes, self._context.art.revision

    def _dress(self) -> None:
        self._keeper.local_mods = local = self._context.local_mods.current
        mods = {mod.id: mod for mod in local.mods} | dict(self._opened.mods)
        self.tags = PriceTags(self._context.art, mods, self._opened.catalog.resources)

    def _take(self, hud: Hud) -> None:
        """Sort out a new `Hud` once, so that a frame only has to compare a few objects."""
        self.hud, dialogs = hud, [one for one in hud.panels if one.place == "dialog"]
        self._put_off &= {one.id for one in dialogs}
        dialog = next((one for one in dialogs if one.id not in self._put_off), None)
        if not (dialog and self.dialog and _is_same_page(dialog, self.dialog)):
            self._dialog_scroll.first = 0
        self.dialog, self._readouts = dialog, (*_further_resources(hud), *hud.readouts)
        self._side = [one for one in dialogs if one.id in self._put_off]
        self._side += [one for one in hud.panels if one.place in ("side", "alert", "inspector")]
        self._quotes = {raw: one for raw, one in hud.quotes.items() if raw.radius is None}
        self._labels.take([one for one in hud.panels if one.place == "land"])

    def _layout_of(self, panel: str) -> Layout:
        press, spec = self._press if self._choose else None, self._opened.catalog.panels.get(panel)
        asks = spec is not None and spec.place == "dialog"
        return Layout(panel, asks, self.tags, self._quote, press, self.go_to, self._go_to_pointer)

    def _quote(self, button: Button) -> Quote | None:
        return self._quotes.get(choice_of(button, self._size))

    def _press(self, button: Button) -> None:
        """A second click must not answer a question that the first has already answered."""
        (deeds, when), now = self._chosen, time.monotonic()
        if self._choose and (self.hud.deeds != deeds or now - when > _CHOICE_S):
            self._chosen = self.hud.deeds, now
            self._choose(choice_of(button, self._size))
            if button.at:
                self.go_to(button.at)

    def _go_to_pointer(self) -> None:
        overlay = self._context.overlay
        name, hotspot = overlay.hovered() or ("", None)
        if hotspot:
            x, y = overlay.shown[name].fraction(hotspot, overlay.pointer)
            self._scene.camera.look_at(x * self._size, y * self._size, self._size / 2)

    def _paint_column(self, tallest: float, scale: float) -> Canvas | None:
        began = time.thread_time()
        canvas = self._column.paint(self._readouts, self._side, tallest, scale)
        self._keeper.painting_s = time.thread_time() - began
        return canvas

    def _paint_dialog(self, dialog: ShownPanel, tallest: float, scale: float) -> Canvas:
        room, mod = _DIALOG_WIDTH - 2 * PAD, mod_of(dialog.id)

        def paint(canvas: Canvas, x: float, y: float) -> None:
            canvas.text(x, y + 13, ModText(mod, dialog.title), GOLD, 18, max_width=room - 74)
            canvas.text(x, y + 32, Phrase("From the mod {mod}.", mod=mod), DIM, 11, max_width=room)
            tip = Phrase("Play on, and keep this at the side. Key: Esc")
            box = x + room - 66, y + 2, 66, 24
            canvas.text_button("Later", box, Phrase("Later"), self.cancel, tip=tip, size=12)

        strips = [self._layout_of(dialog.id).of(widget, room) for widget in dialog.widgets]
        # The buttons at its end stay in view, unless they would leave no room to read.
        split = len(strips) - len(list(takewhile(_has_button, reversed(dialog.widgets))))
        if stacked(strips[split:], 8).height > tallest / 2:
            split = len(strips)
        head, body = Strip(48, paint), stacked(strips[:split], 8)
        foot = stacked([Strip(0), *strips[split:]], 8)
        frame = _DIALOG_WIDTH, max(tallest, 120), scale, self._dialog_scroll, PAGE
        return framed(body, *frame, head, foot._replace(height=foot.height + 6))


def _has_button(widget: Widget) -> bool:
    return any(isinstance(one, Button) for one in widgets.walk([widget]))


def _is_same_page(new: ShownPanel, old: ShownPanel) -> bool:
    """Whether most of the text is still there, as in a shop after a purchase."""
    kept = {*new.lines} & {*old.lines}
    return new.id == old.id and 2 * sum(map(len, kept)) >= sum(map(len, {*new.lines}))


def _further_resources(hud: Hud) -> Iterator[ShownReadout]:
    for spec, amount in hud.resources[BESIDE_ENERGY:]:
        yield ShownReadout(spec.id, spec.label, Number(amount))
