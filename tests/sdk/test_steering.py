import numpy as np
import pytest

from landwright_sdk import Stream, away, toward


def test_a_step_has_the_length_of_the_speed_unless_the_target_is_nearer():
    places = ([-300, 3, 0, -1], [-400, -4, 0, -1])
    assert toward(places, (0, 0), 10).tolist() == [[6, -3, 0, 1], [8, 4, 0, 1]]
    assert away(places, (0, 0), 100).tolist() == [[-60, 60, 0, -71], [-80, -80, 0, -71]]


@pytest.mark.parametrize("span", [3, 1000, 2**29])
@pytest.mark.parametrize("fastest", [2, 300, 2**20])
def test_steps_are_the_nearest_whole_numbers_and_never_overshoot(span, fastest):
    rng = Stream(span, fastest)
    places, targets = rng.integers(-span, span + 1, (2, 2, 3000))
    speed = rng.integers(0, fastest + 1, 3000)
    offsets = targets - places
    length = np.hypot(*offsets)
    unit = offsets / np.maximum(length, 1)
    steps = toward(places, targets, speed)
    assert abs(steps - unit * np.minimum(speed, length)).max() < 0.501
    assert (abs(steps) <= abs(offsets)).all()
    assert abs(away(places, targets, speed) + unit * speed).max() < 0.501


@pytest.mark.parametrize("steer", [toward, away])
def test_no_direction_is_favoured(steer):
    places = np.indices((81, 81)).reshape(2, -1) - 40
    for speed in (1, 5, 13):
        steps = steer(places, (0, 0), speed)
        assert np.array_equal(steer(-places, (0, 0), speed), -steps)
        assert np.array_equal(steer(places[::-1], (0, 0), speed), steps[::-1])


def test_the_slowest_walkers_arrive():
    places = Stream(1).integers(-50, 50, (2, 200))
    for _ in range(75):
        places += toward(places, (0, 0), 1)
    assert not places.any()


@pytest.mark.parametrize(
    ("targets", "speed", "error"),
    [
        (([1, 2], [1, 2]), 1, "3 places but 2 of targets. Give one for each, or one for all"),
        ((0, 0), [1, 2], "3 places but 2 of speed"),
        ((0, 0), [[1], [2], [3]], "speed must have one dimension"),
        ((0, 0), 0.5, "speed must be whole numbers, not float64. Divide with //"),
        ((0, 0), -1, "speed must be from 0"),
        ((0.5, 0), 1, "the x of targets must be whole numbers"),
    ],
)
def test_a_mistake_in_steering_names_the_fix(targets, speed, error):
    with pytest.raises((TypeError, ValueError), match=error):
        toward(([1, 2, 3], 0), targets, speed)
