"""The replay loop: a playback on its own thread, which the window controls."""

import queue
import threading
import time
from contextlib import suppress
from typing import NamedTuple

from landwright.base.errors import LandwrightError, explained
from landwright.engine.cues import Cued
from landwright.engine.rules.receipt import AnyDeed, Receipt, WishReceipt
from landwright.engine.ticks import Result
from landwright.engine.timer import Timings
from landwright.game.hud.keeper import HudKeeper
from landwright.game.hud.lookout import Lookout
from landwright.game.messages import Message, messages_in
from landwright.game.news import Alert, Notice, VisibleFeed, WishAnswered, WorldChange
from landwright.game.pace import Pace
from landwright.saves.playback import Playback
from landwright_sdk import TICKS_PER_SECOND, Phrase

SPEEDS = 0.25, 0.5, 1, 2, 4, 16, 64, 256

_UPDATE_S = 0.05
_MESSAGES = 20
_SHOW_PROGRESS_S = 0.3
_FASTEST_WITH_CUES = 16  # faster than this, they would be a din


class Position(NamedTuple):
    tick: int
    checked: int
    deeds: int
    energy: int | None
    daylight: int
    world_hash: str | None
    """None unless playback is paused and has finished seeking."""


class ReplayFailed(NamedTuple):
    error: LandwrightError


class ReplayLoop:
    def __init__(self, playback: Playback) -> None:
        self.playback, self.moments = playback, (playback.deed_ticks, playback.wish_ticks)
        self.news: queue.SimpleQueue[
            WorldChange | Cued | Message | Notice | Alert | WishAnswered | Receipt | ReplayFailed
        ]
        self.news = queue.SimpleQueue()
        self.playing, self.speed = True, 1.0
        self.pace, self.timing = Pace(), False
        """Mods are timed only once `timing` is set, as that slows a fast replay."""
        self.end = playback.last
        """The replay's last tick or, after a failure, the last tick before that."""
        self.goal = float(playback.first)
        self._running, self._lock = True, threading.Lock()
        self.keeper = HudKeeper(self.news.put)
        self._open_world()
        self._publish(paused=False, smooth=False)
        self._thread = threading.Thread(target=self._run, name="viewer", daemon=True)
        self._thread.start()

    def seek(self, tick: float) -> None:
        with self._lock:
            self.goal = min(max(tick, self.playback.first), self.end)

    def step(self, ticks: int) -> None:
        self.playing = False
        self.seek(int(self.goal) + ticks)

    def toggle(self) -> None:
        if not self.playing and self.goal >= self.end:
            self.seek(self.playback.first)
        self.playing = not self.playing

    def change_speed(self, notches: int) -> None:
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + notches, 0), len(SPEEDS) - 1)]

    def finish(self) -> None:
        self._running = False
        self._thread.join()
        self.keeper.close()
        self.playback.close()

    def _run(self) -> None:
        while self._running:
            began, before = time.monotonic(), self.playback.world.tick
            smoothly = self.playing and 0 <= self.goal - before <= self._ticks_per_update + 1
            try:
                self._seek_goal(smoothly)
            except Exception as error:
                if not self._stop_before(explained(error)):
                    return
            self._publish(paused=not self.playing, smooth=smoothly)
            with suppress(LandwrightError):  # a worker that cannot restart fails the next seek too
                self.keeper.refresh(self.playback.world)
            self.pace.turn(
                self.playback.chapter.simulation.take_timings if self.timing else Timings
            )
            time.sleep(max(began + _UPDATE_S - time.monotonic(), 0))
            with self._lock:
                if self.playing:
                    self.goal = min(
                        max(self.goal, self.playback.first) + self._ticks_per_update, self.end
                    )
                    self.playing = self.playback.world.tick < self.end

    @property
    def _ticks_per_update(self) -> float:
        return self.speed * TICKS_PER_SECOND * _UPDATE_S

    def _seek_goal(self, smoothly: bool) -> None:
        shown = time.monotonic()
        cues: list[Cued] | None = [] if smoothly and self.speed <= _FASTEST_WITH_CUES else None
        while self._running and (results := self.playback.toward(int(self.goal), cues)) is not None:
            if cues and self._feed.world is not self.playback.world:
                self._open_world()  # the window must first have the new chapter's mods
            while cues:
                self.news.put(cues.pop(0))
            if smoothly:
                self._announce(results)
            if time.monotonic() - shown > _SHOW_PROGRESS_S:
                self._publish(paused=False, smooth=smoothly)
                shown = time.monotonic()

    def _announce(self, results: list[Result]) -> None:
        """Pass on the last messages, every wish, and the last deed."""
        for message in messages_in(results)[-_MESSAGES:]:
            self.news.put(message)
        deeds = [result for result in results if isinstance(result, AnyDeed)]
        for deed in deeds:
            if isinstance(deed, WishReceipt):
                self.news.put(WishAnswered(deed, deed.adjudicator))
            elif deed is deeds[-1]:
                self.news.put(deed)

    def _stop_before(self, error: LandwrightError) -> bool:
        """End the replay just before a failure. Returns whether anything is left to watch."""
        self.playing, playback = False, self.playback
        failed_tick = error.details.get("tick", playback.chapter.checked + 1)
        self.end = min(self.end, failed_tick) - 1
        self.news.put(ReplayFailed(error))
        if self.end < playback.chapter.first:
            self.end = playback.chapter.first
            return False
        self.seek(self.end)
        playback.chapter.back_to_checked()
        return True

    def _open_world(self) -> None:
        chapter = self.playback.chapter
        self._feed = VisibleFeed(chapter.catalog, chapter.world, chapter.modset)
        lookout = Lookout(chapter.simulation, chapter.modset.ids, self.keeper.report)
        self.keeper.adopt(lookout, chapter.catalog, chapter.modset, lambda raw: {})
        for part in self._feed.whole():
            self.news.put(part)

    def _publish(self, paused: bool, smooth: bool) -> None:
        playback, world = self.playback, self.playback.world
        if self._feed.world is not world:  # playback has entered another chapter
            self._open_world()
        while playback.warnings:
            self.news.put(
                Alert(Phrase("Earlier chapters are left out"), playback.warnings.popleft())
            )
        for change in self._feed.changes(smooth):
            self.news.put(change)
        world_hash = world.checkpoint().world if paused and world.tick == int(self.goal) else None
        self.position = Position(
            world.tick, playback.checked, world.deeds, world.budget, world.daylight, world_hash
        )
