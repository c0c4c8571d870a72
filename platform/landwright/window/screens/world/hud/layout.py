"""Laying out a mod's widgets as strips."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from PIL import Image

from landwright.engine.catalog import mod_of
from landwright.engine.rules.deeds import Quote
from landwright.language.wording import ModText, joined
from landwright.view.looks import rgba
from landwright.window.screens.world.hud import charts, tables
from landwright.window.screens.world.price_tags import PriceTags
from landwright.window.widgets import icons
from landwright.window.widgets.canvas import (
    BLUE,
    BUTTON,
    DARK,
    DIM,
    GOLD,
    WHITE,
    Canvas,
    Colour,
    Hotspot,
)
from landwright.window.widgets.strips import Strip, beside, paragraph, stacked
from landwright_sdk import (
    Bar,
    Bullets,
    Button,
    Chart,
    Icon,
    Label,
    Link,
    Map,
    Point,
    Row,
    Table,
    Text,
    Widget,
)

MAP = "map"
"""A map's hotspot is named with this, and then its panel's id."""

_STYLES = {"plain": (WHITE, 13), "heading": (GOLD, 15), "faint": (DIM, 12)}
_NARROWEST = 24
_WIDEST_MAP = 176


@dataclass(frozen=True)
class Layout:
    """For one panel. It has what the widgets need of the window."""

    panel: str
    is_dialog: bool
    tags: PriceTags
    quote: Callable[[Button], Quote | None]
    press: Callable[[Button], object] | None
    """None in a replay."""
    go_to: Callable[[Point], object]
    go_to_pointer: Callable[[], object]
    """Takes the camera to where the pointer is on a map."""

    def of_all(self, widgets: Sequence[Widget], room: float, gap: float = 6) -> Strip:
        return stacked([self.of(widget, room) for widget in widgets], gap)

    def of(self, widget: Widget, room: float) -> Strip:
        room = max(room, _NARROWEST)
        match widget:
            case Text(text, style=style, colour=colour):
                usual, size = _STYLES[style]
                return paragraph(self._words(text), room, _colour(colour, usual), size)
            case Icon():
                return self._icon(widget, min(widget.size, room))
            case Bar(value, maximum, label=label, colour=colour):
                return charts.bar(value, maximum, self._words(label), _colour(colour), room)
            case Chart(values, label=label, colour=colour, style=style):
                return charts.chart(values, style, self._words(label), _colour(colour), room)
            case Table():
                return tables.table(widget, mod_of(self.panel), room)
            case Bullets(items):
                rows = [[_BULLET, self.of(item, room - 14)] for item in items]
                return stacked([beside(row, [14, room], 0, middle=False) for row in rows], 2)
            case Row(items):
                return self._row(items, room)
            case Button():
                return self._button(widget, room)
            case Link():
                return self._link(widget, room)
            case Map():
                return self._map(widget, room)
            case Label(_, items):
                return self.of_all(items, room, 3)
        return self.of(Text(widget), room)

    def _words(self, text: str) -> str:
        return text and ModText(mod_of(self.panel), text)

    def _icon(self, icon: Icon, side: float) -> Strip:
        def paint(canvas: Canvas, x: float, y: float) -> None:
            self.tags.draw_icon(canvas, mod_of(self.panel), icon.file, (x, y, side, side))
            if icon.tip:
                canvas.hotspots.append(
                    Hotspot(f"icon {icon.file}", (x, y, side, side), tip=self._words(icon.tip))
                )

        return Strip(side, paint, side)

    def _row(self, items: Sequence[Widget], room: float) -> Strip:
        sides = [one.size if isinstance(one, Icon) else 0 for one in items]
        share = (room - sum(sides) - 6 * (len(items) - 1)) / max(sides.count(0), 1)
        rooms = [side or max(share, _NARROWEST) for side in sides]
        return beside(list(map(self.of, items, rooms)), rooms, 6, middle=True)

    def _button(self, button: Button, room: float) -> Strip:
        quote, press = self.quote(button), self.press
        refusal = quote.refusal if quote else ""
        usable = press is not None and not refusal
        side = (20 if quote.lock else self.tags.width(quote, 12)) if quote else 0
        words = paragraph(
            self._words(button.label), max(room - 16 - side, 8), WHITE if usable else DIM, 13, "m"
        )
        told = self._words(button.tip), quote and self.tags.in_words(quote), refusal
        tip, height = joined("\n", filter(None, told)), words.height + 12

        def paint(canvas: Canvas, x: float, y: float) -> None:
            canvas.box(box := (x, y, room, height), BUTTON if usable else DARK)
            words.paint(canvas, x + 8, y + 6)
            if quote and quote.lock:
                icons.padlock(canvas, x + room - 22, y + height / 2 - 7, 14)
            elif quote:
                self.tags.draw(canvas, x + room - 8, y + height / 2, quote, 12)
            act = partial(press, button) if press and usable else lambda: None
            spot = Hotspot(f"{self.panel} {button.label}", box, lambda _: act(), tip=tip)
            canvas.hotspots.append(spot._replace(deliberate=self.is_dialog))

        return Strip(height, paint, room)

    def _link(self, link: Link, room: float) -> Strip:
        words = paragraph(self._words(link.label), room - 16, BLUE)

        def paint(canvas: Canvas, x: float, y: float) -> None:
            icons.target(canvas, x, y + 3, 12)
            words.paint(canvas, x + 16, y)
            box = x, y, words.width + 18, words.height
            canvas.link(f"{self.panel} {link.label}", box, partial(self.go_to, link.at))

        return Strip(words.height, paint, words.width + 16)

    def _map(self, picture: Map, room: float) -> Strip:
        side = min(room, _WIDEST_MAP)

        def paint(canvas: Canvas, x: float, y: float) -> None:
            box = x + (room - side) / 2, y, side, side
            canvas.picture(Image.fromarray(picture.pixels), box)
            canvas.link(f"{MAP} {self.panel}", box, self.go_to_pointer)

        return Strip(side, paint, room)


_BULLET = Strip(18, lambda canvas, x, y: canvas.box((x + 2, y + 7, 5, 5), DIM, 2.5))


def _colour(given: str | None, usual: Colour = GOLD) -> Colour:
    red, green, blue, alpha = rgba(given) if given else usual
    return red, green, blue, alpha
