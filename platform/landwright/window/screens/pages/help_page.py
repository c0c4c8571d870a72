"""The controls, as the player has bound them."""

from landwright.window.preferences import ACTIONS
from landwright.window.screens.context import ScreenContext
from landwright.window.screens.page import FOOTER, PAD, TOP, WIDTH, Page
from landwright.window.widgets.canvas import DIM, WHITE, Canvas, wrapped
from landwright_sdk import Phrase

_ROOM = 460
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
        self._context = context

    def paint(self, scale: float) -> Canvas:
        canvas, keys = self.blank_canvas(scale, Phrase("Controls")), self._context.preferences
        rows = [*_MOUSE.items(), (Phrase("Choose a verb"), keys.series("verb_"))]
        rows += [(Phrase("Give this verb a key"), keys.series("assign_verb_"))]
        rows += [
            (what, keys.label(name, every=True)) for name, (what, *_) in ACTIONS.items() if what
        ]
        in_a_column = -(-len(rows) // 2)
        for number, (what, how) in enumerate(rows):
            column, row = divmod(number, in_a_column)
            x, y = PAD + column * 452, TOP + 14 + row * (_ROOM // in_a_column)
            canvas.text(x, y, what, WHITE, max_width=190)
            canvas.text(x + 420, y, how or Phrase("no key"), DIM, align="r", max_width=226)
        where = Phrase("Keys can be changed in {file}", file=str(self._context.home.settings))
        canvas.lines(PAD + 110, FOOTER, wrapped(where, WIDTH - 2 * PAD - 110, 2, 12), DIM, 12, 17)
        return canvas
