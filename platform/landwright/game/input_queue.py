"""Turning mouse input, which comes at the frame rate, into one snapshot for each tick."""

import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from landwright.engine.snapshot import APPLY, IDLE, Snapshot

Callback = Callable[[], None]


@dataclass
class _Stroke:
    first: Snapshot
    latest: Snapshot
    held: bool = True
    frames: int = 0


class InputQueue:
    """The window presses, moves and releases, and the game's thread takes snapshots.

    An aim is a snapshot with no actions. Strokes and callbacks wait in one queue, so a click
    between two ticks counts, and a save or an undo sees exactly the strokes that came before it.
    """

    def __init__(self) -> None:
        self._waiting: deque[_Stroke | Callback] = deque()
        self._under_mouse: _Stroke | None = None
        self._playing: _Stroke | None = None
        self._lock = threading.Lock()

    @property
    def is_idle(self) -> bool:
        """Whether no stroke is being played, and nothing waits."""
        return not (self._playing or self._waiting)

    def press(self, aim: Snapshot) -> None:
        self.release()
        with self._lock:
            self._under_mouse = _Stroke(aim, aim)
            self._waiting.append(self._under_mouse)

    def click(self, aim: Snapshot) -> None:
        """Queue a single deed, however long the button is held."""
        self.release()
        with self._lock:
            self._waiting.append(_Stroke(aim, aim, held=False))

    def move(self, aim: Snapshot) -> None:
        with self._lock:
            if self._under_mouse:
                self._under_mouse.latest = aim

    def end_frame(self) -> None:
        with self._lock:
            if self._under_mouse:
                self._under_mouse.frames += 1

    def release(self) -> None:
        with self._lock:
            if self._under_mouse:
                self._under_mouse.held = False
            self._under_mouse = None

    def send(self, callback: Callback) -> None:
        with self._lock:
            self._waiting.append(callback)

    def end_stroke(self) -> None:
        """Forget the stroke that is being played, even if it is still held."""
        with self._lock:
            self._playing = None

    def drop_strokes(self) -> None:
        """Forget the stroke that is being played, and every queued stroke."""
        with self._lock:
            self._playing = None
            self._waiting = deque(item for item in self._waiting if callable(item))

    def take(self) -> Snapshot | Callback:
        """A callback that is due, or else the next tick's snapshot."""
        with self._lock:
            if self._playing and not self._playing.held:
                self._playing = None
                return Snapshot(released=(APPLY,))
            if not self._waiting:
                # Repeat only after a second frame with the button down: a release may be unread.
                if self._playing and self._playing.frames > 1:
                    return self._playing.latest._replace(held=(APPLY,))
                return IDLE
            item = self._waiting.popleft()
            if callable(item):
                return item
            if not item.held:
                return item.first._replace(pressed=(APPLY,), released=(APPLY,))
            self._playing = item
            return item.first._replace(pressed=(APPLY,), held=(APPLY,))
