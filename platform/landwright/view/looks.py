"""Mods' looks, and the colours that their layers lay over the ground."""

from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np

from landwright.view import paint
from landwright.view.paint import Floats, Tint
from landwright_sdk import Area, Cells

Looks: TypeAlias = Mapping[str, Mapping[str, Any]]
Layers: TypeAlias = Mapping[str, Cells]

_HALO = 0.9


def rgba(colour: str) -> tuple[int, ...]:
    return tuple(bytes.fromhex(f"{colour[1:]}ff"[:8]))


def rgb(colour: str) -> Floats:
    """Red, green and blue, from 0 to 1."""
    return np.array(rgba(colour)[:3], np.float32) / np.float32(255)


def layer_looks(looks: Looks) -> Looks:
    return {name: look for name, look in looks.items() if "ramp" in look}


def entity_looks(looks: Looks) -> Looks:
    return {name: look for name, look in looks.items() if "ramp" not in look}


def tint(layers: Layers, looks: Looks, area: Area) -> Tint | None:
    """The tint of all the layers' colour ramps over `area`, or None if none shows there."""
    shape = area.bottom - area.top, area.right - area.left, 4
    inner = slice(paint.MARGIN, -paint.MARGIN), slice(paint.MARGIN, -paint.MARGIN)
    found = None
    for name, look in layer_looks(looks).items():
        if not (look["ramp"] and name in layers):
            continue
        if not (cells := paint.with_margin(layers[name], area)).any():
            continue
        found = found or Tint(np.zeros(shape, np.float32), np.zeros(shape, np.float32))
        stops = {value: rgba(colour) for value, colour in sorted(look["ramp"])}
        colour = paint.ramp(cells.astype(np.float32), stops)
        colour[..., 3] *= (cells != 0) / 255
        colour[..., :3] *= colour[..., 3:]
        _blend(colour[inner], found.lit)
        if glow := look["glow"] / 100:
            _blend(_blurred(_blurred(colour))[1:-1, 1:-1] * (glow * _HALO), found.shining)
            _blend(colour[inner] * glow, found.shining)
    return found


def _blend(colour: Floats, under: Floats) -> None:
    under *= 1 - colour[..., 3:]
    under += colour


def _blurred(colour: Floats) -> Floats:
    """A box blur. The result is smaller by 2 cells on every side."""
    for _ in "xy":
        colour = np.mean([colour[n : len(colour) - 4 + n] for n in range(5)], 0).swapaxes(0, 1)
    return colour
