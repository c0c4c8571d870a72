"""The adjudicators that serve one game. They start with its first wish, and follow the profile."""

import threading

from landwright.engine.blame import Halted
from landwright.engine.catalog import mod_of, resolve
from landwright.engine.wishes.adjudicators import Adjudicators, AdjudicatorsInProcess
from landwright.engine.wishes.answer import Answer
from landwright.engine.wishes.wish import PlainWish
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
        self._names: list[str] = []
        self._closed = False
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
        self._closed = True
        with self._turn:
            self._stop()

    def _judge(self, wish: PlainWish, only: str | None) -> Answer:
        if self._closed:
            raise Cancelled
        running, names = self._started(wish), self._names
        for name in [resolve("adjudicator", only, names)] if only else names:
            if answer := running.judge(name, wish):
                return answer
        return Answer(wish.text, reason=_NO_TAKER if names else _NOBODY, trouble="no_answer")

    def _started(self, wish: PlainWish) -> Adjudicators:
        modset = self._setup.enabled().for_wishes(self._world, wish.catalog.adjudicating)
        chosen = modset.composition, modset.local_settings, modset.notes
        if self._running is not None and chosen == self._chosen:
            return self._running
        self._chosen = chosen
        for note in modset.notes:
            self._setup.note(note)
        while True:
            try:
                return self._start(modset)
            except ModFault as fault:  # a world is tied to its mods, so one must not end all wishes
                self._setup.note(f"Wishes go on without {fault.details['mod']}. {fault}")
                modset = modset.without(fault.details["mod"])

    def _start(self, modset: ModSet) -> Adjudicators:
        self._stop()
        if self._setup.isolated:
            self._running = AdjudicatorsInWorker(modset, self._is_cancelled)
        else:
            self._running = AdjudicatorsInProcess(modset)
        self._names = list(self._running.load())
        return self._running

    def _is_cancelled(self) -> bool:
        return self._closed or self._cancel.is_set()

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
        case LandwrightError() if error.details.get("key") != "adjudicator":
            return Answer(text, reason=str(error), trouble="no_answer")
    return None
