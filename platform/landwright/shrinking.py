"""The few things, among many, that are to blame."""

from collections.abc import Callable, Sequence
from typing import TypeVar

Item = TypeVar("Item")


def minimal(items: Sequence[Item], fails: Callable[[list[Item]], bool]) -> list[Item]:
    """Given that all of `items` fail together, a part that fails and has nothing to spare.

    This is QuickXplain: about 2 log2(n) tries for each item that it keeps. It prefers early ones.
    """

    def among(kept: list[Item], some: list[Item], grown: bool) -> list[Item]:
        if grown and fails(kept):
            return []
        if len(some) <= 1:
            return some
        first, second = some[: len(some) // 2], some[len(some) // 2 :]
        of_second = among(kept + first, second, True)
        return among(kept + of_second, first, bool(of_second)) + of_second

    return among([], list(items), True)
