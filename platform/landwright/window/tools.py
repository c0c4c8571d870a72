"""The verb in the player's hand, and how it is set."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from landwright.engine.catalog import Catalog, VerbCard
from landwright.engine.params import Params
from landwright.engine.snapshot import Snapshot
from landwright.mods.profile import DEFAULT_VERB

RADIUS = " radius"  # no parameter of a mod's is likely to start with a space
_GROUND_HEIGHT = "ground-height"


class Dial(NamedTuple):
    """A whole number between limits. Its travel is logarithmic where that is possible."""

    name: str
    value: int
    low: int
    high: int
    step: int = 1

    @property
    def share(self) -> float:
        if self.low > 0:
            return math.log(self.value / self.low) / math.log(self.high / self.low)
        return (self.value - self.low) / (self.high - self.low)

    def at(self, share: float) -> int:
        share, low, high = min(max(share, 0), 1), self.low, self.high
        value = low * (high / low) ** share if low > 0 else low + (high - low) * share
        return self._allowed(round(value / self.step) * self.step)

    def nudged(self, direction: int) -> int:
        value = self.at(self.share + direction / 24)
        return value if value != self.value else self._allowed(value + direction * self.step)

    def _allowed(self, value: int) -> int:
        return min(max(value, self.low), self.high)


class Tools:
    def __init__(self, catalog: Catalog, before: "Tools | None" = None) -> None:
        first_mod = DEFAULT_VERB.partition(":")[0] + ":"
        self.verbs = sorted(catalog.verbs.values(), key=lambda v: not v.id.startswith(first_mod))
        self.verb: VerbCard | None = catalog.verbs.get(DEFAULT_VERB, next(iter(self.verbs), None))
        self._radius: int | None = None
        self._params: dict[str, dict[str, int]] = {card.id: {} for card in self.verbs}
        if before:
            self.verb = catalog.verbs.get(before.verb.id if before.verb else "", self.verb)
            self._radius = before._radius
            for old in before.verbs:
                if (card := catalog.verbs.get(old.id)) and card.params == old.params:
                    self._params[card.id] = before._params[card.id]

    def choose(self, index: int) -> None:
        if index < len(self.verbs):
            self.verb = self.verbs[index]

    @property
    def radius(self) -> int:
        return min(self._radius or self.verb.radius, self.verb.reach) if self.verb else 0

    def dials(self) -> tuple[Dial, ...]:
        """The radius, then each parameter that is a whole number between two limits."""
        if self.verb is None:
            return ()
        chosen = self._params[self.verb.id]
        dials = [Dial(RADIUS, self.radius, 1, self.verb.reach)] * (self.verb.aim != "map") + [
            _dial(name, rules, chosen.get(name, rules["default"]))
            for name, rules in self.verb.params.items()
            if rules.get("type") == "integer"
            and {"minimum", "maximum"} <= rules.keys()
            and "enum" not in rules
        ]
        return tuple(dial for dial in dials if dial.low < dial.high)

    def turn(self, name: str, value: int) -> None:
        if name == RADIUS:
            self._radius = value
        elif self.verb and name in self.verb.params:
            self._params[self.verb.id][name] = value

    def nudge_radius(self, direction: int) -> None:
        for dial in self.dials():
            if dial.name == RADIUS:
                self.turn(RADIUS, dial.nudged(direction))

    def nudge_parameter(self, direction: int) -> None:
        """Turn the verb's first parameter by one notch."""
        if dial := next((dial for dial in self.dials() if dial.name != RADIUS), None):
            self.turn(dial.name, dial.nudged(direction))

    def aim(self, cells: Sequence[tuple[int, int]], ground: int) -> Snapshot:
        """`ground` is the height at which the stroke began."""
        if self.verb is None or not cells:
            return Snapshot()
        sampled = {
            name: min(max(ground, rules.get("minimum", ground)), rules.get("maximum", ground))
            for name, rules in self.verb.params.items()
            if rules.get("format") == _GROUND_HEIGHT
        }
        params = Params(sampled | self._params[self.verb.id])
        return Snapshot(targets=tuple(cells), verb=self.verb.id, radius=self.radius, params=params)


def _dial(name: str, rules: Mapping[str, Any], value: int) -> Dial:
    step = rules.get("multipleOf", 1)
    return Dial(
        name, value, -(-rules["minimum"] // step) * step, rules["maximum"] // step * step, step
    )
