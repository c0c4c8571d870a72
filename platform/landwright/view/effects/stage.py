"""The cues that are playing, each from when it arrived. Times are in seconds."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from landwright.language.wording import ModText
from landwright.view.effects.particles import Swarm
from landwright.view.figures.wardrobe import Placing
from landwright.view.lens import Ground, Lens, grounded
from landwright.view.looks import rgb
from landwright.view.paint import Floats
from landwright_sdk import Cue, Flash, FloatingText, Particles, Projectile, Shake, Sound

_MOST = {Projectile: 64, FloatingText: 24, Flash: 4, Shake: 8}
_FLASH_GAP_S = 1 / 3  # more than three flashes a second can bring on a seizure
_SHAKE_DEGREES = 1.2
_TEXT_HEIGHT = 2.5  # in cells


class Heard(NamedTuple):
    """A sound to start, or to keep looping."""

    mod: str
    sound: Sound
    loudness: float
    """From 0 to 1, before the sound's own volume."""
    side: float | None
    """From -1 on the left to 1. None if it has no place."""


class Words(NamedTuple):
    cue: FloatingText
    right: float
    up: float
    """Both are from -1 to 1, across the window."""
    age: float
    """From 0 to 1."""


class _Playing(NamedTuple):
    mod: str
    cue: Projectile | FloatingText | Flash | Shake
    place: Floats
    began: float
    strength: float

    def age(self, now: float) -> float:
        return (now - self.began) * 1000 / self.cue.ms


class Stage:
    def __init__(self, particles: int, ground: Ground) -> None:
        self.gentle = False
        """Whether it leaves out shakes and flashes."""
        self.swarm = Swarm(particles)
        self.sounds: list[Heard] = []
        """The sounds to start. The caller removes them."""
        self._ground = ground
        self._playing: list[_Playing] = []
        self._flashed_at = self._advanced_at = -math.inf
        self._rng = np.random.default_rng()

    def __bool__(self) -> bool:
        return bool(self._playing or len(self.swarm))

    def play(self, mod: str, cue: Cue, places: Floats, lens: Lens, now: float) -> None:
        """`places` are rows of x, y and z. With none, the cue is everywhere."""
        if isinstance(cue, Particles):
            self.swarm.emit((mod, cue), places.repeat(cue.count, 1), now)
        elif isinstance(cue, Projectile | FloatingText):
            if isinstance(cue, FloatingText):
                cue = replace(cue, text=ModText(mod, cue.text))
            for place in places.T:
                self._begin(_Playing(mod, cue, place, now, 1))
        else:
            strength, side = _nearest(places, lens, cue.reach)
            if isinstance(cue, Sound):
                self.sounds.append(Heard(mod, cue, strength, side))
            elif not self.gentle and (isinstance(cue, Shake) or self._may_flash(now)):
                self._begin(_Playing(mod, cue, places, now, strength * cue.strength / 100))

    def advance(self, lens: Lens, now: float) -> None:
        """Lay the projectiles' trails, land those that arrive, and drop what is over."""
        playing, self._playing = self._playing, [one for one in self._playing if one.age(now) < 1]
        for one in playing:
            if isinstance(cue := one.cue, Projectile):
                since, until = max(one.age(self._advanced_at), 0), min(one.age(now), 1)
                for trail in cue.trail:
                    count = self._rng.poisson(trail.count * max(until - since, 0) * cue.ms / 1000)
                    places = self._flight(cue, one.place, self._rng.uniform(since, until, count))
                    self.swarm.emit((one.mod, trail), places, now)
                for part in cue.burst if until == 1 else ():
                    self.play(one.mod, part, self._grounded(one.place), lens, now)
        self._advanced_at = now

    def projectiles(self, now: float) -> Iterator[tuple[str, Projectile, Placing]]:
        flying: dict[tuple[str, int], list[_Playing]] = {}
        for one in self._playing:
            flying.setdefault((one.mod, id(one.cue)), []).append(one)
        for (mod, _), some in flying.items():
            if isinstance(cue := some[0].cue, Projectile):
                ahead = np.array([0, 0.01])
                paths = np.array([self._flight(cue, p.place, p.age(now) + ahead) for p in some])
                feet, (east, up, north) = paths[..., 0].T, (paths[..., 1] - paths[..., 0]).T
                heading, lean = np.arctan2(-north, east), np.arctan2(up, np.hypot(east, north))
                yield (
                    mod,
                    cue,
                    Placing(
                        np.arange(len(some), dtype=np.int32), feet, heading, lean=lean, flying=True
                    ),
                )

    def flash(self, now: float) -> Floats:
        """Premultiplied RGBA to lay over the whole view."""
        total = np.zeros(4, np.float32)
        for one in self._playing:
            if isinstance(one.cue, Flash):
                alpha = one.strength * (1 - one.age(now)) ** 2
                total += (np.append(rgb(one.cue.colour), 1) - total) * alpha
        return total

    def shake(self, now: float) -> tuple[float, float]:
        """The degrees to add to the camera's pitch and yaw."""
        shakes = (one for one in self._playing if isinstance(one.cue, Shake))
        size = _SHAKE_DEGREES * max((s.strength * (1 - s.age(now)) ** 2 for s in shakes), default=0)
        return size * math.sin(now * 47), size * 0.7 * math.sin(now * 31)

    def words(self, lens: Lens, now: float) -> Iterator[Words]:
        for one in self._playing:
            if isinstance(one.cue, FloatingText):
                place = one.place + np.array([0, _TEXT_HEIGHT, 0], np.float32)
                right, up, depth = lens.project(place[:, None])[:, 0].tolist()
                if max(abs(right), abs(up)) < depth:
                    yield Words(one.cue, right / depth, up / depth, one.age(now))

    def clear(self) -> None:
        self._playing.clear()
        self.swarm.clear()

    def _begin(self, new: _Playing) -> None:
        kind = type(new.cue)
        if sum(type(one.cue) is kind for one in self._playing) < _MOST[kind]:
            self._playing.append(new)

    def _may_flash(self, now: float) -> bool:
        if allowed := now - self._flashed_at >= _FLASH_GAP_S:
            self._flashed_at = now
        return allowed

    def _grounded(self, place: Floats) -> Floats:
        """The place on the land as that is now, which a projectile's own deed may have changed."""
        x, _, z = place[:, None]
        return grounded(self._ground, x, -z)

    def _flight(self, cue: Projectile, goal: Floats, ages: np.ndarray) -> Floats:
        east, south, high = cue.start
        start = grounded(self._ground, goal[:1] + east, south - goal[2:])
        start[1] += high
        places = start + (goal[:, None] - start) * ages
        places[1] += 4 * cue.arc * ages * (1 - ages)
        return np.asarray(places, np.float32)


def _nearest(places: Floats, lens: Lens, reach: int) -> tuple[float, float | None]:
    """How strongly the nearest place is felt, from 0 to 1, and its side."""
    if not places.size:
        return 1, None
    distances, sides = lens.bearings(places)
    return 1 / (1 + float(distances.min()) / reach), float(sides[distances.argmin()])
