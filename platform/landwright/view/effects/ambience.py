"""Lasting cues: the particles and the looping sounds of layers' cells and of entities."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from landwright.view.effects.particles import Swarm
from landwright.view.effects.stage import Heard
from landwright.view.lens import Lens
from landwright.view.paint import Floats
from landwright_sdk import Area, Cells, Lasting, Particles, Sound

_CELLS_PER_UNIT = 100
_LOUDEST_UNITS = 0.2  # of a layer, 20 cells are as loud as any number
_SMALLEST_PIXELS = 1.0


class Emitter(NamedTuple):
    """Where one lasting cue is at work."""

    mod: str
    lasting: Lasting
    places: Floats
    """Rows of x, y and z."""
    units: Floats
    """How many entities, or hundreds of cells, each place stands for."""


def sampled_cells(cells: Cells, least: int, area: Area, most: int) -> Floats:
    """Rows of x, y and units, for up to `most` of the cells of `area` that reach `least`."""
    part = cells[area.slices]
    y, x = np.nonzero((part >= least) & (part != 0))
    chosen = np.random.default_rng(0).choice(len(x), min(len(x), most), replace=False)
    units = np.full(len(chosen), len(x) / max(len(chosen), 1) / _CELLS_PER_UNIT)
    return np.array([area.left + x[chosen], area.top + y[chosen], units], np.float32)


class Ambience:
    def __init__(self, particles: int) -> None:
        self.swarm, self._particles = Swarm(2 * particles), particles
        self._rng = np.random.default_rng()

    def advance(
        self, emitters: Sequence[Emitter], lens: Lens, now: float, seconds: float
    ) -> list[Heard]:
        """Emit what is due in these `seconds` of the world's time. Returns the sounds that loop."""
        steady = [one for one in emitters if not one.lasting.every_ms]
        puffing = [(one, cue) for one in steady if isinstance(cue := one.lasting.cue, Particles)]
        seen = [(one, cue, rows) for one, cue in puffing if len(rows := _showing(one, cue, lens))]
        for one, cue, rows in seen:
            units = one.units[rows].astype(float)
            rate = min(cue.count * units.sum(), self._particles / len(seen) * 1000 / cue.ms)
            chosen = self._rng.choice(
                rows, self._rng.poisson(rate * seconds), p=units / units.sum()
            )
            self.swarm.emit((one.mod, cue), one.places[:, chosen], now)
        return list(_loops(steady, lens))

    def occasional(
        self, emitters: Sequence[Emitter], lens: Lens, seconds: float
    ) -> Iterator[tuple[Emitter, Floats]]:
        """The cues with an `every_ms` that are due, each with its place."""
        for one in emitters:
            if (ms := one.lasting.every_ms) and self._rng.random() < seconds * 1000 / ms:
                weights = lens.bearings(one.places)[0].astype(float) ** -4
                yield (
                    one,
                    one.places[:, [self._rng.choice(len(weights), p=weights / weights.sum())]],
                )


def _showing(emitter: Emitter, cue: Particles, lens: Lens) -> np.ndarray:
    """The places whose particles would be in view, and large enough to see."""
    size = cue.size * max(cue.grow, 100) / 100**2
    reach = size + (cue.spread + cue.lift + (cue.speed + abs(cue.rise)) * cue.ms / 1000) / 100
    rows, depths = lens.in_view(emitter.places, reach)
    return rows[size * lens.pixels / depths >= _SMALLEST_PIXELS]


def _loops(emitters: Sequence[Emitter], lens: Lens) -> Iterator[Heard]:
    for mod, lasting, places, units in emitters:
        if isinstance(sound := lasting.cue, Sound):
            distances, sides = lens.bearings(places)
            gains = 1 / (1 + (distances / sound.reach) ** 2)  # so that it dies away from afar
            weights, loudest = gains * units, float(gains.max())
            fullness = min(math.sqrt(float(weights.sum()) / loudest / _LOUDEST_UNITS), 1)
            yield Heard(mod, sound, loudest * fullness, float(np.average(sides, weights=weights)))
