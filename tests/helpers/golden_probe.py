"""Prints hashes of worlds and of the SDK's maths, worked out in this process."""

import hashlib
import json

import numpy as np

from kit import CRATERS
from landwright import Session, Setup
from landwright_sdk import (
    Area,
    Stream,
    away,
    blur,
    centre_near,
    cos,
    count_near,
    curve,
    distance,
    ease,
    flow,
    follow,
    inside,
    nearest,
    neighbours,
    noise,
    scale,
    sin,
    slope,
    sqrt,
    toward,
    trace,
)
from scripted_wishes import effect, reply, scripted

VERBS = ["raise", "lower", "smooth", "roughen", "flatten", "strike"]


def sculpted(seed, size, generator, creative):
    with Session.new(seed, size, generator, creative, Setup(mods=[CRATERS])) as game:
        made = game.world_hash
        digests = ""
        for n in range(240):
            at = n * 37 % (size + 1), n // 3 * 53 % size
            digests += game.do(VERBS[n % 6], at, 1 + n * 7 % 70).digest
        game.wait(5000)
        return [made[:16], game.world_hash[:16], hashlib.sha256(digests.encode()).hexdigest()[:16]]


def wished():
    effects = [effect(verb, 30 * n, 90, 20 * n + 9) for n, verb in enumerate(VERBS[:5])]
    setup = scripted(*[reply(*effects, difficulty=n * 100) for n in range(6)], floor=900)
    with Session.new(7, 128, setup=setup) as game:
        wishes = [game.wish("x") for _ in range(3)]
        game.wait(5000)
        wishes += [game.wish("x") for _ in range(3)]
        return [game.world_hash[:16], *([w.size, w.check.difficulty, w.check.draw] for w in wishes)]


def modded():
    """Lines, nested chance, fills, regions, listeners and dice in a step."""
    with Session.new(3, 150, "flat", setup=Setup(mods=[CRATERS.with_name("frozen")])) as game:
        digests = [
            game.do("seed", [(n * 31, 9), (140 - n * 29, 40 * n % 150)], n + 1).digest
            for n in range(5)
        ]
        game.wait(5000)
        return [game.world_hash[:16], *digests]


def digest(cells):
    return hashlib.sha256(cells.astype("<i4").tobytes()).hexdigest()[:16]


rng = Stream(7, "golden", 0)
spans = [(0, 2), (-8, 9), (0, 256), (0, 1000), (-70_000, 70_000), (-(2**31), 2**31), (5, 2**30)]
cells = rng.fork("cells").integers(-40_000, 40_000, (33, 47))
deer, wolves = rng.fork("places").integers(-40, 300, (2, 2, 1500)) * 9
cost = (cells // 4000 + 9).clip(0, 9)
ways = flow(cost, ([300, 9000], [300, 5000]))
line = [(3, 9), (70, 31), (70, 31), (41, 66)]
print(
    json.dumps(
        {
            "island": sculpted(7, 256, "island", False),
            "odd island": sculpted(-3, 100, "island", True),
            "large island": sculpted(2**40, 1100, "island", True),
            "flat": sculpted(0, 64, "flat", True),
            "wishes": wished(),
            "draws": digest(np.stack([rng.integers(*span, 999) for span in spans])),
            "scale": digest(np.stack([scale(cells, 7, 10), scale(cells, -5, 3), scale(cells, 9)])),
            "ease": digest(ease(cells, -20_000, 30_001)),
            "blur": digest(blur(cells, 3)),
            "curve": digest(curve(cells, {-9000: 77, 5: -40_000, 6: 3, 30_000: 12_345})),
            "sqrt": digest(sqrt(cells.astype(np.int64) ** 2 * 999_983 + 1)),
            "sin and cos": digest(np.stack([sin(np.arange(-9, 17_000)), cos(np.arange(17_009))])),
            "slope": digest(slope(cells)),
            "neighbours": digest(neighbours(cells)),
            "distance": digest(distance(Area(-5, 3, 90, 70), line, 30)),
            "trace": digest(np.array(trace(line))),
            "inside": digest(inside(deer, Area(-1, 2, 5, 9))),
            "nearest": digest(np.array([nearest(deer, wolves), nearest(deer, within=40)])),
            "count_near": digest(count_near(deer, wolves, within=450)),
            "centre_near": digest(centre_near(deer, within=90)),
            "steering": digest(np.array([toward(deer, wolves, 700), away(deer, wolves, 13)])),
            "flow": digest(np.array(ways)),
            "coarse flow": digest(np.array(flow(cost, (300, 300), coarse=3))),
            "follow": digest(follow(deer, ways.way.ravel()[:1500], 150)),
            "rules for mods": modded(),
            "noise": digest(noise(rng, (50, 70), 13)),
        }
    )
)
