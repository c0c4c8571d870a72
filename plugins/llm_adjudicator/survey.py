"""Named places, and the cells that they stand for. Models are bad at coordinates.

Floats are safe here: what an adjudicator works out is recorded, and never worked out again.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from landwright_sdk import CELL, Refusal, Wish

Mask = NDArray[np.bool_]

CENTRE, PEAK, LAKE, COAST, SEA = "centre", "highest peak", "largest lake", "coast", "sea"
CURSOR = "cursor"

_SLANT = math.sqrt(0.5)
COMPASS = {
    "north": (0.0, -1.0),
    "northeast": (_SLANT, -_SLANT),
    "east": (1.0, 0.0),
    "southeast": (_SLANT, _SLANT),
    "south": (0.0, 1.0),
    "southwest": (-_SLANT, _SLANT),
    "west": (-1.0, 0.0),
    "northwest": (-_SLANT, -_SLANT),
}
REGIONS = {CENTRE: (0.0, 0.0), **COMPASS}

_LEAST_LAKE = 4
_WIDEST_USUAL = 36  # so that a huge mountain still fits a wish's budget


class Spot(NamedTuple):
    x: float
    y: float
    extent: float = 0
    """Roughly its radius."""


class Survey:
    def __init__(self, wish: Wish) -> None:
        self.size, self.cursor, self._stride = wish.size, wish.cursor, wish.stride
        self.usual = min(self.size / 12, _WIDEST_USUAL)
        """The radius of a wish that names no size."""
        self._heights = wish.layer("height")
        axis = np.arange(0, self.size, self._stride)
        self._x, self._y = np.meshgrid(axis, axis)
        self._dry = self._heights >= 0
        self._sea = np.zeros_like(self._dry)
        self._lakes: list[Spot] = []
        for rows, columns in _bodies(~self._dry):
            if {0, len(self._dry) - 1} & {*rows, *columns}:
                self._sea[rows, columns] = True
            elif len(rows) >= _LEAST_LAKE:
                self._lakes.append(self._lake(rows, columns))
        wet = np.pad(self._sea, 1)
        self._coast = self._dry & (wet[:-2, 1:-1] | wet[2:, 1:-1] | wet[1:-1, :-2] | wet[1:-1, 2:])

    @property
    def landmarks(self) -> list[str]:
        """Those that this land has."""
        hilly = self._heights.max() > max(self._heights.min(), 0)
        found = {PEAK: hilly, LAKE: self._lakes, COAST: self._coast.any(), SEA: self._sea.any()}
        return [name for name, there in (found | {CURSOR: self.cursor}).items() if there]

    def find(self, place: str, within: str | None = None, afloat: bool = False) -> Spot:
        """A region, or a landmark `within` one. A region's spot is dry, unless `afloat`."""
        if place in REGIONS:
            fit = self._region(place) & (~self._dry if afloat else self._dry)
            return self._nearest(fit, self._middle(place))._replace(extent=self.usual)
        if place not in self.landmarks:
            missing = "nothing is pointed at" if place == CURSOR else f"this land has no {place}"
            raise Refusal(f"{missing.replace('largest ', '')}. Name a region, such as the north.")
        if place == PEAK:
            region = self._region(within) if within else np.ones_like(self._dry)
            top = region & (self._heights == self._heights[region].max())
            return self._nearest(top, self._middle(CENTRE))._replace(extent=0.6 * self.usual)
        if place == LAKE:
            if within:
                return min(self._lakes, key=lambda lake: _apart(lake, self._middle(within)))
            return max(self._lakes, key=lambda lake: lake.extent)
        if place == CURSOR and self.cursor:
            return Spot(*self.cursor)
        return self._shore(within) if place == COAST else self._offshore(within)

    def height_at(self, spot: Spot) -> int:
        x, y = self.cell(spot)
        return int(self._heights[y // self._stride, x // self._stride])

    def ground_around(self, spot: Spot, radius: float) -> int:
        """The middling height there. It is dry if the spot is."""
        near = np.hypot(self._x - spot.x, self._y - spot.y) <= radius
        heights = self._heights[near & (self._dry == (self.height_at(spot) >= 0))]
        return int(np.median(heights)) if len(heights) else self.height_at(spot)

    def cell(self, spot: Spot) -> tuple[int, int]:
        """The nearest cell of the map."""
        x, y = (min(max(round(n), 0), self.size - 1) for n in spot[:2])
        return x, y

    def on_coast(self, spot: Spot) -> Spot:
        return self._nearest(self._coast, spot)

    def at_sea(self, spot: Spot) -> Spot:
        return self._nearest(self._sea, spot)

    def region_of(self, spot: Spot) -> str:
        return min(REGIONS, key=lambda region: _apart(spot, self._middle(region)))

    def lines(self) -> Iterator[str]:
        """The land in a few words."""
        for region in REGIONS:
            heights = self._heights[self._region(region)]
            dry = heights[heights >= 0]
            rise = f", up to {int(dry.max()) // CELL} cells high" if len(dry) else ""
            yield f"{region}: {100 * len(dry) // len(heights)}% land{rise}"
        for name in self.landmarks:
            shore = name in (COAST, SEA)
            yield f"{name}: " + (
                "by side" if shore else f"in the {self.region_of(self.find(name))}"
            )

    def _middle(self, region: str) -> Spot:
        east, south = REGIONS[region]
        return Spot(self.size * (0.5 + 0.29 * east), self.size * (0.5 + 0.29 * south))

    def _region(self, region: str) -> Mask:
        """A ninth of the map."""
        east, south = np.sign(REGIONS[region]) + 1
        inside: Mask = (3 * self._x // self.size == east) & (3 * self._y // self.size == south)
        return inside

    def _nearest(self, mask: Mask, spot: Spot) -> Spot:
        if not mask.any():
            return spot
        x, y = self._x[mask], self._y[mask]
        best = np.hypot(x - spot.x, y - spot.y).argmin()
        return Spot(int(x[best]), int(y[best]))

    def _shore(self, side: str | None) -> Spot:
        if side not in COMPASS and self.cursor:
            return self.on_coast(Spot(*self.cursor))
        east, south = COMPASS.get(side or "", COMPASS["south"])
        x, y = self._x[self._coast], self._y[self._coast]
        across, down = x - self.size / 2, y - self.size / 2
        best = (across * east + down * south - 2 * abs(across * south - down * east)).argmax()
        return Spot(int(x[best]), int(y[best]))

    def _offshore(self, side: str | None) -> Spot:
        if not self._coast.any():
            return self._nearest(self._sea, self._middle(side or CENTRE))
        shore, middle = self._shore(side), self._middle(CENTRE)
        further = 1 + self.usual / max(_apart(shore, middle), 1)
        out = Spot(*(m + (s - m) * further for s, m in zip(shore[:2], middle[:2], strict=True)))
        return self._nearest(self._sea, out)

    def _lake(self, rows: list[int], columns: list[int]) -> Spot:
        y, x = np.array(rows) * self._stride, np.array(columns) * self._stride
        best = np.hypot(x - x.mean(), y - y.mean()).argmin()  # a crescent's mean is dry
        return Spot(int(x[best]), int(y[best]), math.sqrt(len(rows) / math.pi) * self._stride)


def _apart(one: Spot, other: Spot) -> float:
    return math.dist(one[:2], other[:2])


def _bodies(water: Mask) -> Iterator[tuple[list[int], list[int]]]:
    """The rows and columns of each connected body of water."""
    cells = [(y, x) for y, x in np.argwhere(water).tolist()]
    unseen = set(cells)
    for start in cells:
        if start in unseen:
            unseen.remove(start)
            body = [start]
            for y, x in body:
                for near in ((y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)):
                    if near in unseen:
                        unseen.remove(near)
                        body.append(near)
            yield [y for y, _ in body], [x for _, x in body]
