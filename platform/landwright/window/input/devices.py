"""The mouse and the keyboard, as one list of what happened since the last frame."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from direct.showbase.DirectObject import DirectObject
from direct.task import Task

from landwright.window.widgets.overlay import Pixel

# Panda's own events, because ursina's lose which modifier a key came with.
_KINDS = {"buttonDown": "down", "buttonHold": "repeat", "buttonUp": "up", "keystroke": "text"}
_EITHER = {"control", "shift", "alt", "meta"}  # these come as well as the left or the right key
_PANDA_READS = 50  # the sort of the task that draws, and reads the window's events


class InputEvent(NamedTuple):
    kind: str
    """`down`, `repeat`, `up`, `text` or `move`."""
    name: str
    pointer: Pixel


class Devices:
    """Two clicks in one slow frame must each land where it was made.

    Panda lists moves apart from buttons, with no common clock. On X11 each button also repeats the
    pointer's place among the moves, which lines the lists up. If they do not tally, as elsewhere,
    every event gets the latest place.
    """

    def __init__(self, base: Any) -> None:
        self._window, self._device = base.win, base.win.get_input_device(0)
        self._buttons: list[tuple[str, str]] = []
        self._trail: list[Pixel] = []
        pointer = self._window.get_pointer(0)
        self._last: Pixel = int(pointer.x), int(pointer.y)
        self._listener = DirectObject()
        for event, kind in _KINDS.items():
            self._listener.accept(event, self._note, [kind])
        self._device.enable_pointer_events()
        # Asking where the pointer is adds to the moves too, so those of other tasks are dropped.
        base.task_mgr.add(self._read, "drop moves", _PANDA_READS - 1, [False])
        base.task_mgr.add(self._read, "keep moves", _PANDA_READS + 1, [True])

    @property
    def in_window(self) -> bool:
        return bool(self._device.get_pointer().in_window)

    def take(self) -> Iterator[InputEvent]:
        (buttons, trail), self._buttons, self._trail = (self._buttons, self._trail), [], []
        now = trail[-1] if trail else self._last
        moved = [here != before for before, here in zip([self._last, *trail], trail, strict=False)]
        lined_up, self._last = moved.count(False) == sum(map(_repeats, buttons)), now
        steps, here = zip(trail, moved, strict=True), now
        for button in buttons:
            for _ in range(_repeats(button) if lined_up else 0):
                for here, moving in steps:
                    if not moving:
                        break
                    yield InputEvent("move", "", here)
            yield InputEvent(*button, here)
        yield from (InputEvent("move", "", here) for here, _ in steps if lined_up)
        yield InputEvent("move", "", now)

    def _note(self, kind: str, name: str) -> None:
        self._buttons.append((kind, name))

    def _read(self, keep: bool) -> Any:
        moves = self._device.get_pointer_events() if self._device.has_pointer_event() else None
        if moves and keep:
            self._trail += [
                (moves.get_xpos(n), moves.get_ypos(n)) for n in range(moves.get_num_events())
            ]
        return Task.cont


def _repeats(button: tuple[str, str]) -> int:
    """How often X11's side of Panda notes the pointer for it."""
    kind, name = button
    if name in _EITHER:
        return 0
    if "mouse" in name or "wheel" in name or kind == "up":
        return 1
    return 0 if kind == "text" else 2
