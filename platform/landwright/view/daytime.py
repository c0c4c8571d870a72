"""The time of day: the colour of its light, and its text for the player."""

import functools
from typing import NamedTuple

import numpy as np

from landwright.base.text import clock
from landwright_sdk import DAY, DUSK, TICKS_PER_SECOND, Phrase

Colour = tuple[float, float, float]


class Light(NamedTuple):
    land: Colour
    """What the land's daytime colours are multiplied by."""
    haze: Colour
    sky: Colour


_NOON = Light((1.0, 1.0, 1.0), (0.72, 0.84, 0.94), (0.28, 0.52, 0.88))
_LOW_SUN = Light((1.0, 0.80, 0.66), (0.96, 0.68, 0.48), (0.34, 0.36, 0.62))
_NIGHT = Light((0.40, 0.47, 0.68), (0.13, 0.18, 0.32), (0.02, 0.04, 0.13))  # bright enough to play
_HOURS = {
    DUSK - 400: _NOON,
    DUSK - 100: _LOW_SUN,
    DUSK + 100: _NIGHT,
    DAY - 300: _NIGHT,
    DAY - 120: _LOW_SUN,
    DAY: _NOON,
}


def light_at(tick: int) -> Light:
    channels = np.array(list(_HOURS.values())).reshape(len(_HOURS), -1).T
    now = [round(float(np.interp(tick % DAY, list(_HOURS), one)), 3) for one in channels]
    return Light(*((now[n], now[n + 1], now[n + 2]) for n in (0, 3, 6)))


def duration(ticks: int) -> str:
    """The real time that `ticks` take, as m:ss or h:mm:ss."""
    hours, seconds = divmod(ticks // TICKS_PER_SECOND, 3600)
    return f"{hours}:{clock(seconds):0>5}" if hours else clock(seconds)


def in_words(tick: int) -> tuple[str, str]:
    """Such as "Day 3" and "dusk in 1:20"."""
    day, hour = divmod(tick, DAY)
    ticks_left = (DUSK if hour < DUSK else DAY) - hour
    return _in_words(hour < DUSK, day + 1, -(-ticks_left // TICKS_PER_SECOND))


@functools.lru_cache(maxsize=1)  # every frame asks
def _in_words(is_day: bool, day: int, seconds_left: int) -> tuple[str, str]:
    number, left = f"{day:,}", clock(seconds_left)
    if is_day:
        return Phrase("Day {day}", day=number), Phrase("dusk in {time}", time=left)
    return Phrase("Night {day}", day=number), Phrase("dawn in {time}", time=left)
