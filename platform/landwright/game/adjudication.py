"""The adjudicators that serve one game. They start with its first wish, and follow the profile."""

import threading
from collections.abc import Iterator, Mapping

from landwright.base.errors import LandwrightError
from landwright.engine.blame import Halted
from landwright.engine.catalog import resolve
from landwright.engine.wishes.adjudicators import Adjudicators, AdjudicatorsInProcess
from landwright.engine.wishes.answer import Answer
from landwright.engine.wishes.wish import DetachedWish
from landwright.mods.composition import ModSet
from landwright.mods.content.permission import Permission
from landwright.worker.adjudicator_pool import AdjudicatorPool
from landwright.worker.adjudicators import AdjudicatorsInWorker
from landwright.worker.connection import Cancelled
from landwright.worker.setup import Setup

_NOBODY = "no adjudicator is enabled. `landwright mod list` shows the mods that are installed."
_NO_TAKER = "no adjudicator would take this wish."
_GONE = "the process that runs adjudicators had ended. Wish again."


class Adjudication:
    def __init__(self, world: ModSet, setup: Setup) -> None:
        self._world, self._setup = world, setup
        self._chosen: object = None
        self._running: AdjudicatorPool | None = None
        self._closed = False
        self._turn = threading.Lock()
        self._cancel = threading.Event()

    def judge(self, wish: DetachedWish, only: str | None, cancel: threading.Event) -> Answer:
        """Ask each adjudicator in turn, or `only` one. Any thread may call this."""
        with self._turn:
            self._cancel = cancel
            try:
                return self._judge(wish, only)
            except BaseException as error:
                self._stop()
                if answer := _answer_for(error, wish.text):
                    return answer
                raise

    def close(self) -> None:
        self._closed = True
        with self._turn:
            self._stop()

    def _judge(self, wish: DetachedWish, only: str | None) -> Answer:
        if self._closed:
            raise Cancelled
        names = (running := self._started(wish)).names
        for name in [resolve("adjudicator", only, names)] if only else names:
            if answer := running.judge(name, wish):
                return answer
        return Answer(wish.text, reason=_NO_TAKER if names else _NOBODY, trouble="no_answer")

    def _started(self, wish: DetachedWish) -> AdjudicatorPool:
        enabled = self._setup.enabled()
        modset = enabled.for_wishes(self._world, wish.catalog.adjudicating)
        # In the caller's own process, every mod has all that the caller has.
        allowed = enabled.allowed(modset) if self._setup.isolated else {}
        chosen = modset.composition, modset.local_settings, modset.notes, allowed
        if self._running is None or chosen != self._chosen:
            self._stop()
            for note in (*modset.notes, *_wanting(modset, allowed)):
                self._setup.note(note)
            self._running = AdjudicatorPool(modset, allowed, self._start, self._setup.note)
            self._chosen = chosen
        return self._running

    def _start(self, modset: ModSet, permission: Permission) -> Adjudicators:
        if self._setup.isolated:
            return AdjudicatorsInWorker(modset, permission, self._is_cancelled)
        return AdjudicatorsInProcess(modset)

    def _is_cancelled(self) -> bool:
        return self._closed or self._cancel.is_set()

    def _stop(self) -> None:
        running, self._running = self._running, None
        if running:
            running.close()


def _wanting(modset: ModSet, allowed: Mapping[str, Permission]) -> Iterator[str]:
    for mod in modset.mods:
        if mod.id in allowed and (lacking := mod.manifest.permissions - allowed[mod.id]):
            allow = f"landwright mod allow {mod.id} --version {mod.hash[:11]}"
            yield f"{mod} asks for {lacking}. To give that, run `{allow}`."


def _answer_for(error: BaseException, text: str) -> Answer | None:
    """Nothing that goes wrong with adjudicators may stop the game."""
    match error:
        case Cancelled():
            return Answer(text, reason="it was cancelled.", trouble="no_answer")
        case Halted(who=""):
            return Answer(text, reason=_GONE, trouble="no_answer")
        case Halted(who=who):
            return Answer(text, who, reason=str(error), trouble="fault", mod=error.mod)
        case LandwrightError() if error.details.get("key") != "adjudicator":
            return Answer(text, reason=str(error), trouble="no_answer")
    return None
