import numpy as np
import pytest

from landwright_sdk import (
    CELL,
    Area,
    Stream,
    away,
    centre_near,
    count_near,
    flow,
    follow,
    inside,
    nearest,
    toward,
)

AREA = Area(1, 2, 3, 4)


def test_a_place_is_inside_an_area_if_its_cell_is():
    across = np.int32([-1, CELL - 1, CELL, 3 * CELL - 1, 3 * CELL])
    expected = [False, False, True, True, False]
    assert inside((across, 2 * CELL), AREA).tolist() == expected
    assert inside((CELL, across + CELL), AREA).tolist() == expected


@pytest.mark.parametrize(
    "places",
    [
        (300, 600),
        [300, 600],
        ([300], [600]),
        np.int16([[300], [600]]),
        {"x": np.uint32([300]), "y": np.int64([600])},
    ],
)
def test_places_come_in_many_forms(places):
    assert inside(places, AREA).tolist() == [True]


def test_there_may_be_no_places():
    assert inside(([], []), AREA).shape == (0,)


@pytest.mark.parametrize(
    ("places", "error"),
    [
        ((np.int32([4]) / 2, 1), "the x of places must be whole numbers, not float64. Divide with"),
        ((1, np.array([True])), "the y of places must be whole numbers, not bool"),
        (([1], [1, 2]), "1 of x but 2 of y. Index both with the same mask"),
        (np.zeros((2, 3, 3), int), r"one dimension. Use .ravel\(\)"),
        ((0, np.int32([5, -(2**31)])), "to 536,870,912, not -2,147,483,648. Clip it first"),
        ((2**70, 0), "Clip it first"),
        ([(1, 2), (3, 4)], r"a pair \(x, y\)"),
        ((1, 2, 3), r"a pair \(x, y\)"),
        ({"x": 1}, r"a pair \(x, y\)"),
        ("deer", "must be entities"),
    ],
)
def test_a_mistake_in_places_names_the_fix(places, error):
    with pytest.raises((TypeError, ValueError), match=error):
        inside(places, AREA)


class Untouchable(np.ndarray):
    """Stands for the arrays of `mod check`, which would report what wraps around on purpose."""

    def __array_ufunc__(self, *given, **options):
        raise AssertionError("arithmetic on the mod's own array")


@pytest.mark.parametrize("count", [5, 600])
def test_the_mods_own_arrays_are_only_read(count):
    def results(x, y, small):
        return [
            inside((x, y), AREA),
            *nearest((x, y), (y, x)),
            count_near((x, y), within=9000),
            centre_near((x, y), within=9000),
            toward((x, y), (y, x), small),
            away((x, y), (y, x), small),
            follow((x, y), small, small),
            *flow(small[None], (x, small)),
        ]

    plain = Stream(1).integers(0, 2**18, (3, count)) % np.int32([[2**18], [2**18], [10]])
    guarded = plain.view(Untouchable)
    guarded.flags.writeable = False
    assert all(map(np.array_equal, results(*guarded), results(*plain)))
