"""A river's bed always falls: it is cut through whatever lies in its way."""

import numpy as np

from landwright_sdk import (
    CELL,
    Area,
    Deed,
    Event,
    Phrase,
    Point,
    Refusal,
    curve,
    distance,
    scale,
    trace,
)

from . import springs

FALL = 5  # the least that a bed falls in a cell, so that its water keeps to its banks
# Each of these is in thousandths, by percent of the radius.
VALLEY = {18: 1000, 45: 800, 75: 250, 100: 0}  # how much is cut away above the bed
BANKS = {18: 0, 55: 1000}  # the least height of the banks
FOOT = {60: 1000, 100: 0}  # how much of what they lack is made up
BED = 940  # where so much is cut, the water runs


def carve(deed: Deed) -> None:
    """Hold the button and draw. A spring opens at the higher end."""
    height, radius = deed.layer("height"), deed.radius
    course = rounded(trace(deed.points), radius)
    ground = np.array([height[deed.index(at)] for at in course])
    if ground.max() < 0:
        raise Refusal("a river needs land to run over")
    if ground[0] < ground[-1]:
        course, ground = course[::-1], ground[::-1]
    depth, fall = deed.params["depth"], FALL * np.arange(len(course))
    levels = (np.minimum.accumulate(ground + fall) - fall).clip(0) - depth

    # Each cell's bed is that of the nearest point of the course.
    bed, nearest = np.zeros_like(height), np.full_like(height, radius * CELL)
    disc = distance(Area(-radius, -radius, radius + 1, radius + 1), [(0, 0)])
    for at, level in zip(course, levels, strict=True):
        y, x = deed.index(at)
        near = np.s_[max(y - radius, 0) : y + radius + 1, max(x - radius, 0) : x + radius + 1]
        rows, columns = bed[near].shape
        away = disc[max(radius - y, 0) :, max(radius - x, 0) :][:rows, :columns]
        bed[near][away < nearest[near]] = level
        np.minimum(nearest[near], away, out=nearest[near])

    out = nearest * 100 // (radius * CELL)
    valley, banks = curve(out, VALLEY), bed + scale(curve(out, BANKS), 3 * depth // 2, 1000)
    height -= scale((height - bed).clip(0), valley, 1000)
    # A river along a hillside needs a bank built up on its lower side.
    height += scale(
        (banks - height).clip(0) * (np.minimum(height, bed) >= 0), curve(out, FOOT), 1000
    )
    wet = (valley > BED) & (height >= 0)
    deed.layer("water")[wet] = valley[wet] - BED
    deed.layer("level")[wet] = height[wet]
    y, x = np.array(np.nonzero(wet), np.int32)
    deed.call("water:pour", deed.area.left + x, deed.area.top + y, (valley[wet] - BED) // 3)
    springs.open_at(deed, course[0], springs.USUAL * radius // 8)
    if len(deed.points) > 1:
        to_sea = Phrase("The river runs for {cells} cells, and reaches the sea.", cells=len(course))
        inland = Phrase("The river runs for {cells} cells, and ends inland.", cells=len(course))
        deed.say(to_sea if levels[-1] < 0 else inland)


def rounded(course: list[Point], reach: int) -> list[Point]:
    """Each cell moves to the middle of those near it, which takes the corners off."""
    cells, last = np.array(course), len(course) - 1
    spans = [min(2 * reach, n, last - n) for n in range(last + 1)]
    middles = (
        cells[n - span : n + span + 1].sum(0) // (2 * span + 1) for n, span in enumerate(spans)
    )
    return trace([(int(x), int(y)) for x, y in middles])


def bury(event: Event) -> None:
    """A bed that is moved is a bed no longer."""
    if event.around("water", 0).any():
        moved = abs(event.around("height", 0) - event.around("level", 0)) > 2 * CELL
        event.layer("water")[moved] = 0
