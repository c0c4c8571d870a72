"""A mod's pictures, enlarged one at a time."""

from functools import partial

from landwright.language.wording import ModText
from landwright.mods.installing.overview import ModEntry
from landwright.window.screens import buttons
from landwright.window.screens.page import PAD, TOP, Frame, Page, PageStack
from landwright.window.screens.pages.gallery import Gallery
from landwright.window.widgets.canvas import DARK, DIM, Canvas, wrapped
from landwright_sdk import Phrase


class PicturesPage(Page):
    def __init__(self, stack: PageStack, gallery: Gallery, entry: ModEntry, first: int) -> None:
        super().__init__(stack)
        self._gallery, self._entry, self._number = gallery, entry, first

    def draw(self, frame: Frame) -> Canvas:
        canvas, pictures = (
            self.titled(frame, ModText(self._entry.owner, self._entry.name)),
            self._entry.pictures,
        )
        exhibit, middle = self._gallery.get(pictures[self._number]), frame.width / 2
        canvas.box(box := (PAD, TOP, frame.room, frame.footer - TOP - 14), DARK)
        if exhibit.full:
            canvas.whole_picture(exhibit.full, box)
        else:
            lines = wrapped(exhibit.problem or Phrase("Loading..."), min(frame.room - 40, 600), 6)
            for row, line in enumerate(lines):
                canvas.text(middle, 280 + 20 * row, line, DIM, align="m")
        if len(pictures) > 1:
            canvas.link("picture", box, self.confirm)
            steps: buttons.Acts = {
                Phrase("Next"): partial(self.step, 1),
                Phrase("Previous"): partial(self.step, -1),
            }
            room = buttons.footer(canvas, frame, steps, main=False) - PAD - 98
            counter = Phrase("{number} of {total}", number=self._number + 1, total=len(pictures))
            canvas.text(PAD + 94 + room / 2, frame.footer + 18, counter, DIM, 14, "m", room)
        return canvas

    def step(self, direction: int) -> None:
        self._number = (self._number + direction) % len(self._entry.pictures)

    def confirm(self) -> None:
        self.step(1)

    def scroll(self, notches: int) -> None:
        self.step(notches)
