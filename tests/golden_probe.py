"""Prints hashes of worlds and of the SDK's maths, worked out in this process."""

import hashlib
import json

import numpy as np

from kit import CRATERS
from landwright import Session, Setup
from landwright_sdk import Stream, blur, ease, noise, scale
from wishing import effect, reply, scripted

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


def digest(cells):
    return hashlib.sha256(cells.astype("<i4").tobytes()).hexdigest()[:16]


rng = Stream(7, "golden", 0)
spans = [(0, 2), (-8, 9), (0, 256), (0, 1000), (-70_000, 70_000), (-(2**31), 2**31), (5, 2**30)]
cells = rng.fork("cells").integers(-40_000, 40_000, (33, 47))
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
            "noise": digest(noise(rng, (50, 70), 13)),
        }
    )
)
