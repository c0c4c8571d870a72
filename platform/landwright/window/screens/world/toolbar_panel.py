"""The toolbar's panel: a row of verbs, under their categories' headings or tabs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

from landwright.engine.catalog import VerbSpec
from landwright.window.input.toolbar import GAP, Category
from landwright.window.input.tools import Tools
from landwright.window.screens.world.verb_faces import VerbFaces, text_of
from landwright.window.widgets import lettering
from landwright.window.widgets.canvas import (
    DARK,
    DARK_RED,
    DIM,
    GOLD,
    RED,
    WHITE,
    Canvas,
    Hotspot,
    width_of,
)
from landwright_sdk import Phrase

HEIGHT = 106

_SLOT, _SPACE, _PAD = 68, 4, 8
_ROW_TOP, _ROW_HEIGHT = 32, 66
_ARROW = _SLOT / 2
_ALL, _TAB_ARROW, _WIDEST_TAB = 72, 22, 130
_BORDER = 2 * _PAD - _SPACE


def slots_in(room: float) -> float:
    """How many verbs fit in a panel that is `room` points wide."""
    return (room - _BORDER) / _SLOT


@dataclass(frozen=True)
class ToolbarPanel:
    tools: Tools
    faces: VerbFaces
    room: float
    """The most points that it may be wide."""
    show_all: Callable[[], object]

    @property
    def state(self) -> object:
        return self, self.tools.verb, self.tools.toolbar.page, self.faces.state

    @property
    def width(self) -> float:
        """Every page is equally wide, so that the arrows and tabs stay under the pointer."""
        bar = self.tools.toolbar
        if not bar.pages:
            return max(bar.length, 1) * _SLOT + _BORDER
        row = (max(len(page.verbs) for page in bar.pages) + 1) * _SLOT
        tabs = sum(map(_tab_width, bar.categories)) + _ALL + 2 * _SPACE
        return max(min(tabs + _BORDER, self.room), row + _BORDER)

    def paint(self, scale: float) -> Canvas:
        return self._paint_page(scale) if self.tools.toolbar.pages else self._paint_row(scale)

    def _paint_row(self, scale: float) -> Canvas:
        canvas, x = Canvas(self.width, HEIGHT - 8, scale), float(_PAD)
        if not (groups := self.tools.toolbar.categories):
            canvas.text(self.width / 2, HEIGHT / 2 - 4, Phrase("No verbs"), DIM, align="m")
        for category in groups:
            verbs, name = category.verbs, _heading(category)
            width = len(verbs) * _SLOT - _SPACE
            canvas.text(x + 3, 13, name, DIM, 11, max_width=width - 3)
            canvas.hotspots.append(Hotspot(f"category {name}", (x, 4, width, 18), tip=name))
            self._paint_verbs(canvas, x, _ROW_TOP - 8, verbs)
            x += (len(verbs) + GAP) * _SLOT
        return canvas

    def _paint_page(self, scale: float) -> Canvas:
        bar, with_key, width = self.tools.toolbar, self.faces.preferences.with_key, self.width
        canvas, verbs = Canvas(width, HEIGHT, scale), bar.shown
        self._paint_tabs(canvas, width - _BORDER - _ALL - 2 * _SPACE)
        tip = with_key(Phrase("See and search every verb."), "all_verbs")
        box = width - _PAD - _ALL, 6, _ALL, 21
        canvas.text_button("all verbs", box, Phrase("All verbs"), self.show_all, tip=tip, size=12)
        self._paint_verbs(canvas, (width - len(verbs) * _SLOT + _SPACE) / 2, _ROW_TOP, verbs)
        right = width - _PAD - _ARROW + _SPACE
        for name, x, sign, pages in (("previous", _PAD, "<", -1), ("next", right, ">", 1)):
            where = Phrase("Page {page} of {pages}.", page=bar.page + 1, pages=len(bar.pages))
            tip = with_key(where, f"{name}_verbs")
            arrow = x, _ROW_TOP, _ARROW - _SPACE, _ROW_HEIGHT
            canvas.text_button(f"{name} verbs", arrow, sign, partial(bar.flip, pages), tip=tip)
        return canvas

    def _paint_tabs(self, canvas: Canvas, room: float) -> None:
        bar, x = self.tools.toolbar, float(_PAD)
        page, runs = bar.pages[bar.page], [bar.categories]
        if sum(map(_tab_width, bar.categories)) > room + 0.5:
            runs = _runs(bar.categories, room - 2 * _TAB_ARROW)
        now = next(n for n, run in enumerate(runs) if any(one.name == page.name for one in run))
        if len(runs) > 1:
            for name, left, sign, step in (
                ("previous", x, "<", -1),
                ("next", x + room - _TAB_ARROW, ">", 1),
            ):
                reveal = partial(bar.reveal, runs[(now + step) % len(runs)][0].verbs[0])
                box, tip = (left, 6, _TAB_ARROW - 2, 21), Phrase("More categories")
                canvas.text_button(f"{name} categories", box, sign, reveal, tip=tip, size=12)
            x += _TAB_ARROW
        for category in runs[now]:
            width, is_open = _tab_width(category), category.name == page.name
            colour = GOLD if is_open else DIM
            canvas.text(x + width / 2, 15, _heading(category), colour, 12, "m", width - 12)
            if is_open:
                self._underline(canvas, x + 6, width - 12, page)
            reveal = partial(bar.reveal, category.verbs[0])
            canvas.link(f"category {category.name}", (x, 4, width, 25), reveal)
            x += width

    def _underline(self, canvas: Canvas, x: float, width: float, page: Category) -> None:
        """The open tab's line has a dash for each page of its category."""
        parts = [one for one in self.tools.toolbar.pages if one.name == page.name]
        step = (width + 2) / len(parts)
        for number, part in enumerate(parts):
            canvas.bar((x + number * step, 25, step - 2, 2), GOLD if part is page else DIM)

    def _paint_verbs(self, canvas: Canvas, x: float, y: float, verbs: Sequence[VerbSpec]) -> None:
        width = _SLOT - _SPACE
        for place, spec in enumerate(verbs):
            left, chosen, quote = x + place * _SLOT, spec is self.tools.verb, self.faces.quote(spec)
            choose, tip = partial(self.tools.choose, spec), self.faces.tip(spec)
            canvas.button(spec.id, (left, y, width, _ROW_HEIGHT), choose, chosen, tip)
            self.faces.draw_icon(canvas, left + 15, y + 3, 34, spec)
            canvas.text(
                left + width / 2,
                y + 45,
                text_of(spec, spec.label),
                DARK if chosen else WHITE,
                11,
                "m",
                62,
            )
            key = self.faces.key(spec)
            canvas.text(left + 5, y + 58, key, DARK if chosen else DIM, 10, max_width=24)
            colours = (DARK, DARK_RED) if chosen else (GOLD, RED)
            self.faces.tags.draw(canvas, left + width - 5, y + 58, quote, 10, colours, 50)


def _heading(category: Category) -> str:
    return _measured(tuple(category.verbs), category.name, lettering.revision())[0]


def _tab_width(category: Category) -> float:
    return _measured(tuple(category.verbs), category.name, lettering.revision())[1]


@lru_cache(maxsize=1024)  # the panel's width is asked for in every frame
def _measured(verbs: tuple[VerbSpec, ...], name: str, revision: object) -> tuple[str, float]:
    """A category's heading, and its tab's width. Any of the mods that share it may translate it."""
    headings = [text_of(spec, name) for spec in verbs]
    heading = next((one for one in headings if lettering.shown(one) != name), headings[0])
    return heading, min(width_of(heading, 12) + 20, _WIDEST_TAB)


def _runs(categories: Sequence[Category], room: float) -> list[list[Category]]:
    """Split the tabs into runs that each fit in `room`."""
    runs, used = list[list[Category]](), room
    for category in categories:
        if (used := used + _tab_width(category)) > room:
            runs.append([])
            used = _tab_width(category)
        runs[-1].append(category)
    return runs
