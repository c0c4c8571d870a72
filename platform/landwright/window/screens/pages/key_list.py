"""The settings page's list of actions, in which the player changes their keys."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from landwright.window.input.chords import is_bindable
from landwright.window.preferences import ACTIONS, Preferences
from landwright.window.screens.context import ScreenContext
from landwright.window.screens.dialog import Answers
from landwright.window.screens.page import PAD, TOP, Frame
from landwright.window.widgets.canvas import DARK, DIM, GOLD, WHITE, Canvas, wrapped
from landwright.window.widgets.controls import button_row
from landwright.window.widgets.scroll import Scroll
from landwright_sdk import Phrase

_ROW, _SLOTS, _STATUS, _GUTTER = 29, 200, 44, 16
_HOW = Phrase("Click a key to change it, or an empty box to add one.")


class KeyList:
    def __init__(self, context: ScreenContext, remember: Callable[[], object]) -> None:
        self.scroll = Scroll(1)
        self.waiting: tuple[str, int] | None = None
        """The action, and the place among its keys, that the next press is for."""
        self._context, self._remember = context, remember
        self._status: str = _HOW

    def draw(self, canvas: Canvas, frame: Frame) -> None:
        actions, columns = list(ACTIONS), 1 if frame.narrow else 2
        rows, width = -(-len(actions) // columns), frame.room / columns
        self.scroll.shown = (frame.footer - TOP - _STATUS) // _ROW
        for place, row in enumerate(self.scroll.of(range(rows))):
            for column, action in enumerate(actions[row::rows]):
                x, y = PAD + column * width, TOP + place * _ROW
                self._draw_action(canvas, x, y, width - _GUTTER, action)
        self.scroll.bar(canvas, "keys", frame.right - 6, TOP, self.scroll.shown * _ROW - 4, rows)
        lines, colour = (
            wrapped(self._status, frame.room, 2, 13),
            DIM if self._status == _HOW else GOLD,
        )
        canvas.lines(PAD, frame.footer - _STATUS + 2, lines, colour, 13, 18)
        acts: dict[str, Callable[[], object]] = {Phrase("Reset all keys"): self._ask_to_reset}
        if self.waiting:
            acts = {
                Phrase("Cancel"): self.cancel,
                Phrase("No key"): partial(self._bind, *self.waiting, None),
            }
        button_row(canvas, frame.right, frame.footer, acts, main=False)

    def hear(self, chord: str) -> None:
        """Take the key that the player has pressed while one is awaited."""
        if not self.waiting or not is_bindable(chord):
            return
        keys, (action, place) = self._context.preferences, self.waiting
        owner = next((name for name, its in keys.keys.items() if chord in its), action)
        if owner == action:
            self._bind(action, place, chord)
            return
        self.cancel()
        text = Phrase(
            '{key} is already the key for "{old}". Use it for "{new}" instead?',
            key=keys.layout.label(chord),
            old=ACTIONS[owner][0],
            new=ACTIONS[action][0],
        )
        take = partial(self._bind, action, place, chord)
        answers: Answers = {Phrase("Use it instead"): take, Phrase("Cancel"): None}
        self._context.ask(Phrase("That key is in use"), text, answers)

    def cancel(self) -> None:
        self.waiting, self._status = None, _HOW

    def _draw_action(self, canvas: Canvas, x: float, y: float, room: float, action: str) -> None:
        keys, what = self._context.preferences, ACTIONS[action][0]
        canvas.text(x, y + 12, what, WHITE, 13, max_width=room - _SLOTS - 4)
        labels = [keys.layout.label(key) for key in keys.keys[action]]
        labels += [""] * (2 - len(labels))
        step = _SLOTS / len(labels)
        for place, label in enumerate(labels):
            box, name = (
                (x + room - _SLOTS + place * step, y, step - 4, _ROW - 4),
                f"{action} {place}",
            )
            wait = partial(self._wait, action, place)
            if self.waiting == (action, place):
                canvas.text_button(name, box, Phrase("Press a key"), self.cancel, True, size=12)
            elif label:
                canvas.text_button(name, box, label, wait, size=12)
            else:
                canvas.box(box, DARK)
                canvas.link(name, box, wait)

    def _wait(self, action: str, place: int) -> None:
        self.waiting = action, place
        self._status = Phrase(
            'Press a key for "{action}", alone or with Ctrl, Alt or Shift. Esc cancels.',
            action=ACTIONS[action][0],
        )

    def _bind(self, action: str, place: int, chord: str | None) -> None:
        before = self._context.preferences
        its = before.keys[action]
        after = before.with_keys(action, (*its[:place], *filter(None, [chord]), *its[place + 1 :]))
        self._use(after)
        if bare := next((a for a in ACTIONS if before.keys[a] and not after.keys[a]), None):
            self._status = Phrase('"{action}" has no key now.', action=ACTIONS[bare][0])

    def _ask_to_reset(self) -> None:
        def reset() -> None:
            self._use(replace(self._context.preferences, keys=Preferences().keys))

        self._context.ask(
            Phrase("Reset all keys?"),
            Phrase("Every action goes back to the keys that it had at first."),
            {Phrase("Reset"): reset, Phrase("Cancel"): None},
        )

    def _use(self, preferences: Preferences) -> None:
        self._context.preferences = preferences
        self.cancel()
        self._remember()
