"""A dialog: a title, some text, and a button for each answer."""

from collections.abc import Callable, Mapping
from functools import partial

from landwright.window.screens import buttons
from landwright.window.screens.page import PAD, Frame, Page, PageStack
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
from landwright.window.widgets.scroll import Scroll

Answers = Mapping[str, Callable[[], object] | None]

USUAL_ANCHOR = 0.5, 0.4

_LINE, _TITLE_LINE = 20, 24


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
        self._answers, self._scroll = answers, Scroll(1)

    def draw(self, frame: Frame) -> Canvas:
        most = min(720 if self.anchor[1] else 460, frame.room)
        titles, lines = wrapped(self.title, most, 2, 18), self._wrapped(self.text, most)
        rows = buttons.in_rows({one: partial(self._answer, one) for one in self._answers}, most)
        widths = [*map(buttons.span, rows), *map(width_of, lines)]
        room = min(max(320, *widths, *(width_of(title, 18) for title in titles)) + 1, most)
        top, below = 30 + _TITLE_LINE * len(titles), 26 + buttons.ROW * len(rows)
        self._scroll.shown = max((frame.height - top - below) // _LINE, 1)
        height = _LINE * len(shown := self._scroll.of(lines))

        canvas = Canvas(room + 2 * PAD, top + height + below, frame.scale, PAGE)
        canvas.lines(PAD, 18, titles, RED if self.is_error else GOLD, 18, _TITLE_LINE)
        canvas.lines(PAD, top, shown, WHITE)
        self._scroll.bar(canvas, "text", PAD + room + 9, top, height, len(lines))
        for place, acts in enumerate(rows):
            y = top + height + 16 + buttons.ROW * place
            buttons.row(canvas, PAD, PAD + room, y, acts, main=place == 0)
        return canvas

    def confirm(self) -> None:
        self._answer(next(iter(self._answers)))

    def scroll(self, notches: int) -> None:
        self._scroll.move(3 * notches)

    def _wrapped(self, text: str, room: float) -> list[str]:
        return wrapped(text, room, 400)

    def _answer(self, title: str) -> None:
        self.back()
        if act := self._answers[title]:
            act()


class Consent(Dialog):
    """A dialog that installs, allows or deletes. No stranger's mod may change how it reads."""

    def draw(self, frame: Frame) -> Canvas:
        with themed({}), lettering.unmodded():
            return super().draw(frame)

    def _wrapped(self, text: str, room: float) -> list[str]:
        """Each line has its own limit, so a mod's long names cannot push a warning out."""
        wrap, lines = super()._wrapped, lettering.shown(text).splitlines()
        return [part for line in lines for part in wrap(line, room) or [""]]
