"""Square fields of fractions, in 1/ONE, and ways to bend and enlarge them."""

import numpy as np

from landwright_sdk import ONE, Cells, Stream, noise

_BITS = ONE.bit_length() - 1


def times(a: Cells | int, b: Cells | int) -> Cells:
    """The product of two fractions. It must stay below 8, or it overflows."""
    product: Cells = np.multiply(a, b, dtype=np.int32) >> _BITS
    return product


def percent(n: int) -> int:
    return ONE * n // 100


def rolling(rng: Stream, side: int, hills: int, octaves: int = 9) -> Cells:
    """Noise with `hills` hills across, each octave half as wide and half as tall as the last."""
    total = np.zeros((side, side), np.int32)
    for octave in range(octaves):
        if (wavelength := side // (hills << octave)) >= 2:
            total += noise(rng.fork(octave), (side, side), wavelength) >> octave
    return total


def ridged(rng: Stream, side: int, ridges: int) -> Cells:
    """Sharp crests, from 0 to about ONE. Small ones grow on large ones, so valleys stay smooth."""
    total = np.zeros((side, side), np.int32)
    weight = np.full((side, side), ONE, np.int32)
    share = percent(56)
    for octave in range(9):
        if (wavelength := side // (ridges << octave)) >= 3:
            crest = (ONE - 2 * abs(noise(rng.fork(octave), (side, side), wavelength))).clip(0)
            crest = times(times(crest, crest), weight)
            total += times(crest, share)
            weight = (2 * crest).clip(percent(15), ONE)
            share = share * 47 // 100
    return total


def bent(field: Cells, by_x: Cells, by_y: Cells) -> Cells:
    """The field as seen from a little way off each cell. Offsets are fractions of its side."""
    side = len(field)
    straight = np.arange(side, dtype=np.int32) << _BITS
    last = (side - 1 << _BITS) - 1
    x, part_x = np.divmod((straight + by_x * side).clip(0, last), ONE)
    y, part_y = np.divmod((straight[:, None] + by_y * side).clip(0, last), ONE)
    cells, at = field.ravel(), y * side + x
    north = cells[at] + times(cells[at + 1] - cells[at], part_x)
    south = cells[at + side] + times(cells[at + side + 1] - cells[at + side], part_x)
    mixed: Cells = north + times(south - north, part_y)
    return mixed


def resized(field: Cells, size: int) -> Cells:
    """The field on `size` by `size` cells, through a cubic spline, which leaves no creases."""
    return field if size == len(field) else _rows(_rows(field.T, size).T.copy(), size)


def _rows(field: Cells, count: int) -> Cells:
    row, t = np.divmod(
        np.arange(count, dtype=np.int64) * (len(field) - 1) * ONE // (count - 1), ONE
    )
    square = t * t >> _BITS
    cube = square * t >> _BITS
    before, next_, after = (
        (2 * square - cube - t) // 2,
        (4 * square - 3 * cube + t) // 2,
        (cube - square) // 2,
    )
    weights = before, ONE - before - next_ - after, next_, after  # Catmull-Rom
    total = np.full((count, field.shape[1]), ONE // 2, np.int32)
    for offset, weight in enumerate(weights, -1):
        total += field[(row + offset).clip(0, len(field) - 1)] * weight.astype(np.int32)[:, None]
    return total >> _BITS
