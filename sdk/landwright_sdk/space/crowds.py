"""How many places lie within a distance of each of others, and where their centre is."""

import numpy as np
from numpy.typing import NDArray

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
from .places import FAR, Places, Wide, coordinates, divided, number


def count_near(places: Places, others: Places | None = None, *, within: int) -> Cells:
    """For each place, how many of `others` are no farther than `within`.

    With no `others`, it counts the same places, apart from itself.
    """
    return _totals(places, others, within, offsets=False).ravel().astype(np.int32)


def centre_near(places: Places, others: Places | None = None, *, within: int) -> Cells:
    """The mean x and y of those that `count_near` counts, as two rows. They serve as `Places`.

    A place with none near gets its own x and y, so that `toward` and `away` give no step.
    """
    here: Wide = np.array(coordinates(places))
    totals = _totals(places, others, within, offsets=True)
    counts, sums = totals[0], totals[1:]
    here += divided(sums - counts * here, np.maximum(counts, 1))
    return here.astype(np.int32)


def _totals(places: Places, others: Places | None, within: int, offsets: bool) -> Wide:
    """A row of counts and, with `offsets`, rows of the sums of x and of y."""
    x, y = coordinates(places)
    other_x, other_y = (x, y) if others is None else coordinates(others, "others")
    limit = number(within, "within", 0, FAR) ** 2
    weights = np.array([np.ones_like(other_x), other_x, other_y][: 3 if offsets else 1])
    if are_few(len(x), len(other_x)):
        totals: Wide = weights @ (all_squares(x, y, other_x, other_y) <= limit).T
    else:
        tally = _Tally(len(x), weights, limit)
        seekers = Groups.of(x, y, np.arange(len(x)))
        counted = (
            seekers if others is None else Groups.of(other_x, other_y, np.arange(len(other_x)))
        )
        for pairs in narrowed(seekers, counted, tally.add_groups):
            tally.add_members(pairs)
        totals = tally.totals[:, :-1]
    return totals - weights if others is None else totals


class _Tally:
    """For each seeker, the sums of the weights of the others that are near it."""

    def __init__(self, count: int, weights: Wide, limit: int) -> None:
        self.totals = np.zeros((len(weights), count + 1), np.int64)
        self._weights = np.pad(weights, [(0, 0), (0, 1)])  # a filler weighs nothing
        self._limit = limit

    def add_groups(self, pairs: Pairs) -> tuple[NDArray[np.bool_], float]:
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
        by_others = pairs.others.extents.take(pairs.other[some], 1).sum()
        return kept, by_others / (pairs.seekers.extents.take(pairs.seeker[some], 1).sum() + 1)

    def add_members(self, pairs: Pairs) -> None:
        # A square that has wrapped around still shows its side of the limit, if it is near that.
        here, there = pairs.boxes()
        spread = (most_squares(here, there) - least_squares(here, there)).max()
        kind = np.int16 if spread < 2**15 else np.int32 if spread < 2**31 else np.int64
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
