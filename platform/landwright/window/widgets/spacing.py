"""Finding room for a panel among those that are already placed. All sizes are in pixels."""

from collections.abc import Iterable
from typing import NamedTuple


class Rect(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    def overlaps(self, other: "Rect") -> bool:
        across = self.left < other.left + other.width and other.left < self.left + self.width
        return across and self.top < other.top + other.height and other.top < self.top + self.height


def free_spans(lane: Rect, taken: Iterable[Rect], gap: int) -> list[tuple[int, int]]:
    """The top and the bottom of each stretch of `lane` that is a `gap` clear of all `taken`."""
    left, right = lane.left - gap // 2, lane.left + lane.width + gap // 2
    crossing = (one for one in taken if one.left < right and left < one.left + one.width)
    spans, top = [], lane.top
    for one in sorted(crossing, key=lambda one: one.top):
        spans.append((top, one.top - gap))
        top = max(top, one.top + one.height + gap)
    spans.append((top, lane.top + lane.height))
    return [(top, bottom) for top, bottom in spans if top < bottom]


def nearest_top(spans: Iterable[tuple[int, int]], wanted: int, height: int) -> int | None:
    """Where something so high fits in one of the spans, with its top nearest to `wanted`."""
    tops = (min(max(wanted, top), end - height) for top, end in spans if end - top >= height)
    return min(tops, key=lambda top: abs(top - wanted), default=None)
