"""Land that keeps changing by itself: an hour of it, and storms that touch or lie apart."""

import itertools
import json
import random
import time
import zipfile
from collections import Counter
from functools import partial

import numpy as np

from benchmarks.measuring import best, landwright, show, timer
from landwright import Session
from landwright_sdk import CELL, TICKS_PER_SECOND

HOUR_S = 3600
TURN_S = 40
STORMS = 9


def living_world(name: str, hours: int) -> None:
    """Save a game in which a volcano, a storm or a wood is added every 40 seconds."""
    landwright("mod", "install", "volcano", "rain", "forest", "--yes")
    chance, verbs = random.Random(1), itertools.cycle(["erupt", "pour", "plant"])
    with Session.new(seed=1, size=512, creative=True) as game:
        for verb in itertools.islice(verbs, hours * HOUR_S // TURN_S):
            height = game.layer()
            y, x = chance.choice(np.argwhere((height > 2 * CELL) & (height < 20 * CELL)))
            game.do(verb, (x, y))
            game.wait(TURN_S * TICKS_PER_SECOND - 1)
        game.save(name)


def storm_seconds(apart: int) -> float:
    """Of storms of radius 40 along the diagonal, each this many cells east of the last."""
    with Session.new(1, 1280, "flat", creative=True) as game:
        for place in range(100, 100 + STORMS * apart, apart):
            game.do("pour", (place, place))
        began = time.process_time()
        game.wait(600)
        return time.process_time() - began


def main() -> None:
    living_world("hour.lw", 1)
    with zipfile.ZipFile("hour.lw") as file:
        lines = map(json.loads, file.read("timeline.jsonl").splitlines())
        steps = Counter(line["system"] for line in lines if "system" in line)
    show("steps", ", ".join(f"{name} {count:,}" for name, count in steps.most_common()))
    (seconds,) = best(timer("verify", "hour.lw", "--jobs", 1), rounds=2)
    figure = f"{seconds:.1f} s, {HOUR_S / seconds:.0f} times real time"
    show("verify at 512² with one job", figure, "200 times")
    apart, touching, boxed = best(*(partial(storm_seconds, gap) for gap in (130, 55, 76)))
    figure = f"{touching / apart:.2f} times, and {boxed / apart:.2f} if only their boxes do"
    show(f"{STORMS} storms that touch, against {STORMS} apart", figure, "2 times")
