"""What all pages share."""

import abc
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, TypeVar

from landwright.window.widgets.sheet import BUTTON, DIM, GOLD, PAGE, Sheet, Spot, width_of

if TYPE_CHECKING:
    from landwright.window.navigator import Navigator

Item = TypeVar("Item")

WIDTH, HEIGHT, PAD = 920, 600, 24
TOP, FOOT = 64, HEIGHT - 58
"""Where a page's content begins, and where its row of buttons does."""


class Page(abc.ABC):
    anchor = 0.5, 0.5
    hides_panels = True

    def __init__(self, navigator: "Navigator") -> None:
        self.navigator, self.overlay = navigator, navigator.overlay

    @abc.abstractmethod
    def paint(self, scale: float) -> Sheet: ...

    def refresh(self) -> None:  # noqa: B027
        """It has come to the front again."""

    def confirm(self) -> None:  # noqa: B027
        """Enter was pressed."""

    def scroll(self, notches: int, under: tuple[str, Spot | None] | None) -> None:  # noqa: B027
        """The wheel was turned."""

    def back(self) -> None:
        self.navigator.pop(self)

    def sheet(self, scale: float, title: str) -> Sheet:
        sheet = Sheet(WIDTH, HEIGHT, scale, PAGE)
        sheet.text(PAD, 34, title, GOLD, 22)
        sheet.key("Back", (PAD, FOOT, 90, 36), "Back", self.back, tip="Key: Esc")
        return sheet


def buttons(
    sheet: Sheet,
    right: float,
    y: float,
    acts: Mapping[str, Callable[[], object]],
    main: bool = True,
) -> None:
    """A row that ends at `right`, with the first of them last in it, and lit."""
    for place, (title, act) in enumerate(acts.items()):
        right -= (width := max(width_of(title) + 32, 80))
        sheet.key(title, (right, y, width, 36), title, act, main and place == 0)
        right -= 8


class Scroll:
    """Which rows of a list are in sight."""

    def __init__(self, shown: int) -> None:
        self.first, self._shown = 0, shown

    def of(self, items: Sequence[Item]) -> Sequence[Item]:
        self.first = max(min(self.first, len(items) - self._shown), 0)
        return items[self.first : self.first + self._shown]

    def bar(self, sheet: Sheet, name: str, x: float, top: float, height: float, count: int) -> None:
        """A click above or below the middle turns a page, for a mouse with no wheel."""
        if count > self._shown:
            sheet.box((x, top, 6, height), BUTTON, 3)
            length = max(height * self._shown / count, 12)
            start = (height - length) * self.first / (count - self._shown)
            sheet.box((x, top + start, 6, length), DIM, 3)
            for half, way in enumerate(("up", "down")):
                box, rows = (
                    (x - 4, top + half * height / 2, 14, height / 2),
                    (2 * half - 1) * self._shown,
                )
                sheet.spots.append(Spot(f"{name} {way}", box, lambda _, n=rows: self.move(n)))  # type: ignore[misc]

    def move(self, rows: int) -> None:
        self.first += rows
