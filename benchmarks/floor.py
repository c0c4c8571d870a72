"""An hour of sculpting, and the least that any replay of it must do: edit a patch, and hash it."""

import hashlib
import itertools
import random
import time
from collections.abc import Iterable, Iterator

import numpy as np

SIZE, RADIUS, STROKE, HOUR = 1024, 16, 20, 72_000
WORLD = f"seed = 1\nsize = {SIZE}\ncreative = true\n"

Dab = tuple[str, int, int]


def dabs(count: int) -> list[Dab]:
    return list(itertools.islice(_wandering(), count))


def _wandering() -> Iterator[Dab]:
    chance = random.Random(1)
    for verb in itertools.cycle(["raise", "lower", "smooth", "roughen"]):
        x, y = (chance.randrange(100, SIZE - 100) for _ in "xy")
        for _ in range(STROKE):
            x, y = (place + chance.randint(-3, 3) for place in (x, y))
            yield verb, x, y


def script(work: Iterable[Dab]) -> str:
    step = '[[step]]\nverb = "core_verbs:{}"\nat = [{}, {}]\nradius = {}\n'
    return "\n".join([WORLD, *(step.format(*dab, RADIUS) for dab in work)])


def seconds(work: Iterable[Dab]) -> float:
    """With no mods, inputs, checks or rollback."""
    land = np.random.default_rng(1).integers(4096, size=(SIZE, SIZE), dtype=np.int32)
    squares = np.arange(-RADIUS, RADIUS + 1, dtype=np.int32) ** 2
    brush = (RADIUS**2 - squares - squares[:, None]).clip(0)
    far, digest, began = RADIUS + 1, b"", time.process_time()
    for number, (verb, x, y) in enumerate(work):
        wide = land[y - far : y + far + 1, x - far : x + far + 1]
        cells = wide[1:-1, 1:-1]
        match verb:
            case "raise":
                cells += 200 * brush >> 8
            case "lower":
                cells -= 200 * brush >> 8
            case "smooth":
                around = wide[:-2, 1:-1] + wide[1:-1, 2:] + wide[2:, 1:-1] + wide[1:-1, :-2]
                cells += ((around >> 2) - cells) * brush >> 8
            case "roughen":
                drawn = hashlib.shake_128(number.to_bytes(8)).digest(2 * cells.size)
                cells += np.frombuffer(drawn, "<i2").reshape(cells.shape) * brush >> 16
        digest = hashlib.sha256(digest + cells.tobytes()).digest()
    return time.process_time() - began
