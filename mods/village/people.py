"""What each villager does by themselves: walk, flee, eat and drink, grow old, and suffer."""

import numpy as np

from landwright_sdk import CELL, Cells, Entities, Event, Mask, Work, away, follow, toward, way_to

from . import errands, looks
from .terms import DROWNS, FULL, MEAL, OLD, REACH, STONES, WADES, Fate, Task, cells, middle

FIELDS = {
    "home": 0,  # the id of a hearth
    "name": 0,
    "age": 0,  # in seconds, as are the next two
    "fed": FULL,
    "slaked": FULL,
    "health": 100,
    "task": Task.IDLE.value,
    "to_x": 0,  # the cell that the task is at
    "to_y": 0,
    "toil": 0,  # the seconds of work that are left there
    "patience": 0,  # the seconds until the task is given up
    "load": 0,  # the task that gave what is carried
    "amount": 0,
    "figure": 0,
}
WALK, RUN = CELL // 2, CELL * 3 // 4  # in one step
COURAGE = 30
NEARBY = np.array([[0, 1, 0, -1, 0, 1, -1, -1, 1], [0, 0, 1, 0, -1, 1, 1, -1, -1]], np.int32)
GLANCES = np.array([[0, 4, 3, 0, -3, -4, -3, 0, 3], [0, 0, 3, 4, 3, 0, -3, -4, -3]], np.int32)


def add(work: Work, home: int, x: Cells, y: Cells, age: Cells | int) -> None:
    names = work.rng.integers(0, 10_000, len(x))
    work.entities("villager").spawn(
        middle(x), middle(y), home=home, name=names, age=age, to_x=x, to_y=y, figure=names % 2 * 4
    )


def walk(work: Work) -> None:
    people = work.entities("villager")
    targets = np.array([middle(people["to_x"]), middle(people["to_y"])])
    fleeing, trekking = people["task"] == Task.FLEE, people["task"] == Task.TREK
    ways = way_to(people, targets, work.whole("way"))
    if trekking.any():
        ways = np.where(trekking, work.sample("trek", *cells(people)), ways)
    steps = follow(people, ways, WALK)
    if (lost := fleeing | (ways == 0)).any():
        targets = _back_to_a_way(work, people, lost & ~fleeing, targets)
        steps = np.where(lost, toward(people, targets, np.where(fleeing, RUN, WALK)), steps)
    steps *= ~(errands.have_arrived(people) & (people["task"] == Task.CARRY))
    limits = {"wades": WADES, "climbs": 2 * CELL, "breaks": STONES}
    east, south = work.call("nature:stride", people, steps, **limits)
    people["x"] += east
    people["y"] += south


def live(work: Work) -> None:
    """Runs once a second."""
    people = work.entities("villager")
    errands.progress(work, people)
    _flee(work, people)
    _eat_and_drink(work, people)
    x, y = cells(people)
    busy = (people["task"] != Task.IDLE) & (people["task"] != Task.STROLL)
    work.add("path", x[busy], y[busy], 2)
    people["figure"] = people["name"] % 2 * 4 + people["load"]
    people["age"] += 1
    drowning = work.call("nature:water", x, y) > DROWNS
    lacking = (people["fed"] == 0) | (people["slaked"] == 0)
    people["health"] = np.minimum(people["health"] + np.where(drowning, -20, 1 - 3 * lacking), 100)
    _bury(work, people, np.where(drowning, Fate.DROWNED, Fate.PARCHED + (people["slaked"] > 0)))
    people.remove(people["age"] > OLD + people["name"] % 2000)


def suffer(event: Event) -> None:
    if len(people := event.entities("villager")):
        people["health"] -= event.call("nature:damage", event, *cells(people))
        _bury(event, people, Fate.BURNED if event.params["kind"] == "heat" else Fate.KILLED)


def are_away(people: Entities, hearths: Entities) -> Mask:
    """Who is outside their village's land, or has no village."""
    east = people["x"] // CELL - hearths.lookup(people["home"], "x", -(2**24)) // CELL
    south = people["y"] // CELL - hearths.lookup(people["home"], "y") // CELL
    found: Mask = np.maximum(abs(east), abs(south)) > REACH
    return found


def _back_to_a_way(work: Work, people: Entities, lost: Mask, targets: Cells) -> Cells:
    """One who has strayed off the ways, as to the foot of a cliff, makes for the nearest."""
    x, y = np.array(cells(people))[:, None] + NEARBY[..., None]
    trekking, each = people["task"] == Task.TREK, np.arange(len(people))
    has_way = np.where(trekking, work.sample("trek", x, y), work.sample("way", x, y)) > 0
    first = has_way.argmax(0)
    return np.where(lost & (first > 0), middle(np.array([x, y])[:, first, each]), targets)


def _flee(work: Work, people: Entities) -> None:
    x, y = np.array(cells(people))[:, None] + GLANCES[..., None]
    fear = work.call("nature:fear", x, y)
    if (scared := fear.max(0) > COURAGE).any():
        # The sum of the glances, each weighed by its fear, points at the danger.
        east, south = (GLANCES[..., None] * fear).sum(1, np.int32)
        danger = people["x"] + east + (south == 0), people["y"] + south
        east, south = away(people, danger, 8 * CELL)[:, scared] // CELL
        new = scared & (people["task"] != Task.FLEE)
        work.cue(looks.CRY, at=(x[0, new][:2], y[0, new][:2]))
        errands.send(people, scared, Task.FLEE, x[0, scared] + east, y[0, scared] + south)
        people["patience"][scared] = 3


def _eat_and_drink(work: Work, people: Entities) -> None:
    """Anyone who could walk to their hearth is served from its stores."""
    hearths = work.entities("hearth")
    for need, store in ("fed", "food"), ("slaked", "water"):
        people[need] = np.maximum(people[need] - 1, 0)
        if (wanting := people[need] <= FULL - MEAL).any():
            wanting &= ~are_away(people, hearths) & (work.sample("way", *cells(people)) > 0)
            for row in np.flatnonzero(hearths[store]):
                rows = np.flatnonzero(wanting & (people["home"] == hearths["id"][row]))
                served = rows[np.argsort(people[need][rows], kind="stable")][: hearths[store][row]]
                people[need][served] += MEAL
                hearths[store][row] -= len(served)


def _bury(work: Work, people: Entities, fates: Cells | int) -> None:
    """Their hearths keep count, so that the player hears of many deaths in one message."""
    if (dead := people["health"] <= 0).any():
        work.cue(*looks.DEATH, at=(people["x"][dead] // CELL, people["y"][dead] // CELL))
        hearths, fates = work.entities("hearth"), np.broadcast_to(fates, len(people))
        for row, fate in zip(hearths.rows(people["home"][dead]), fates[dead], strict=True):
            if row >= 0:
                hearths["dead"][row] += 1
                hearths["fate"][row] = fate
        people.remove(dead)
