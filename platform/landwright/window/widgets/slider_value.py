"""A whole number between limits, as a slider has it."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple


class SliderValue(NamedTuple):
    """Its travel is logarithmic unless its range is short or reaches below zero."""

    value: int
    low: int
    high: int
    step: int = 1

    @classmethod
    def of(cls, schema: Mapping[str, Any], value: Any) -> "SliderValue | None":
        limited = {"minimum", "maximum"} <= schema.keys() and "enum" not in schema
        if not (limited and schema.get("type") == "integer" and value is not None):
            return None
        step = schema.get("multipleOf", 1)
        low, high = -(-schema["minimum"] // step) * step, schema["maximum"] // step * step
        return cls(value, low, high, step) if low < high else None

    @property
    def fraction(self) -> float:
        low, value, high = map(self._travel, (self.low, self.value, self.high))
        return (value - low) / (high - low) if high > low else 0

    def at(self, fraction: float) -> int:
        low, high = self._travel(self.low), self._travel(self.high)
        value = low + (high - low) * min(max(fraction, 0), 1)
        value = math.expm1(value) if self._logarithmic else value
        return self._allowed(round(value / self.step) * self.step)

    def nudged(self, direction: int) -> int:
        value = self.at(self.fraction + direction / 24)
        return value if value != self.value else self._allowed(value + direction * self.step)

    @property
    def _logarithmic(self) -> bool:
        return self.low > 0 or (self.low == 0 and self.high > 100)

    def _travel(self, value: int) -> float:
        return math.log1p(value) if self._logarithmic else value

    def _allowed(self, value: int) -> int:
        return min(max(value, self.low), self.high)
