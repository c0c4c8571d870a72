"""The nearest, and counts within a distance, against trying every pair."""

import math

import numpy as np
import pytest

from landwright_sdk import CELL, Stream, away, centre_near, count_near, nearest, toward
from layouts import layouts, scattered

RNG = Stream("proximity")
CASES = {f"{name}, {count}": pair for count in (40, 650) for name, pair in layouts(count).items()}
CASES |= {
    "with many ties": (scattered(RNG, 700, 40) * 3, scattered(RNG, 501, 20) * 6),
    "packed": (scattered(RNG, 900, 30) - 9, scattered(RNG, 800, 70) // np.int32([[1], [3]])),
    "packed at the limits": tuple(RNG.integers(2**29 - 25, 2**29, (2, 2, 600))),
    "at the limits": tuple(RNG.integers(-2, 3, (2, 2, 600)) * 2**28),
    "far off the map": tuple(RNG.integers(-(2**29), 2**29, (2, 2, 600))),
    "few seekers": (scattered(RNG, 101), scattered(RNG, 2700)),
    "few others": (scattered(RNG, 2700), scattered(RNG, 101)),
    "a handful": (scattered(RNG, 5), scattered(RNG, 3)),
}


def squares(places, others):
    """Every squared distance. A place is never near itself."""
    x, y = np.int64(places)
    other_x, other_y = np.int64(places if others is None else others)
    table = (x[:, None] - other_x) ** 2 + (y[:, None] - other_y) ** 2
    if others is None:
        np.fill_diagonal(table, 2**63 - 1)
    return table


def distances(table):
    """Some that cover none, a few, half and all, with places at just that distance."""
    some = np.sort(table[:9].ravel())
    return {0, 2**31 - 1, *(math.isqrt(some[len(some) // part]) for part in (200, 2))}


@pytest.fixture(params=CASES)
def searches(request):
    places, others = CASES[request.param]
    alone = others[:, :700]
    return [(places, others, squares(places, others)), (alone, None, squares(alone, None))]


def test_nearest_is_the_lowest_row_at_the_least_distance(searches):
    for places, others, table in searches:
        rows, least = table.argmin(1), table.min(1)
        roots = [math.isqrt(square) for square in least]
        at = (places if others is None else others)[:, rows]
        for within in (None, 0, sorted(roots)[len(roots) // 2]):
            found = least <= (2**31 if within is None else within) ** 2
            result = nearest(places, others, within=within)
            assert np.array_equal(result.found, found)
            assert np.array_equal(result.row, np.where(found, rows, -1))
            assert np.array_equal(result.distance, np.where(found, roots, 2**31 - 1))
            assert np.array_equal([result.x, result.y], np.where(found, at, places))


def test_counts_and_centres_are_of_all_within_the_distance(searches):
    for places, others, table in searches:
        for within in distances(table):
            near = table <= within**2
            counts = near.sum(1)
            assert np.array_equal(count_near(places, others, within=within), counts)
            sums = np.int64(places if others is None else others) @ near.T
            centres = centre_near(places, others, within=within)
            assert (2 * abs(centres * counts - sums) <= counts).all()
            assert np.array_equal(centres[:, counts == 0], places[:, counts == 0])


@pytest.mark.parametrize("name", ["in the same herds", "in the middle of a ring", "in 100 herds"])
def test_a_search_that_is_too_large_to_do_at_once_is_as_exact(name):
    places, others = layouts(12_000)[name]
    some = slice(None, None, 199)
    table = squares(places[:, some], others)
    within = math.isqrt(int(np.median(table)))
    assert np.array_equal(nearest(places, others).row[some], table.argmin(1))
    assert np.array_equal(
        count_near(places, others, within=within)[some], (table <= within**2).sum(1)
    )


def test_a_few_that_can_be_checked_by_eye():
    deer = {"x": np.int32([0, 30, 30, 900]), "y": np.int32([0, 40, 40, 0])}
    assert [column.tolist() for column in nearest(deer, within=50)] == [
        [True, True, True, False],
        [1, 2, 1, -1],
        [50, 0, 0, 2**31 - 1],
        [30, 30, 30, 900],
        [40, 40, 40, 0],
    ]
    assert count_near(deer, within=50).tolist() == [2, 2, 2, 0]
    assert count_near(deer, within=49).tolist() == [0, 1, 1, 0]
    assert centre_near(deer, within=50).tolist() == [[30, 15, 15, 900], [40, 20, 20, 0]]


def test_a_centre_rounds_alike_in_every_direction():
    others = np.int32([[1, 2], [-1, -2]])
    assert centre_near((700, 700), others + 700, within=9).tolist() == [[702], [698]]


@pytest.mark.parametrize("count", [0, 1, 300])
def test_with_no_others_nothing_is_found_and_nobody_moves(count):
    places, nobody = scattered(RNG, count), ([], [])
    result = nearest(places, nobody)
    counts, centres = count_near(places, nobody, within=CELL), centre_near(places, nobody, within=9)
    steps = toward(places, result, 9), away(places, result, 9), toward(places, centres, 9)
    assert (result.found.tolist(), counts.tolist()) == ([False] * count, [0] * count)
    assert np.array_equal(steps, np.zeros((3, 2, count)))
    assert {one.dtype.name for one in (*result[1:], counts, centres, *steps)} == {"int32"}
    assert len(nearest(nobody, places).row) == len(count_near(nobody, places, within=1)) == 0


def test_one_alone_is_not_near_itself():
    assert nearest((5, 5)).found.tolist() == [False]
    assert count_near((5, 5), within=9).tolist() == [0]


@pytest.mark.parametrize("search", [nearest, count_near, centre_near])
@pytest.mark.parametrize(
    ("within", "error"),
    [(1.5, "within must be whole"), (-1, "within must be from 0"), ([1, 2], "one number")],
)
def test_a_wrong_distance_is_refused(search, within, error):
    with pytest.raises((TypeError, ValueError), match=error):
        search((0, 0), within=within)
