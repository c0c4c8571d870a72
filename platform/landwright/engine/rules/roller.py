"""The dice as one transaction sees them, with the record of its rolls."""

import operator
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from landwright.base import canonical
from landwright.engine.blame import Mistake
from landwright.engine.constants import MAX_ROLLS_BYTES
from landwright.engine.loading.dice import DiceResult
from landwright.engine.loading.registry import Registry
from landwright_sdk import HOPELESS, Check, Roll, Stream


class TransactionDice:
    """The SDK's `Roller`. Each roll has its own random stream, keyed by its number."""

    def __init__(self, registry: Registry, rng: Stream, rolls: list[Check | Roll]) -> None:
        self._dice, self._watch = registry.dice, registry.watch
        self._rng, self._rolls, self._bytes = rng, rolls, 0

    def check(self, difficulty: int) -> Check:
        if not (hasattr(difficulty, "__index__") and 0 <= difficulty <= HOPELESS):
            raise Mistake(
                f"a difficulty is in thousandths, a whole number from 0 to {HOPELESS}, "
                f"not {difficulty!r}"
            )
        return self._record(self._throw("check", self._dice.check, operator.index(difficulty)))

    def roll(self, notation: str) -> Roll:
        if not isinstance(notation, str):
            raise Mistake(f"roll takes text, such as '3d6+2', not {notation!r}")
        return self._record(self._throw("roll", self._dice.roll, notation))

    def _throw(
        self, name: str, function: Callable[[Stream, Any], DiceResult], argument: object
    ) -> DiceResult:
        self._watch.enter(self._dice.ids.get(name, name), "dice")
        try:
            return function(self._rng.fork(len(self._rolls)), argument)
        finally:
            self._watch.leave()

    def _record(self, result: DiceResult) -> DiceResult:
        self._bytes += len(canonical.dumps(asdict(result))) + 1
        if self._bytes > MAX_ROLLS_BYTES:
            raise Mistake(
                f"its rolls take over {MAX_ROLLS_BYTES:,} bytes to record. Roll less, or use "
                "`deed.rng` for randomness that the player need not see"
            )
        self._rolls.append(result)
        return result
