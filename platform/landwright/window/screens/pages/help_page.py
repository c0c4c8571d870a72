"""The controls, as the player has bound them."""

from landwright.window.preferences import ACTIONS
from landwright.window.screens.context import ScreenContext
from landwright.window.screens.page import PAD, TOP, Frame, Page
from landwright.window.screens.pages.settings_page import SettingsPage
from landwright.window.widgets.canvas import DIM, WHITE, Canvas, width_of
from landwright.window.widgets.controls import button_row
from landwright.window.widgets.scroll import Scroll
from landwright_sdk import Phrase

_ROW, _GUTTER = 20, 24
_MOUSE: dict[str, str] = {
    Phrase("Apply the verb"): Phrase("Left button"),
    Phrase("Inspect"): Phrase("Right click"),
    Phrase("Orbit"): Phrase("Right drag"),
    Phrase("Pan"): Phrase("Middle drag  or  Shift+right drag"),
    Phrase("Zoom"): Phrase("Wheel"),
    Phrase("Resize the brush"): Phrase("Shift+wheel"),
    Phrase("Close, cancel, or open menu"): Phrase("Esc"),
}


class HelpPage(Page):
    def __init__(self, context: ScreenContext) -> None:
        super().__init__(context.pages)
        self._context, self._scroll = context, Scroll(1)

    def draw(self, frame: Frame) -> Canvas:
        canvas, controls = self.titled(frame, Phrase("Controls")), self._controls()
        columns = 1 if frame.narrow else 2
        rows, width = -(-len(controls) // columns), frame.room / columns
        self._scroll.shown, room = (frame.footer - TOP - 8) // _ROW, width - _GUTTER
        for place, row in enumerate(self._scroll.of(range(rows))):
            for column, (what, how) in enumerate(controls[row::rows]):
                x, y, keys = (
                    PAD + column * width,
                    TOP + (place + 0.5) * _ROW,
                    how or Phrase("no key"),
                )
                keys_room = min(width_of(keys), 0.6 * room)
                canvas.text(x, y, what, WHITE, max_width=room - keys_room - 10)
                canvas.text(x + room, y, keys, DIM, align="r", max_width=keys_room)
        self._scroll.bar(canvas, "controls", frame.right - 6, TOP, self._scroll.shown * _ROW, rows)
        button_row(canvas, frame.right, frame.footer, {Phrase("Change keys"): self._change}, False)
        return canvas

    def scroll(self, notches: int) -> None:
        self._scroll.move(3 * notches)

    def _controls(self) -> list[tuple[str, str]]:
        keys = self._context.preferences
        single = [name for name in ACTIONS if not name[-1].isdigit()]
        return [
            *_MOUSE.items(),
            (Phrase("Choose a verb"), keys.series("verb_")),
            (Phrase("Give this verb a key"), keys.series("assign_verb_")),
            *((ACTIONS[name][0], keys.label(name, every=True)) for name in single),
        ]

    def _change(self) -> None:
        self._context.pages.push(SettingsPage(self._context, on_keys=True))
