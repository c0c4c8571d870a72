"""Runs slow work on other threads, so that the window stays responsive."""

import queue
import threading
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from landwright.base.errors import LandwrightError, explained

Result = TypeVar("Result")

Failed = Callable[[LandwrightError], object]


class BackgroundTasks:
    def __init__(self, failed: Failed) -> None:
        self.labels: list[str] = []
        """The labels of the running tasks that block the player's input."""
        self.fraction: float | None = None
        self._failed = failed
        self._ended: queue.SimpleQueue[tuple[str, Callable[[], object]]] = queue.SimpleQueue()
        self._threads: list[threading.Thread] = []

    @property
    def busy(self) -> bool:
        return any(thread.is_alive() for thread in self._threads) or not self._ended.empty()

    def run(
        self,
        label: str,
        work: Callable[[], Result],
        done: Callable[[Result], object],
        failed: Failed | None = None,
    ) -> None:
        """Start `work`. When it ends, `done` or `failed` is called on the window's thread.

        A task with a label blocks input and shows the label. One with an empty label does neither.
        """

        def attempt() -> None:
            try:
                self._ended.put((label, partial(done, work())))
            except Exception as error:
                self._ended.put((label, partial(failed or self._failed, explained(error))))

        if label:
            self.labels.append(label)
            self.fraction = None
        self._threads = [*filter(threading.Thread.is_alive, self._threads)]
        self._threads.append(threading.Thread(target=attempt, daemon=True))
        self._threads[-1].start()

    def progress(self, done: int, total: int) -> None:
        self.fraction = round(done / max(total, 1), 2)

    def take(self) -> Callable[[], object] | None:
        """The callback of the next finished task, for the window's thread to call."""
        if self._ended.empty():
            return None
        label, callback = self._ended.get()
        if label:
            self.labels.remove(label)
        return callback
