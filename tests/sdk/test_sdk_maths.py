import hashlib
import itertools
import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from landwright_sdk import (
    CELL,
    ONE,
    Area,
    Stream,
    blur,
    cos,
    curve,
    distance,
    ease,
    neighbours,
    noise,
    scale,
    sin,
    slope,
    sqrt,
    trace,
)


@given(st.integers(-(2**20), 2**20), st.integers(-1000, 1000), st.integers(1, 20))
@example(-3, 1, 2)
@example(3, 1, 2)
def test_scale_rounds_halves_away_from_zero(value, numerator, denominator):
    exact = Fraction(value * numerator, denominator)
    rounded = int(abs(exact) + Fraction(1, 2)) * (1 if exact > 0 else -1)
    assert scale(np.array([value], np.int32), numerator, denominator).tolist() == [rounded]


@given(st.integers(1, 2**16), st.data())
def test_the_quick_way_to_scale_and_to_taper_equal_whole_number_arithmetic(denominator, data):
    numerator = data.draw(st.integers(-denominator, denominator))
    drawn = Stream(denominator).integers(-(2**31) + 1, 2**31, 20_000)
    halves = drawn // denominator * denominator + denominator // 2
    cells = np.concatenate([drawn, halves, halves - 1, drawn >> 16, np.int32([-(2**31)])])
    wide = scale(cells.astype(np.int64), numerator, denominator)
    assert np.array_equal(scale(cells, numerator, denominator), wide)


def test_scale_gives_one_kind_of_result_whichever_way_it_takes():
    class Special(np.ndarray):
        def __array_wrap__(self, array, *_):
            return array

    for cells in (np.int32([-(2**31)]), np.array(5, np.int32), np.int32([5]).view(Special)):
        assert len({type(scale(cells, numerator, 4)) for numerator in (-4, 3, 5)}) == 1


def test_ease_is_an_s_curve():
    curve = ease(np.array([-9, 0, 25, 50, 75, 100, 2**31 - 1], np.int32), 0, 100)
    assert curve.tolist() == [0, 0, ONE * 5 // 32, ONE // 2, ONE * 27 // 32, ONE, ONE]


@pytest.mark.parametrize("reach", [0, 1, 4])
def test_blur_is_the_rounded_mean(reach):
    cells = Stream(1).integers(-(2**31), 2**31, (12, 15))
    windows = np.lib.stride_tricks.sliding_window_view(cells, (2 * reach + 1,) * 2)
    assert np.array_equal(blur(cells, reach), windows.mean(axis=(2, 3)).round())


def test_noise_is_smooth_and_within_bounds():
    field = noise(Stream(1), (200, 300), 40)
    assert -ONE <= field.min() < -ONE // 5 < ONE // 5 < field.max() <= ONE
    assert max(np.abs(np.diff(field, axis=axis)).max() for axis in (0, 1)) < ONE // 15


@pytest.mark.parametrize("span", [1, 3, 200, 256, 700])
def test_draws_are_even(span):
    counts = np.bincount(Stream(span).integers(-5, span - 5, 2000 * span) + 5)
    assert len(counts) == span
    assert np.abs(counts - 2000).max() < 200


def test_keys_are_not_confused_and_a_fork_is_not_shifted_by_its_parent():
    assert Stream("ab", "c").integers(0, 2**31) != Stream("a", "bc").integers(0, 2**31)
    used = Stream(1)
    assert used.integers(0, 2**31) != used.integers(0, 2**31)
    assert used.fork("x").integers(0, 2**31) == Stream(1).fork("x").integers(0, 2**31)


def test_sin_and_cos_are_the_nearest_whole_numbers():
    angles = np.arange(-ONE, 2 * ONE, dtype=np.int32)
    for ours, theirs in ((sin, np.sin), (cos, np.cos)):
        assert abs(ours(angles) - theirs(angles * (2 * np.pi / ONE)) * ONE).max() < 0.5
    assert (sin(ONE // 4), cos(10**30 * ONE), type(sin(1))) == (ONE, ONE, int)


def test_sqrt_is_exact_where_floats_are_not():
    values = [0, 1, 3, 4, *(n * n + d for n in (94_906_267, 2**31 - 1) for d in (-1, 0, 1))]
    assert sqrt(np.array(values)).tolist() == list(map(math.isqrt, values))
    with pytest.raises(ValueError, match="below 0"):
        sqrt(np.array([-1]))


def test_distance_agrees_with_measuring_to_many_points_of_the_line():
    points = [(3, 4), (4000, 30), (4000, 30), (20, 25)]
    along = np.linspace(0, 1, 200_001)[:, None]
    line = np.concatenate([a + (b - a) * along for a, b in itertools.pairwise(np.array(points))])
    found = distance(Area(-2, 1, 40, 50), points, 12)
    for x, y in [(-2, 1), (3, 4), (30, 9), (10, 27), (39, 49), (21, 15)]:
        exact = min(np.hypot(*(line - (x, y)).T).min(), 12) * CELL
        assert abs(found[y - 1, x + 2] - exact) <= 1


def test_trace_curve_slope_and_neighbours():
    assert trace([(0, 0), (4, 2), (4, 2), (4, 0)]) == [
        (0, 0),
        (1, 1),
        (2, 1),
        (3, 2),
        (4, 2),
        (4, 1),
        (4, 0),
    ]
    assert curve(np.arange(0, 12, 2), {8: 30, 2: 10, 6: 0}).tolist() == [10, 10, 5, 0, 30, 30]
    y, x = np.indices((3, 4), np.int32)
    assert slope(30 * x - 40 * y).tolist() == [[50, 50]]
    assert neighbours(10 * y + x)[:, 0, 1].tolist() == [1, 2, 11, 0]


def test_a_large_array_gives_what_its_parts_give():
    cells = Stream(1).integers(0, 2**20, (700, 400))
    for function in sqrt, lambda some: curve(some, {9: 5, 70_000: -900, 2**19: 4}):
        assert np.array_equal(
            function(cells), np.vstack([function(cells[:350]), function(cells[350:])])
        )
    assert np.array_equal(slope(cells), np.vstack([slope(cells[:351]), slope(cells[349:])]))
    assert hashlib.sha256(noise(Stream(1), (700, 400), 48)).hexdigest()[:16] == "63803f702530e73b"


@pytest.mark.parametrize(
    "value", [2**31 // 25 - 2, 2**31 // 25, 2**31 - 1, -(2**31) // 25, -(2**31)]
)
def test_blur_is_exact_where_its_sums_would_not_fit_in_32_bits(value):
    assert blur(np.full((6, 6), value, np.int32), 2).tolist() == [[value] * 2] * 2


@pytest.mark.parametrize("kind", [np.int8, np.int32, np.int64])
def test_blur_takes_a_reach_that_came_from_an_array(kind):
    cells = Stream(1).integers(0, 99, (9, 9))
    assert np.array_equal(blur(cells, kind(2)), blur(cells, 2))
