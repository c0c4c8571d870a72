"""The adjudicators that serve one game. They start with its first wish, and follow the profile."""

import threading
from collections.abc import Mapping

from landwright.engine.adjudicators import Adjudicators, AdjudicatorsInProcess
from landwright.engine.answer import Answer
from landwright.engine.blame import Halted
from landwright.engine.catalog import mod_of, resolve
from landwright.engine.wish import PlainWish
from landwright.errors import LandwrightError, ModFault
from landwright.mods.composition import ModSet
from landwright.saves import Setup
from landwright.worker.adjudicators import AdjudicatorsInWorker
from landwright.worker.process import Cancelled

_NOBODY = "no adjudicator is enabled. `landwright mod list` shows the mods that are installed."
_NO_TAKER = "no adjudicator would take this wish."
_GONE = "the process that runs adjudicators had ended. Wish again."


class Adjudication:
    def __init__(self, world: ModSet, setup: Setup) -> None:
        self._world, self._setup = world, setup
        self._chosen: object = None
        self._running: Adjudicators | None = None
        self._timeouts_s: Mapping[str, int] = {}
        self._turn = threading.Lock()
        self._cancel = threading.Event()

    def judge(self, wish: PlainWish, only: str | None, cancel: threading.Event) -> Answer:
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
        self._cancel.set()
        with self._turn:
            self._stop()

    def _judge(self, wish: PlainWish, only: str | None) -> Answer:
        running, timeouts_s = self._started(wish), self._timeouts_s
        for name in [resolve("adjudicator", only, timeouts_s)] if only else timeouts_s:
            if answer := running.judge(name, wish, timeouts_s[name]):
                return answer
        return Answer(wish.text, reason=_NO_TAKER if timeouts_s else _NOBODY, trouble="no_answer")

    def _started(self, wish: PlainWish) -> Adjudicators:
        modset = self._setup.enabled().for_wishes(self._world, wish.catalog.adjudicating)
        chosen = modset.composition, modset.local_settings, modset.notes
        if self._running is None or chosen != self._chosen:
            self._stop()
            for note in modset.notes:
                self._setup.note(note)
            if self._setup.isolated:
                self._running = AdjudicatorsInWorker(modset, lambda: self._cancel.is_set())
            else:
                self._running = AdjudicatorsInProcess(modset)
            self._chosen, self._timeouts_s = chosen, self._running.load()
        return self._running

    def _stop(self) -> None:
        running, self._running = self._running, None
        if running:
            running.close()


def _answer_for(error: BaseException, text: str) -> Answer | None:
    """Nothing that goes wrong with adjudicators may stop the game."""
    match error:
        case Cancelled():
            return Answer(text, reason="it was cancelled.", trouble="no_answer")
        case Halted(who=""):
            return Answer(text, reason=_GONE, trouble="no_answer")
        case Halted(who=who):
            return Answer(text, who, reason=str(error), trouble="fault", mod=mod_of(who))
        case ModFault():
            return Answer(text, reason=str(error), trouble="fault", mod=error.details["mod"])
        case LandwrightError() if error.details.get("key") != "adjudicator":
            return Answer(text, reason=str(error), trouble="no_answer")
    return None
