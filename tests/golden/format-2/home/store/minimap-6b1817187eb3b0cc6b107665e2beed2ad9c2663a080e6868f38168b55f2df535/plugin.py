"""A local mod only looks, so it may use floats, which no world's code can."""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from landwright_sdk import CELL, Cells, Map, MapOverlay, ModContext, Panel, View, Widget, hookimpl

SIDE = 176
GROUND = {  # by height, in cells
    -12: (28, 70, 122),
    -0.1: (84, 164, 200),
    0: (222, 208, 156),
    1.5: (112, 168, 76),
    16: (88, 128, 64),
    28: (140, 130, 120),
    44: (244, 246, 250),
}
COVERS = {
    "forest:trees": (34, 92, 48),
    "rivers:water": (70, 150, 210),
    "volcano:lava": (255, 112, 32),
}
ANIMALS = {"wildlife:deer": (255, 236, 190), "wildlife:wolf": (200, 30, 30)}


def survey(view: View, layer: str, side: int) -> Cells:
    """Evenly spaced cells of a layer. Unlike `whole`, this costs the same on any map."""
    steps = ((2 * np.arange(side) + 1) * view.size // (2 * side)).astype(np.int32)
    return view.sample(layer, steps, steps[:, None])


def slopes(view: View, side: int) -> NDArray[np.float64]:
    """How far the dry land rises in a cell, southwards and eastwards."""
    return np.array(np.gradient(survey(view, "height", side).clip(0) / CELL, view.size / side))


def present(view: View, name: str) -> bool:
    return view.has(name.partition(":")[0])


def minimap(with_animals: bool, view: View) -> list[Widget]:
    side = min(SIDE, view.size)
    heights, colours = survey(view, "height", side) / CELL, np.array(list(GROUND.values()))
    pixels = np.stack([np.interp(heights, list(GROUND), channel) for channel in colours.T], -1)
    for layer, colour in COVERS.items():
        if present(view, layer):
            pixels[survey(view, layer, side) > 0] = colour
    pixels *= (1 + 0.5 * slopes(view, side).sum(0)).clip(0.6, 1.25)[..., None]
    for kind, colour in ANIMALS.items():
        if with_animals and present(view, kind):
            animals = view.entities(kind)
            x, y = (animals[axis] // CELL * side // view.size for axis in "xy")
            pixels[y, x] = colour
    return [Map(pixels.astype(int))]


def steepness(view: View) -> NDArray[np.int64]:
    """From green where it is level, to red at a rise of one cell in each."""
    rise = np.hypot(*slopes(view, side := min(256, view.size)))
    ramp = [(40, 250, 230), (200, 220, 30), (90, 40, 30)]
    colours = [np.interp(rise, [0, 0.4, 1], channel) for channel in ramp]
    return np.stack([*colours, 150 * (survey(view, "height", side) > 0)], -1).astype(np.int64)


@hookimpl
def landwright_panels(mod: ModContext) -> list[Panel]:
    return [Panel("map", partial(minimap, mod.settings["animals"]))]


@hookimpl
def landwright_overlays() -> list[MapOverlay]:
    return [MapOverlay("steepness", steepness)]
