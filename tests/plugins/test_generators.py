import numpy as np
import pytest

from landwright import Session
from landwright_sdk import CELL, HEIGHT_MAX


def land(seed, size, generator="island"):
    with Session.new(seed, size, generator) as game:
        return game.layer()


def open_sea(water):
    reached = np.zeros_like(water)
    reached[0, 0] = True
    while True:
        grown = reached.copy()
        for axis in (0, 1):
            grown |= np.roll(reached, 1, axis) | np.roll(reached, -1, axis)
        if np.array_equal(grown & water, reached):
            return reached
        reached = grown & water


@pytest.mark.parametrize("seed", [*range(8), -1, 2**63 - 1])
def test_an_island_has_a_coast_a_ridge_and_lakes(seed):
    heights = land(seed, 256)
    water = heights < 0
    assert all(edge.all() for edge in (water[0], water[-1], water[:, 0], water[:, -1]))
    assert 0.3 < (~water).mean() < 0.6
    assert heights.max() > 15 * CELL
    assert (water & ~open_sea(water)).sum() > 100


@pytest.mark.parametrize("size", [64, 65, 100, 513, 1500])
def test_a_seed_gives_one_outline_at_every_size(size):
    heights, picked = land(7, size), np.linspace(0, size - 1, 64).round().astype(int)
    assert heights.shape == (size, size)
    assert heights.max() < HEIGHT_MAX
    assert ((heights[picked][:, picked] > 0) == (land(7, 64) > 0)).mean() > 0.93
    assert ((heights[picked][:, picked] > 0) == (land(8, 64) > 0)).mean() < 0.93


def test_flat_is_level_and_dry():
    assert np.unique(land(1, 70, "flat")).tolist() == [2 * CELL]
