"""Adjudicators in a worker of their own, which is the only one that is given the player's keys."""

from collections.abc import Callable, Mapping

from landwright.engine.blame import Halted
from landwright.engine.wishes.answer import Answer
from landwright.engine.wishes.wish import PlainWish
from landwright.mods.composition import ModSet
from landwright.worker import protocol
from landwright.worker.process import LOAD_PATIENCE, WorkerProcess, blamed


class AdjudicatorsInWorker:
    def __init__(self, modset: ModSet, cancelled: Callable[[], bool]) -> None:
        self._modset = modset
        self._worker = WorkerProcess(with_keys=True, cancelled=cancelled)

    def load(self) -> Mapping[str, int]:
        request = protocol.with_mods("load_adjudicators", self._modset)
        try:
            (answer,) = self._worker.ask(request, LOAD_PATIENCE)
        except Halted as halted:
            raise blamed(halted, "was stopped while loading") from None
        self._extra_s = answer.data
        return answer.data

    def judge(self, adjudicator: str, wish: PlainWish) -> Answer | None:
        request = protocol.with_wish(adjudicator, wish)
        answers = list(self._worker.ask(request, extra_s=self._extra_s[adjudicator]))
        return Answer.from_json(answers[0].data) if answers else None

    def close(self) -> None:
        self._worker.stop()
