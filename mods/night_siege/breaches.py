"""How hard a fort is to enter, at 32 places round its ring."""

from typing import NamedTuple

import numpy as np

from landwright_sdk import CELL, HOPELESS, ONE, Cells, Phrase, Point, View, cos, scale, sin

from .forts import Fort

SIDES = (
    Phrase("east"),
    Phrase("south-east"),
    Phrase("south"),
    Phrase("south-west"),
    Phrase("west"),
    Phrase("north-west"),
    Phrase("north"),
    Phrase("north-east"),
)
WADES, CLIMBS = CELL // 2, CELL  # no raider gets through deeper water, or up a higher step
APPROACH = 3  # raiders gather so many cells outside the ring
MILITIA = 200  # the defence of people with no wall

_ANGLES = np.arange(32, dtype=np.int32) * ONE // 32


class Breach(NamedTuple):
    defence: int
    """The difficulty of getting in here, in thousandths."""
    side: int
    """An index into SIDES."""
    at: Point
    foot: Point


def places(view: View, fort: Fort) -> Cells:
    """The x and the y of the cells from the ring outward, indexed [cells out, place]."""
    out = fort["ring"] + np.arange(APPROACH + 1, dtype=np.int32)[:, None]
    x, y = fort["x"] + scale(cos(_ANGLES), out), fort["y"] + scale(sin(_ANGLES), out)
    return np.array([x, y]).clip(0, view.size - 1)


def weakest(view: View, fort: Fort, march: Cells | None = None) -> Breach:
    """`march` is how far the raiders are from each place, or 2**31 - 1 if they cannot get there."""
    x, y = places(view, fort)
    height, depth = view.sample("height", x, y), view.call("nature:water", x, y).max(0)
    wall = np.maximum(view.sample("wall", x[0], y[0]), view.sample("gate", x[0], y[0]))
    climb = ((height[0] - height[-1]) * 100 // CELL).clip(0, 400)
    defence = np.minimum(MILITIA + 6 * wall + climb + 2 * depth, 950) // 10 * 10  # as it is shown
    barred = (depth > WADES) | (abs(np.diff(height, axis=0)) > 3 * CLIMBS // 2).any(0)
    barred |= view.call("nature:heat", x, y).any(0)
    march = np.zeros_like(wall) if march is None else march
    defence[barred | (march == 2**31 - 1)] = HOPELESS
    place = int(np.lexsort([march, defence // 50])[0])  # a near place will do, if it is as weak
    at, foot = ((int(x[out, place]), int(y[out, place])) for out in (0, -1))
    return Breach(int(defence[place]), (place + 2) // 4 % 8, at, foot)
