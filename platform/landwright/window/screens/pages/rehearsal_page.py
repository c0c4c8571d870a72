"""Trying the player's worlds on the mods' new versions, before they are installed."""

import threading
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from landwright.base.errors import LandwrightError
from landwright.game.rehearsal.outcome import Prospect, SaveOutcome, worst_first
from landwright.game.rehearsal.update_rehearsal import UpdateRehearsal
from landwright.language.wording import joined
from landwright.mods.installing import installer, plan_text
from landwright.saves import library
from landwright.window.screens import buttons
from landwright.window.screens.context import ScreenContext
from landwright.window.screens.page import PAD, TOP, Frame, Page
from landwright.window.screens.pages.mods_page_actions import ModsPageActions
from landwright.window.screens.player_words import reworded
from landwright.window.widgets.canvas import (
    BUTTON,
    DIM,
    GOLD,
    GREEN,
    RED,
    WHITE,
    Canvas,
    Colour,
    wrapped,
)
from landwright.window.widgets.scroll import Scroll
from landwright.worker.connection import Cancelled
from landwright.worker.process import sandbox
from landwright_sdk import Phrase

_LINE, _LIST_TOP, _VERDICT_WIDTH = 19, TOP + 64, 170
_VERDICTS: dict[Prospect, tuple[str, Colour]] = {
    "broken": (Phrase("would break"), RED),
    "changed": (Phrase("would play differently"), GOLD),
    "untried": (Phrase("not known"), DIM),
    "same": (Phrase("would be the same"), GREEN),
}
_KEPT = Phrase(
    "Your worlds are untouched. After an update, each keeps its old versions until you open it "
    "and press Use in this world."
)


class _Line(NamedTuple):
    text: str
    result: Prospect | None = None
    """Set on the line that names a world."""


def offer(context: ScreenContext, actions: ModsPageActions) -> None:
    """Plan an update of all mods, and ask before any of its code runs."""

    def find() -> tuple[UpdateRehearsal, str]:
        plan = installer.current_planner(actions.offers).update([])
        return UpdateRehearsal(plan, context.home), sandbox.install_warning()

    def ask(found: tuple[UpdateRehearsal, str]) -> None:
        rehearsal, warning = found
        plan, count = rehearsal.versions.plan, len(rehearsal.saves)
        if not plan.steps:
            actions.update([])  # which says why there is nothing to do
        elif not count:
            text = Phrase("None of your saved worlds has an earlier version of these mods.")
            update = partial(actions.update, [])
            context.ask(
                Phrase("Nothing to try"),
                text,
                {Phrase("Update..."): update, Phrase("Cancel"): None},
            )
        else:
            what = Phrase(
                "They will run on a copy of your saved world. Nothing is installed or changed.",
                "They will run on copies of {n} saved worlds. Nothing is installed or changed.",
                n=count,
            )

            def start() -> None:
                context.pages.push(RehearsalPage(context, actions, rehearsal))

            context.ask_consent(
                Phrase("Run these new versions?"),
                joined(
                    "\n", [*plan_text.sentences(plan), *plan_text.notes(plan), "", what, warning]
                ),
                {Phrase("Run them"): start, Phrase("Cancel"): None},
            )

    context.tasks.run(Phrase("Finding your worlds"), find, ask)


class RehearsalPage(Page):
    def __init__(
        self, context: ScreenContext, actions: ModsPageActions, rehearsal: UpdateRehearsal
    ) -> None:
        super().__init__(context.pages)
        self._context, self._actions, self._rehearsal = context, actions, rehearsal
        self._outcomes: list[SaveOutcome] = []
        self._percent, self._running = 0, True
        self._cancelled, self._scroll = threading.Event(), Scroll(1)
        context.tasks.run("", self._rehearse, self._ended, self._failed)

    @property
    def state(self) -> object:
        return self._percent, len(self._outcomes)

    def draw(self, frame: Frame) -> Canvas:
        canvas = self.titled(frame, Phrase("Your worlds on the new versions"))
        outcomes = worst_first(self._outcomes)
        versions = ", ".join(str(step.release) for step in self._rehearsal.versions.plan.steps)
        canvas.text(PAD, TOP + 2, versions, DIM, 13, max_width=frame.room)
        canvas.text(PAD, TOP + 28, *self._summary(outcomes), 15, max_width=frame.room)
        if self._running:
            canvas.box((PAD, TOP + 46, frame.room, 6), BUTTON, 3)
            canvas.box((PAD, TOP + 46, max(frame.room * self._percent / 100, 6), 6), GOLD, 3)

        note = wrapped(_KEPT, frame.room, 3, 12)
        bottom = frame.footer - 12 - 17 * len(note)
        canvas.lines(PAD, bottom, note, DIM, 12, 17)
        self._draw_list(canvas, frame, bottom - 8 - _LIST_TOP, outcomes)
        if self._running:
            buttons.footer(canvas, frame, {Phrase("Stop"): self._cancelled.set}, main=False)
        else:
            broken = any(one.result == "broken" for one in outcomes)
            title = Phrase("Update anyway...") if broken else Phrase("Update...")
            buttons.footer(canvas, frame, {title: self._update}, main=not broken)
        return canvas

    def scroll(self, notches: int) -> None:
        self._scroll.move(3 * notches)

    def closed(self) -> None:
        self._cancelled.set()

    def _draw_list(
        self, canvas: Canvas, frame: Frame, height: float, outcomes: list[SaveOutcome]
    ) -> None:
        room, self._scroll.shown = frame.room - 16, int(height // _LINE)
        lines = [line for one in outcomes for line in self._lines(one, room - 14)][:-1]
        for row, (text, result) in enumerate(self._scroll.of(lines)):
            y = _LIST_TOP + _LINE * (row + 0.5)
            if result:
                canvas.text(PAD, y, text, WHITE, 15, max_width=room - _VERDICT_WIDTH - 10)
                canvas.text(PAD + room, y, *_VERDICTS[result], 14, "r", _VERDICT_WIDTH)
            elif text:
                canvas.text(PAD + 14, y, text, DIM, 13)
        self._scroll.bar(canvas, "worlds", frame.right - 6, _LIST_TOP, height, len(lines))

    def _lines(self, outcome: SaveOutcome, room: float) -> Iterator[_Line]:
        home, path = self._context.home, outcome.path
        name = library.world_name(home, path)
        if library.is_autosave(home, path):
            name = Phrase("{world} (autosave)", world=name)
        elif outcome.unsaved:
            name = Phrase("Unsaved play")
        yield _Line(name, outcome.result)
        yield from map(_Line, [*wrapped(reworded(outcome.reason), room, 6, 13), ""])

    def _summary(self, outcomes: list[SaveOutcome]) -> tuple[str, Colour]:
        done, total = len(outcomes), len(self._rehearsal.saves)
        if self._running:
            number = min(done + 1, total)
            return Phrase("Trying world {number} of {total}...", number=number, total=total), WHITE
        if done < total:
            return Phrase("Stopped after {done} of {total}.", done=done, total=total), WHITE
        n = sum(one.result == (worst := outcomes[0].result) for one in outcomes)
        text = {
            "broken": Phrase("One world would break.", "{n} worlds would break.", n=n),
            "changed": Phrase(
                "One world would play differently.", "{n} worlds would play differently.", n=n
            ),
            "untried": Phrase(
                "One world could not be fully tried.", "{n} worlds could not be fully tried.", n=n
            ),
            "same": Phrase("Every world would be the same."),
        }
        return text[worst], _VERDICTS[worst][1]

    def _rehearse(self) -> None:
        def advance(share: float) -> None:
            self._percent = int(100 * share)

        with suppress(Cancelled):
            for outcome in self._rehearsal.outcomes(advance, self._cancelled.is_set):
                self._outcomes = [*self._outcomes, outcome]

    def _ended(self, _: None) -> None:
        self._running = False

    def _failed(self, error: LandwrightError) -> None:
        if not self._cancelled.is_set():
            self._context.show_failure(error)
        self._stack.discard(lambda page: page is self)

    def _update(self) -> None:
        self.back()
        self._actions.update([])
