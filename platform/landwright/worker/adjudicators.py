"""Adjudicators in a worker of their own, which is the only one that is given the player's keys."""

from collections.abc import Callable, Mapping

from landwright.engine.blame import Halted
from landwright.engine.snapshot import Snapshot
from landwright.engine.wishes.answer import Answer
from landwright.engine.wishes.wish import PlainWish
from landwright.mods.composition import ModSet
from landwright.replay import inputs
from landwright.worker import protocol
from landwright.worker.child import Child
from landwright.worker.process import LOAD_PATIENCE, WorkerProcess, blamed
from landwright.worker.protocol import Message


class AdjudicatorsInWorker:
    def __init__(self, modset: ModSet, cancelled: Callable[[], bool]) -> None:
        self._modset = modset
        self._worker = WorkerProcess(Child(with_keys=True), cancelled)

    def load(self) -> Mapping[str, int]:
        request = protocol.with_mods("load_adjudicators", self._modset)
        try:
            (self._extra_s,) = self._worker.ask(request, lambda a: dict(a.data), LOAD_PATIENCE)
        except Halted as halted:
            raise blamed(halted, "was stopped while loading") from None
        return self._extra_s

    def judge(self, adjudicator: str, wish: PlainWish) -> Answer | None:
        request = protocol.with_wish(adjudicator, wish)
        answers = list(self._worker.ask(request, _read, extra_s=self._extra_s[adjudicator]))
        return answers[0] if answers else None

    def close(self) -> None:
        self._worker.stop()


def _read(message: Message) -> Answer:
    answer = Answer.from_json(message.data)
    if answer.proposal:  # it must be one that a file could hold
        inputs.decode(inputs.encode(inputs.Run(1, 1, Snapshot(answer=answer))))
    return answer
