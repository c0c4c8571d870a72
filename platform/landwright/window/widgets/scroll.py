"""Scrolling through a list that is longer than its space."""

from collections.abc import Sequence
from typing import TypeVar

from landwright.window.widgets.canvas import BUTTON, DIM, Canvas, Hotspot

Item = TypeVar("Item")


class Scroll:
    """Which rows of a list are visible."""

    def __init__(self, shown: int) -> None:
        self.first, self.shown = 0, shown

    def of(self, items: Sequence[Item]) -> Sequence[Item]:
        self.first = max(min(self.first, len(items) - self.shown), 0)
        return items[self.first : self.first + self.shown]

    def bar(
        self, canvas: Canvas, name: str, x: float, top: float, height: float, count: int
    ) -> None:
        """Draw the scroll bar. A click on its upper or lower half scrolls by a page."""
        if count > self.shown:
            canvas.box((x, top, 6, height), BUTTON, 3)
            length = max(height * self.shown / count, 12)
            start = (height - length) * self.first / (count - self.shown)
            canvas.box((x, top + start, 6, length), DIM, 3)
            half, page = height / 2, self.shown
            canvas.hotspots += [
                Hotspot(f"{name} up", (x - 4, top, 14, half), lambda _: self.move(-page)),
                Hotspot(f"{name} down", (x - 4, top + half, 14, half), lambda _: self.move(page)),
            ]

    def move(self, rows: int) -> None:
        self.first += rows
