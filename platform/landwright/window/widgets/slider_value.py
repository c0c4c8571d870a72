"""An integer between limits, and its mapping to a position on a slider."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple


class SliderValue(NamedTuple):
    """The scale is logarithmic if the range starts above 0, or runs from 0 to over 100."""

    value: int
    low: int
    high: int
    step: int = 1

    @classmethod
    def of(cls, schema: Mapping[str, Any], value: Any) -> "SliderValue | None":
        """None if a slider does not suit this JSON Schema."""
        limited = {"minimum", "maximum"} <= schema.keys() and "enum" not in schema
        if not (limited and schema.get("type") == "integer" and value is not None):
            return None
        step = schema.get("multipleOf", 1)
        low, high = -(-schema["minimum"] // step) * step, schema["maximum"] // step * step
        return cls(value, low, high, step) if low < high else None

    @property
    def fraction(self) -> float:
        low, value, high = map(self._scaled, (self.low, self.value, self.high))
        return (value - low) / (high - low) if high > low else 0

    def at(self, fraction: float) -> int:
        low, high = self._scaled(self.low), self._scaled(self.high)
        value = low + (high - low) * min(max(fraction, 0), 1)
        value = math.expm1(value) if self._logarithmic else value
        return self._clamped(round(value / self.step) * self.step)

    def nudged(self, direction: int) -> int:
        value = self.at(self.fraction + direction / 24)
        return value if value != self.value else self._clamped(value + direction * self.step)

    @property
    def _logarithmic(self) -> bool:
        return self.low > 0 or (self.low == 0 and self.high > 100)

    def _scaled(self, value: int) -> float:
        return math.log1p(value) if self._logarithmic else value

    def _clamped(self, value: int) -> int:
        return min(max(value, self.low), self.high)
