"""What the player has been told: the latest for a few seconds, and all of it on a page."""

import time
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from landwright.language.wording import Number, joined
from landwright.view import daytime
from landwright.window.screens.page import PAD, TOP, Frame, Page, PageStack
from landwright.window.screens.player_words import fixes_in, reworded
from landwright.window.screens.world import lanes
from landwright.window.widgets import icons, panels
from landwright.window.widgets.canvas import BLUE, DIM, RED, WHITE, Canvas, wrapped
from landwright.window.widgets.overlay import Overlay
from landwright.window.widgets.scroll import Scroll
from landwright_sdk import Phrase, Point

_KEPT = 500
_NOTICE_S, _MESSAGE_S = 4.0, 8.0
_LINE = 22
_MEND = Phrase("Fix this...")


class LogEntry(NamedTuple):
    tick: int
    text: str
    at: Point | None = None
    is_problem: bool = False
    times: int = 1


class MessageLog:
    def __init__(self, go_to: Callable[[Point], object], mend: Callable[[str], object]) -> None:
        """`mend` gets a text that tells of a problem, and offers what can be done about it."""
        self.entries = deque[LogEntry](maxlen=_KEPT)
        self.unread, self.go_to, self.mend = 0, go_to, mend
        self._fresh: list[LogEntry] = []
        self._fresh_until, self._is_notice, self._tick = 0.0, False, 0

    @property
    def latest(self) -> str | None:
        """The text that is on the screen now."""
        if time.monotonic() >= self._fresh_until:
            return None
        return joined("\n", (entry.text for entry in self._fresh))

    def notice(self, text: str) -> None:
        """Show something that is not worth keeping, such as that the game was saved."""
        if fixes_in(text := reworded(text)):
            self.tell(text)  # so that it can still be mended later
        else:
            self._fresh, self._is_notice = [LogEntry(self._tick, text)], True
            self._fresh_until = time.monotonic() + _NOTICE_S

    def tell(self, text: str, tick: int | None = None, at: Point | None = None) -> None:
        """Show a message, under the last two if those still show, and keep it."""
        entry = self.keep(text, tick, at)
        earlier = self._fresh if self.latest and not self._is_notice else []
        self._fresh = [*[one for one in earlier if one.text != entry.text][-2:], entry]
        self._fresh_until, self._is_notice = time.monotonic() + _MESSAGE_S, False

    def keep(
        self, text: str, tick: int | None = None, at: Point | None = None, is_problem: bool = False
    ) -> LogEntry:
        entry = LogEntry(self._tick if tick is None else tick, reworded(text), at, is_problem)
        if self.entries and self.entries[-1][1:3] == entry[1:3]:
            entry = entry._replace(times=self.entries.pop().times + 1)
        else:
            self.unread = min(self.unread + 1, _KEPT)
        self.entries.append(entry)
        return entry

    def follow_clock(self, tick: int) -> None:
        """An undo, or a seek backwards, takes back what mods said after it."""
        if tick < self._tick:
            kept = [one for one in self.entries if one.tick <= tick or one.is_problem]
            self.unread = max(self.unread - len(self.entries) + len(kept), 0)
            self.entries = deque(kept, _KEPT)
        self._tick = tick

    def draw(self, overlay: Overlay) -> None:
        if text := self.latest:
            at = next((one.at for one in reversed(self._fresh) if one.at), None)
            room = min(lanes.news_width(overlay), 730) - panels.NOTE_EDGES
            problem = next((one.text for one in reversed(self._fresh) if fixes_in(one.text)), None)
            paint, solid = partial(self._paint, text, at, problem, room), bool(at or problem)
            overlay.fit("message", (text, at), paint, lanes.for_news(overlay), solid)

    def _paint(
        self, text: str, at: Point | None, problem: str | None, room: float, scale: float
    ) -> Canvas:
        if problem:
            return panels.note(scale, text, room, 8, RED, (_MEND, partial(self.mend, problem)))
        canvas = panels.note(scale, text, room, 8, BLUE if at else None)
        if at:
            box = 0, 0, canvas.image.width / scale, canvas.image.height / scale
            canvas.link("message", box, partial(self.go_to, at), Phrase("Click to see the place."))
        return canvas


class MessagesPage(Page):
    """The newest come first. A click on one with a place takes the camera there."""

    def __init__(self, stack: PageStack, log: MessageLog) -> None:
        super().__init__(stack)
        self._log, self._scroll, log.unread = log, Scroll(1), 0
        self._entries = list(reversed(log.entries))
        self._lines: list[tuple[LogEntry, str, bool]] = []
        self._wrapped_for: Frame | None = None

    def draw(self, frame: Frame) -> Canvas:
        canvas, right = self.titled(frame, Phrase("Messages")), frame.right
        if frame != self._wrapped_for:
            self._wrapped_for, self._scroll.shown = frame, (frame.footer - TOP - 10) // _LINE
            self._lines = [
                (entry, line, row == 0)
                for entry in self._entries
                for row, line in enumerate(wrapped(entry.text, frame.room - 190, 60, 13))
            ]
        if not self._lines:
            canvas.text(PAD, TOP + 14, Phrase("There is no news yet."), DIM)
        for row, (entry, line, is_first) in enumerate(self._scroll.of(self._lines)):
            y, colour = (
                TOP + _LINE * (row + 0.5),
                BLUE if entry.at or fixes_in(entry.text) else WHITE,
            )
            canvas.text(PAD + 140, y, line, RED if entry.is_problem else colour, 13)
            if is_first:
                when, _ = daytime.in_words(entry.tick)
                canvas.text(PAD, y, when, DIM, 12, max_width=114)
                times = joined("", ["\u00d7", Number(entry.times)]) if entry.times > 1 else ""
                canvas.text(right - 12, y, times, DIM, 12, "r", 36)
            box = PAD, y - _LINE / 2, frame.room - 16, _LINE
            if entry.at:
                if is_first:
                    icons.target(canvas, PAD + 122, y - 6, 12)
                canvas.link(f"message {row}", box, partial(self._visit, entry.at))
            elif fixes_in(entry.text):
                canvas.link(f"message {row}", box, partial(self._log.mend, entry.text), _MEND)
        height = self._scroll.shown * _LINE
        self._scroll.bar(canvas, "messages", right - 6, TOP, height, len(self._lines))
        return canvas

    def scroll(self, notches: int) -> None:
        self._scroll.move(3 * notches)

    def _visit(self, at: Point) -> None:
        self.back()
        self._log.go_to(at)
