"""One game's adjudicators. They start at its first wish, and restart when the profile changes."""

import threading
from collections.abc import Iterator, Mapping

from landwright.base import advice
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

_NONE_ENABLED = f"no adjudicator is enabled. {advice.LIST_MODS()}"
_ALL_DECLINED = "no adjudicator would take this wish."
_WORKER_ENDED = "the process that runs adjudicators had ended. Wish again."


class Adjudication:
    def __init__(self, world_mods: ModSet, setup: Setup) -> None:
        self._world_mods, self._setup = world_mods, setup
        self._configuration: object = None
        self._pool: AdjudicatorPool | None = None
        self._closed = False
        self._lock = threading.Lock()
        self._cancel = threading.Event()

    def judge(self, wish: DetachedWish, only: str | None, cancel: threading.Event) -> Answer:
        """Ask each adjudicator in turn, or `only` one. Any thread may call this."""
        with self._lock:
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
        with self._lock:
            self._stop()

    def _judge(self, wish: DetachedWish, only: str | None) -> Answer:
        if self._closed:
            raise Cancelled
        names = (pool := self._current_pool(wish)).names
        for name in [resolve("adjudicator", only, names)] if only else names:
            if answer := pool.judge(name, wish):
                return answer
        reason = _ALL_DECLINED if names else _NONE_ENABLED
        return Answer(wish.text, reason=reason, trouble="no_answer")

    def _current_pool(self, wish: DetachedWish) -> AdjudicatorPool:
        enabled = self._setup.enabled()
        modset = enabled.for_wishes(self._world_mods, wish.catalog.adjudicating)
        # Permissions apply only in a worker. In this process, a mod can do all that the caller can.
        allowed = enabled.allowed(modset) if self._setup.isolated else {}
        configuration = modset.composition, modset.local_settings, modset.notes, allowed
        if self._pool is None or configuration != self._configuration:
            self._stop()
            for note in (*modset.notes, *_missing_permission_notes(modset, allowed)):
                self._setup.note(note)
            self._pool = AdjudicatorPool(modset, allowed, self._start, self._setup.note)
            self._configuration = configuration
        return self._pool

    def _start(self, modset: ModSet, permission: Permission) -> Adjudicators:
        if self._setup.isolated:
            return AdjudicatorsInWorker(modset, permission, self._is_cancelled)
        return AdjudicatorsInProcess(modset)

    def _is_cancelled(self) -> bool:
        return self._closed or self._cancel.is_set()

    def _stop(self) -> None:
        pool, self._pool = self._pool, None
        if pool:
            pool.close()


def _missing_permission_notes(modset: ModSet, allowed: Mapping[str, Permission]) -> Iterator[str]:
    for mod in modset.mods:
        if mod.id in allowed and (lacking := mod.manifest.permissions - allowed[mod.id]):
            yield f"{mod} asks for {lacking}. {advice.ALLOW(mod=mod.id, hash=mod.hash[:11])}"


def _answer_for(error: BaseException, text: str) -> Answer | None:
    """Turn an adjudicator's failure into an answer, so that it does not stop the game."""
    match error:
        case Cancelled():
            return Answer(text, reason="it was cancelled.", trouble="no_answer")
        case Halted(who=""):
            return Answer(text, reason=_WORKER_ENDED, trouble="no_answer")
        case Halted(who=who):
            return Answer(text, who, reason=str(error), trouble="fault", mod=error.mod)
        case LandwrightError() if error.details.get("key") != "adjudicator":
            return Answer(text, reason=str(error), trouble="no_answer")
    return None
