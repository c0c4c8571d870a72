"""Where raiders come from: over the open sea if there is any near, and otherwise overland."""

import numpy as np

from landwright_sdk import CELL, ONE, Point, Work, cos, flow, scale, sin, trace

from .forts import Fort

FARTHEST = 90  # cells that they will march
SAIL = 32  # cells from where a boat is first seen to its beach


def choose(work: Work, fort: Fort) -> tuple[Point, Point | None]:
    """The cell that they set out from, and where their boat appears, if they have one."""
    stride = max(work.size // 64, 1)
    steps = np.arange(stride // 2, work.size, stride, dtype=np.int32)
    sea = work.sample("height", steps, steps[:, None]) < -CELL // 4
    rim = sea & ~np.pad(np.ones((len(steps) - 2,) * 2, bool), 1)
    y, x = (steps[axis] for axis in np.nonzero(flow(sea, rim).way))
    far = np.maximum(abs(x - fort["x"]), abs(y - fort["y"]))
    luck = far + work.rng.integers(0, 30, len(x))
    for one in np.argsort(np.where(far > 2 * fort["ring"], luck, 2**20), kind="stable")[:12]:
        line = trace([(x[one], y[one]), (fort["x"], fort["y"])])
        afloat = int((work.sample("height", *np.array(line, np.int32).T) >= 0).argmax())
        if afloat and fort["ring"] + 8 < len(line) - afloat <= FARTHEST:
            return line[afloat], _offing(work, line[afloat], line[0])
    return _overland(work, fort), None


def _offing(work: Work, beach: Point, seaward: Point) -> Point:
    """As far out from the beach as there is sea, up to SAIL."""
    east, south = seaward[0] - beach[0], seaward[1] - beach[1]
    span = max(abs(east), abs(south), 1)
    line = trace([beach, (beach[0] + east * SAIL // span, beach[1] + south * SAIL // span)])[1:]
    x, y = np.array(line, np.int32).T.clip(0, work.size - 1)
    last = max(int(np.append(work.sample("height", x, y) >= 0, True).argmax()) - 1, 0)
    return int(x[last]), int(y[last])


def _overland(work: Work, fort: Fort) -> Point:
    angles = work.rng.integers(0, ONE, 32)
    x = (fort["x"] + scale(cos(angles), fort["ring"] + 35)).clip(0, work.size - 1)
    y = (fort["y"] + scale(sin(angles), fort["ring"] + 35)).clip(0, work.size - 1)
    outside = np.maximum(abs(x - fort["x"]), abs(y - fort["y"])) > fort["ring"] + 2
    best = int((outside & (work.call("nature:water", x, y) == 0)).argmax())
    return int(x[best]), int(y[best])
