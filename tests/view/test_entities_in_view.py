"""How entities move between ticks, and where they stand."""

import math

import numpy as np
import pytest

from landwright.view import mesh
from landwright.view.figures.motion import Motion
from landwright_sdk import CELL, Area

TICK_S = 0.05


def columns(places):
    """`places` has each id's cell. The entity stands at its centre."""
    x, y = ((np.array(list(places.values())).reshape(-1, 2) + 0.5) * CELL).astype(np.int32).T
    return {"id": np.array(list(places), np.int32), "x": x, "y": y}


def standing(places):
    motion = Motion()
    motion.jump(columns(places), 0, backward=False)
    return motion


def test_rows_are_matched_by_id_through_births_and_deaths():
    motion = standing({1: (0, 0), 2: (4, 4), 3: (8, 8)})
    motion.update(columns({2: (5, 4), 3: (8, 8), 7: (2, 2)}), 1)
    assert motion.positions(1).T.tolist() == [[4, 4], [8, 8], [2, 2]]
    (x, y), *others = motion.positions(1.1).T.tolist()
    assert 4 < x < 5
    assert (y, others) == (4, [[8, 8], [2, 2]])
    assert motion.positions(motion.ends_at + 0.001).T.tolist() == [[5, 4], [8, 8], [2, 2]]


@pytest.mark.parametrize("period", [1, 4, 20])
def test_walkers_that_take_turns_keep_an_even_speed_whatever_the_period(period):
    motion, seen = standing({1: (0, 0), 2: (0, 0)}), []
    for tick in range(1, 12 * period):
        places = {1: (tick // period, 0), 2: ((tick + period // 2) // period, 0)}
        motion.update(columns(places), tick * TICK_S)
        seen += [motion.positions((tick + frame / 3) * TICK_S)[0] for frame in range(3)]
    steps = np.diff(seen[len(seen) // 2 :], axis=0)
    assert steps == pytest.approx(np.full_like(steps, 1 / (3 * period)), rel=0.05)


def test_a_step_after_a_rest_is_as_quick_as_those_before_it():
    motion = standing({1: (0, 0)})
    for x, now in ((1, TICK_S), (2, 2 * TICK_S), (3, 9)):
        motion.update(columns({1: (x, 0)}), now)
    assert motion.positions(9 + 2 * TICK_S)[0] == 3


def test_the_first_move_of_one_that_has_always_stood_still_is_quick():
    motion = standing({1: (0, 0)})
    motion.update(columns({1: (10, 0)}), 60)
    assert motion.positions(60.4)[0] == 10


def test_a_walker_turns_the_short_way_and_keeps_its_heading_when_it_stops():
    motion = standing({1: (20, 20)})
    motion.jump(columns({1: (15, 21)}), 1, backward=False)
    motion.update(columns({1: (10, 20)}), 2)
    assert np.cos(motion.headings(2.1)) < -0.99  # due west, between its two ways
    ended = motion.ends_at
    motion.update(columns({1: (10, 20)}), 9)
    assert motion.ends_at == ended
    assert motion.headings(9) % math.tau == pytest.approx(math.atan2(-1, -5) % math.tau)


def test_a_teleport_and_a_jump_in_time_do_not_slide():
    motion = standing({1: (0, 0), 2: (0, 0)})
    motion.update(columns({1: (50, 0), 2: (0, 3)}), 1)
    assert motion.positions(1).T.tolist() == [[50, 0], [0, 0]]
    motion.jump(columns({1: (50, 0), 2: (0, 2)}), 1.1, backward=True)
    assert motion.positions(1.1).T.tolist() == [[50, 0], [0, 2]]
    assert motion.headings(1.1)[1] == pytest.approx(math.pi / 2)  # it was walking south then


@pytest.mark.parametrize("step", [1, 8])
def test_the_ground_is_that_of_the_drawn_triangles_or_the_sea(step):
    rng = np.random.default_rng(1)
    heights = rng.integers(-2000, 9000, (28, 28), np.int32)
    grid = mesh.vertices(heights, Area(0, 0, 28, 28), step)[1:-1, 1:-1]  # without the skirt
    corners = grid.reshape(-1, 5)[mesh.triangles(*grid.shape[:2]), :3].reshape(-1, 3, 3)
    corners[..., 1] = corners[..., 1].clip(0)
    shares = rng.dirichlet([1, 1, 1], len(corners))[..., None]
    x, up, z = np.concatenate([(corners * shares).sum(1), corners[:, 2]], dtype=np.float32).T
    steps = np.full(len(x), step, np.int32)
    assert mesh.height_at(heights, x, -z, steps) == pytest.approx(up, abs=0.001)
