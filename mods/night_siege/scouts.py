"""Finding the ways from the raiders' landing, and the weakest breach that those lead to."""

from typing import Any

import numpy as np

from landwright_sdk import DAY, DUSK, HOPELESS, Area, Work, flow, neighbours

from . import breaches, forts
from .breaches import CLIMBS, WADES
from .forts import Fort, middle
from .raid import SIGHTED
from .raiders import Stage


def scout(work: Work) -> None:
    """It looks again and again, so the raiders answer what the player does in the night."""
    if raid := work.state.get("raid"):
        all_forts, marching = (
            work.entities("fort"),
            work.entities("raider")["stage"] == Stage.MARCHING,
        )
        row = all_forts.rows(np.array([raid["fort"]]))[0]
        if row >= 0 and (marching.any() or SIGHTED <= work.tick % DAY < DUSK):
            _plan(work, raid, forts.row_of(all_forts, row))


def forget(work: Work) -> None:
    if "raid" not in work.state:
        work.layer("march")[:] = 0


def _plan(work: Work, raid: dict[str, Any], fort: Fort) -> None:
    (beach_x, beach_y), ring = raid["landing"], fort["ring"] + breaches.APPROACH + 1
    left, top = min(beach_x, fort["x"] - ring), min(beach_y, fort["y"] - ring)
    right, bottom = max(beach_x, fort["x"] + ring), max(beach_y, fort["y"] + ring)
    area = Area(left, top, right + 1, bottom + 1).grown(12).clipped(work.size)
    y, x = np.mgrid[area.slices].astype(np.int32)
    height, depth = work.sample("height", x, y), work.call("nature:water", x, y)
    from_fort = (x - fort["x"]) ** 2 + (y - fort["y"]) ** 2
    fit = (depth <= WADES) & (abs(neighbours(height) - height).max(0) <= CLIMBS)
    fit &= (work.call("nature:solid", x, y) == 0) & (work.call("nature:heat", x, y) == 0)
    beach = (x == beach_x) & (y == beach_y)
    found = flow((1 + depth // 32) * (fit & (from_fort > (fort["ring"] + 1) ** 2) | beach), beach)
    changed = found.way != work.sample("march", x, y)
    work.set("march", x[changed], y[changed], found.way[changed])

    feet_x, feet_y = breaches.places(work, fort)[:, -1]
    breach = breaches.weakest(work, fort, found.distance[feet_y - area.top, feet_x - area.left])
    banners = work.entities("banner")
    banners.remove(np.ones(len(banners), bool))
    if breach.defence == HOPELESS:  # they come as near as they can, and stand there
        nearest = np.where(found.way > 0, from_fort, 2**30).argmin()
        breach = breach._replace(foot=(int(x.take(nearest)), int(y.take(nearest))))
    else:
        banners.spawn(*middle(breach.at))
    raid.update(breach._asdict())
