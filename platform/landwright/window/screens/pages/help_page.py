"""The controls, as the player has bound them."""

from landwright.window.preferences import ACTIONS
from landwright.window.screens.context import ScreenContext
from landwright.window.screens.page import FOOTER, PAD, TOP, WIDTH, Page
from landwright.window.widgets.canvas import DIM, WHITE, Canvas, wrapped

_ROWS = 17
_MOUSE = {
    "Apply the verb": "Left button",
    "Orbit": "Right drag",
    "Pan": "Middle drag  or  Shift+right drag",
    "Zoom": "Wheel",
    "Resize the brush": "Shift+wheel",
    "Close, cancel, or open menu": "Esc",
}


class HelpPage(Page):
    def __init__(self, context: ScreenContext) -> None:
        super().__init__(context.pages)
        self._context = context

    def paint(self, scale: float) -> Canvas:
        canvas, keys = self.blank_canvas(scale, "Controls"), self._context.preferences
        rows = [*_MOUSE.items(), ("Choose a verb", keys.series("verb_"))]
        rows += [("Give this verb a key", keys.series("assign_verb_"))]
        rows += [
            (what, keys.label(name, every=True)) for name, (what, *_) in ACTIONS.items() if what
        ]
        for number, (what, how) in enumerate(rows):
            column, row = divmod(number, _ROWS)
            x, y = PAD + column * 452, TOP + 14 + row * 27
            canvas.text(x, y, what, WHITE, max_width=190)
            canvas.text(x + 420, y, how or "no key", DIM, align="r", max_width=226)
        where = f"Keys can be changed in {self._context.home.settings}"
        canvas.lines(PAD + 110, FOOTER, wrapped(where, WIDTH - 2 * PAD - 110, 2, 12), DIM, 12, 17)
        return canvas
