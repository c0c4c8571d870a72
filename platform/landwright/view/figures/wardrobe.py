"""From a declared look to figures: fetching its art, and following its fields and its gait."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from landwright.art.files import animations_of
from landwright.art.library import ArtLibrary
from landwright.engine.presentation import AnyFigure, files_of, parts
from landwright.mods.content.mod import Mod
from landwright.view import shapes
from landwright.view.figures import figure as figures
from landwright.view.figures.crowd import (
    COLUMNS,
    FEET,
    FLIPS,
    FOOTING,
    GLOW,
    HEADING,
    LEAN,
    LEANS,
    POSE,
    ROLL,
    SIZE,
    TINT,
    TURN,
    Group,
)
from landwright.view.figures.figure import Figure
from landwright.view.figures.motion import luck
from landwright.view.looks import rgb
from landwright.view.paint import Floats
from landwright_sdk import Artwork, By, Cells, Gait, Model, Shape, Sprite

_FLAT, _CLEARANCE = 0.01, 0.06  # a flatter model lies so many cells above the ground
_KEPT_BYTES = 2**29  # a mod may give every projectile a figure of its own
_LEAST_BYTES = 2**17


class Placing(NamedTuple):
    """Some things of one look. The last axis of each array is theirs."""

    ids: Cells
    feet: Floats
    """Rows of x, y and z, in the space of `mesh`."""
    heading: Floats
    values: Mapping[str, Cells] = {}
    """The fields or layers that the look follows."""
    size: Floats | float = 1
    shade: Floats | float = 1
    lean: Floats | float = 0
    walked: Floats | float = 0
    """How far each has ever walked, in cells."""
    pace: Floats | float = 0
    """1 while it walks, and down to 0 as it stops."""
    flying: bool = False

    def only(self, rows: NDArray[np.intp]) -> "Placing":
        def taken(one: Cells | Floats | float) -> object:
            return one.take(rows, -1) if isinstance(one, np.ndarray) else one

        values = {name: column[rows] for name, column in self.values.items()}
        return Placing._make(map(taken, self))._replace(values=values)  # type: ignore[arg-type]


class Wardrobe:
    """The figures of one set of mods."""

    def __init__(self, art: ArtLibrary, mods: Mapping[str, Mod]) -> None:
        self.art, self.mods = art, mods
        self._figures: dict[object, Figure] = {}
        """From the least recently used."""

    def dress(self, mod_id: str, look: AnyFigure, placing: Placing, now: float) -> Iterator[Group]:
        """A group for each figure that the look swaps between, once its art is ready."""
        wearers = [(look, placing)]
        if isinstance(look, Artwork) and look.swap:
            stops = look.swap.stops
            chosen = np.searchsorted(list(stops), _values(look.swap, placing), "right")
            wearers = [
                (one, placing.only(np.flatnonzero(chosen == index)))
                for index, one in enumerate([look, *stops.values()])
            ]
        for one, some in wearers:
            if (figure := self.figure(mod_id, one)) and len(some.ids):
                yield Group(figure, some.ids, _rows(figure, one, some, now))

    def dress_evenly(
        self, mod_id: str, looks: Sequence[AnyFigure], placing: Placing
    ) -> Iterator[Group]:
        """Each thing takes one of the looks, by luck, and stands still."""
        chosen = (luck(placing.ids) * 1009).astype(np.int32) % len(looks)
        for index, look in enumerate(looks):
            yield from self.dress(mod_id, look, placing.only(np.flatnonzero(chosen == index)), 0)

    def figure(self, mod_id: str, look: AnyFigure) -> Figure | None:
        key = mod_id, _shared(look)
        if (found := self._figures.pop(key, None)) is None:
            if (found := self._made(mod_id, look)) is None:
                return None
            while sum(map(_weight, self._figures.values())) > _KEPT_BYTES:
                del self._figures[next(iter(self._figures))]
        self._figures[key] = found
        return found

    def _made(self, mod_id: str, look: AnyFigure) -> Figure | None:
        if isinstance(look, Shape):
            return figures.of_shape(look)
        mod, paths = self.mods[mod_id], files_of(look)
        if isinstance(look, Sprite):
            pictures = [one for p in paths if (one := self.art.picture(mod, p)) is not None]
            return figures.of_sprite(pictures, look.frames) if len(pictures) == len(paths) else None
        meshes = [
            mesh for path in paths if (mesh := self.art.model(mod, path, animations_of(look)))
        ]
        return figures.of_model(meshes) if len(meshes) == len(paths) else None


def reach_of(looks: Sequence[AnyFigure]) -> float:
    """About the furthest that any of these figures reaches from its feet, in cells."""
    return max(
        (one.height * max(one.size.stops.values() if one.size else [100]) / 100 + one.lift) / 50
        for one in parts(looks)
        if isinstance(one, Artwork)
    )


def _shared(look: AnyFigure) -> object:
    """Looks for which this is equal have one figure."""
    if isinstance(look, Shape):
        return look
    return *files_of(look), look.frames if isinstance(look, Sprite) else look.animation


def _weight(figure: Figure) -> int:
    return _LEAST_BYTES + (0 if figure.sheet is None else figure.sheet.nbytes)


def _rows(figure: Figure, look: AnyFigure, placing: Placing, now: float) -> Floats:
    rows = np.zeros((COLUMNS, len(placing.ids)), np.float32)
    rows[FEET], rows[HEADING], rows[LEAN] = placing.feet, placing.heading, placing.lean
    rows[SIZE], rows[TINT] = placing.size, placing.shade
    if isinstance(look, Shape):
        rows[LEANS] = look.length > look.width and not placing.flying
        return rows
    rows[SIZE] *= look.height / 100
    rows[GLOW], rows[FLIPS] = look.glow / 100, bool(look.gait) or len(figure.walk) > 1
    if look.size:
        stops = look.size.stops
        rows[SIZE] *= (
            np.interp(_values(look.size, placing), list(stops), list(stops.values())) / 100
        )
    if isinstance(look.tint, By):
        values, stops = _values(look.tint, placing), look.tint.stops
        channels = np.array(list(map(rgb, stops.values()))).T
        rows[TINT] *= [np.interp(values, list(stops), channel) for channel in channels]
    elif look.tint:
        rows[TINT] *= rgb(look.tint)[:, None]
    if isinstance(look, Model):
        _stand(rows, figure, look, placing)
    rows[1] += look.lift / 100
    if look.gait or len(figure.walk) > 1:
        _walk(rows, figure, look.gait or Gait(), placing, now)
    return rows


def _stand(rows: Floats, figure: Figure, look: Model, placing: Placing) -> None:
    rows[TURN] = math.radians(look.turn)
    if (facing := look.facing) is not None:
        degrees = placing.values.get(facing, 0) if isinstance(facing, str) else facing
        rows[HEADING] = np.radians(degrees % 360 - 90)
    if look.lift or placing.flying:
        return
    if look.gait:
        rows[LEANS] = 1
    elif figure.frame.height < _FLAT:
        rows[FOOTING] = -_CLEARANCE
    else:
        rows[FOOTING] = shapes.FOOTING * np.minimum(figure.frame.radius * rows[SIZE], 2)


def _walk(rows: Floats, figure: Figure, gait: Gait, placing: Placing, now: float) -> None:
    if gait.ms:
        cycles, pace = now * 1000 / gait.ms % 1 + luck(placing.ids), np.float32(1)
    else:
        cycles, pace = placing.walked * 100 / gait.stride + luck(placing.ids), placing.pace  # type: ignore[assignment]
    swing, walk = np.sin(cycles * np.float32(math.tau)) * pace, figure.walk
    rows[1] += abs(swing) * rows[SIZE] * (figure.frame.height * gait.bob / 100)
    rows[ROLL] = swing * math.radians(gait.sway)
    rows[POSE] = (walk.start + (cycles * len(walk)).astype(np.int32) % len(walk)) * (pace > 0.5)


def _values(by: By, placing: Placing) -> Cells:
    """A projectile has no fields, so for it each is 0."""
    values = placing.values.get(by.field, np.zeros_like(placing.ids))
    return values % by.modulo if by.modulo else values
