"""A figure: all that is needed to draw a shape, a model or a sprite, from near and from afar."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from PIL import Image

from landwright.art.arrays import Framing, Mesh, Surface
from landwright.view.figures import shape_surfaces
from landwright.view.looks import rgb
from landwright.view.paint import Floats, Pixels
from landwright_sdk import Shape

_WIDEST = 16  # times its declared height, so that a flat model does not cover the map
_THINNEST = 0.01
_SPRITE_PIXELS = 512
_PIXEL_ART = 64  # a sprite that is no taller keeps its pixels square
_SPRITE_MARGIN = 2  # in pixels, so that neighbouring frames do not bleed into each other


class Solid(NamedTuple):
    """One pose at one level of detail."""

    surface: Surface
    pose: int = 0
    textures: Sequence[Pixels] = ()


@dataclass(frozen=True, eq=False)
class Figure:
    """What all looks with the same files share. It stands on the origin and faces along x.

    A model or a sprite is 1 tall, and a shape is in cells. Colours are from 0 to 1.
    """

    frame: Framing
    colour: Floats
    """The colour of the dot that stands in for it from afar."""
    solids: Sequence[Sequence[Solid]] = ()
    """For each level of detail, from the finest, each pose. A sprite has none."""
    fit: tuple[float, ...] = (0, 0, 0, 1)
    """The x, y and z to take from a solid's vertices, and what to multiply them by then."""
    sheet: Pixels | None = None
    """What a flat card shows of it: a model's portraits, or a sprite's poses side by side."""
    walk: range = range(1)
    """The poses of its walk. Pose 0 stands still."""
    pixelated: bool = False

    @property
    def span(self) -> float:
        """About how large it is."""
        return (2 * self.frame.radius + self.frame.height) / 2

    def triangles(self, level: int) -> int:
        return max(len(solid.surface.triangles) for solid in self.solids[level])


def of_shape(look: Shape) -> Figure:
    height, radius = look.height / 100, (look.length + look.width) / 400
    frame = Framing(np.array([0, height / 2, 0], np.float32), radius, height)
    return Figure(frame, rgb(look.colour), [[Solid(shape_surfaces.of(look))]])


def of_model(meshes: Sequence[Mesh]) -> Figure:
    """All the meshes are scaled and moved as the first is, so that its poses line up."""
    first = meshes[0].levels[0].poses[0, :, :3]
    frame, low, high = Framing.around(first), first.min(0), first.max(0)
    scale = 1 / max(frame.height, 2 * frame.radius / _WIDEST)
    # It turns about its own origin, unless its author left that somewhere beside it.
    origin = np.where((low <= 0) & (high >= 0), 0, frame.middle)
    origin[1] = low[1]

    def posed(mesh: Mesh, level: int) -> list[Solid]:
        surface = mesh.levels[min(level, len(mesh.levels) - 1)]
        count = len(surface.poses) if len(meshes) == 1 else 1
        return [Solid(surface, pose, mesh.textures) for pose in range(count)]

    levels = range(max(len(mesh.levels) for mesh in meshes))
    solids = [[solid for mesh in meshes for solid in posed(mesh, level)] for level in levels]
    count, sheet, radius = len(solids[0]), meshes[0].portraits, max(frame.radius * scale, _THINNEST)
    return Figure(
        Framing((frame.middle - origin) * scale, radius, frame.height * scale),
        _mean_colour(sheet),
        solids,
        (*origin.tolist(), scale),
        sheet,
        range(len(meshes) == 1 < count, count),
    )


def of_sprite(pictures: Sequence[Pixels], frames: int) -> Figure:
    """Its poses are made the size of the first, and trimmed of the margin that they share."""
    cut = [one for picture in pictures for one in np.array_split(picture, frames, 1)]
    poses = [Image.fromarray(one) for one in cut if one.size][:16]
    shrink = min(_SPRITE_PIXELS / max(poses[0].size), 1)
    size = max(round(poses[0].width * shrink), 1), max(round(poses[0].height * shrink), 1)
    stack = np.array([pose.resize(size, Image.Resampling.LANCZOS) for pose in poses])
    rows, columns = np.nonzero(stack[..., 3].any(0))
    if len(rows):
        stack = stack[:, rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
    count, tall, wide, _ = stack.shape
    cell, margin = 1 / max(tall, wide / _WIDEST), (_SPRITE_MARGIN,) * 2
    sheet = np.hstack(list(np.pad(stack, ((0, 0), (0, 0), margin, (0, 0)))))
    middle = np.array([0, tall * cell / 2, 0], np.float32)
    frame = Framing(middle, (wide / 2 + _SPRITE_MARGIN) * cell, tall * cell)
    return Figure(
        frame,
        _mean_colour(sheet),
        sheet=sheet,
        walk=range(count),
        pixelated=size[1] <= _PIXEL_ART,
    )


def _mean_colour(sheet: Pixels) -> Floats:
    weights = sheet[..., 3].ravel() + 1e-6
    mean: Floats = np.average(sheet[..., :3].reshape(-1, 3) / 255, 0, weights).astype(np.float32)
    return mean
