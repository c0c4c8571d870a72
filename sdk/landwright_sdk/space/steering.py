"""Steps straight toward places, and straight away from them."""

import numpy as np

from ..cells import Cells
from ..maths import sqrt
from .pairs import squared
from .places import Places, Wide, check_length, coordinates, divided, one_each


def toward(places: Places, targets: Places, speed: Cells | int) -> Cells:
    """The step of length `speed` from each place to its target, or all the way if that is less.

    It has two rows, east and south, so steps can be added up. Each is rounded to the nearest whole
    number. `targets` and `speed` have one item for each place, or one for all.
    """
    offsets = _offsets(places, targets, "targets")
    return approach(offsets, one_each(speed, offsets.shape[1], "speed"))


def away(places: Places, threats: Places, speed: Cells | int) -> Cells:
    """Like `toward`, but a whole step the other way. A place exactly on its threat gets no step."""
    offsets = _offsets(places, threats, "threats")
    return _resized(-offsets, one_each(speed, offsets.shape[1], "speed")).astype(np.int32)


def approach(offsets: Wide, speed: Wide) -> Cells:
    arrives = squared(offsets) <= speed * speed
    return np.where(arrives, offsets, _resized(offsets, speed)).astype(np.int32)


def _offsets(places: Places, targets: Places, name: str) -> Wide:
    x, y = coordinates(places)
    to_x, to_y = coordinates(targets, name)
    check_length(len(to_x), len(x), name)
    return np.array([to_x - x, to_y - y])


def _resized(offsets: Wide, length: Wide) -> Wide:
    # Short offsets are first made long, since the root of a small number is too rough.
    long = offsets * (2**30 // np.maximum(np.maximum(*abs(offsets)), 1))
    return divided(long * length, np.maximum(sqrt(squared(long)), 1, dtype=np.int64))
