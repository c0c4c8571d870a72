"""The few things, among many, that are to blame."""

from collections.abc import Callable, Sequence
from typing import TypeVar

Item = TypeVar("Item")


def minimal(items: Sequence[Item], fails: Callable[[list[Item]], bool]) -> list[Item]:
    """Given that all of `items` fail together, a part that fails and has nothing to spare.

    Each one that it keeps is the last of the shortest run from the start that fails, which takes
    about log2(n) tries. So it prefers early ones, and ends on a part that was seen to fail.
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
