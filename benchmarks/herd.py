"""A herd that wanders, grazes and starves on every tick, against the same work in plain numpy."""

import hashlib
import statistics
import time
import timeit
from collections.abc import Sequence
from contextlib import ExitStack, closing
from functools import partial

import numpy as np
import xxhash

from benchmarks.measuring import Timer, best, landwright, save_of, show, timer
from landwright import Session, Setup
from landwright.base.home import Home
from landwright.game.journal.writer import Journal
from landwright_sdk import CELL

STEPS = 2400
FEW, MANY = 10_000, 100_000
MOD = """
def loose(deed):
    deed.entities("cow").spawn(*deed.rng.integers(0, deed.size * CELL, (2, deed.params["head"])))

def pasture(work):
    cows = work.entities("cow")
    steps = work.rng.integers(-64, 64, (2, len(cows)))
    cows["x"] += steps[0]
    cows["y"] += steps[1]
    cell = cows["x"] // CELL, cows["y"] // CELL
    eaten = work.sample("clover", *cell).clip(0, 3)
    work.add("clover", *cell, -eaten)
    cows["belly"] += eaten - 1
    cows.remove((cows["belly"] < 0) | (work.sample("height", *cell) < 0))

@hookimpl
def landwright_entities(): return [EntityType("cow", {"belly": 50_000})]
@hookimpl
def landwright_layers():
    return [Layer("clover", fill=lambda work: work.layer("clover").fill(100), low=0, high=100)]
@hookimpl
def landwright_systems(): return [System("pasture", pasture, on="cow", period=1)]
@hookimpl
def landwright_verbs(): return [Verb("loose", loose, aim="map", params={"head": {"default": 1}})]
"""


def bare_seconds(head: int, size: int = 1024) -> float:
    """With no mods, checks, clamping of the layer, timeline or rollback."""
    land, clover = (np.full(size * size, value, np.int32) for value in (512, 100))
    x, y = np.random.default_rng(1).integers(size * CELL, size=(2, head), dtype=np.int32)
    belly, began = np.full(head, 50_000, np.int32), time.perf_counter()
    for tick in range(STEPS):
        drawn = np.frombuffer(hashlib.shake_128(b"%d" % tick).digest(2 * len(x)), np.uint8)
        steps = (drawn & 127).astype(np.int32).reshape(2, -1) - 64
        x, y = (x + steps[0]).clip(0, size * CELL - 1), (y + steps[1]).clip(0, size * CELL - 1)
        cells = (y // CELL * size + x // CELL).astype(np.intp)
        eaten = clover.take(cells).clip(0, 3)
        np.subtract.at(clover, cells, eaten)
        belly += eaten - 1
        if not (alive := (belly >= 0) & (land.take(cells) >= 0)).all():
            x, y, belly = x[alive], y[alive], belly[alive]
        for column in (x, y, belly, eaten):
            xxhash.xxh3_64_digest(column.data)
    return time.perf_counter() - began


def verifying(steps: int, jobs: int = 1) -> Timer:
    world = f'size = 1024\ngenerator = "flat"\n[[step]]\nverb = "loose"\nparams.head = {FEW}\n'
    save = save_of(f"{steps}-{jobs}", f"{world}[[step]]\nwait = {steps}\n", "--overwrite")
    return timer("verify", save, "--jobs", jobs)


def step_times(cases: Sequence[tuple[int, int]]) -> list[float]:
    """Each case's median time against the first's. It is in this process, with no checkpoint."""
    rounds = []
    with ExitStack() as stack:
        games = [stack.enter_context(Session.new(1, size, "flat")) for _, size in cases]
        for game, (head, _) in zip(games, cases, strict=True):
            game.do("loose", params={"head": head})
        for _ in range(20):
            rounds.append([timeit.timeit(partial(game.wait, 50), number=1) for game in games])
    return [statistics.median(one[case] / one[0] for one in rounds) for case in range(len(cases))]


def tick_times(head: int, size: int) -> list[float]:
    """Each tick goes to the worker and back, and into the journal, as in the window."""
    times = []
    with Session.new(1, size, "flat", setup=Setup(isolated=True)) as game:
        game.do("loose", params={"head": head})
        with closing(Journal(Home.find(), game, "", True).begin()):
            for _ in range(200):
                began = time.perf_counter()
                game.wait(1)
                times.append(time.perf_counter() - began)
    return times


def main() -> None:
    from kit import write_mod  # type: ignore[import-not-found]

    landwright("mod", "install", write_mod("herd", MOD), "--yes")
    cases = (FEW, 1024), (MANY, 1024), (FEW, 4096)
    bare, short, long = best(partial(bare_seconds, FEW), verifying(1), verifying(STEPS), rounds=15)
    figure = (
        f"{(long - short) / STEPS * 1e6:.0f} µs, {(long - short) / bare:.2f} times the bare loop"
    )
    show("a step of 10,000 on 1024² in verify", figure, "2 times")
    for steps in STEPS, 15 * STEPS:
        alone, shared = best(verifying(steps), verifying(steps, jobs=2), rounds=3)
        figure = f"{shared:.1f} s, {alone / shared:.2f} times as fast as with one"
        show(f"verify of {steps:,} steps with two jobs", figure, "1.7 times")
    _, many, wide = step_times(cases)
    show("a step of 100,000", f"{many:.1f} times that of 10,000", "11 times")
    show("a step of 10,000 on 4096²", f"{wide:.2f} times that on 1024²", "1.5 times")
    for head, size in cases:
        times = [1000 * one for one in tick_times(head, size)]
        figure = f"{statistics.mean(times):.1f} ms, at worst {max(times):.0f} ms"
        show(f"a tick of {head:,} on {size}² through the worker and the journal", figure)
