"""How water runs. Only cells that are `awake` take part, so still water costs nothing.

Each cell has a pipe to the east and one to the south. A difference of level speeds a pipe up, and
friction slows it. That momentum is what levels a wide lake in seconds.
"""

import numpy as np

from landwright_sdk import Cells, Work

FILM = 4  # water this thin clings to the ground
SOAK_TICKS = 40  # a film with no deeper water beside it loses 1 in this time
PULL = 5  # a pipe gains 1 for each so much of fall. With less, water would never come to rest
NUDGE = 2  # the axes take turns to round up by this, which leaves a lake more nearly level
SIDES = np.array([[1, 0, -1, 0], [0, 1, 0, -1]], np.int32)[..., None]  # east, south, west, north


def run(work: Work) -> None:
    x, y = cells_of(work, "awake")
    beside = _rows_beside(x, y, work.size)
    height = work.sample("height", x, y)
    before = {layer: work.sample(layer, x, y) for layer in ("depth", "east", "south")}
    depth, east, south = before.values()
    for nudge in (NUDGE, 0):
        level = np.maximum(height, 0) + depth
        depth, east = _pass(level, depth, east, nudge, *beside[0::2])
        depth, south = _pass(level, depth, south, NUDGE - nudge, *beside[1::2])
        depth *= height >= 0
    stranded = (depth > 0) & (np.maximum(depth, depth.take(beside).max(0)) <= FILM)
    depth -= stranded & (work.tick % SOAK_TICKS == 0)
    for (layer, old), new in zip(before.items(), (depth, east, south), strict=True):
        changed = old != new
        work.set(layer, x[changed], y[changed], new[changed])

    moving = (depth != before["depth"]) | (east != 0) | (south != 0)
    resting = ~(moving | stranded | moving.take(beside).any(0))
    work.set("awake", x[resting], y[resting], 0)
    at_rim = moving & (beside == np.arange(len(x))).any(0)
    wake(work, x[at_rim], y[at_rim])


def wake(work: Work, x: Cells, y: Cells) -> None:
    work.set("awake", np.append(x, x + SIDES[0]), np.append(y, y + SIDES[1]), 1)


def stir(work: Work) -> None:
    """Wake the water of this footprint that has somewhere to go, as after the land has moved."""
    x, y = cells_of(work, "depth", margin=1)
    if len(x):
        fall = _level(work, x, y) - _level(work, x + SIDES[0], y + SIDES[1]).min(0)
        loose = (work.sample("depth", x, y) > FILM) & (fall >= PULL - NUDGE)
        loose |= work.sample("height", x, y) < 0
        wake(work, x[loose], y[loose])


def cells_of(work: Work, layer: str, margin: int = 0) -> Cells:
    """The x and the y of the footprint's cells where a layer is not 0, row by row."""
    cells = work.around(layer, margin)
    y, x = np.divmod(np.flatnonzero(cells != 0).astype(np.int32), cells.shape[1])
    return np.array([x + (work.area.left - margin), y + (work.area.top - margin)])


def _pass(
    level: Cells, depth: Cells, pipe: Cells, nudge: int, ahead: Cells, behind: Cells
) -> tuple[Cells, Cells]:
    """Move water along one axis. Whatever leaves a cell enters another."""
    rows, fall = np.arange(len(depth)), level - level.take(ahead)
    friction = 1 + 256 // (depth + depth.take(ahead) + 9)  # in 32nds, so the shallows drag
    pipe = np.sign(pipe) * (abs(pipe) * (32 - friction) >> 5)
    pipe += np.sign(fall) * ((abs(fall) + nudge) // PULL)
    half = np.maximum(depth - FILM + 1, 0) >> 1  # a cell has two pipes to feed
    pipe = np.minimum(np.maximum(pipe, -half.take(ahead)), half) * (ahead != rows)
    return depth - pipe + pipe.take(behind) * (behind != rows), pipe


def _rows_beside(x: Cells, y: Cells, size: int) -> Cells:
    """For each side, the row of the cell there, or the cell's own if that one is asleep."""
    keys = y * (size + 1) + x
    wanted = keys + SIDES[1] * (size + 1) + SIDES[0]
    rows = keys.searchsorted(wanted)
    return np.where(keys.take(rows, mode="clip") == wanted, rows, np.arange(len(keys)))


def _level(work: Work, x: Cells, y: Cells) -> Cells:
    return np.maximum(work.sample("height", x, y), 0) + work.sample("depth", x, y)
