"""All that one chunk shows, worked out from the layers."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from landwright.engine.constants import HEIGHT
from landwright.engine.presentation import Appearance
from landwright.view import liquids, mesh, paint, scatter
from landwright.view.effects.ambience import sampled_cells
from landwright.view.figures.wardrobe import Placing, reach_of
from landwright.view.liquids import Pool
from landwright.view.looks import Layers, Looks, tint
from landwright.view.paint import Floats, Pixels
from landwright.window.render.geometry import Bounds
from landwright_sdk import CELL, Area, Cells

COARSEST = 32

_CLIFF = 1.6  # its slope
_THIN_FROM_STEP = 4
_EMITTING_CELLS = 200  # for each lasting cue of a near chunk


class LandStyle(NamedTuple):
    """How the layers are drawn."""

    looks: Looks
    appearances: Mapping[str, Appearance]
    palette: paint.Palette = paint.USUAL


class TextureUpdate(NamedTuple):
    area: Area
    ground: Pixels
    glow: Pixels | None


class ChunkUpdate(NamedTuple):
    """One chunk's whole mesh, and the part of its texture that has changed."""

    chunk: int
    style: LandStyle
    texture: TextureUpdate | None
    grid: Floats
    slopes: Floats | None
    """Only a chunk that is near enough to show detail has them."""
    step: int
    """The spacing of the grid's vertices, in cells."""
    top: float
    shapes: NDArray[np.uint8]
    """The scattered shapes' vertices. Each row is a position and a colour."""
    scatter: dict[str, Placing]
    """Where each layer's models and sprites stand."""
    pools: dict[str, Pool]
    emitting: dict[tuple[str, int], Floats]
    """By layer and lasting cue, rows of x, y, z, and the units that each place stands for."""
    bounds: Bounds
    """Encloses the ground and what stands on it."""


def build(
    layers: Layers, style: LandStyle, index: int, area: Area, step: int, stale: Area | None
) -> ChunkUpdate:
    heights = layers[HEIGHT]
    top = max(int(heights[area.slices].max()), 0) / CELL
    ground_step = step if top > 0 else COARSEST  # water is flat
    right, bottom = (edge - (edge < len(heights)) for edge in area[2:])  # chunks overlap by a cell
    own, thinning = Area(area.left, area.top, right, bottom), max(step // _THIN_FROM_STEP, 1)

    def ground(x: Floats, y: Floats) -> Floats:
        last = len(heights) - 1
        return mesh.height_at(
            heights, x.clip(0, last), y.clip(0, last), np.full(len(x), step, np.int32)
        )

    extremes = [(area.left, 0, -area.bottom), (area.right, top + 1, -area.top)]
    placings, pools, emitting = {}, {}, {}
    for name, appearance in style.appearances.items():
        if not (cells := layers[name])[area.slices].any():
            continue
        if appearance.scatter:
            spots = scatter.spots(name, cells, style.looks[name]["scatter"], own, thinning)
            values = {field: layers[field].take(spots.cells) for field in appearance.fields}
            placings[name] = placing = scatter.placing(spots, ground, values)
            reach = reach_of(appearance.scatter) * float(spots.size.max(initial=0))
            extremes += [placing.feet.min(1) - reach, placing.feet.max(1) + reach] if reach else []
        if appearance.liquid and (
            pool := liquids.pool(heights, cells, style.looks[name], appearance.liquid, area, step)
        ):
            pools[name] = pool
        for number, lasting in enumerate(appearance.cues):
            x, y, units = sampled_cells(cells, lasting.least, own, _EMITTING_CELLS // step)
            if len(x):
                depth = appearance.liquid.depth / 100 / CELL if appearance.liquid else 0
                level = ground(x, y) + depth * cells[y.astype(int), x.astype(int)].clip(0)
                emitting[name, number] = np.array([x, level, -y, units], np.float32)
    plain = {
        name: look
        for name, look in style.looks.items()
        if not style.appearances.get(name, Appearance()).scatter
    }
    shapes = [np.empty((0, 16), np.uint8)]
    for group in scatter.shapes_in(layers, plain, own, thinning):
        corners, colours = scatter.triangles(group, paint.WINDOW_SUN)
        shapes.append(np.concatenate([corners.view(np.uint8), colours], axis=1))
        extremes += [corners.min(0), corners.max(0)] if len(corners) else []
    return ChunkUpdate(
        index,
        style,
        stale and _texture(layers, style, stale),
        mesh.vertices(heights, area, ground_step),
        _slopes(heights, area, ground_step),
        step,
        top,
        np.concatenate(shapes),
        placings,
        pools,
        emitting,
        (np.min(extremes, axis=0).tolist(), np.max(extremes, axis=0).tolist()),
    )


def _slopes(heights: Cells, area: Area, step: int) -> Floats | None:
    """Detail is slow in software GL. Only a cliff, which would look smeared, has it from afar."""
    if step > 2:
        return None
    slopes = mesh.slopes(heights, area, step)
    return slopes if step == 1 or abs(slopes).max() > _CLIFF else None


def _texture(layers: Layers, style: LandStyle, area: Area) -> TextureUpdate:
    over, shadows = tint(layers, style.looks, area), scatter.shadows(layers, style.looks, area)
    glow = over.shining.clip(0, 255).astype(np.uint8) if over and over.shining.any() else None
    ground = paint.ground(layers[HEIGHT], area, paint.WINDOW_SUN, over, 1, shadows, style.palette)
    return TextureUpdate(area, ground, glow)
