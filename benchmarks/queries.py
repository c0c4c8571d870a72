"""The SDK's searches and flow fields, in CPU time, beside trying every pair."""

import time
import timeit
from collections.abc import Callable
from functools import partial
from importlib import import_module

import numpy as np

from benchmarks.measuring import ROUNDS, show
from landwright_sdk import CELL, Cells, Stream, count_near, flow, follow, nearest, noise

layouts = import_module("layouts").layouts  # one of the tests' helpers


def milliseconds(run: Callable[[], object], rounds: int = ROUNDS) -> float:
    return 1000 * min(timeit.repeat(run, timer=time.process_time, number=1, repeat=rounds))


def every_pair(places: Cells, others: Cells) -> None:
    other_x, other_y = others.astype(np.int64)
    for x, y in places.T:
        ((other_x - x) ** 2 + (other_y - y) ** 2).argmin()


def main() -> None:
    small, large = layouts(10_000), layouts(100_000)
    plain = milliseconds(partial(every_pair, *small["scattered"]))
    show("the nearest of 10,000 to each of 10,000, by trying every pair", f"{plain:.0f} ms")
    searches: dict[str, Callable[[Cells, Cells], object]] = {
        "nearest": nearest,
        "nearest of the same set": lambda _, others: nearest(others),
        "count within 100/256 of a cell": partial(count_near, within=100),
        "count within 8 cells": partial(count_near, within=8 * CELL),
    }
    for what, search in searches.items():
        for name in small:
            took = milliseconds(partial(search, *small[name]))
            more = milliseconds(partial(search, *large[name]), 1)
            figure = f"{took:.1f} ms, {took / plain:.3f} of that; for 100,000, {more:.0f} ms"
            show(f"{what}, {name}", figure, "20 ms" * what.startswith("nearest"))
    for count in (5, 200, 1000):
        took = milliseconds(partial(nearest, *layouts(count)["scattered"]))
        show(f"nearest of {count:,} to each of {count:,}", f"{took:.2f} ms")
    for size in (256, 1024):
        height = noise(Stream(1), (size, size), size // 6)
        cost = np.where(height < -4000, 0, 1 + abs(height) // 2000)
        for coarse in (1, 4):
            took = milliseconds(partial(flow, cost, height == height.max(), coarse=coarse))
            show(f"flow over hills and lakes at {size}², coarse={coarse}", f"{took:.0f} ms")
    walkers, ways = small["scattered"][0], Stream(1).integers(0, 10, 10_000)
    show("10,000 follow a flow", f"{milliseconds(partial(follow, walkers, ways, 20)):.2f} ms")
