"""The only source of randomness for mods. Golden tests freeze every value that it gives."""

import functools
import hashlib
import math
import operator
from typing import overload

import numpy as np

from .cells import Cells


class Stream:
    """Random integers that depend only on a key and on the draws made so far."""

    __slots__ = ("_blocks", "_key")

    def __init__(self, *key: str | int) -> None:
        self._key = _prefixed(*key)
        self._blocks = 0

    def fork(self, name: str | int) -> "Stream":
        """An independent stream. Drawing from either stream does not affect the other."""
        child = Stream()
        child._key = self._key + _prefixed(name)
        return child

    @overload
    def integers(self, low: int, high: int) -> int: ...
    @overload
    def integers(self, low: int, high: int, shape: int | tuple[int, ...]) -> Cells: ...
    def integers(
        self, low: int, high: int, shape: int | tuple[int, ...] | None = None
    ) -> int | Cells:
        """Draw uniformly from `low <= n < high`: one int, or an int32 array of `shape`."""
        low, high = operator.index(low), operator.index(high)
        if not -(2**31) <= low < high <= 2**31:
            raise ValueError(f"integers({low}, {high}) needs low < high, both within int32")
        if shape is None:
            return int(self._draw(low, high - low, 1)[0])
        count = math.prod(shape) if isinstance(shape, tuple | list) else shape
        return self._draw(low, high - low, count).reshape(shape)

    def _draw(self, low: int, span: int, count: int) -> Cells:
        width, limit = _width_and_limit(span)
        words = self._words(width, count)
        # Words past the last whole multiple of the span would favour small values.
        if limit < 256**width and count and words[words.argmax()] >= limit:
            words = words[words < limit]
            while len(words) < count:
                more = self._words(width, count - len(words))
                words = np.concatenate([words, more[more < limit]])
        if span < 256**width:  # this is `words % span`, at which numpy is slow
            words = words & span - 1 if span.bit_count() == 1 else words - words // span * span
        drawn = words.astype(np.int32)  # this may wrap, and then the next line wraps back
        drawn += low
        return drawn

    def _words(self, width: int, count: int) -> np.ndarray:
        block = hashlib.shake_128(self._key + _prefixed(self._blocks)).digest(width * count)
        self._blocks += 1
        return np.frombuffer(block, f"<u{width}")


@functools.lru_cache
def _width_and_limit(span: int) -> tuple[int, int]:
    width = next(w for w in (1, 2, 4, 8) if 256**w % span == 0 or span <= 256 ** (w - 1))
    return width, 256**width // span * span


def _prefixed(*parts: str | int) -> bytes:
    joined = b""
    for part in parts:
        encoded = str(part).encode()
        joined += len(encoded).to_bytes(4, "little") + encoded
    return joined
