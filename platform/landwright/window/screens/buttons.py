"""Rows of buttons that keep within their room, however long a translation is."""

from collections.abc import Callable, Mapping

from landwright.window.screens.page import PAD, Frame
from landwright.window.widgets.canvas import Canvas, width_of

Acts = Mapping[str, Callable[[], object]]

ROW = 44
"""The height of a row, with the space below it."""

_SPACE = 8


def span(acts: Acts) -> float:
    return sum(_width(title) + _SPACE for title in acts) - _SPACE


def in_rows(acts: Acts, room: float) -> list[Acts]:
    rows: list[dict[str, Callable[[], object]]] = []
    for title, act in acts.items():
        if not rows or span({**rows[-1], title: act}) > room:
            rows.append({})
        rows[-1][title] = act
    return list(rows)


def row(canvas: Canvas, left: float, right: float, y: float, acts: Acts, main: bool = True) -> None:
    """Draw them leftwards from `right`, narrower if need be. `main` highlights the first."""
    spaces = _SPACE * (len(acts) - 1)
    share = min((right - left - spaces) / max(span(acts) - spaces, 1), 1)
    for place, (title, act) in enumerate(acts.items()):
        right -= (width := _width(title) * share)
        canvas.text_button(title, (right, y, width, 36), title, act, main and place == 0)
        right -= _SPACE


def footer(canvas: Canvas, frame: Frame, acts: Acts, main: bool = True) -> float:
    """The row beside a page's Back button. Returns the x at which it begins."""
    row(canvas, left := PAD + 98, frame.right, frame.footer, acts, main)
    return max(frame.right - span(acts), left)


def _width(title: str) -> float:
    return max(width_of(title) + 32, 80)
