"""A few lines and a few answers."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING

from landwright.window.screens.page import PAD, Page, Scroll, buttons
from landwright.window.widgets.sheet import GOLD, INK, PAGE, RED, Sheet, Spot, width_of, wrapped

if TYPE_CHECKING:
    from landwright.window.navigator import Navigator

Answers = Mapping[str, Callable[[], object] | None]

_LINES = 20


class Question(Page):
    """Enter gives the first answer, and Esc none. An answer of None only closes it."""

    hides_panels = False

    def __init__(
        self,
        navigator: "Navigator",
        title: str,
        text: str,
        answers: Answers,
        trouble: bool = False,
        anchor: tuple[float, float] = (0.5, 0.4),
    ) -> None:
        super().__init__(navigator)
        self.title, self.text, self.trouble, self.anchor = title, text, trouble, anchor
        self._answers, self._scroll = answers, Scroll(_LINES)

    def paint(self, scale: float) -> Sheet:
        lines = wrapped(self.text, 720 if self.anchor[1] else 460, 400)
        least = sum(max(width_of(answer) + 40, 88) for answer in self._answers)
        width = max(320, least, width_of(self.title, 18), *map(width_of, lines)) + 2 * PAD + 8
        shown = self._scroll.of(lines)
        sheet = Sheet(width, 124 + 20 * len(shown), scale, PAGE)
        sheet.text(PAD, 30, self.title, RED if self.trouble else GOLD, 18, room=720)
        sheet.lines(PAD, 54, shown, INK)
        self._scroll.bar(sheet, "text", width - 16, 54, 20 * len(shown), len(lines))
        acts = {title: partial(self._answer, title) for title in self._answers}
        buttons(sheet, width - PAD, 70 + 20 * len(shown), acts)
        return sheet

    def confirm(self) -> None:
        self._answer(next(iter(self._answers)))

    def scroll(self, notches: int, under: tuple[str, Spot | None] | None) -> None:
        self._scroll.move(3 * notches)

    def _answer(self, title: str) -> None:
        self.back()
        if act := self._answers[title]:
            act()
