"""From the mouse, at the frame rate, to one snapshot for each tick."""

import threading
from collections import deque
from dataclasses import dataclass, replace

from landwright.engine.snapshot import APPLY, IDLE, Snapshot


@dataclass
class _Stroke:
    first: Snapshot | None
    """The aim at the press, until a tick has taken it."""
    latest: Snapshot
    held: bool = True


class Hand:
    """The window presses, moves and releases, and the game's thread takes snapshots.

    An aim is a snapshot with no actions. Strokes queue, so a click between two ticks counts.
    """

    def __init__(self) -> None:
        self._strokes: deque[_Stroke] = deque()
        self._lock = threading.Lock()

    def press(self, aim: Snapshot) -> None:
        self.release()
        with self._lock:
            self._strokes.append(_Stroke(aim, aim))

    def move(self, aim: Snapshot) -> None:
        with self._lock:
            if self._strokes and self._strokes[-1].held:
                self._strokes[-1].latest = aim

    def release(self) -> None:
        with self._lock:
            if self._strokes:
                self._strokes[-1].held = False

    def drop(self) -> None:
        """Forget every stroke, even one that is still held."""
        with self._lock:
            self._strokes.clear()

    @property
    def waiting(self) -> bool:
        """Whether a press has yet to reach a tick."""
        with self._lock:
            return any(stroke.first for stroke in self._strokes)

    def take(self) -> Snapshot:
        with self._lock:
            if not self._strokes:
                return IDLE
            stroke = self._strokes[0]
            aim, pressed = stroke.first or stroke.latest, (APPLY,) if stroke.first else ()
            stroke.first = None
            if stroke.held:
                return replace(aim, held=(APPLY,), pressed=pressed)
            self._strokes.popleft()
            return replace(aim if pressed else IDLE, pressed=pressed, released=(APPLY,))
