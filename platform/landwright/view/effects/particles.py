"""The particles that are alive. Each one's place follows from its age, so none needs a step."""

import math
from typing import TypeAlias

import numpy as np

from landwright.view.looks import rgba
from landwright.view.paint import Floats
from landwright_sdk import Particles

Source: TypeAlias = tuple[str, Particles]
"""A mod's id, and its cue."""
COLUMNS = 11
"""A drawn particle has x, y, z, its radius, RGBA, its glow, its angle, and a number of its own."""

_MAX_SOURCES = 64
_DRAG_PER_S = 1.5


class Swarm:
    def __init__(self, most: int) -> None:
        """It holds at most so many particles. Further ones are never born."""
        self._most, self._rng = most, np.random.default_rng()
        self._alive: dict[Source, np.ndarray] = {}
        """Rows of birth, life, x, y, z, the velocity, and a random number."""

    def __len__(self) -> int:
        return sum(one.shape[1] for one in self._alive.values())

    def emit(self, source: Source, places: Floats, now: float) -> None:
        """One particle at each place, or at as many as there is room for."""
        cue, room = source[1], max(self._most - len(self), 0)
        if source not in self._alive and len(self._alive) == _MAX_SOURCES:
            return
        if places.shape[1] > room // 2:  # half of what is left stays for the next cue
            places = places[:, self._rng.choice(places.shape[1], room // 2, replace=False)]
        around, out, way, steep, fast, life, own = self._rng.random((7, places.shape[1]))
        around, way, steep = around * math.tau, way * math.tau, np.arcsin(steep)
        start = (
            np.sqrt(out) * cue.spread / 100 * np.array([np.cos(around), 0 * out, np.sin(around)])
        )
        start[1] = cue.lift / 100
        heading = np.array(
            [np.cos(way) * np.cos(steep), np.sin(steep), np.sin(way) * np.cos(steep)]
        )
        velocity = heading * (0.3 + 0.7 * fast) * cue.speed / 100
        lives = (0.6 + 0.4 * life) * cue.ms / 1000
        born = np.vstack([np.full_like(own, now), lives, places + start, velocity, own])
        self._alive[source] = np.hstack([self._alive.get(source, born[:, :0]), born])

    def drawn(self, now: float) -> dict[Source, Floats]:
        """`COLUMNS` rows for each cue's particles. It forgets those that have died."""
        living = {source: one[:, now < one[0] + one[1]] for source, one in self._alive.items()}
        self._alive = {source: one for source, one in living.items() if one.size}
        return {source: _drawn(source[1], one, now) for source, one in self._alive.items()}

    def clear(self) -> None:
        self._alive = {}


def _drawn(cue: Particles, alive: np.ndarray, now: float) -> Floats:
    age, own = now - alive[0], alive[8]
    share, rows = age / alive[1], np.empty((COLUMNS, len(age)), np.float32)
    rows[:3] = alive[2:5] + alive[5:8] * ((1 - np.exp(-_DRAG_PER_S * age)) / _DRAG_PER_S)
    rows[1] += age * (cue.rise * (0.7 + 0.6 * own) - cue.gravity * age / 2) / 100
    rows[3] = cue.size / 200 * (0.7 + 0.6 * (own * 7 % 1)) * (1 + (cue.grow / 100 - 1) * share)
    colours = np.array(list(map(rgba, [cue.colour] if isinstance(cue.colour, str) else cue.colour)))
    stops = np.linspace(0, 1, len(colours))
    rows[4:8] = [np.interp(share, stops, channel / 255) for channel in colours.T]
    rows[7] *= np.minimum(0.25 + 12 * share, 3 * (1 - share)).clip(0, 1)
    rows[8], rows[10] = cue.glow / 100, own
    rows[9] = cue.tumbles * (math.tau * (own * 13 % 1) + age * (own * 29 % 1 - 0.5) * 2)
    return rows
