"""Every verb of the toolbar at once, with a search."""

from functools import partial

from landwright.engine.catalog import VerbSpec
from landwright.window.input.tools import Tools
from landwright.window.screens.page import FOOTER, PAD, TOP, WIDTH, Page, PageStack, beside_title
from landwright.window.screens.world.verb_faces import VerbFaces, text_of
from landwright.window.widgets import lettering, text_box
from landwright.window.widgets.canvas import DARK, DIM, WHITE, Canvas
from landwright.window.widgets.scroll import Scroll
from landwright.window.widgets.text_line import TextLine
from landwright_sdk import Phrase

_COLUMNS, _ROWS, _ROW = 6, 13, 36
_COLUMN = (WIDTH - 2 * PAD - 8) / _COLUMNS


class VerbsPage(Page):
    line: TextLine

    def __init__(self, stack: PageStack, tools: Tools, faces: VerbFaces) -> None:
        super().__init__(stack)
        self.line, self._scroll = TextLine(100), Scroll(_ROWS)
        self._tools, self._faces = tools, faces

    @property
    def state(self) -> object:
        return self._faces.state

    def paint(self, scale: float) -> Canvas:
        canvas, line, found = self.blank_canvas(scale, Phrase("Verbs")), self.line, self._found()
        box = beside_title(Phrase("Verbs"), PAD + 360)
        text_box.paint(canvas, box, "search", line, Phrase("Type to search"))
        rows = [found[first : first + _COLUMNS] for first in range(0, len(found), _COLUMNS)]
        marked = found[0] if found and line.text.strip() else self._tools.verb
        for row, verbs in enumerate(self._scroll.of(rows)):
            for column, spec in enumerate(verbs):
                x, y = PAD + column * _COLUMN, TOP + row * _ROW
                self._paint_verb(canvas, x, y, spec, spec is marked)
        self._scroll.bar(canvas, "verbs", WIDTH - PAD - 6, TOP, _ROWS * _ROW - 3, len(rows))
        if not found:
            canvas.text(PAD, TOP + 17, Phrase("No verb matches your search."), DIM)
        elif line.text.strip():
            canvas.text(
                PAD + 106,
                FOOTER + 18,
                Phrase("Enter selects {verb}.", verb=text_of(found[0], found[0].label)),
                DIM,
                12,
            )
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

    def _paint_verb(self, canvas: Canvas, x: float, y: float, spec: VerbSpec, marked: bool) -> None:
        faces, width, faint = self._faces, _COLUMN - 4, DARK if marked else DIM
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
