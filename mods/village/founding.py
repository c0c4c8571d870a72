"""How villages begin: with the world, by the player's hand, by emigrants, or by the homeless."""

import numpy as np

from landwright_sdk import (
    CELL,
    Area,
    Cells,
    Deed,
    Mask,
    Phrase,
    Point,
    Refusal,
    View,
    Work,
    nearest,
)

from . import errands, fields, houses, land, looks, names, people
from .land import Land
from .terms import DAY_S, GROWN_UP, REACH, STONES, WADES, Task, cells, middle

FOUNDERS, EMIGRANTS = 14, 7
APART = 2 * REACH + 1  # so that no two villages' lands overlap
FARTHEST = 100  # cells that anyone will trek

_NEAR = np.mgrid[-12:13:4, -12:13:4].reshape(2, -1, 1).astype(np.int32)
_WIDE = np.mgrid[-24:25:4, -24:25:4].reshape(2, -1, 1).astype(np.int32)


def first(work: Work) -> None:
    if at := _best_site(work, *work.rng.integers(0, work.size, (2, 600))):
        _establish(work, at)


def settle(deed: Deed) -> None:
    """Bring settlers. They need water, wood and level ground within a short walk."""
    if deed.call("nature:water", *deed.at) >= land.DAMP:
        raise Refusal("a village needs dry land")
    if not _has_room(deed, *np.array(deed.at)[:, None])[0]:
        raise Refusal("that is too near another village")
    name = _establish(deed, deed.at)
    if not houses.count(deed, int(deed.entities("hearth")["id"][-1]))[0]:
        raise Refusal("there is no room here for houses")
    deed.say(Phrase("Settlers have founded {village}.", village=name), deed.at)
    deed.cue(*looks.BLESSING, at=deed.at)


def emigrate(work: Work, row: int, at: Point, willing: Mask) -> None:
    x, y = (n + work.rng.integers(-FARTHEST, FARTHEST + 1, 200) for n in at)
    if not (site := _best_site(work, x, y, least_farmland=16)):
        return
    folk, hearths = work.entities("villager"), work.entities("hearth")
    band = willing & (willing.cumsum() <= EMIGRANTS)
    plan_trek(work, site, *(axis[band] for axis in cells(folk)))
    if work.sample("trek", *at):
        parent, hearths["rested"][row] = names.of_village(hearths["name"][row]), work.tick
        folk["home"][band], name = _light_hearth(work, site, EMIGRANTS)
        errands.send(folk, band, Task.TREK, *site)
        words = Phrase("{n} people leave {old} to found {new}.", n=band.sum(), old=parent, new=name)
        work.say(words, site)


def shelter(work: Work) -> None:
    """Those whose hearth is gone join a village nearby, or else found one."""
    folk, hearths = work.entities("villager"), work.entities("hearth")
    if not (homeless := hearths.rows(folk["home"]) < 0).any():
        return
    near = nearest(folk, hearths, within=FARTHEST * CELL)
    folk["home"][homeless & near.found] = hearths["id"][near.row[homeless & near.found]]
    if len(left := np.flatnonzero(homeless & ~near.found)):
        places = np.array(cells(folk))
        spots = places[:, left[:1]] + work.rng.integers(-40, 41, (2, 150))
        if site := _best_site(work, *spots):
            band = left[np.maximum(*abs(places[:, left] - places[:, left[:1]])) <= FARTHEST]
            folk["home"][band], name = _light_hearth(work, site, len(band))
            work.say(Phrase("The survivors begin again, at {village}.", village=name), site)


def plan_trek(work: Work, to: Point, x: Cells, y: Cells) -> None:
    xs, ys = np.append(x, to[0]), np.append(y, to[1])
    box = Area(int(xs.min()), int(ys.min()), int(xs.max()) + 1, int(ys.max()) + 1)
    limit = Area(*to, *to).grown(FARTHEST + REACH)
    land.plan(
        work, "trek", to, *land.grid((box.grown(20).overlap(limit) or box).clipped(work.size))
    )


def _establish(work: Work, at: Point) -> str:
    """A village that has stood for a while, with houses and standing crops."""
    (home, name), around = _light_hearth(work, at, FOUNDERS), Land(work, at)
    land.plan(work, "way", at, around.x, around.y)
    for _ in range(3):
        houses.mark_out(work, around, home, houses.LOGS)
    fields.mark_out(work, around, home, 4, grown=fields.RIPE * 3 // 4)
    land.plan(work, "way", at, around.x, around.y)
    spots = np.flatnonzero(around.reachable & (around.far < 8))
    spots = spots[around.far.take(spots) >= min(around.far.take(spots).max(), 2)]
    spots = spots[work.rng.integers(0, len(spots), FOUNDERS)]
    ages = work.rng.integers(GROWN_UP, 14 * DAY_S, FOUNDERS)
    ages[:2] = GROWN_UP // 3
    people.add(work, home, around.x.take(spots), around.y.take(spots), ages)
    return name


def _light_hearth(work: Work, at: Point, count: int) -> tuple[int, str]:
    hearths = work.entities("hearth")
    name = names.unused(work.rng, hearths["name"])
    stores = {"food": 3 * count, "water": count, "wood": houses.LOGS}
    ids = hearths.spawn(
        middle(at[0]), middle(at[1]), name=name, people=count, rested=work.tick, **stores
    )
    work.set("footing", at[0] + land.AROUND[0], at[1] + land.AROUND[1], STONES)
    return int(ids[0]), names.of_village(name)


def _has_room(view: View, x: Cells, y: Cells) -> Mask:
    others_x, others_y = (axis[:, None] for axis in cells(view.entities("hearth")))
    found: Mask = (np.maximum(abs(x - others_x), abs(y - others_y)) >= APART).all(0)
    return found


def _best_site(work: Work, x: Cells, y: Cells, least_farmland: int = 0) -> Point | None:
    """Of these cells, the one with the most level ground, given water and wood within a walk."""
    fit = _has_room(work, x, y) & (np.minimum(x, y) >= 12) & (np.maximum(x, y) < work.size - 12)
    fit &= (work.sample("height", x, y) > CELL // 2) & (land.unevenness(work, x, y) < CELL)
    x, y = x[fit], y[fit]
    near, wide = (x + _NEAR[0], y + _NEAR[1]), (x + _WIDE[0], y + _WIDE[1])
    water = work.call("nature:water", *wide)
    lots = land.unevenness(work, wide[0].ravel(), wide[1].ravel()).reshape(water.shape)
    farmland = ((lots <= fields.LEVEL) & (water == 0)).sum(0)
    score = 100 + np.minimum(farmland, 40)
    score += 30 * (work.call("nature:fuel", *wide) > 0).any(0)
    score -= 6 * (work.call("nature:water", *near) > 0).sum(0)
    score -= (work.call("nature:fuel", *near) > 0).sum(0) + (lots > CELL).sum(0) // 4
    hollow = work.sample("height", *near).sum(0) // _NEAR.shape[1] - work.sample("height", x, y)
    score -= (hollow // 4).clip(-5, 40)  # a storm would flood it
    safe = (work.call("nature:fear", x, y) == 0) & (work.call("nature:water", x, y) == 0)
    score = np.maximum(score, 1) * (
        safe & (water > WADES // 4).any(0) & (farmland >= least_farmland)
    )
    return (int(x[score.argmax()]), int(y[score.argmax()])) if score.any() else None
