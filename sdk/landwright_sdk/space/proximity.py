"""The nearest of some places to each of others."""

from functools import partial
from typing import NamedTuple

import numpy as np

from ..cells import Cells
from ..maths import sqrt
from .pairs import (
    FILLER,
    Groups,
    Pairs,
    all_squares,
    are_few,
    least_squares,
    most_squares,
    narrowed,
    squared,
)
from .places import FAR, Mask, Places, Wide, coordinates, number

_NONE = 2**63 - 1  # the squared distance to nothing
_LEAF = 16


class Nearest(NamedTuple):
    """What `nearest` found, with one item for each seeker. It serves as `Places` too."""

    found: Mask
    """Whether there is one."""
    row: Cells
    """Its index among the others, or -1. Use `row[found]` to index their columns."""
    distance: Cells
    """How far it is, rounded down, or 2**31 - 1."""
    x: Cells
    """Its x, or the seeker's own, so that `toward` and `away` give no step."""
    y: Cells
    """Its y, or the seeker's own."""


def nearest(places: Places, others: Places | None = None, *, within: int | None = None) -> Nearest:
    """For each place, the nearest of `others` that is no farther than `within`.

    With no `others`, it is the nearest of the same places, never itself. Ties go to the lowest row.
    """
    x, y = coordinates(places)
    other_x, other_y = (x, y) if others is None else coordinates(others, "others")
    limit = (FAR if within is None else number(within, "within", 0, FAR)) ** 2
    if not len(x) or not len(other_x):
        squares, rows = np.full((2, len(x)), _NONE)
    elif are_few(len(x), len(other_x)):
        table = all_squares(x, y, other_x, other_y)
        if others is None:
            np.fill_diagonal(table, _NONE)
        rows = table.argmin(1)
        squares = table[np.arange(len(x)), rows]
    elif others is None:
        squares, rows = _among_themselves(x, y, limit)
    else:
        seekers = Groups.of(x, y, np.arange(len(x)))
        lowest = np.unique(_keys(other_x, other_y), return_index=True)[1]
        sought = Groups.of(other_x[lowest], other_y[lowest], lowest)
        squares, rows = _search(seekers, sought, len(x), limit)
    found = squares <= limit
    rows = rows[found]
    row, distance = np.full(len(x), -1, np.int32), np.full(len(x), FAR, np.int32)
    at_x, at_y = x.astype(np.int32), y.astype(np.int32)
    row[found], distance[found] = rows, sqrt(squares[found])
    at_x[found], at_y[found] = other_x[rows], other_y[rows]
    return Nearest(found, row, distance, at_x, at_y)


def _keys(x: Wide, y: Wide) -> Wide:
    """One number for each point. Only one row at a point is searched, since no box parts them."""
    return (x << 32) + y


def _among_themselves(x: Wide, y: Wide, limit: int) -> tuple[Wide, Wide]:
    _, lowest, point = np.unique(_keys(x, y), return_index=True, return_inverse=True)
    groups = Groups.of(x[lowest], y[lowest], lowest)
    squares, rows = _search(groups, groups, len(x), limit)
    # Where several share a point, the lowest row has the second lowest, and the rest have it.
    rest = np.flatnonzero(lowest[point] != np.arange(len(x)))
    first = lowest[point[rest]]
    squares[rest] = squares[first] = 0
    rows[rest], rows[first] = first, _NONE
    np.minimum.at(rows, first, rest)
    return squares, rows


def _search(seekers: Groups, others: Groups, count: int, limit: int) -> tuple[Wide, Wide]:
    """The squared distance and the row of the nearest, for each of `count` rows."""
    same = seekers is others
    squares, rows = np.full((2, count + 1), _NONE)
    for pairs in narrowed(seekers, others, partial(_judge_same if same else _judge, limit), _LEAF):
        (x, y, seeker), partner = _best_partners(pairs, same)
        other_x, other_y, other = pairs.others.members.transpose(0, 2, 1).take(partner, 2)
        table = (other_x - x) ** 2 + (other_y - y) ** 2
        if same:
            table[table == 0] = _NONE
        squares[seeker] = least = table.min(0)
        tied = (table == least) & (other != FILLER)
        np.minimum.at(rows, seeker, np.where(tied, other, _NONE).min(0))
    return squares[:-1], rows[:-1]


def _best_partners(pairs: Pairs, same: bool) -> tuple[Wide, Wide]:
    """Each seeker's x, y and row, once for each group that holds one of its nearest, and those."""
    kind = np.uint32 if most_squares(*pairs.boxes()).max() < 2**32 else np.uint64
    batches = []
    for _, _, table in pairs.squares(kind):
        if same:
            table -= 1  # a place's distance from itself wraps around to the greatest
        batches.append(table.min(0))
    least = np.concatenate(batches, axis=1).ravel()
    width = pairs.seekers.width
    member = (pairs.seeker * width + np.arange(width)[:, None]).ravel()
    best = np.full(pairs.seekers.count * width, np.iinfo(kind).max, kind)
    np.minimum.at(best, member, least)
    won = np.flatnonzero(least == best.take(member))
    seekers = pairs.seekers.members.reshape(3, -1).take(member[won], 1)
    return seekers, pairs.other[won % len(pairs.other)]


def _judge(limit: int, pairs: Pairs) -> tuple[Mask, float]:
    """A group is out if one rival, from any group, is nearer to every point of the seekers' box."""
    here, there = pairs.boxes()
    samples = pairs.others.members[:2, :, 0].take(pairs.other, 1)
    offsets = samples - ((here[0] + here[1]) >> 1)
    squares = squared(offsets)
    least, chosen = np.full(pairs.seekers.count, _NONE), np.zeros(pairs.seekers.count, np.int64)
    np.minimum.at(least, pairs.seeker, squares)
    won = np.flatnonzero(squares == least.take(pairs.seeker))
    chosen[pairs.seeker[won]] = won
    rivals = samples.take(chosen.take(pairs.seeker), 1)
    # Along each axis the rival's lead is concave, so it is least at one of the box's two ends.
    gaps = np.minimum(np.maximum(here, there[0]), there[1]) - here
    leads = gaps * gaps - (rivals - here) ** 2
    east, south = np.minimum(*leads)
    kept = east + south <= 0
    if limit < FAR**2:
        kept &= least_squares(here, there) <= limit
    # A lead changes with a sample's place by its distance, and with a seeker's by the rival's.
    some = np.flatnonzero(kept)[:: len(kept) // 256 + 1]
    here, there = here.take(some, 2), there.take(some, 2)
    by_others = (there[1] - there[0]).sum(0) * (abs(offsets.take(some, 1)).sum(0) + 1.0)
    by_seekers = (here[1] - here[0]).sum(0) * (abs((samples - rivals).take(some, 1)).sum(0) + 1.0)
    return kept, by_others.sum() / (by_seekers.sum() + 1)


def _judge_same(limit: int, pairs: Pairs) -> tuple[Mask, float]:
    """A group is out if it is farther from the seekers' box than that box is across."""
    across = squared(pairs.seekers.extents)
    reach = np.where((across > 0) & (across < limit), across, limit)
    kept = least_squares(*pairs.boxes()) <= reach.take(pairs.seeker)
    return kept, pairs.others.width / pairs.seekers.width
