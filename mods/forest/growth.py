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
SEEDERS = 3  # one tree in this many drops a seed
CROSS = np.array([[0, 1, 0, -1, 0], [0, 0, 1, 0, -1]], np.int32)[..., None]


def fertile(work: Work) -> Cells:
    """1 between the beach and the tree line, where it is not steep, and 0 elsewhere."""
    around = work.around("height", 1)
    return (_suits(work, around[1:-1, 1:-1], slope(around)) & ~wet(work)).astype(np.int32)


def _suits(work: Work, height: Cells, rise: Cells) -> NDArray[np.bool_]:
    tree_line = min(work.size * CELL // 16, 50 * CELL)
    return (height > CELL * 3 // 2) & (height < tree_line) & (rise < CELL * 3 // 4)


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


def seed(work: Work) -> None:
    """Some trees are looked at. Each drowns if it is flooded, and otherwise grows and drops a seed.

    So a wood that is burnt or felled comes back from its edges, slowly.
    """
    x, y = work.rng.integers(0, work.size, (2, min(work.size, 1024) ** 2 // 40))
    trees = work.sample("trees", x, y)
    x, y, trees = x[trees > 0], y[trees > 0], trees[trees > 0]
    standing = work.call("nature:water", x, y) < FLOODED
    work.set("trees", x, y, (trees + TRUNK * (trees < TRUNK)) * standing)
    x, y = np.array([x, y])[:, standing & (trees >= TRUNK)][:, ::SEEDERS]
    x, y = x + work.rng.integers(-3, 4, len(x)), y + work.rng.integers(-3, 4, len(x))
    height = work.sample("height", x + CROSS[0], y + CROSS[1])
    good = _suits(work, height[0], np.ptp(height, axis=0) // 2) & (work.sample("trees", x, y) == 0)
    good &= (work.call("nature:water", x, y) < FLOODED) & (work.call("nature:solid", x, y) == 0)
    work.set("trees", x[good], y[good], TRUNK // 2)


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
