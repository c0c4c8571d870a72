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
        count = math.prod(shape) if isinstance(shape, (tuple, list)) else shape
        return self._draw(low, high - low, count).reshape(shape)

    def _draw(self, low: int, span: int, count: int) -> Cells:
        word, limit, divisor = _plan(span)
        words = self._words(word, count)
        # Words past the last whole multiple of the span would favour small values.
        if limit and count and words.item(words.argmax()) >= limit:
            words = words[words < limit]
            while len(words) < count:
                more = self._words(word, count - len(words))
                words = np.concatenate([words, more[more < limit]])
        if limit:  # this is `words % span`, at which numpy is slow
            multiples = words // divisor
            multiples *= divisor
            words = np.subtract(words, multiples, multiples)
        elif span < 256**word.itemsize:
            words = words & span - 1
        drawn = words.astype(np.int32)  # this may wrap, and then the next line wraps back
        drawn += low
        return drawn

    def _words(self, word: np.dtype, count: int) -> np.ndarray:
        key, self._blocks = self._key + _prefixed(self._blocks), self._blocks + 1
        return np.frombuffer(hashlib.shake_128(key).digest(word.itemsize * count), word)


@functools.lru_cache
def _plan(span: int) -> tuple[np.dtype, int, np.ndarray]:
    """For a span: the type of word, the first word to drop or else 0, and the span as a word."""
    width = next(w for w in (1, 2, 4, 8) if 256**w % span == 0 or span <= 256 ** (w - 1))
    word, words = np.dtype(f"<u{width}"), 256**width
    return word, words // span * span % words, np.array(span % words, word)


def _prefixed(*parts: str | int) -> bytes:
    joined = b""
    for part in parts:
        encoded = str(part).encode()
        joined += len(encoded).to_bytes(4, "little") + encoded
    return joined
