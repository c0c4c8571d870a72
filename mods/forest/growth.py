"""Trees grow where there is vigour. That spreads and wanes, so every wood comes to rest."""

import numpy as np
from numpy.typing import NDArray

from landwright_sdk import (
    CELL,
    ONE,
    Cells,
    Deed,
    Event,
    Phrase,
    Refusal,
    View,
    Work,
    curve,
    neighbours,
    noise,
    slope,
)

from . import looks

GROWN = 100
VIGOUR = 60
TRUNK = 60  # the part of a tree that is not eaten
FLOODED = CELL // 8  # deeper than a downpour leaves level ground


def fertile(work: Work) -> Cells:
    """1 between the beach and the tree line, where it is not steep, and 0 elsewhere."""
    around = work.around("height", 1)
    height, tree_line = around[1:-1, 1:-1], min(work.size * CELL // 16, 50 * CELL)
    good = (height > CELL * 3 // 2) & (height < tree_line) & (slope(around) < CELL * 3 // 4)
    return (good & ~wet(work)).astype(np.int32)


def wet(work: Work) -> NDArray[np.bool_]:
    depth: Cells = work.call("nature:water")
    return (work.around("height", 0) <= 0) | (depth >= FLOODED)


def wild_woods(percent: int, work: Work) -> None:
    trees = work.layer("trees")
    patches = noise(work.rng, trees.shape, 48) + noise(work.rng, trees.shape, 12) // 3
    edge = ONE * (50 - percent) // 100
    trees += curve(patches, {edge: 0, edge + ONE // 10: GROWN}) * fertile(work) * (percent > 0)


def plant(deed: Deed) -> None:
    if not (sown := deed.taper(3 * VIGOUR).clip(0, VIGOUR) * fertile(deed)).any():
        raise Refusal("trees need dry land that is neither steep nor high")
    vigour, trees = deed.layer("vigour"), deed.layer("trees")
    np.maximum(vigour, sown, out=vigour)
    np.maximum(trees, sown // 3, out=trees)
    deed.cue(*looks.PLANT, at=deed.at)


def fell(deed: Deed) -> None:
    under = deed.taper(GROWN) > 0
    if deed.layer("trees")[under].any():
        deed.cue(*looks.FELL, at=deed.at)
    deed.layer("trees")[under] = 0
    deed.layer("vigour")[under] = 0


def grow(work: Work) -> None:
    soil, vigour, trees = fertile(work), work.layer("vigour"), work.layer("trees")
    seeded = neighbours(vigour).max(0) * (work.rng.integers(0, 2, vigour.shape) == 0)
    vigour[:] = (np.maximum(vigour, seeded) - 1) * soil
    trees += 4 * (vigour > 0)


def drown(event: Event) -> None:
    if event.around("trees", 0).any():
        flooded = wet(event)
        event.layer("trees")[flooded] = 0


def leaf(event: Event) -> None:
    """What was eaten grows back."""
    trees = event.around("trees", 0)
    if (eaten := (trees >= TRUNK) & (trees < GROWN)).any():
        event.layer("trees")[eaten] += 10


def topple(event: Event) -> None:
    damage = event.call("nature:damage", event)
    event.layer("trees")[:] -= damage
    event.layer("vigour")[damage >= GROWN] = 0


def extent(view: View) -> str | None:
    cells = np.count_nonzero(view.whole("trees"))
    return Phrase("{count} cell", "{count} cells", n=cells, count=f"{cells:,}") if cells else None
