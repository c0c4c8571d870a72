"""Ways for many places to lie on a map of 1024², including those that defeat a simple search."""

import numpy as np

from landwright_sdk import CELL, ONE, Stream, cos, sin

SIDE = 1024 * CELL


def scattered(rng, count, side=SIDE):
    return rng.integers(0, side, (2, count))


def herds(rng, count, number=5):
    return scattered(rng, number)[:, rng.integers(0, number, count)] + scattered(rng, count, CELL)


def line(rng, count, east, south):
    return np.int32([[east], [south]]) * rng.integers(0, SIDE // 2, count)


def ring(rng, count):
    angle = rng.integers(0, ONE, count)
    return np.array([cos(angle), sin(angle)]) * (SIDE // 2 // ONE)


def layouts(count, seed=1):
    """Pairs of seekers and others, by name. Each is an array of a row of x and a row of y."""
    rng = Stream("layouts", count, seed)

    def two(make, *more):
        return make(rng, count, *more), make(rng, count, *more)

    in_cell, in_same_cell = two(scattered, CELL)
    diagonal, same_diagonal = two(line, 1, 1)
    return {
        "scattered": two(scattered),
        "in one cell": (in_cell, in_same_cell),
        "on one point": two(scattered, 1),
        "in the same herds": tuple(np.split(herds(rng, 2 * count), 2, axis=1)),
        "in different herds": two(herds),
        "in 100 herds": two(herds, 100),
        "scattered round herds": (scattered(rng, count), herds(rng, count)),
        "far apart": (in_cell, scattered(rng, count, 50 * CELL) + np.int32([[SIDE], [0]])),
        "in a line": two(line, 1, 0),
        "in a diagonal line": (diagonal, same_diagonal),
        "in parallel lines": (diagonal, same_diagonal + np.int32([[SIDE // 2], [0]])),
        "scattered round a line": (scattered(rng, count), diagonal),
        "in the middle of a ring": (in_cell - CELL // 2, ring(rng, count)),
    }
