"""The column on the right: the inspector, dialogs that wait, alerts, readouts and side panels."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from landwright.base.text import label
from landwright.engine.catalog import mod_of
from landwright.engine.constants import BUILT_IN_FIELDS, HEIGHT
from landwright.game.hud.shown import Inspected, ShownPanel, ShownReadout
from landwright.language.wording import ModText, Number
from landwright.window.screens.world.hud.layout import Layout
from landwright.window.screens.world.hud.selector import Selector, name_of
from landwright.window.screens.world.lanes import RIGHT_WIDTH
from landwright.window.widgets.canvas import BUTTON, DIM, GOLD, WHITE, Canvas
from landwright.window.widgets.scroll import Scroll
from landwright.window.widgets.strips import PAD, Strip, beside, framed, paragraph, stacked
from landwright_sdk import Phrase

_ROOM = RIGHT_WIDTH - 2 * PAD
_RULE = Strip(1, lambda canvas, x, y: canvas.bar((x, y, _ROOM, 1), BUTTON))
_READOUTS = "readouts"


class SideColumn:
    def __init__(self, selector: Selector, layout_of: Callable[[str], Layout]) -> None:
        self.scroll = Scroll(1)
        self._selector, self._layout_of = selector, layout_of
        self._folded: frozenset[str] = frozenset()
        self._selection: object = None

    @property
    def state(self) -> object:
        return self.scroll.first, self._folded, self._selector.following

    def paint(
        self,
        readouts: Sequence[ShownReadout],
        panels: Sequence[ShownPanel],
        tallest: float,
        scale: float,
    ) -> Canvas | None:
        sections = []
        if inspected := self._selector.inspected:
            inspectors = [one for one in panels if one.place == "inspector"]
            sections.append(stacked(list(self._inspector(inspected, inspectors))))
        if (selection := inspected and inspected.selection) != self._selection:
            self._selection, self.scroll.first = selection, 0
        sections += (self._panel(one) for one in panels if one.place in ("dialog", "alert"))
        if readouts:
            lines = [_pair(ModText(mod_of(n), k), ModText(mod_of(n), v)) for n, k, v in readouts]
            sections.append(self._section(_READOUTS, Phrase("Readouts"), lambda: stacked(lines, 1)))
        sections += (self._panel(one) for one in panels if one.place == "side")
        if not sections:
            return None
        ruled = [strip for section in sections for strip in (_RULE, section)][1:]
        return framed(stacked(ruled, 7), RIGHT_WIDTH, tallest, scale, self.scroll)

    def _panel(self, panel: ShownPanel) -> Strip:
        body = partial(self._layout_of(panel.id).of_all, panel.widgets, _ROOM)
        return self._section(panel.id, ModText(mod_of(panel.id), panel.title), body)

    def _section(self, name: str, title: str, body: Callable[[], Strip]) -> Strip:
        folded = name in self._folded

        def paint(canvas: Canvas, x: float, y: float) -> None:
            canvas.text(x, y + 9, title, GOLD, 14, max_width=_ROOM - 20)
            canvas.text(x + _ROOM - 6, y + 8, "+" if folded else "-", DIM, 16, "m")
            tip = Phrase("From the mod {mod}.", mod=mod_of(name)) if name != _READOUTS else ""
            canvas.link(f"fold {name}", (x, y, _ROOM, 20), partial(self._fold, name), tip)

        return stacked([Strip(20, paint), *([] if folded else [body()])], 4)

    def _fold(self, name: str) -> None:
        self._folded ^= {name}

    def _inspector(self, inspected: Inspected, panels: Sequence[ShownPanel]) -> Iterator[Strip]:
        selector, (selection, values) = self._selector, inspected
        followable = bool(selection.type and values)

        def paint(canvas: Canvas, x: float, y: float) -> None:
            room = _ROOM - 30 - 76 * followable
            canvas.text(x, y + 11, name_of(selection), GOLD, 15, max_width=room)
            close, tip = (x + _ROOM - 24, y, 24, 22), Phrase("Close. Key: Esc")
            canvas.text_button("close inspector", close, "\u00d7", selector.clear, tip=tip)
            if followable:
                box, follow = (x + _ROOM - 100, y, 72, 22), selector.toggle_following
                canvas.text_button(
                    "Follow", box, Phrase("Follow"), follow, selector.following, size=12
                )

        yield Strip(22, paint)
        if values is None:
            yield paragraph(Phrase("It is gone."), _ROOM, DIM)
        elif not (panels and selection.type):
            yield stacked([_pair(*one) for one in _facts(inspected)], 1)
        for panel in panels:
            is_own = selection.type and mod_of(panel.id) == mod_of(selection.type)
            if not is_own or panel.title != label(panel.id.partition(":")[2]):
                yield paragraph(ModText(mod_of(panel.id), panel.title), _ROOM, GOLD)
            yield self._layout_of(panel.id).of_all(panel.widgets, _ROOM)


def _facts(inspected: Inspected) -> Iterator[tuple[str, str]]:
    """An entity's own fields, or the layers that are not 0 at a cell."""
    of_type = inspected.selection.type
    for name, value in (inspected.values or {}).items():
        if of_type and name not in BUILT_IN_FIELDS:
            yield ModText(mod_of(of_type), label(name)), Number(value)
        elif not of_type and name == HEIGHT:
            yield Phrase("Height"), Number(value)
        elif not of_type and value:
            yield ModText(mod_of(name), label(name.partition(":")[2])), Number(value)


def _pair(name: str, value: str) -> Strip:
    """A name on the left and a value on the right. Both wrap."""
    wanted = paragraph(name, 2000).width + 1, paragraph(value, 2000).width + 1
    left = min(wanted[0], max(_ROOM - 10 - wanted[1], 96))
    right = _ROOM - 10 - left
    parts = [paragraph(name, left, DIM), paragraph(value, right, WHITE, align="r")]
    return beside(parts, [left, right], 10, middle=False)
