"""What the wish box and a wish's answer show."""

from collections.abc import Callable

from landwright.game.news import Heard
from landwright.view import wish_text
from landwright.window.input.wish_box import WishBox
from landwright.window.widgets.sheet import DARK, DIM, GOLD, GREEN, INK, RED, Colour, Sheet, wrapped
from landwright_sdk import HOPELESS, Check

_BOX, _CARD = 500, 300
_HINT = 'Enter wishes, Esc closes, Up recalls. "Here" is where you point.'
_EXAMPLE = "raise a ridge north of the lake"


def box(scale: float, wishing: WishBox, key: str) -> Sheet:
    if wishing.typing:
        return _typing(scale, wishing.line.before, wishing.line.after)
    if (waited_s := wishing.waited_s) is not None:
        sheet = Sheet(_BOX, 60, scale)
        sheet.text(14, 20, wishing.last, room=_BOX - 120)
        sheet.text(14, 42, f"Waiting for the answer, {waited_s} s. You can play on.", DIM, 12)
        _button(sheet, _BOX - 92, 12, 80, "Cancel", "Esc", wishing.back_out)
        return sheet
    sheet = Sheet(136, 52, scale)
    _button(sheet, 8, 8, 120, "Make a wish", key, wishing.open)
    return sheet


def _button(
    sheet: Sheet, x: float, y: float, width: float, label: str, key: str, act: Callable[[], object]
) -> None:
    sheet.button(label, (x, y, width, 36), act)
    sheet.text(x + width / 2, y + 12, label, align="m", size=13)
    sheet.text(x + width / 2, y + 27, key, DIM, 10, "m")


def _typing(scale: float, before: str, after: str) -> Sheet:
    sheet = Sheet(_BOX, 70, scale)
    sheet.entry((10, 10, _BOX - 20, 32), before, after, _EXAMPLE)
    sheet.text(14, 56, _HINT, DIM, 12)
    return sheet


def answer(scale: float, heard: Heard, dismiss: Callable[[], object]) -> Sheet:
    wish, check = heard.receipt, heard.receipt.check
    told = wish.narration if wish.committed else wish.reason[:1].upper() + wish.reason[1:]
    above = [*_rows(f'"{wish.wish}"', DIM, 3), None, *_rows(told, INK, 10)]
    below = _rows(f"Odds: {wish_text.odds(wish)}", INK, 3) if wish.committed else []
    below += _rows(f"Effects: {wish_text.effects(wish)}", INK, 3)
    below += [None, *_rows(f"Judged by {heard.about}.", DIM, 3)] if heard.about else []
    bar = 0 if check is None else 30
    sheet = Sheet(_CARD, 52 + _height(above) + bar + _height(below), scale)
    colour = {"granted": GREEN, "failed": RED}.get(wish.outcome, GOLD)
    sheet.text(14, 22, f"The wish {wish_text.outcome(wish)}", colour, 16)
    sheet.button("Close", (_CARD - 56, 11, 44, 22), dismiss)
    sheet.text(_CARD - 34, 22, "Esc", DIM, 11, "m")
    y = _write(sheet, 40, above)
    if check is not None:
        _roll(sheet, y + 14, check)
    _write(sheet, y + bar + 4, below)
    return sheet


def _roll(sheet: Sheet, y: float, check: Check) -> None:
    """Green is what would have granted the wish, and the mark is the roll."""
    width = _CARD - 28
    sheet.box((14, y, width, 8), GREEN, 2)
    sheet.box((14, y, width * check.difficulty / HOPELESS, 8), RED, 2)
    x = 14 + width * check.draw / HOPELESS
    sheet.box((x - 4, y - 6, 8, 20), DARK, 4)
    sheet.box((x - 2, y - 4, 4, 16), INK, 2)


_Row = tuple[str, Colour] | None
"""A line of text, or a gap."""


def _rows(text: str, colour: Colour, most: int) -> list[_Row]:
    return [(line, colour) for line in wrapped(text, _CARD - 28, most, 13)]


def _height(rows: list[_Row]) -> int:
    return sum(18 if row else 6 for row in rows)


def _write(sheet: Sheet, y: float, rows: list[_Row]) -> float:
    for row in rows:
        if row:
            sheet.text(14, y + 9, *row, size=13)
        y += _height([row])
    return y
