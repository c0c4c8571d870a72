"""Shrinking a failing list to a minimal part that still fails."""

from collections.abc import Callable, Sequence
from typing import TypeVar

Item = TypeVar("Item")


def minimal(items: Sequence[Item], fails: Callable[[list[Item]], bool]) -> list[Item]:
    """A failing part of `items` from which no item can be dropped. The whole list must fail.

    It bisects for the shortest failing prefix, keeps that prefix's last item, and repeats. So it
    prefers early items, takes about log2(n) tries for each, and returns a part seen to fail.
    """
    kept, count = list[Item](), len(items)
    while count and not fails(kept):
        low = 1
        while low < count:
            middle = (low + count) // 2
            low, count = (low, middle) if fails([*items[:middle], *kept]) else (middle + 1, count)
        count -= 1
        kept.insert(0, items[count])
    return kept
