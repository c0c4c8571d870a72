"""Where a system runs."""

from collections.abc import Iterable

from landwright_sdk import Area


def regions(active: Iterable[Area], reach: int, size: int) -> list[Area]:
    """Each box grown by `reach`, and joined with those it overlaps until none do. North first."""
    found: list[Area] = []
    for box in active:
        box = box.grown(reach).clipped(size)
        while touching := [other for other in found if box.overlap(other)]:
            found = [other for other in found if other not in touching]
            lefts, tops, rights, bottoms = zip(box, *touching, strict=True)
            box = Area(min(lefts), min(tops), max(rights), max(bottoms))
        found.append(box)
    return sorted(found, key=lambda area: (area.top, area.left))
