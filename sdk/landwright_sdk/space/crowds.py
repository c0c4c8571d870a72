"""How many places lie within a distance of each of others, and where their centre is."""

import math
from typing import Any

import numpy as np

from ..cells import Cells
from .pairs import (
    FILLER,
    Groups,
    Pairs,
    all_squares,
    are_few,
    least_squares,
    most_squares,
    narrowed,
)
from .places import FAR, Mask, Places, Wide, coordinates, divided, number

_LEAF = 24


def count_near(places: Places, others: Places | None = None, *, within: int) -> Cells:
    """For each place, how many of `others` are no farther than `within`.

    With no `others`, it counts the same places, apart from itself.
    """
    return _totals(places, others, within, centres=False).ravel().astype(np.int32)


def centre_near(places: Places, others: Places | None = None, *, within: int) -> Cells:
    """The mean x and y of those that `count_near` counts, as two rows. They serve as `Places`.

    A place with none near gets its own x and y, so that `toward` and `away` give no step.
    """
    here: Wide = np.array(coordinates(places))
    totals = _totals(places, others, within, centres=True)
    counts, sums = totals[0], totals[1:]
    here += divided(sums - counts * here, np.maximum(counts, 1))
    return here.astype(np.int32)


def _totals(places: Places, others: Places | None, within: int, centres: bool) -> Wide:
    """A row of counts and, with `centres`, rows of the sums of x and of y."""
    x, y = coordinates(places)
    other_x, other_y = (x, y) if others is None else coordinates(others, "others")
    limit = number(within, "within", 0, FAR) ** 2
    weights = np.array([np.ones_like(other_x), other_x, other_y][: 3 if centres else 1])
    if are_few(len(x), len(other_x)):
        totals: Wide = weights @ (all_squares(x, y, other_x, other_y) <= limit).T
    elif _are_packed(here := np.array([x, y]), there := np.array([other_x, other_y]), limit):
        totals = _by_table(here, there, weights, limit)
    else:
        tally = _Tally(len(x), weights, limit)
        seekers = Groups.of(x, y, np.arange(len(x)))
        counted = (
            seekers if others is None else Groups.of(other_x, other_y, np.arange(len(other_x)))
        )
        for pairs in narrowed(seekers, counted, tally.add_groups, _LEAF):
            tally.add_members(pairs)
        totals = tally.totals[:, :-1]
    return totals - weights if others is None else totals


def _are_packed(here: Wide, there: Wide, limit: int) -> bool:
    """Whether all stand so close that a table of every point between them is the quickest way."""
    width, height = map(int, np.ptp(np.hstack([here, there]), 1) + 1)
    if limit >= width**2 + height**2 or max(width, height) > 1024:
        return False
    return (width * height) ** 3 < 2000 * len(here.T) ** 2 * len(there.T)  # where the costs cross


def _by_table(here: Wide, there: Wide, weights: Wide, limit: int) -> Wide:
    """Work out the totals at every point. A row of a disc is the difference of two running sums."""
    both = np.hstack([here, there])
    corner, (width, height) = both.min(1, keepdims=True), np.ptp(both, 1) + 1
    (x, y), (other_x, other_y) = here - corner, there - corner
    margin = min(math.isqrt(limit), width)
    kind: Any = np.int32 if abs(weights).sum(1).max() < 2**31 else np.int64
    sums = np.zeros((len(weights), height, width + 2 * margin + 1), kind)
    for table, weight in zip(sums, weights.astype(kind), strict=True):
        np.add.at(table, (other_y, other_x + margin + 1), weight)
    sums.cumsum(2, out=sums)
    totals = np.zeros((len(weights), height, width), kind)
    for south in range(min(math.isqrt(limit) + 1, height)):
        half = min(math.isqrt(limit - south**2), margin)
        left, right = margin - half, margin + half + 1
        chords = sums[..., right : right + width] - sums[..., left : left + width]
        totals[:, : height - south] += chords[:, south:]
        if south:
            totals[:, south:] += chords[:, :-south]
    return totals[:, y, x].astype(np.int64)


class _Tally:
    """For each seeker, the sums of the weights of the others that are near it."""

    def __init__(self, count: int, weights: Wide, limit: int) -> None:
        self.totals = np.zeros((len(weights), count + 1), np.int64)
        self._weights = np.pad(weights, [(0, 0), (0, 1)])  # a filler weighs nothing
        self._limit = limit

    def add_groups(self, pairs: Pairs) -> tuple[Mask, float]:
        """Add the groups that are wholly near, and leave open those that are partly so."""
        here, there = pairs.boxes()
        whole = most_squares(here, there) <= self._limit
        if whole.any():
            weights = self._weights.take(pairs.others.members[2], 1).sum(2)
            seeker, other = pairs.seeker.compress(whole), pairs.other.compress(whole)
            for totals, weight in zip(self.totals, weights, strict=True):
                sums = np.zeros(pairs.seekers.count, np.int64)
                np.add.at(sums, seeker, weight.take(other))
                totals[pairs.seekers.members[2]] += sums[:, None]
        kept = ~whole & (least_squares(here, there) <= self._limit)
        some = np.flatnonzero(kept)[:: len(kept) // 256 + 1]
        by_others = pairs.others.extents.take(pairs.other[some], 1).sum(0) + 1
        by_seekers = pairs.seekers.extents.take(pairs.seeker[some], 1).sum(0) + 1
        return kept, np.exp(np.log(by_others / by_seekers).sum() / max(len(some), 1))

    def add_members(self, pairs: Pairs) -> None:
        """Add place by place, in the narrowest type that holds a square less the limit."""
        here, there = pairs.boxes()
        spreads = most_squares(here, there) - least_squares(here, there)
        narrow, wide = spreads < 2**15, spreads >= 2**31
        for kind, fits in (np.int16, narrow), (np.int32, ~narrow & ~wide), (np.int64, wide):
            if fits.any():
                self._add_members(pairs.where(fits), kind)

    def _add_members(self, pairs: Pairs, kind: type[np.signedinteger[Any]]) -> None:
        beyond = np.int64(self._limit + 1).astype(kind)
        seeking_rows = np.ascontiguousarray(pairs.seekers.members[2].T)
        weights = self._weights.take(pairs.others.members[2].T, 1)
        real = np.ascontiguousarray(pairs.others.members[2].T != FILLER)
        for seeker, other, table in pairs.squares(kind):
            table -= beyond
            near = table < 0
            near &= real.take(other, 1)[:, None]
            rows = seeking_rows.take(seeker, 1).ravel()
            counts = near.view(np.uint8).sum(0, np.min_scalar_type(len(near)))
            np.add.at(self.totals[0], rows, counts.ravel().astype(np.int64))
            for totals, weight in zip(self.totals[1:], weights[1:], strict=True):
                np.add.at(
                    totals, rows, np.einsum("osp,op->sp", near, weight.take(other, 1)).ravel()
                )
