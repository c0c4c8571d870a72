"""The regions of the map that a system runs on."""

from collections.abc import Iterable

from landwright_sdk import Area


def regions(active: Iterable[Area], reach: int, size: int) -> list[Area]:
    """Grow each box by `reach`, and merge overlapping ones until none overlap. North first."""
    found: list[Area] = []
    for box in active:
        box = box.grown(reach).clipped(size)
        while touching := [other for other in found if box.overlap(other)]:
            found = [other for other in found if other not in touching]
            lefts, tops, rights, bottoms = zip(box, *touching, strict=True)
            box = Area(min(lefts), min(tops), max(rights), max(bottoms))
        found.append(box)
    return sorted(found, key=lambda area: (area.top, area.left))
