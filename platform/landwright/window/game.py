"""A session on a thread of its own, so that neither frames nor a slow mod set the other's pace."""

import queue
import secrets
import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import NamedTuple

from landwright.engine import blame
from landwright.engine.catalog import Catalog
from landwright.engine.receipt import AnyReceipt, Receipt, WishReceipt
from landwright.engine.rules import DAYLIGHT_MAX, HEIGHT
from landwright.engine.snapshot import Snapshot
from landwright.engine.wishes.answer import Answer
from landwright.engine.world import Patch, PatchFeed
from landwright.errors import LandwrightError
from landwright.reloading import Reloader
from landwright.saves import Setup
from landwright.session import Session
from landwright.window.hand import Errand, Hand
from landwright.window.shelf import Slot
from landwright_sdk import TICKS_PER_SECOND, Cells

_TICK_S = 1 / TICKS_PER_SECOND
_MAX_LATE_S = 0.25
_READOUT_TICKS = 5
_GRACE_TICKS = 200  # for which what systems do after a save is not worth keeping


class Opened(NamedTuple):
    catalog: Catalog
    layers: dict[str, Cells]
    """Those that are drawn."""
    reloaded: bool


class Said(NamedTuple):
    text: str
    trouble: bool = False
    """Whether it should stay until the player has dismissed it."""
    from_mod: bool = False
    """Several of these may be shown together."""


class Heard(NamedTuple):
    receipt: WishReceipt
    about: str
    """Who judged the wish."""


class Status(NamedTuple):
    energy: int | None
    """None in a creative world."""
    daylight: int
    dawn_s: int | None
    """None while no daylight is spent."""
    tick: int
    deeds: int
    path: Path | None
    unsaved: bool
    readouts: tuple[tuple[str, str], ...]
    """Each one's label and text."""


def random_seed() -> int:
    return secrets.randbelow(1_000_000)


class Game:
    """The window calls the public methods, which return at once, and reads `news` and `status`."""

    status: Status
    _readouts: tuple[tuple[str, str], ...]

    def __init__(self, session: Session, path: Path | None) -> None:
        self.hand = Hand()
        self.news: queue.SimpleQueue[Opened | Patch | Said | Heard] = queue.SimpleQueue()
        self._setup = Setup(isolated=True, note=lambda text: self.news.put(Said(text)))
        self._running, self._paused = True, False
        self._wish_over = threading.Event()
        self._begin(session, path)
        self._thread = threading.Thread(target=self._run, name="game", daemon=True)
        self._thread.start()

    def save(self) -> None:
        self.hand.send(self._save)

    def undo(self) -> None:
        self.hand.send(self._undo)

    def wish(self, text: str, cursor: tuple[int, int] | None) -> threading.Event:
        """The event is set when the wish is over. Setting it cancels the wish."""
        over = threading.Event()
        self.hand.send(partial(self._ask, text, cursor, over))
        return over

    def open(self, path: Path) -> None:
        self.news.put(Said(f"Opening {path.name}..."))
        self.hand.send(lambda: self._switch(lambda: Session.open(path, self._setup), path))

    def new(self) -> None:
        recipe = {**asdict(self._session.recipe), "seed": random_seed(), "attachments": self._files}
        self.news.put(Said("Making a new world..."))
        self.hand.send(lambda: self._switch(lambda: Session.new(**recipe, setup=self._setup)))

    def finish(self) -> Path | None:
        """Do what was asked so far, and stop. Returns where unsaved deeds were kept."""
        self.hand.release()
        self.hand.send(self._stop)
        self._thread.join()
        self._reloader.close()
        with self._session:
            return self._keep_unsaved()

    def _run(self) -> None:
        due = time.monotonic()
        while self._running:
            due = max(due + _TICK_S, time.monotonic() - _MAX_LATE_S)
            time.sleep(max(due - time.monotonic(), 0))
            while callable(taken := self.hand.take()):
                self._attempt(taken)
            if self._running and self._reloader.due():
                self._attempt(self._reload)
            # After a tick has failed, only the player's next press tries again.
            if self._running and (taken.pressed or not self._paused):
                self._paused = not self._attempt(partial(self._tick, taken))

    def _attempt(self, work: Errand) -> bool:
        try:
            work()
        except Exception as error:
            if not isinstance(error, LandwrightError):
                traceback.print_exc()
            self.hand.drop_strokes()
            self.news.put(Said(str(error) or repr(error), trouble=True))
            return False
        finally:
            self._publish()
        return True

    def _publish(self) -> None:
        world = self._session.world
        for patch in self._feed.take(world):
            if self._is_drawn(patch.layer):
                self.news.put(patch)
        while self._session.messages:
            message = self._session.messages.popleft()
            self.news.put(Said(message.text, message.fault, from_mod=True))
        energy = None if world.creative else world.energy
        daylight = world.daylight, world.seconds_to_dawn if world.daylight < DAYLIGHT_MAX else None
        saving = self._slot.path, self._unsaved
        self.status = Status(energy, *daylight, world.tick, world.deeds, *saving, self._readouts)

    def _is_drawn(self, layer: str) -> bool:
        return layer == HEIGHT or layer in self._session.catalog.looks

    def _tick(self, snapshot: Snapshot) -> None:
        if snapshot.pressed:
            self._session.mark()
        if isinstance(receipt := self._session.tick(snapshot), Receipt):
            self._tell(receipt)
        world, (tick, counters) = self._session.world, self._saved_at
        self._unsaved |= world.tick > tick + _GRACE_TICKS and world.counters != counters
        if world.tick % _READOUT_TICKS == 0:
            labels = self._session.catalog.readouts
            self._readouts = tuple(
                (labels[n], text) for n, text in self._session.readouts().items()
            )

    def _reload(self) -> None:
        try:
            child = self._reloader.reload(self._session)
        except LandwrightError as error:
            why = f"{blame.without_advice(error)}\nThe game goes on with the mods as they were."
            self.news.put(Said(why, trouble=True))
            return
        if child:
            changed = {m.hash: m.id for m in child.modset.mods}
            names = [
                changed[h] for h in changed.keys() - {m.hash for m in self._session.modset.mods}
            ]
            asleep = [name for name in child.dormant if name not in self._session.dormant]
            note = f" Nothing claims {', '.join(asleep)} now; see [renames]." * bool(asleep)
            self._wish_over.set()
            self._session.close()
            self._adopt(child, reloaded=True)
            self.news.put(Said(f"Reloaded {' and '.join(sorted(names))}.{note}"))

    def _tell(self, receipt: Receipt) -> None:
        if receipt.outcome == "done":
            self._unsaved = True
        elif receipt.outcome == "refused":
            self.news.put(Said(f"Refused: {receipt.reason}"))
        else:
            self.hand.drop_strokes()
            self._blame(receipt, receipt.verb, "deed")

    def _blame(self, receipt: AnyReceipt, where: str, what: str) -> None:
        text = f"The mod {receipt.mod} failed in {where}: {receipt.reason}"
        self.news.put(Said(f"{text}\nThat {what} changed nothing.", trouble=True))

    def _ask(self, text: str, cursor: tuple[int, int] | None, over: threading.Event) -> None:
        self._wish_over, answer = over, Future[Answer]()
        answer.add_done_callback(lambda _: self.hand.send(partial(self._hear, answer, over)))
        try:
            question = self._session.question(text, cursor)
        except LandwrightError as error:
            answer.set_exception(error)
        else:
            threading.Thread(target=_fulfil, args=(answer, question, over), daemon=True).start()

    def _hear(self, answered: "Future[Answer]", over: threading.Event) -> None:
        if over.is_set():
            return
        over.set()
        answer = answered.result()
        if answer.proposal:
            self._session.mark()
        receipt = self._session.hear(answer)
        if receipt.committed:
            self._session.mark()  # a stroke may be under way, and is undone apart from the wish
        self._unsaved |= receipt.committed
        if receipt.outcome == "fault":
            self._blame(receipt, "a wish", "wish")
        else:
            self.news.put(Heard(receipt, answer.about or answer.adjudicator))

    def _undo(self) -> None:
        self.hand.end_stroke()
        if not self._session.undoable_deeds:
            self.news.put(Said("There is nothing to undo."))
            return
        deeds = self._session.world.deeds
        while self._session.world.deeds == deeds and self._session.undo():
            pass  # a stroke that was all refused is no step
        self._unsaved = True
        self.news.put(Said("Undid the last stroke or wish."))

    def _save(self) -> None:
        self.news.put(Said(self._slot.save(self._session)))
        self._note_saved()

    def _note_saved(self) -> None:
        world = self._session.world
        self._unsaved, self._saved_at = False, (world.tick, dict(world.counters))

    def _switch(self, start: Callable[[], Session], path: Path | None = None) -> None:
        session = start()
        try:
            kept = self._keep_unsaved()
        except BaseException:
            session.close()
            raise
        self._wish_over.set()
        self._session.close()
        self._reloader.close()
        self._begin(session, path)
        if kept:
            self.news.put(Said(f"The unsaved world was kept as {kept}"))

    def _begin(self, session: Session, path: Path | None) -> None:
        self._session, self._slot = session, Slot(path, session.recipe.seed)
        self._files = session.origin.files  # a child after a reload has none
        self._note_saved()
        self._reloader = Reloader(session, self._setup)
        self._adopt(session, reloaded=False)

    def _adopt(self, session: Session, reloaded: bool) -> None:
        self._session, self._paused, self._feed = session, False, PatchFeed()
        self._readouts = ()
        layers = {
            p.layer: p.cells for p in self._feed.take(session.world) if self._is_drawn(p.layer)
        }
        self.hand.drop_strokes()
        self.news.put(Opened(session.catalog, layers, reloaded))
        self._publish()

    def _keep_unsaved(self) -> Path | None:
        return self._slot.rescue(self._session) if self._unsaved else None

    def _stop(self) -> None:
        self._wish_over.set()
        self._running = False


def _fulfil(
    answer: "Future[Answer]", question: Callable[[threading.Event], Answer], over: threading.Event
) -> None:
    try:
        answer.set_result(question(over))
    except Exception as error:
        answer.set_exception(error)
