"""The regions of the map that a system runs on."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from landwright.engine.constants import TILE
from landwright.engine.state.cells.grid import Grid, box_within
from landwright_sdk import Area

# Changing these changes the worlds of mods that `split`.
_STRIDE = 39  # by which the cuts move on each step: they visit every row, and are seldom near twice
_CALL_CELLS = 2048  # one more call of a step costs about as much as this many more cells


def regions(active: Iterable[Area], reach: int, size: int) -> list[Area]:
    """Grow each box by `reach`, and merge overlapping ones until none overlap. North first."""
    found: list[Area] = []
    for box in active:
        box = box.grown(reach).clipped(size)
        while touching := [other for other in found if _overlap(box, other)]:
            found = [other for other in found if other not in touching]
            box = _around([box, *touching])
        found.append(box)
    return sorted(found, key=_north_first)


def split_regions(grid: Grid, reach: int, step: int) -> list[Area]:
    """Like `regions`, but one that is mostly idle is cut into strips. `step` moves the cuts."""
    size, found = len(grid.cells), []
    for region in regions(grid.active(), reach, size):
        strips = [region]
        if _cost(strips) > 4 * TILE**2:
            strips = list(_strips(grid, region, reach, step * _STRIDE % TILE))
        found += strips if 4 * _cost(strips) <= 3 * _cost([region]) else [region]
    return sorted(found, key=_north_first)


def _strips(grid: Grid, region: Area, reach: int, cut: int) -> Iterator[Area]:
    """Between each two cuts, a box for each run of columns that is within reach of activity."""
    bands = defaultdict[int, list[list[int]]](list)
    for left, top, right, bottom in sorted(box for box in grid.active() if _overlap(box, region)):
        for first in range(top - reach - (top - reach - cut) % TILE, bottom + reach, TILE):
            if (runs := bands[first]) and left - reach < runs[-1][1] + reach:
                runs[-1][1] = max(runs[-1][1], right)
            else:
                runs.append([left, right])
    for first, runs in bands.items():
        band = Area(region.left, first, region.right, first + TILE)
        top, bottom = max(first - reach, region.top), min(first + TILE + reach, region.bottom)
        for left, right in runs:
            box = box_within(grid.cells, Area(left, top, right, bottom))
            if strip := box and box.grown(reach).clipped(len(grid.cells)).overlap(band):
                yield strip


def _cost(areas: Iterable[Area]) -> int:
    return sum((right - left) * (bottom - top) + _CALL_CELLS for left, top, right, bottom in areas)


def _overlap(a: Area, b: Area) -> bool:
    """Unlike `Area.overlap`, this builds no area. Every step asks it of many pairs."""
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def _around(areas: Iterable[Area]) -> Area:
    lefts, tops, rights, bottoms = zip(*areas, strict=True)
    return Area(min(lefts), min(tops), max(rights), max(bottoms))


def _north_first(area: Area) -> tuple[int, int]:
    return area.top, area.left
