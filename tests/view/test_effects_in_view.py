"""Cues as they play, and liquids' surfaces."""

import numpy as np
import pytest

from landwright.view import liquids
from landwright.view.effects.ambience import Ambience, Emitter, sampled_cells
from landwright.view.effects.stage import Stage
from landwright.view.lens import Lens
from landwright_sdk import (
    CELL,
    Area,
    Flash,
    Lasting,
    Liquid,
    Particles,
    Projectile,
    Shake,
    Shape,
    Sound,
)

# From the origin, looking east with a quarter turn of view.
LENS = Lens(np.array([(0, 0, 1, 1), (0, 1, 0, 0), (-1, 0, 0, 0), (0, 0, 0, 0)], np.float32), 400)
NOWHERE = np.empty((3, 0), np.float32)


@pytest.fixture
def stage():
    return Stage(100, lambda x, y: np.zeros_like(x))


def at(x, z=0):
    return np.float32([[x], [0], [z]])


def test_a_sound_fades_with_distance_and_comes_from_its_side(stage):
    for place in (at(50), at(150), at(0, 50), NOWHERE):
        stage.play("mod", Sound("a.ogg", reach=50), place, LENS, 0)
    assert [one[2:] for one in stage.sounds] == [(0.5, 0), (0.25, 0), (0.5, -1), (1, None)]


def test_a_projectile_flies_to_its_place_and_only_then_bursts(stage):
    cue = Projectile(Shape("ball", "#ffffff"), start=(-10, 0, 20), ms=1000, burst=[Sound("a.ogg")])
    stage.play("mod", cue, at(50), LENS, 0)
    stage.advance(LENS, 0.5)
    ((_, _, placing),) = stage.projectiles(0.5)
    assert (placing.feet.ravel().tolist(), stage.sounds) == ([45, 10, 0], [])
    stage.advance(LENS, 1.2)
    assert (len(stage.sounds), bool(stage)) == (1, False)


def test_flashes_come_at_most_three_a_second_and_a_gentle_stage_has_none_and_no_shakes(stage):
    def began(now):
        stage.clear()
        for cue in (Flash(), Shake()):
            stage.play("mod", cue, NOWHERE, LENS, now)
        return bool(stage.flash(now).any()), any(stage.shake(now + 0.01))

    assert sum(began(tenth / 10)[0] for tenth in range(10)) == 3
    assert began(5) == (True, True)
    stage.gentle = True
    assert began(9) == (False, False)


def test_particles_are_bounded_and_die(stage):
    for _ in range(20):
        stage.play("mod", Particles("#ffffff", count=90, ms=1000), at(9), LENS, 0)
    assert 90 < len(stage.swarm) <= 100
    assert stage.swarm.drawn(0.5)
    assert not stage.swarm.drawn(1)


def test_lasting_particles_come_at_their_rate_from_the_cells_that_reach_the_least():
    cells = np.zeros((64, 64), np.int32)
    cells[:10, 20:40], cells[:10, 50:] = 9, 1
    x, y, units = sampled_cells(cells, 5, Area(0, 0, 64, 64), most=50)
    smoke = Lasting(Particles("#ffffff", count=200, speed=0, ms=1000))
    ambience, emitter = Ambience(1000), Emitter("mod", smoke, np.array([x, 0 * x, -y]), units)
    ambience.advance([emitter], LENS, 0, seconds=1)
    (rows,) = ambience.swarm.drawn(0).values()
    assert rows.shape[1] == pytest.approx(400, abs=120)
    assert 20 <= rows[0].min() < rows[0].max() < 40


def test_a_liquid_lies_level_in_its_bed_and_runs_downhill():
    y, x = np.indices((17, 17), np.int32)
    heights = 4000 + 200 * abs(x - 8) - 30 * y
    water = (300 - 200 * abs(x - 8)).clip(0)
    look = {"ramp": [[1, "#0000ff"]]}
    rows, _ = liquids.pool(heights, water, look, Liquid(speed=200), Area(0, 0, 17, 17), 1)
    across = rows[rows[:, 2] == -8]
    assert across[:, 0].tolist() == [6, 7, 8, 9, 10]
    assert across[1:4, 1].tolist() == [(4300 - 240) / CELL] * 3
    assert (across[[0, 4], 1] < heights[8, 6] / CELL).all()  # its edges are inside the banks
    east, north = across[2, 5:]
    assert (east, -2 < north < -1) == (0, True)
