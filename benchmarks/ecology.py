"""Twenty living islands, each left alone for ten days."""

from concurrent.futures import ProcessPoolExecutor

import numpy as np

from benchmarks.measuring import landwright, show
from landwright import Session
from landwright_sdk import DAY

SEEDS, SIZE, DAYS = range(20), 512, 10
KINDS = {"deer": "wildlife:deer", "wolves": "wildlife:wolf", "people": "village:villager"}


def census(game: Session) -> list[int]:
    counts = [len(game.entities(kind)["id"]) for kind in (*KINDS.values(), "village:hearth")]
    return [*counts, int(np.count_nonzero(game.layer("forest:trees")))]


def history(seed: int) -> list[list[int]]:
    """A census at the start, and at each dawn."""
    with Session.new(seed, SIZE) as game:
        counts = [census(game)]
        for _ in range(DAYS):
            game.wait(DAY)
            counts.append(census(game))
        if game.faults:
            raise RuntimeError(f"seed {seed}: {game.faults[0].reason}")
    return counts


def main() -> None:
    landwright("mod", "install", "living_island", "--yes")
    with ProcessPoolExecutor() as pool:
        counts = np.array(list(pool.map(history, SEEDS)))  # indexed [seed, day, what]
    show("islands on which all last", f"{counts.all((1, 2)).sum()} of {len(SEEDS)}", "18")
    for what, days in zip(
        [*KINDS, "villages", "cells of woods"], counts.transpose(2, 0, 1), strict=True
    ):
        first, last = days[:, 0], days[:, -1]
        figure = (
            f"{first.min():,} to {first.max():,} at first, {last.min():,} to {last.max():,} at last"
        )
        show(what, f"{figure} (median {np.median(last):,.0f}), and never over {days.max():,}")
