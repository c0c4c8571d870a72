"""Finding which of two sets of places could matter to each other, without trying every pair.

Both sets are halved again and again into groups, as in a k-d tree. After each halving a search
drops the pairs of groups that their bounding boxes settle. How the groups fall differs between
CPUs, and changes only the speed: a search must drop nothing that could change its result.
"""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .places import Mask, Wide

FILLER = -1
"""The row of a copy that evens out a group. As an index, it means a spare last item."""

_FEW = 2**18  # so many pairs of places are quickest to try one by one
_CROWD = 32  # a leaf with more partners than this gains from their being cut finer
_MAX_PAIRS = 2**15  # more are searched in two parts, which bounds the memory
_BATCH = 2**17  # the distances that are worked out at once, to stay in the CPU's cache


class Groups:
    """Places in groups of one width. `members` is indexed [x or y or row, group, member]."""

    def __init__(self, members: Wide) -> None:
        self.members = members
        _, self.count, self.width = members.shape

    @classmethod
    def of(cls, x: Wide, y: Wide, rows: Wide) -> "Groups":
        return cls(np.array([x, y, rows])[:, None])

    @cached_property
    def boxes(self) -> Wide:
        """Indexed [low or high, x or y, group]."""
        flat = self.members[:2].reshape(2, -1)
        starts = np.arange(0, flat.shape[1], self.width)
        return np.array([end.reduceat(flat, starts, 1) for end in (np.minimum, np.maximum)])

    @cached_property
    def extents(self) -> Wide:
        extents: Wide = self.boxes[1] - self.boxes[0]
        return extents

    def halved(self) -> "Groups":
        """Group n is cut across its longer side into groups 2n and 2n + 1."""
        members = self.members
        if self.width % 2:
            members = np.concatenate([members, members[:, :, :1]], axis=2)
            members[2, :, -1] = FILLER
        half = members.shape[2] // 2
        keys = np.where((self.extents[0] >= self.extents[1])[:, None], members[0], members[1])
        keys <<= 32  # partitioning keys that carry their index is far quicker than argpartition
        keys |= np.arange(keys.size).reshape(keys.shape)
        keys.partition(half)
        keys &= 2**32 - 1
        return Groups(members.reshape(3, -1).take(keys.reshape(-1, half), 1))

    def among(self, used: Wide) -> tuple["Groups", Wide]:
        """Without the groups that are not `used`, if those are many, and `used` renumbered."""
        kept = np.zeros(self.count, bool)
        kept[used] = True
        if np.count_nonzero(kept) * 4 > self.count * 3:
            return self, used
        return Groups(self.members.compress(kept, 1)), (kept.cumsum() - 1).take(used)


class Pairs(NamedTuple):
    """Group `seeker[n]` of `seekers` is paired with group `other[n]` of `others`."""

    seekers: Groups
    others: Groups
    seeker: Wide
    other: Wide

    def where(self, kept: Mask) -> "Pairs":
        seekers, seeker = self.seekers.among(self.seeker.compress(kept))
        others, other = self.others.among(self.other.compress(kept))
        return Pairs(seekers, others, seeker, other)

    def boxes(self) -> tuple[Wide, Wide]:
        return self.seekers.boxes.take(self.seeker, 2), self.others.boxes.take(self.other, 2)

    def squares(self, kind: type[np.integer[Any]]) -> Iterator[tuple[Wide, Wide, NDArray[Any]]]:
        """Batches of `seeker`, `other` and squared distances, which wrap around in `kind`.

        The distances are indexed [other member, seeking member, pair]: numpy is quick only if the
        last axis is long.
        """
        here, there = (
            groups.members[:2].transpose(0, 2, 1).astype(kind, order="C") for groups in self[:2]
        )
        step = max(_BATCH * 8 // here.itemsize // (self.seekers.width * self.others.width), 1)
        for start in range(0, len(self.seeker), step):
            seeker, other = self.seeker[start : start + step], self.other[start : start + step]
            apart = there.take(other, 2)[:, :, None] - here.take(seeker, 2)[:, None]
            apart *= apart
            yield seeker, other, np.add(apart[0], apart[1], out=apart[0])


Judge: TypeAlias = Callable[[Pairs], tuple[Mask, float]]
"""Says which pairs are still open, and how many times more of the doubt comes from the size of the
others' groups than from that of the seekers'."""


def narrowed(seekers: Groups, others: Groups, judge: Judge, leaf: int) -> Iterator[Pairs]:
    """The pairs that `judge` leaves open, of groups about `leaf` wide. All of one seeker's come
    together."""
    first = np.zeros(1, np.int64)
    waiting = [Pairs(seekers, others, first, first)]
    while waiting:
        pairs = waiting.pop()
        kept, doubt = judge(pairs)
        if not kept.any():
            continue
        pairs = pairs.where(kept)
        if (finer := _finer(pairs, doubt, leaf)) is None:
            yield pairs
        elif len(finer.seeker) > _MAX_PAIRS and finer.seekers.count > 1:
            early = finer.seeker < finer.seekers.count // 2
            waiting += [finer.where(part) for part in (early, ~early) if part.any()]
        else:
            waiting.append(finer)


def _finer(pairs: Pairs, doubt: float, leaf: int) -> Pairs | None:
    """The same pairs with one side halved, or None if that would not pay."""
    seekers, others, seeker, other = pairs
    if len(seeker) * seekers.width * others.width <= _BATCH:
        return None
    wide_seekers, wide_others = seekers.width > leaf, others.width > leaf
    crowded = len(seeker) > _CROWD * min(seekers.count, others.count)
    if doubt > 2 and others.width > 1 and (wide_seekers or crowded):
        halve_others = True
    elif doubt < 1 / 8 and seekers.width > 1 and crowded:
        halve_others = False
    elif wide_seekers or wide_others:
        halve_others = wide_others and (doubt > 1 or not wide_seekers)
    else:
        return None
    if halve_others:
        return Pairs(seekers, others.halved(), np.concatenate([seeker, seeker]), _halves(other))
    return Pairs(seekers.halved(), others, _halves(seeker), np.concatenate([other, other]))


def _halves(groups: Wide) -> Wide:
    return np.concatenate([2 * groups, 2 * groups + 1])


def least_squares(here: Wide, there: Wide) -> Wide:
    """The squared distance between the nearest points of two boxes."""
    return squared(np.maximum(np.maximum(here[0] - there[1], there[0] - here[1]), 0))


def most_squares(here: Wide, there: Wide) -> Wide:
    """The squared distance between the farthest points of two boxes."""
    return squared(np.maximum(here[1] - there[0], there[1] - here[0]))


def squared(offsets: Wide) -> Wide:
    east, south = offsets * offsets
    total: Wide = east + south
    return total


def all_squares(x: Wide, y: Wide, other_x: Wide, other_y: Wide) -> Wide:
    """Every squared distance, indexed [seeker, other], for sets so small that this is quickest."""
    order: Any = "C" if len(x) <= len(other_x) else "F"
    east = np.subtract(x[:, None], other_x, order=order)
    south = np.subtract(y[:, None], other_y, order=order)
    east *= east
    south *= south
    east += south
    return east


def are_few(seekers: int, others: int) -> bool:
    return seekers * others <= _FEW or min(seekers, others) <= 8
