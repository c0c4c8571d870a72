"""A mod's pictures, enlarged one at a time."""

from collections.abc import Callable
from functools import partial

from landwright.base.text import shortened
from landwright.language.wording import ModText
from landwright.mods.installing.overview import ModEntry
from landwright.window.screens.page import FOOTER, PAD, TOP, WIDTH, Page, PageStack
from landwright.window.screens.pages.gallery import Gallery
from landwright.window.widgets import lettering
from landwright.window.widgets.canvas import DARK, DIM, Canvas, wrapped
from landwright.window.widgets.controls import button_row
from landwright_sdk import Phrase

_FRAME = PAD, TOP, WIDTH - 2 * PAD, FOOTER - TOP - 14


class PicturesPage(Page):
    def __init__(self, stack: PageStack, gallery: Gallery, entry: ModEntry, first: int) -> None:
        super().__init__(stack)
        self._gallery, self._entry, self._number = gallery, entry, first

    def paint(self, scale: float) -> Canvas:
        name = lettering.shown(ModText(self._entry.owner, self._entry.name))
        canvas = self.blank_canvas(scale, shortened(name, 40))
        pictures = self._entry.pictures
        exhibit = self._gallery.get(pictures[self._number])
        canvas.box(_FRAME, DARK)
        if exhibit.full:
            canvas.whole_picture(exhibit.full, _FRAME)
        else:
            for row, line in enumerate(wrapped(exhibit.problem or Phrase("Loading..."), 600, 6)):
                canvas.text(WIDTH / 2, 280 + 20 * row, line, DIM, align="m")
        if len(pictures) > 1:
            canvas.link("picture", _FRAME, self.confirm)
            counter = Phrase("{number} of {total}", number=self._number + 1, total=len(pictures))
            canvas.text(WIDTH / 2, FOOTER + 18, counter, DIM, align="m")
            steps: dict[str, Callable[[], object]] = {
                Phrase("Next"): partial(self.step, 1),
                Phrase("Previous"): partial(self.step, -1),
            }
            button_row(canvas, WIDTH - PAD, FOOTER, steps, main=False)
        return canvas

    def step(self, direction: int) -> None:
        self._number = (self._number + direction) % len(self._entry.pictures)

    def confirm(self) -> None:
        self.step(1)

    def scroll(self, notches: int) -> None:
        self.step(notches)
