"""The controls, as the player has bound them."""

from landwright.window.preferences import ACTIONS
from landwright.window.screens.page import FOOT, PAD, TOP, WIDTH, Page
from landwright.window.widgets.sheet import DIM, INK, Sheet, wrapped

_ROWS = 16
_MOUSE = {
    "Apply the verb": "Left button",
    "Orbit": "Right drag",
    "Pan": "Middle drag  or  Shift+right drag",
    "Zoom": "Wheel",
    "Change the brush": "Shift+wheel",
    "Close, cancel, or the menu": "Esc",
}


class Help(Page):
    def paint(self, scale: float) -> Sheet:
        sheet, keys = self.sheet(scale, "Controls"), self.navigator.preferences
        verbs = " ".join(keys.label(name) for name in ACTIONS if name.startswith("verb_"))
        rows = [*_MOUSE.items(), ("Choose a verb", verbs)]
        rows += [
            (what, keys.label(name, every=True)) for name, (what, *_) in ACTIONS.items() if what
        ]
        for number, (what, how) in enumerate(rows):
            column, row = divmod(number, _ROWS)
            x, y = PAD + column * 452, TOP + 14 + row * 28
            sheet.text(x, y, what, INK, room=190)
            sheet.text(x + 420, y, how or "no key", DIM, align="r", room=226)
        where = f"Keys can be changed in {self.navigator.home.settings}"
        sheet.lines(PAD + 110, FOOT, wrapped(where, WIDTH - 2 * PAD - 110, 2, 12), DIM, 12, 17)
        return sheet
