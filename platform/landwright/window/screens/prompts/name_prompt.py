"""A dialog that asks for a name."""

from collections.abc import Callable

from landwright.base.errors import InvalidInput
from landwright.window.screens import buttons
from landwright.window.screens.page import PAD, Frame, Page, PageStack
from landwright.window.widgets import text_box
from landwright.window.widgets.canvas import GOLD, PAGE, Canvas
from landwright.window.widgets.text_line import TextLine
from landwright_sdk import Phrase

_ROOM = 420


class NamePrompt(Page):
    """If `accept` raises InvalidInput, the prompt stays open with its text, and says why."""

    anchor, hides_panels = (0.5, 0.4), False
    line: TextLine

    def __init__(
        self, stack: PageStack, title: str, name: str, button: str, accept: Callable[[str], object]
    ) -> None:
        super().__init__(stack)
        self.title, self.line, self._button, self._accept = title, TextLine(200), button, accept
        self.line.set(name)
        self.line.select_all()

    def draw(self, frame: Frame) -> Canvas:
        canvas = Canvas(_ROOM + 2 * PAD, 190, frame.scale, PAGE)
        canvas.text(PAD, 30, self.title, GOLD, 18, max_width=_ROOM)
        text_box.paint(canvas, (PAD, 56, _ROOM, 32), "name", self.line)
        acts: buttons.Acts = {self._button: self.confirm, Phrase("Cancel"): self.back}
        buttons.row(canvas, PAD, PAD + _ROOM, 136, acts)
        return canvas

    def confirm(self) -> None:
        try:
            self._accept(self.line.text)
        except InvalidInput as error:
            self.line.remark = error.wording
        else:
            self.back()
