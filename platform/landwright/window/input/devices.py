"""The mouse and the keyboard, as one list of what happened since the last frame."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from direct.showbase.DirectObject import DirectObject
from direct.task import Task

from landwright.window.input.key_layout import KeyLayout
from landwright.window.input.keyboard import Keyboard, Keystroke
from landwright.window.widgets.overlay import Pixel

# Panda's own events, because ursina's lose which modifier a key came with.
_KINDS = {"buttonDown": "down", "buttonHold": "repeat", "buttonUp": "up", "keystroke": "text"}
_KINDS |= {"rawDown": "raw down", "rawUp": "raw up"}
_RENDER_TASK_SORT = 50  # the sort order of Panda's task that draws, and reads the window's events


class InputEvent(NamedTuple):
    button: Keystroke | None
    """None for a move of the mouse."""
    pointer: Pixel


class Devices:
    """Gives each event its pointer position, so two clicks in one slow frame each land correctly.

    Panda lists moves and buttons separately, with no common clock. On X11 each button event also
    repeats the pointer's position in the list of moves, which lets the lists be merged. If the
    counts do not match, as on other systems, every event gets the latest position.
    """

    def __init__(self, base: Any) -> None:
        self._window, self._device = base.win, base.win.get_input_device(0)
        self._buttons: list[tuple[str, str]] = []
        self._trail: list[Pixel] = []
        pointer = self._window.get_pointer(0)
        self._last: Pixel = int(pointer.x), int(pointer.y)
        self._listener = DirectObject()
        self._keyboard = Keyboard()
        base.buttonThrowers[0].node().set_raw_button_down_event("rawDown")
        base.buttonThrowers[0].node().set_raw_button_up_event("rawUp")
        for event, kind in _KINDS.items():
            self._listener.accept(event, self._note, [kind])
        self._device.enable_pointer_events()
        # Querying the pointer also adds a move, so keep only the moves that the render task reads.
        base.task_mgr.add(self._read, "drop moves", _RENDER_TASK_SORT - 1, [False])
        base.task_mgr.add(self._read, "keep moves", _RENDER_TASK_SORT + 1, [True])

    @property
    def in_window(self) -> bool:
        return bool(self._device.get_pointer().in_window)

    @property
    def has_focus(self) -> bool:
        return bool(self._window.get_properties().get_foreground())

    def layout(self) -> KeyLayout:
        """Ask the system, as the player may switch layouts at any time."""
        keys, printed = self._window.get_keyboard_map(), {}
        for n in range(keys.get_num_buttons()):
            place, label = keys.get_raw_button(n).name, keys.get_mapped_button_label(n)
            if len(place) == len(label) == 1:
                printed[place] = label.lower()
        if printed != self._keyboard.layout.printed:
            self._keyboard.layout = KeyLayout(printed)
        return self._keyboard.layout

    def take(self) -> Iterator[InputEvent]:
        (events, trail), self._buttons, self._trail = (self._buttons, self._trail), [], []
        if events:
            self.layout()
        buttons = list(self._keyboard.buttons(events))
        now = trail[-1] if trail else self._last
        moved = [here != before for before, here in zip([self._last, *trail], trail, strict=False)]
        lined_up, self._last = moved.count(False) == sum(one.echoes for one in buttons), now
        steps, here = zip(trail, moved, strict=True), now
        for button in buttons:
            for _ in range(button.echoes if lined_up else 0):
                for here, moving in steps:
                    if not moving:
                        break
                    yield InputEvent(None, here)
            yield InputEvent(button, here)
        yield from (InputEvent(None, here) for here, _ in steps if lined_up)
        yield InputEvent(None, now)

    def _note(self, kind: str, name: str) -> None:
        self._buttons.append((kind, name))

    def _read(self, keep: bool) -> Any:
        moves = self._device.get_pointer_events() if self._device.has_pointer_event() else None
        if moves and keep:
            self._trail += [
                (moves.get_xpos(n), moves.get_ypos(n)) for n in range(moves.get_num_events())
            ]
        return Task.cont
