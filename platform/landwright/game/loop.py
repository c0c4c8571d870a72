"""The game loop. It has its own thread, so that drawing and mods never slow each other down."""

import queue
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import NamedTuple

from landwright.base import background
from landwright.base.errors import LandwrightError, explained
from landwright.base.text import clock
from landwright.engine import blame
from landwright.engine.cues import Cued
from landwright.engine.rules.receipt import Receipt
from landwright.engine.snapshot import IDLE, Snapshot, asks_for_a_deed
from landwright.engine.wishes.answer import Answer
from landwright.game import migration
from landwright.game.autosave import Autosave, Schedule
from landwright.game.hot_reload import Reloader, child_of
from landwright.game.hud.keeper import HudKeeper
from landwright.game.input_queue import Callback, InputQueue
from landwright.game.messages import Message
from landwright.game.news import (
    Alert,
    Confirmation,
    DeedRefused,
    Notice,
    VisibleFeed,
    WishAnswered,
    WorldChange,
    fault_in,
)
from landwright.game.pace import MAX_LATE_S, TICK_S, Pace
from landwright.game.session import Session
from landwright.game.undo import ASK_FIRST_TICKS, StrokeUndo
from landwright.language.wording import joined
from landwright.mods.composition import ModSet
from landwright.worker.setup import Setup
from landwright_sdk import TICKS_PER_SECOND, Phrase

SPEEDS = 1, 2, 4, 8

_HURRY_S = 0.8 * TICK_S  # of each turn; the rest is for telling the window


class Status(NamedTuple):
    energy: int | None
    """None in a creative world."""
    daylight: int
    tick: int
    deeds: int
    path: Path | None
    unsaved: bool
    suspended: tuple[str, ...]


class GameLoop:
    """The window calls the public methods, which return at once, and reads `news` and `status`."""

    status: Status
    _published_tick: int

    def __init__(
        self,
        session: Session,
        path: Path | None,
        schedule: Schedule | None = None,
        name: str | None = None,
    ) -> None:
        """Give a `name` for a game that derives from another and has no file: it starts unsaved."""
        self.inputs, self.pace = InputQueue(), Pace()
        self.news: queue.SimpleQueue[
            WorldChange
            | Cued
            | Message
            | Notice
            | DeedRefused
            | Alert
            | WishAnswered
            | Confirmation
        ]
        self.news = queue.SimpleQueue()
        self.paused = False
        """While paused, only a deed advances the clock."""
        self.speed = 1
        """The most ticks in a turn of the loop. A turn with any input has only one."""
        self._extra_ticks = 0
        self._setup = Setup(isolated=True, note=lambda text: self.news.put(Notice(text)))
        self.keeper = HudKeeper(self.news.put)
        self.autosave = Autosave(
            path,
            name or f"world-{session.recipe.seed}",
            schedule or Schedule(),
            lambda text: self.news.put(Alert(Phrase("The disk cannot be written"), text)),
        )
        self.autosave.unsaved = name is not None
        self._running, self._tick_failed, self._save_wanted = True, False, False
        self._wish_over = threading.Event()
        self._reloader = Reloader(session, self._setup)
        self._adopt(session, as_saved=path is not None and path.exists())
        self._thread = threading.Thread(target=self._run, name="game", daemon=True)
        self._thread.start()

    def save(self) -> None:
        self.inputs.send(self._ask_for_save)

    def undo(self, agreed: bool = False) -> None:
        """Unless the player has `agreed`, an undo that reaches far back asks first."""
        self.inputs.send(partial(self._undo, agreed))

    def redo(self, agreed: bool = False) -> None:
        self.inputs.send(partial(self._redo, agreed))

    def resume(self) -> None:
        self.inputs.send(self._resume)

    def change_mods(self, modset: ModSet) -> "Future[object]":
        """Migrate the game to other mods. If that fails, it keeps the mods that it had."""
        return self.do(partial(self._change_mods, modset))

    def wish(self, text: str, cursor: tuple[int, int] | None) -> threading.Event:
        """Returns an event that is set when the wish is over. Set it to cancel the wish."""
        over = threading.Event()
        self.inputs.send(partial(self._start_wish, text, cursor, over))
        return over

    def cancel_wish(self) -> None:
        self.inputs.send(lambda: self._wish_over.set())

    def do(self, work: Callable[[], object] = lambda: None) -> "Future[object]":
        """Run `work` on the game's thread, after all that is queued or is being saved."""
        done = Future[object]()
        self.inputs.send(partial(self._after_saves, partial(background.run_into, done, work)))
        return done

    def waiting_for(self) -> str | None:
        """The contribution that has kept the game waiting for a second, if one has."""
        return self.session.running if time.monotonic() - self._alive_at > 1 else None

    def finish(self, rescue: bool = True) -> Path | None:
        """Run what is queued, and stop. Returns where unsaved work was saved, if there was any."""
        self.inputs.release()
        self.inputs.send(partial(self._after_saves, self._stop))
        self._thread.join()
        self._reloader.close()
        self.keeper.close()
        with self.session:
            return self.autosave.close(rescue)

    def _run(self) -> None:
        due = time.monotonic()
        while self._running:
            due = max(due + TICK_S, time.monotonic() - MAX_LATE_S)
            time.sleep(max(due - time.monotonic(), 0))
            while callable(taken := self.inputs.take()):
                self._attempt(taken)
            if self._running:
                self._keep_saving()
                self._attempt(self._reload)
            # After a tick has failed, only the player's next press tries again.
            if self._running and (taken.pressed or not self._tick_failed):
                self._tick_failed = not self._attempt(partial(self._tick, taken, due + _HURRY_S))
            self.pace.turn(self.session.take_timings, self._extra_ticks)
            self._extra_ticks = 0

    def _attempt(self, work: Callback) -> bool:
        try:
            try:
                work()
            finally:
                self._publish()
        except Exception as error:
            self.inputs.drop_strokes()
            self.news.put(Alert(Phrase("That could not be done"), explained(error).wording))
            return False
        return True

    def _publish(self) -> None:
        session, world = self.session, self.session.world
        while session.cues:  # before the changes, which a projectile may hide
            self.news.put(session.cues.popleft())
        # Only undo and redo move the clock by anything but a turn's ticks.
        smooth = 0 <= world.tick - self._published_tick <= 1 + self._extra_ticks
        for change in self._feed.changes(smooth):
            self.news.put(change)
        self._published_tick = world.tick
        while session.messages:
            said = session.messages.popleft()
            self.news.put(fault_in(said.mod, said.text) if said.fault else said)
        kept = self.autosave.path, self.autosave.unsaved
        counts = world.budget, world.daylight, world.tick, world.deeds
        self.status, self._alive_at = (
            Status(*counts, *kept, world.suspended),
            time.monotonic(),
        )

    def _ask_for_save(self) -> None:
        self._save_wanted = True
        self._keep_saving()

    def _keep_saving(self) -> None:
        """Like `_next_save`, unless that would have to wait."""
        writing = self.autosave.writing
        if writing.done() if writing else self._save_wanted:
            self._attempt(self._next_save)

    def _after_saves(self, work: Callback) -> None:
        while self.autosave.writing or self._save_wanted:
            self._attempt(self._next_save)
        work()

    def _next_save(self) -> None:
        """Finish and report any save that is being written, and start any that is wanted."""
        if said := self.autosave.finish():
            self.news.put(Notice(said))
        if self._save_wanted:
            self._save_wanted = False
            self.autosave.start_save()

    def _tick(self, snapshot: Snapshot, deadline: float) -> None:
        if snapshot.pressed:
            self._stroke_undo.begin()
        advances = asks_for_a_deed(snapshot) or not self.paused
        if advances and isinstance(receipt := self.session.tick(snapshot), Receipt):
            self._handle_receipt(receipt)
        if snapshot == IDLE:
            self._hurry(deadline)
        self.autosave.update()
        if snapshot.pressed:
            self.keeper.hurry()
        self.keeper.refresh(self.session.world)

    def _hurry(self, deadline: float) -> None:
        """Play the turn's extra ticks. Those that there is no time for are not owed later."""
        while self._extra_ticks < self.speed - 1 and self.inputs.is_idle and not self.paused:
            if time.monotonic() >= deadline:
                return
            self.session.tick(IDLE)
            self._extra_ticks += 1

    def _handle_receipt(self, receipt: Receipt) -> None:
        if receipt.outcome == "done":
            self._stroke_undo.commit()
            self.autosave.note_change()
        elif receipt.outcome == "refused":
            self.news.put(DeedRefused(receipt.reason))
        else:
            self.inputs.drop_strokes()
            text = Phrase(
                "The mod {mod} failed in {verb}: {why}\nYour world was not changed.",
                mod=receipt.mod,
                verb=receipt.verb,
                why=receipt.reason,
            )
            self.news.put(fault_in(receipt.mod, text))

    def _start_wish(self, text: str, cursor: tuple[int, int] | None, over: threading.Event) -> None:
        self._wish_over, answer = over, Future[Answer]()
        answer.add_done_callback(
            lambda _: self.inputs.send(partial(self._finish_wish, answer, over))
        )
        try:
            question = partial(self.session.question(text, cursor), over)
        except LandwrightError as error:
            answer.set_exception(error)
        else:
            background.start(partial(background.run_into, answer, question))

    def _finish_wish(self, answered: "Future[Answer]", over: threading.Event) -> None:
        if over.is_set():
            return
        over.set()
        answer = answered.result()
        if answer.proposal:
            self._stroke_undo.begin()
        receipt = self.session.hear(answer)
        if receipt.committed:
            self._stroke_undo.commit()
            self._stroke_undo.begin()  # a stroke in progress is undone separately from the wish
            self.autosave.note_change()
        if receipt.outcome == "fault":
            text = Phrase(
                "The mod {mod} failed in a wish: {why}\nThat wish changed nothing.",
                mod=receipt.mod,
                why=receipt.reason,
            )
            self.news.put(fault_in(receipt.mod, text))
        else:
            self.news.put(WishAnswered(receipt, answer.about or answer.adjudicator))

    def _undo(self, agreed: bool) -> None:
        self.inputs.end_stroke()
        if (ticks := self.session.marks.undo_ticks) is None:
            limit = [Phrase("Undo does not reach past a change of mods.")] * bool(
                self.session.chapters
            )
            self.news.put(Notice(joined(" ", [Phrase("There is nothing to undo."), *limit])))
        elif ticks > ASK_FIRST_TICKS and not agreed:
            text = Phrase(
                "Your last stroke or wish began {time} ago. Undoing "
                "it also takes back all that has happened in the world since. Redo gives it back.",
                time=clock(ticks // TICKS_PER_SECOND),
            )
            self.news.put(
                Confirmation(
                    Phrase("Undo that much?"), text, Phrase("Undo"), partial(self.undo, True)
                )
            )
        else:
            self._stroke_undo.undo()
            self.autosave.note_change()
            self.news.put(Notice(Phrase("Undid the last stroke or wish.")))

    def _redo(self, agreed: bool) -> None:
        self.inputs.end_stroke()
        if (ticks := self.session.marks.redo_ticks) is None:
            self.news.put(Notice(Phrase("There is nothing to redo.")))
        elif ticks > ASK_FIRST_TICKS and not agreed:
            text = Phrase(
                "The world has run for {time} since the undo. Redo "
                "puts it back as it was before the undo, and drops what has happened since.",
                time=clock(ticks // TICKS_PER_SECOND),
            )
            self.news.put(
                Confirmation(Phrase("Redo now?"), text, Phrase("Redo"), partial(self.redo, True))
            )
        else:
            self._stroke_undo.redo()
            self.autosave.note_change()
            self.news.put(Notice(Phrase("Redid what was undone.")))

    def _resume(self) -> None:
        if names := self.session.suspended:
            self.session.resume()
            self.session.wait(1)
            self.autosave.note_change()
            self.news.put(Notice(Phrase("Resumed {parts}.", parts=", ".join(names))))

    def _reload(self) -> None:
        if not self._reloader.due():
            return
        try:
            child = self._reloader.reload(parent := self.session)
        except LandwrightError as error:
            why = joined(
                "\n",
                [
                    blame.without_advice(error),
                    Phrase("The game goes on with the mods as they were."),
                ],
            )
            self.news.put(Alert(Phrase("The mod was not reloaded"), why))
            return
        if child:
            old = {mod.hash for mod in parent.modset.mods}
            names = ", ".join(mod.id for mod in child.modset.mods if mod.hash not in old)
            told = [Phrase("Reloaded {mods}.", mods=names)]
            if dormant := ", ".join(name for name in child.dormant if name not in parent.dormant):
                told.append(Phrase("No mod owns {names} now; see [renames].", names=dormant))
            if dropped := migration.dropped_fields(child.origin, child.modset.mods, child.world):
                told.append(
                    Phrase(
                        "Dropped {fields}, which no mod declares now.", fields=", ".join(dropped)
                    )
                )
            self._switch_to(child)
            self.news.put(Notice(joined(" ", told)))

    def _change_mods(self, modset: ModSet) -> None:
        child = child_of(self.session, modset, self._setup)
        self._reloader.close()
        self._reloader = Reloader(child, self._setup)
        self._switch_to(child)
        self.news.put(Notice(Phrase("This world now uses your enabled mods.")))

    def _switch_to(self, child: Session) -> None:
        """The child session keeps the game's file, since it holds all of the game's history."""
        parent = self.session
        self._after_saves(self.autosave.note_change)
        self._wish_over.set()
        self._adopt(child, as_saved=False)
        parent.close()

    def _adopt(self, session: Session, as_saved: bool) -> None:
        self.session = session
        self._stroke_undo, self._published_tick = StrokeUndo(session), session.world.tick
        self._feed = VisibleFeed(session.catalog, session.world, session.modset)
        self.keeper.adopt(session.lookout, session.catalog, session.modset, session.quotes)
        self._tick_failed = False
        self.inputs.drop_strokes()
        for part in self._feed.whole():
            self.news.put(part)
        self.autosave.adopt(session, as_saved)
        self._publish()

    def _stop(self) -> None:
        self._wish_over.set()
        self._running = False
