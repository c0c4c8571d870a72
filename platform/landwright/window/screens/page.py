"""The base class of pages and dialogs, and the stack of those that are open."""

import abc
from collections.abc import Callable, Iterator

from landwright.window.widgets.canvas import GOLD, PAGE, Box, Canvas, width_of
from landwright.window.widgets.overlay import Overlay
from landwright.window.widgets.text_line import TextLine
from landwright_sdk import Phrase

WIDTH, HEIGHT, PAD = 920, 600, 24
TOP, FOOTER = 64, HEIGHT - 58
"""The y at which a page's content begins, and the y of its row of buttons."""


def beside_title(title: str, right: float) -> Box:
    """The box of a field that runs from a page's title, however long that is, to `right`."""
    left = min(PAD + width_of(title, 22) + 30, right - 100)
    return left, 20, right - left, 28


class Page(abc.ABC):
    anchor = 0.5, 0.5
    hides_panels = True
    is_root = False
    """Whether `PageStack.switch_to` leaves this page open underneath."""
    line: TextLine | None = None
    """A line that takes whatever is typed, with no click to focus it."""

    def __init__(self, stack: "PageStack") -> None:
        self._stack = stack

    @property
    def state(self) -> object:
        """A page is repainted after any input or task, and also when this value changes."""
        return None

    @abc.abstractmethod
    def paint(self, scale: float) -> Canvas: ...

    def refresh(self) -> None:  # noqa: B027
        """Called when the page above this one closes."""

    def confirm(self) -> None:  # noqa: B027
        """Called when Enter is pressed."""

    def scroll(self, notches: int) -> None:  # noqa: B027
        """Called when the mouse wheel turns."""

    def step(self, direction: int) -> None:  # noqa: B027
        """Called with -1 or 1 for the keys that pan left and right."""

    def back(self) -> None:
        self._stack.close(self)

    def blank_canvas(self, scale: float, title: str) -> Canvas:
        """A full-size page with only its title and its Back button."""
        canvas = Canvas(WIDTH, HEIGHT, scale, PAGE)
        canvas.text(PAD, 34, title, GOLD, 22)
        canvas.text_button(
            "Back",
            (PAD, FOOTER, 90, 36),
            Phrase("Back"),
            self.back,
            tip=Phrase("Key: {key}", key=Phrase("Esc")),
        )
        return canvas


class PageStack:
    """The open pages, bottom first. Only the top one is drawn and takes input."""

    def __init__(self, overlay: Overlay) -> None:
        self._overlay = overlay
        self._pages: list[Page] = []

    def __iter__(self) -> Iterator[Page]:
        return iter(self._pages)

    @property
    def top(self) -> Page | None:
        return self._pages[-1] if self._pages else None

    def push(self, page: Page) -> None:
        self._overlay.typing = None
        self._pages.append(page)

    def switch_to(self, page: Page) -> None:
        """Open `page` in place of every page but the root, which is the menu."""
        self.discard(lambda other: not other.is_root)
        self.push(page)

    def close(self, page: Page) -> None:
        self.discard(lambda other: other is page)
        if self.top:
            self.top.refresh()

    def discard(self, unwanted: Callable[[Page], bool]) -> None:
        self._pages = [page for page in self._pages if not unwanted(page)]

    def clear(self) -> None:
        self._pages, self._overlay.typing = [], None
