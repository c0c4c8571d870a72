"""Every verb of the toolbar at once, with a search."""

from functools import partial

from landwright.engine.catalog import VerbSpec
from landwright.window.input.tools import Tools
from landwright.window.screens.page import PAD, TOP, Frame, Page, PageStack, beside_title
from landwright.window.screens.world.verb_faces import VerbFaces, text_of
from landwright.window.widgets import lettering, text_box
from landwright.window.widgets.canvas import DARK, DIM, WHITE, Canvas
from landwright.window.widgets.scroll import Scroll
from landwright.window.widgets.text_line import TextLine
from landwright_sdk import Phrase

_LEAST_COLUMN, _ROW = 138, 36


class VerbsPage(Page):
    line: TextLine

    def __init__(self, stack: PageStack, tools: Tools, faces: VerbFaces) -> None:
        super().__init__(stack)
        self.line, self._scroll = TextLine(100), Scroll(1)
        self._tools, self._faces = tools, faces

    @property
    def state(self) -> object:
        return self._faces.state

    def draw(self, frame: Frame) -> Canvas:
        canvas, line, found = self.titled(frame, Phrase("Verbs")), self.line, self._found()
        box = beside_title(Phrase("Verbs"), PAD + 360)
        text_box.paint(canvas, box, "search", line, Phrase("Type to search"))
        columns = (frame.room - 8) // _LEAST_COLUMN
        width, self._scroll.shown = (frame.room - 8) / columns, (frame.footer - TOP - 6) // _ROW
        rows = [found[first : first + columns] for first in range(0, len(found), columns)]
        marked = found[0] if found and line.text.strip() else self._tools.verb
        for row, verbs in enumerate(self._scroll.of(rows)):
            for column, spec in enumerate(verbs):
                place = PAD + column * width, TOP + row * _ROW, width - 4
                self._paint_verb(canvas, place, spec, spec is marked)
        height = self._scroll.shown * _ROW - 3
        self._scroll.bar(canvas, "verbs", frame.right - 6, TOP, height, len(rows))
        if not found:
            canvas.text(PAD, TOP + 17, Phrase("No verb matches your search."), DIM)
        elif line.text.strip():
            hint = Phrase("Enter selects {verb}.", verb=text_of(found[0], found[0].label))
            canvas.text(PAD + 106, frame.footer + 18, hint, DIM, 12, max_width=frame.room - 106)
        return canvas

    def confirm(self) -> None:
        if not self.line.text.strip():
            self.back()
        elif found := self._found():
            self._choose(found[0])

    def scroll(self, notches: int) -> None:
        self._scroll.move(2 * notches)

    def _found(self) -> list[VerbSpec]:
        """The verbs that have all the typed words. Matches in the label come first."""
        words = self.line.text.casefold().split()

        def count(spec: VerbSpec, *texts: str) -> int:
            translated = (lettering.shown(text_of(spec, text)) for text in texts)
            searched = " ".join([*texts, *translated]).casefold()
            return sum(word in searched for word in words)

        def matches(spec: VerbSpec) -> bool:
            return count(spec, spec.label, spec.category, spec.id, spec.description) == len(words)

        found = filter(matches, self._tools.toolbar.verbs)
        return sorted(found, key=lambda spec: -count(spec, spec.label))

    def _paint_verb(
        self, canvas: Canvas, place: tuple[float, float, float], spec: VerbSpec, marked: bool
    ) -> None:
        (x, y, width), faces, faint = place, self._faces, DARK if marked else DIM
        choose = partial(self._choose, spec)
        canvas.button(spec.id, (x, y, width, _ROW - 3), choose, marked, faces.tip(spec))
        faces.draw_icon(canvas, x + 4, y + 3, 27, spec)
        canvas.text(
            x + 36,
            y + 10,
            text_of(spec, spec.label),
            DARK if marked else WHITE,
            12,
            max_width=width - 40,
        )
        canvas.text(x + 36, y + 24, text_of(spec, spec.category), faint, 10, max_width=width - 62)
        canvas.text(x + width - 6, y + 24, faces.key(spec), faint, 10, "r", 20)

    def _choose(self, spec: VerbSpec) -> None:
        self._tools.choose(spec)
        self.back()
