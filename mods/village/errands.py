"""An errand is a walk, some seconds of toil, and often a load to carry home."""

import numpy as np

from landwright_sdk import CELL, DAY, DUSK, Cells, Entities, Mask, Work

from . import fields, houses, looks
from .land import Land
from .terms import GROWN_UP, STORES, Task, cells

TOIL = {Task.WOOD: 8, Task.WATER: 3, Task.FOOD: 45, Task.FARM: 8, Task.BUILD: 8, Task.STROLL: 6}
PATIENCE = 60  # seconds, besides the toil
BUCKET = 6
LOGS = 2  # from a cell of grown trees
WOODPILE = 12

Job = tuple[Task, int, int]


def send(people: Entities, who: Mask | int, task: Task, x: Cells | int, y: Cells | int) -> None:
    people["task"][who], people["to_x"][who], people["to_y"][who] = task, x, y
    people["toil"][who] = toil = TOIL.get(task, 0)
    people["patience"][who] = toil + PATIENCE


def have_arrived(people: Entities) -> Mask:
    """A load is set down beside the fire."""
    x, y = cells(people)
    off = np.maximum(abs(x - people["to_x"]), abs(y - people["to_y"]))
    found: Mask = off <= 2 * (people["task"] == Task.CARRY)
    return found


def progress(work: Work, people: Entities) -> None:
    """One second of everybody's errands."""
    (x, y), hearths = cells(people), work.entities("hearth")
    there = have_arrived(people) & (people["task"] != Task.IDLE)
    people["toil"] -= there
    people["patience"] -= people["task"] != Task.IDLE
    for task, sound in (Task.WOOD, looks.CHOP), (Task.BUILD, looks.HAMMER):
        if (loud := there & (people["task"] == task) & (people["toil"] % 2 == 0)).any():
            work.cue(sound, at=(x[loud], y[loud]))
    done = there & (people["toil"] <= 0)
    for row in np.flatnonzero(done & (people["task"] <= Task.CARRY)):
        _finish(work, people, int(row), (int(x[row]), int(y[row])))
    over = (done | (people["patience"] <= 0)) & (people["task"] != Task.IDLE)
    send(people, over, Task.IDLE, x[over], y[over])
    laden = over & (people["load"] > 0) & (hearths.rows(people["home"]) >= 0)
    if laden.any():
        home_x, home_y = (hearths.lookup(people["home"][laden], axis) // CELL for axis in "xy")
        send(people, laden, Task.CARRY, home_x, home_y)


def hand_out(work: Work, land: Land, row: int, folk: Mask) -> None:
    """Give the idle of one village what most needs doing. The rest stroll, or sit by the fire."""
    people, night = work.entities("villager"), work.tick % DAY >= DUSK
    idle = folk & (people["task"] == Task.IDLE)
    hands = np.flatnonzero(idle & (people["age"] >= GROWN_UP))
    if len(hands) and not night:
        for hand, job in zip(hands, _jobs(work, land, row, folk, len(hands)), strict=False):
            send(people, int(hand), *job)
            idle[hand] = False
    if idle.any():
        near = land.reachable & (land.far >= 3) & (land.far <= (5 if night else 11))
        if len(spots := np.flatnonzero(near)):
            chosen = spots[work.rng.integers(0, len(spots), int(idle.sum()))]
            send(people, idle, Task.STROLL, land.x.take(chosen), land.y.take(chosen))
            people["toil"][idle] += 20 * night


def _jobs(work: Work, land: Land, row: int, folk: Mask, most: int) -> list[Job]:
    people, hearth = work.entities("villager"), work.entities("hearth")
    tasks, count = people["task"][folk], int(folk.sum())
    taken = set(zip(people["to_x"][folk].tolist(), people["to_y"][folk].tolist(), strict=True))

    def fetching(task: Task, wanted: int, load: int, where: str) -> list[Job]:
        coming = int(((tasks == task) | (people["load"][folk] == task)).sum())
        trips = min(-(int(hearth[STORES[task]][row] - wanted) // load) - coming, most)
        if trips <= 0 or not len(spots := np.flatnonzero(getattr(land, where))):
            return []
        luck = land.far.take(spots) + work.rng.integers(0, 6, len(spots))
        spots = spots[np.argsort(luck, kind="stable")[:trips]]
        return [(task, int(land.x.take(one)), int(land.y.take(one))) for one in spots]

    def visiting(task: Task, x: Cells, y: Cells) -> list[Job]:
        open_to = work.sample("way", x, y) > 0
        spots = zip(x[open_to].tolist(), y[open_to].tolist(), strict=True)
        return [(task, *spot) for spot in spots if spot not in taken]

    home = int(hearth["id"][row])
    water = fetching(Task.WATER, 2 * count, BUCKET, "shores")
    farming = visiting(Task.FARM, *fields.to_tend(work, home))
    building = visiting(Task.BUILD, *houses.to_build(work, home))[: hearth["wood"][row]]
    wood = fetching(Task.WOOD, WOODPILE, LOGS, "woods")
    berries = fetching(Task.FOOD, count // 2, 1, "berries")
    return water[:2] + farming + building + wood[:2] + water[2:] + berries + wood[2:]


def _finish(work: Work, people: Entities, row: int, at: tuple[int, int]) -> None:
    hearths, task = work.entities("hearth"), Task(people["task"][row])
    home, load, amount = hearths.rows(people["home"][row : row + 1])[0], task, 0
    if task == Task.WOOD:
        amount = (int(work.call("nature:take", "fuel", *at, 100)) * LOGS + 50) // 100
    elif task == Task.WATER:
        amount = BUCKET
    elif task == Task.FOOD:
        amount = int(work.call("nature:take", "food", *at, 20) > 0)
    elif task == Task.FARM:
        load, amount = Task.FOOD, fields.tend(work, at)
    elif task == Task.BUILD and home >= 0 and hearths["wood"][home]:
        hearths["wood"][home] -= houses.build(work, at)
    elif task == Task.CARRY and home >= 0:
        hearths[STORES[Task(people["load"][row])]][home] += people["amount"][row]
    people["load"][row], people["amount"][row] = load * (amount > 0), amount
