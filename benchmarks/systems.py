"""An hour in which the land keeps changing by itself."""

import itertools
import json
import random
import zipfile
from collections import Counter

import numpy as np

from benchmarks.measuring import best, landwright, show, timer
from landwright import Session
from landwright_sdk import CELL, TICKS_PER_SECOND

SECONDS = 3600
TURN_S = 40


def main() -> None:
    landwright("mod", "install", "volcano", "rain", "forest", "--yes")
    chance, verbs = random.Random(1), itertools.cycle(["erupt", "pour", "plant"])
    with Session.new(seed=1, size=512, creative=True) as game:
        for verb in itertools.islice(verbs, SECONDS // TURN_S):
            height = game.layer()
            y, x = chance.choice(np.argwhere((height > 2 * CELL) & (height < 20 * CELL)))
            game.do(verb, (x, y))
            game.wait(TURN_S * TICKS_PER_SECOND - 1)
        game.save("hour.lw")
    with zipfile.ZipFile("hour.lw") as file:
        lines = map(json.loads, file.read("timeline.jsonl").splitlines())
        steps = Counter(line["system"] for line in lines if "system" in line)
    show("steps", ", ".join(f"{name} {count:,}" for name, count in steps.most_common()))
    (seconds,) = best(timer("verify", "hour.lw"))
    show("verify at 512²", f"{seconds:.1f} s, {SECONDS / seconds:.0f} times real time", "200 times")
