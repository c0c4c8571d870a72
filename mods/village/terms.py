"""The numbers that the villages' entities hold, and the measures that all the rules share."""

from enum import IntEnum

import numpy as np

from landwright_sdk import CELL, DAY, TICKS_PER_SECOND, Cells, Entities

DAY_S = DAY // TICKS_PER_SECOND
REACH = 32  # a village's land is the square this far from its hearth
STONES, WALLS = 1, 30  # how solid a hearth is, which its own people can step over, and a house
WADES, DROWNS = CELL // 2, CELL * 3 // 4  # depths of water
FULL = 2 * DAY_S  # how long a person lasts with no food, or with no water
MEAL = DAY_S // 2  # how long 1 food or 1 water lasts
GROWN_UP, OLD = DAY_S, 24 * DAY_S  # ages


class Task(IntEnum):
    """A villager's errand. The first three are also what they can carry."""

    IDLE = 0
    WOOD = 1
    WATER = 2
    FOOD = 3
    FARM = 4
    BUILD = 5
    CARRY = 6
    STROLL = 7
    TREK = 8
    FLEE = 9


class Want(IntEnum):
    """What a village lacks most."""

    NOTHING = 0
    WATER = 1
    FOOD = 2
    WOOD = 3
    LAND = 4
    HOUSES = 5


class Fate(IntEnum):
    KILLED = 0
    BURNED = 1
    DROWNED = 2
    PARCHED = 3
    STARVED = 4


STORES = {Task.WOOD: "wood", Task.WATER: "water", Task.FOOD: "food"}


def cells(things: Entities) -> tuple[Cells, Cells]:
    return things["x"] // CELL, things["y"] // CELL


def middle(cell: Cells | int) -> Cells:
    return np.add(CELL * cell, CELL // 2, dtype=np.int32)
