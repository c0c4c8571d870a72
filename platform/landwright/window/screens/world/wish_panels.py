"""The panels of the wish box and of a wish's answer."""

from collections.abc import Callable
from functools import partial

from landwright.engine.catalog import mod_of
from landwright.game.news import WishAnswered
from landwright.language.wording import ModText
from landwright.view import wish_text
from landwright.window.input.wish_box import WishBox
from landwright.window.widgets import lettering, text_box
from landwright.window.widgets.canvas import (
    DARK,
    DIM,
    GOLD,
    GREEN,
    RED,
    WHITE,
    Canvas,
    Colour,
    wrapped,
)
from landwright_sdk import HOPELESS, Check, Phrase

_BOX, _CARD = 500, 300
_HINT = Phrase('Enter sends, Esc closes, Up recalls the last wish. "Here" is where you point.')
_EXAMPLE = "raise a ridge north of the lake"  # the bundled rules read only English


def box(scale: float, wish_box: WishBox, key: str) -> Canvas:
    if wish_box.typing:
        return _typing(scale, wish_box)
    if (waited_s := wish_box.waited_s) is not None:
        canvas = Canvas(_BOX, 60, scale)
        canvas.text(14, 20, wish_box.last, max_width=_BOX - 120)
        canvas.text(
            14,
            42,
            Phrase("Waiting for the answer, {seconds} s. You can keep playing.", seconds=waited_s),
            DIM,
            12,
        )
        _button(canvas, _BOX - 92, 12, 80, Phrase("Cancel"), Phrase("Esc"), wish_box.cancel)
        return canvas
    canvas = Canvas(136, 52, scale)
    _button(canvas, 8, 8, 120, Phrase("Make a wish"), key, wish_box.open)
    return canvas


def _button(
    canvas: Canvas,
    x: float,
    y: float,
    width: float,
    label: str,
    key: str,
    act: Callable[[], object],
) -> None:
    canvas.button(label, (x, y, width, 36), act)
    canvas.text(x + width / 2, y + 12, label, align="m", size=13, max_width=width - 6)
    canvas.text(x + width / 2, y + 27, key, DIM, 10, "m", width - 6)


def _typing(scale: float, wish_box: WishBox) -> Canvas:
    canvas = Canvas(_BOX, 70, scale)
    text_box.paint(canvas, (10, 10, _BOX - 20, 32), "wish", wish_box.line, _EXAMPLE)
    canvas.text(14, 56, _HINT, DIM, 12)
    return canvas


def answer(scale: float, heard: WishAnswered, dismiss: Callable[[], object]) -> Canvas:
    wish, check = heard.receipt, heard.receipt.check
    judge, reason = partial(ModText, mod_of(wish.adjudicator)), lettering.shown(wish.reason)
    told = judge(wish.narration) if wish.committed else reason[:1].upper() + reason[1:]
    above = [*_rows(f'"{wish.wish}"', DIM, 3), None, *_rows(told, WHITE, 10)]
    below = (
        _rows(Phrase("Odds: {odds}", odds=wish_text.odds(wish)), WHITE, 3) if wish.committed else []
    )
    below += _rows(Phrase("Effects: {effects}", effects=wish_text.effects(wish)), WHITE, 3)
    below += (
        [None, *_rows(Phrase("Judged by {judge}.", judge=judge(heard.about)), DIM, 3)]
        if heard.about
        else []
    )
    bar = 0 if check is None else 30
    canvas = Canvas(_CARD, 52 + _height(above) + bar + _height(below), scale)
    colour = {"granted": GREEN, "failed": RED}.get(wish.outcome, GOLD)
    canvas.text(14, 22, wish_text.outcome(wish), colour, 16)
    canvas.button("Close", (_CARD - 56, 11, 44, 22), dismiss)
    canvas.text(_CARD - 34, 22, Phrase("Esc"), DIM, 11, "m")
    y = _write(canvas, 40, above)
    if check is not None:
        _roll(canvas, y + 14, check)
    _write(canvas, y + bar + 4, below)
    return canvas


def _roll(canvas: Canvas, y: float, check: Check) -> None:
    """A bar that is green for the rolls that grant the wish, with a mark at the actual roll."""
    width = _CARD - 28
    canvas.box((14, y, width, 8), GREEN, 2)
    canvas.box((14, y, width * check.difficulty / HOPELESS, 8), RED, 2)
    x = 14 + width * check.draw / HOPELESS
    canvas.box((x - 4, y - 6, 8, 20), DARK, 4)
    canvas.box((x - 2, y - 4, 4, 16), WHITE, 2)


_Row = tuple[str, Colour] | None
"""A line of text, or a gap."""


def _rows(text: str, colour: Colour, max_lines: int) -> list[_Row]:
    return [(line, colour) for line in wrapped(text, _CARD - 28, max_lines, 13)]


def _height(rows: list[_Row]) -> int:
    return sum(18 if row else 6 for row in rows)


def _write(canvas: Canvas, y: float, rows: list[_Row]) -> float:
    for row in rows:
        if row:
            canvas.text(14, y + 9, *row, size=13)
        y += _height([row])
    return y
