"""Integer maths that gives the same bits on every machine. Golden tests freeze its results."""

from collections.abc import Mapping
from typing import cast

import numpy as np
from numpy.typing import NDArray

from . import bands
from .cells import Cells
from .chance import Stream

_BITS = 14
ONE = 16384
"""The fixed-point value of 1. Fractions are whole multiples of 1/ONE."""

_PAST_A_HALF = 1 + 2**-49


def scale(cells: Cells | int, numerator: Cells | int, denominator: int = ONE) -> Cells:
    """`cells * numerator / denominator`, worked out in 64 bits.

    Halves round away from zero, so that repeated scaling drifts neither up nor down.
    """
    small = (
        type(numerator) is type(denominator) is int
        and -denominator < numerator <= denominator <= 2**16
    )
    if small and type(cells) is np.ndarray and cells.ndim and cells.dtype == np.int32:
        # A fast path that is exact on any CPU. The product needs only 47 of a float's 53 bits,
        # so the factor _PAST_A_HALF changes the rounding of exact halves and of nothing else.
        exact = cells.astype(np.float64)
        exact *= numerator / denominator * _PAST_A_HALF
        return cast(Cells, np.rint(exact, exact).astype(np.int32))
    product = np.multiply(cells, numerator, dtype=np.int64)
    product += denominator // 2 if denominator % 2 else denominator // 2 + (product >> 63)
    result: Cells = (product // denominator).astype(np.int32)
    return result


def ease(cells: Cells, low: int = 0, high: int = ONE) -> Cells:
    """An S-curve from 0, at `low` and below, to ONE, at `high` and above."""
    part = ((np.clip(cells, low, high).astype(np.int64) - low) << _BITS) // (high - low)
    result: Cells = (part * part * (3 * ONE - 2 * part) >> 2 * _BITS).astype(np.int32)
    return result


def curve(cells: Cells, points: Mapping[int, int]) -> Cells:
    """Interpolate linearly between `points`, which map inputs to results. The ends extend flat."""
    if isinstance(cells, np.ndarray) and bands.is_large(cells.shape):
        return bands.joined(lambda top, bottom: curve(cells[top:bottom], points), *cells.shape)
    xs, ys = np.array(sorted(points.items())).astype(np.int64, casting="safe").T
    held = np.clip(cells, xs[0], xs[-1])
    start = np.searchsorted(xs, held, "right") - 1
    end = np.minimum(start + 1, len(xs) - 1)
    rise = (held - xs[start]) * (ys[end] - ys[start]) // np.maximum(xs[end] - xs[start], 1)
    result: Cells = (ys[start] + rise).astype(np.int32)
    return result


def sqrt(cells: Cells | NDArray[np.int64]) -> Cells:
    """The square root, rounded down, of numbers from 0 to below 2**62."""
    if isinstance(cells, np.ndarray) and bands.is_large(cells.shape):
        return bands.joined(lambda top, bottom: sqrt(cells[top:bottom]), *cells.shape)
    wide = np.asanyarray(cells).astype(np.int64, casting="safe")
    if wide.size and wide.min() < 0:
        raise ValueError("sqrt takes no number below 0")
    root = np.sqrt(wide).astype(np.int64)  # a guess, which the next two lines make exact
    root -= root * root > wide
    root += (root + 1) * (root + 1) <= wide
    result: Cells = root.astype(np.int32)
    return result


def blur(cells: Cells, reach: int) -> Cells:
    """The mean of each cell and its neighbours up to `reach` cells away.

    The result is smaller by `reach` on every side, so it suits `around(name, reach)`.
    """
    side, (rows, columns) = 2 * reach + 1, cells.shape
    if reach < 0:
        raise ValueError("blur takes a reach of 0 or more")
    if min(rows, columns) < side:
        return np.zeros((max(rows - 2 * reach, 0), max(columns - 2 * reach, 0)), np.int32)
    # numpy is far faster on one long row. Sums that wrap into the next row are dropped below.
    total = _sums(_sums(cells.astype(np.int64, order="C").ravel(), side, columns), side, 1)
    total += side * side // 2
    total //= side * side
    shape = rows - 2 * reach, columns - 2 * reach
    return np.ndarray(shape, np.int64, total, 0, (8 * columns, 8)).astype(np.int32)


def _sums(row: NDArray[np.int64], count: int, stride: int) -> NDArray[np.int64]:
    """The sum of each run of `count` items that lie `stride` apart, computed by doubling."""
    if count == 1:
        return row
    half, gap = _sums(row, count // 2, stride), count // 2 * stride
    if count % 2 == 0:
        return half[:-gap] + half[gap:]
    total = half[: -gap - stride] + half[gap:-stride]
    total += row[2 * gap :]
    return total


def noise(rng: Stream, shape: tuple[int, ...], wavelength: int) -> Cells:
    """Gradient noise within -ONE..ONE, with hills about `wavelength` cells apart."""
    rows, columns = shape
    lattice = (-(-rows // wavelength) + 2, -(-columns // wavelength) + 2)
    # Noise is zero at its lattice points. Shifting the lattice hides that when octaves are added.
    shift_y, shift_x = rng.integers(0, ONE, 2)
    slope_y, slope_x = rng.integers(-ONE, ONE, (2, *lattice))
    y, part_y = _lattice_steps(rows, wavelength, shift_y)
    x, part_x = _lattice_steps(columns, wavelength, shift_x)

    # Blend along x first, on the few lattice rows, which leaves little to do at full size.
    blend_x = ease(part_x)
    level = _mix(
        slope_x[:, x] * part_x >> _BITS, slope_x[:, x + 1] * (part_x - ONE) >> _BITS, blend_x
    )
    tilt = _mix(slope_y[:, x], slope_y[:, x + 1], blend_x)

    def band(top: int, bottom: int) -> Cells:
        row, part = y[top:bottom], part_y[top:bottom, None]
        north = level[row] + (tilt[row] * part >> _BITS)
        south = level[row + 1] + (tilt[row + 1] * (part - ONE) >> _BITS)
        return _mix(north, south, ease(part))

    return bands.joined(band, rows, columns) if bands.is_large(shape) else band(0, rows)


def _lattice_steps(count: int, wavelength: int, shift: int) -> tuple[Cells, Cells]:
    position = (np.arange(count, dtype=np.int64) << _BITS) // wavelength + shift
    return (position >> _BITS).astype(np.int32), (position & ONE - 1).astype(np.int32)


def _mix(start: Cells, end: Cells, part: Cells) -> Cells:
    return start + ((end - start) * part >> _BITS)
