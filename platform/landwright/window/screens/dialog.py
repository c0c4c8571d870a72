"""A dialog: a title, some text, and a button for each answer."""

from collections.abc import Callable, Mapping
from functools import partial

from landwright.window.screens.page import PAD, Page, PageStack
from landwright.window.widgets import lettering
from landwright.window.widgets.canvas import (
    GOLD,
    PAGE,
    RED,
    WHITE,
    Canvas,
    themed,
    width_of,
    wrapped,
)
from landwright.window.widgets.controls import button_row
from landwright.window.widgets.scroll import Scroll

Answers = Mapping[str, Callable[[], object] | None]

USUAL_ANCHOR = 0.5, 0.4

_LINES = 20


class Dialog(Page):
    """Enter picks the first answer, and Esc picks none. An answer of None just closes it."""

    hides_panels = False

    def __init__(
        self,
        stack: PageStack,
        title: str,
        text: str,
        answers: Answers,
        is_error: bool = False,
        anchor: tuple[float, float] = USUAL_ANCHOR,
    ) -> None:
        super().__init__(stack)
        self.title, self.text, self.is_error, self.anchor = title, text, is_error, anchor
        self._answers, self._scroll = answers, Scroll(_LINES)

    def paint(self, scale: float) -> Canvas:
        lines = self._wrapped(self.text)
        least = sum(max(width_of(answer) + 40, 88) for answer in self._answers)
        width = max(320, least, width_of(self.title, 18), *map(width_of, lines)) + 2 * PAD + 8
        shown = self._scroll.of(lines)
        canvas = Canvas(width, 124 + 20 * len(shown), scale, PAGE)
        canvas.text(PAD, 30, self.title, RED if self.is_error else GOLD, 18, max_width=720)
        canvas.lines(PAD, 54, shown, WHITE)
        self._scroll.bar(canvas, "text", width - 16, 54, 20 * len(shown), len(lines))
        acts = {title: partial(self._answer, title) for title in self._answers}
        button_row(canvas, width - PAD, 70 + 20 * len(shown), acts)
        return canvas

    def confirm(self) -> None:
        self._answer(next(iter(self._answers)))

    def scroll(self, notches: int) -> None:
        self._scroll.move(3 * notches)

    def _wrapped(self, text: str) -> list[str]:
        return wrapped(text, 720 if self.anchor[1] else 460, 400)

    def _answer(self, title: str) -> None:
        self.back()
        if act := self._answers[title]:
            act()


class Consent(Dialog):
    """A dialog that installs, allows or deletes. No mod may change how it reads."""

    def paint(self, scale: float) -> Canvas:
        with themed({}), lettering.unmodded():
            return super().paint(scale)

    def _wrapped(self, text: str) -> list[str]:
        """Each line has its own limit, so a mod's long names cannot push a warning out."""
        wrap = super()._wrapped
        return [part for line in text.splitlines() for part in wrap(line) or [""]]
