"""What a village decides as a whole. The villages take turns, so that no tick has them all."""

import numpy as np

from landwright_sdk import CELL, DAY, DUSK, Event, Mask, Phrase, Point, Work

from . import errands, fields, founding, houses, land, looks, names, people
from .land import Land
from .terms import GROWN_UP, REACH, STORES, Fate, Task, Want, cells

FIELDS = {
    "name": 0,
    "people": 0,
    **dict.fromkeys(STORES.values(), 0),
    "want": Want.NOTHING.value,
    "stale": 1,  # whether the land has changed since its ways were planned
    "rested": 0,  # the tick on which it was founded, or last sent out emigrants
    "dead": 0,  # how many deaths the player has yet to hear of
    "fate": 0,  # the cause of the last
}
PERIOD, TURNS = 10, 8  # so each village meets every 4 seconds, unless there are more
PLAN, SURVEY, EMIGRATE, GUIDE, _ = AGENDA = range(5)  # the slow work, of which a meeting has one
MOST_PEOPLE, MOST_VILLAGES = 40, 6
CROWDED = 26
BIRTHS = 150  # at a meeting, each person brings one chance in this many of a birth


def meet(work: Work) -> None:
    hearths = work.entities("hearth")
    meeting, row = divmod(work.tick // PERIOD, max(len(hearths), TURNS))
    if row < len(hearths):
        _meet(work, row, (meeting + row) % len(AGENDA))


def notice(event: Event) -> None:
    """A deed may have opened or closed a way."""
    hearths, (left, top, right, bottom) = event.entities("hearth"), event.area.grown(REACH)
    x, y = cells(hearths)
    hearths["stale"] |= (x >= left) & (x < right) & (y >= top) & (y < bottom)


def morning(event: Event) -> None:
    """The night's fires have burnt wood, and the ways of finished treks are forgotten."""
    hearths = event.entities("hearth")
    hearths["wood"] -= np.minimum(hearths["people"] // 6, hearths["wood"])
    if not (event.entities("villager")["task"] == Task.TREK).any():
        y, x = np.array(np.nonzero(event.whole("trek")), np.int32)
        event.set("trek", x, y, 0)


def _meet(work: Work, row: int, item: int) -> None:
    hearths, villagers = work.entities("hearth"), work.entities("villager")
    home = int(hearths["id"][row])
    at = int(hearths["x"][row] // CELL), int(hearths["y"][row] // CELL)
    around, folk = Land(work, at), villagers["home"] == home
    hearths["people"][row] = folk.sum()
    _mourn(work, row, at)
    if item == PLAN or hearths["stale"][row]:
        hearths["stale"][row] = 0
        land.plan(work, "way", at, around.x, around.y)
    stones = at[0] + land.AROUND[0], at[1] + land.AROUND[1]
    work.call("nature:take", "fuel", *stones, 100)
    if not folk.any() or _is_lost(work, around):
        name = names.of_village(hearths["name"][row])
        work.say(Phrase("{village} is no more.", village=name), at)
        work.set("way", around.x, around.y, 0)
        work.set("footing", *stones, 0)
        hearths.remove(hearths["id"] == home)
        return
    away = folk & people.are_away(villagers, hearths)
    _call_home(work, at, folk, away, item == GUIDE)
    errands.hand_out(work, around, row, folk & ~away)
    hearths["want"][row] = want = _provide(work, around, row, item == SURVEY)
    adults = folk & ~away & (villagers["age"] >= GROWN_UP)
    if item == EMIGRATE and _is_crowded(work, row):
        founding.emigrate(work, row, at, adults & (villagers["load"] == 0))
    elif adults.sum() >= 2 and want not in (Want.WATER, Want.FOOD):
        _bear(work, row, adults)


def _is_lost(work: Work, around: Land) -> bool:
    """Whether the hearth is drowned, under lava, or cut off. A passing fire is none of these."""
    at = around.at
    if work.call("nature:water", *at) > CELL or work.call("nature:heat", *at) >= 100:
        return True
    if around.reachable.sum() >= land.LEAST_LAND:
        return False
    near = around.far <= 8
    return not work.call("nature:heat", around.x[near], around.y[near]).any()


def _call_home(work: Work, at: Point, folk: Mask, away: Mask, replan: bool) -> None:
    villagers = work.entities("villager")
    setting_out = away & np.isin(villagers["task"], [Task.IDLE, Task.CARRY])
    errands.send(villagers, setting_out, Task.TREK, *at)
    if away.any() and replan:
        founding.plan_trek(work, at, *(axis[away] for axis in cells(villagers)))
    villagers["patience"][folk & ~away & (villagers["task"] == Task.TREK)] = 0


def _provide(work: Work, around: Land, row: int, survey: bool) -> Want:
    """Mark out what the village needs next, and return what it lacks most."""
    hearths = work.entities("hearth")
    home, count, was = (int(hearths[field][row]) for field in ("id", "people", "want"))
    finished, begun = houses.count(work, home)
    cramped = count + 2 > finished * houses.SLEEPS and count < MOST_PEOPLE
    if survey and cramped and begun < 2:
        houses.mark_out(work, around, home)
        hearths["stale"][row] = houses.count(work, home)[1] > begun
    landless = _fields_of(work, home) * fields.FEEDS < count + 2
    if landless and survey:
        landless = not fields.mark_out(work, around, home, 2)
    lacks = {
        Want.WATER: hearths["water"][row] < count // 2 and not around.shores.any(),
        Want.FOOD: not hearths["food"][row],
        Want.LAND: landless and (survey or was == Want.LAND),
        Want.WOOD: hearths["wood"][row] < 2 and not around.woods.any(),
        Want.HOUSES: cramped,
    }
    return next((want for want, lacking in lacks.items() if lacking), Want.NOTHING)


def _bear(work: Work, row: int, adults: Mask) -> None:
    hearths, villagers = work.entities("hearth"), work.entities("villager")
    home, count = int(hearths["id"][row]), int(hearths["people"][row])
    beds = houses.count(work, home)[0] * houses.SLEEPS + 4
    room = min(beds, _fields_of(work, home) * fields.FEEDS + 6, MOST_PEOPLE)
    if count < room and work.rng.integers(0, BIRTHS) < count:
        mother = np.flatnonzero(adults)[work.rng.integers(0, int(adults.sum()), 1)]
        x, y = (axis[mother] for axis in cells(villagers))
        people.add(work, home, x, y, 0)
        work.cue(*looks.BIRTH, at=(x, y))


def _is_crowded(work: Work, row: int) -> bool:
    hearths = work.entities("hearth")
    enough = CROWDED if hearths["want"][row] != Want.LAND else CROWDED - 6
    ready = work.tick - hearths["rested"][row] > 3 * DAY // 2 and work.tick % DAY < DUSK // 2
    return bool(ready and hearths["people"][row] >= enough and len(hearths) < MOST_VILLAGES)


def _fields_of(work: Work, home: int) -> int:
    return int((work.entities("field")["home"] == home).sum())


def _mourn(work: Work, row: int, at: Point) -> None:
    hearths = work.entities("hearth")
    if n := int(hearths["dead"][row]):
        hearths["dead"][row], name = 0, names.of_village(hearths["name"][row])
        cause = {
            Fate.KILLED: Phrase("by violence"),
            Fate.BURNED: Phrase("in the flames"),
            Fate.DROWNED: Phrase("in the water"),
            Fate.PARCHED: Phrase("of thirst"),
            Fate.STARVED: Phrase("of hunger"),
        }[Fate(hearths["fate"][row])]
        news = Phrase(
            "Someone from {village} has died {how}.",
            "{n} people from {village} have died {how}.",
            n=n,
            village=name,
            how=cause,
        )
        work.say(news, at)
