"""A figure: all that is needed to draw a shape, a model or a sprite, from near and from afar."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from landwright.art.arrays import Frame, Mesh, MeshPart, Surface
from landwright.engine.presentation import AnyFigure
from landwright.view import shapes
from landwright.view.figures import shape_surfaces
from landwright.view.looks import rgb
from landwright.view.paint import Floats, Pixels
from landwright_sdk import Model, Shape, Sprite

_WIDEST = 16  # times its declared height, so that a flat model does not cover the map
_SPRITE_PIXELS = 512
_PIXEL_ART = 64  # a sprite that is no taller keeps its pixels square
_SPRITE_MARGIN = 2  # in pixels, so that neighbouring frames do not bleed into each other


class Solid(NamedTuple):
    """One pose at one level of detail."""

    vertices: Floats
    """Rows of a position, a normal, and a surface's `paint`."""
    triangles: NDArray[np.uint32]
    parts: Sequence[MeshPart]
    textures: Sequence[Pixels]


@dataclass(frozen=True, eq=False)
class Figure:
    """It stands on the origin and faces along x. Lengths are in cells, and colours are 0 to 1."""

    look: AnyFigure
    frame: Frame
    colour: Floats
    """The colour of the dot that stands in for it from afar."""
    solids: Sequence[Sequence[Solid]] = ()
    """For each level of detail, from the finest, each pose. A sprite has none."""
    sheet: Pixels | None = None
    """What a flat card shows of it: a model's portraits, or a sprite's poses side by side."""
    walk: range = range(1)
    """The poses of its walk. Pose 0 stands still."""
    leans: bool = False
    """Whether it tilts to follow a slope."""
    pixelated: bool = False

    @property
    def span(self) -> float:
        """About how large it is."""
        return (2 * self.frame.radius + self.frame.height) / 2

    def triangles(self, level: int) -> int:
        return max(len(solid.triangles) for solid in self.solids[level])


def of_shape(look: Shape) -> Figure:
    surface = shape_surfaces.of(look)
    solid, height = _solid(surface.poses[0], surface, []), look.height / 100
    frame = Frame(
        np.array([0, height / 2, 0], np.float32), (look.length + look.width) / 400, height
    )
    return Figure(look, frame, rgb(look.colour), [[solid]], leans=look.length > look.width)


def of_model(look: Model, meshes: Sequence[Mesh]) -> Figure:
    """All the meshes are scaled and moved as the first is, so that its poses line up."""
    first = meshes[0].levels[0].poses[0, :, :3]
    frame, low, high = Frame.around(first), first.min(0), first.max(0)
    scale = look.height / 100 / max(frame.height, 2 * frame.radius / _WIDEST)
    # It turns about its own origin, unless its author left that somewhere beside it.
    origin = np.where((low <= 0) & (high >= 0), 0, frame.middle)
    origin[1] = low[1]
    cos, sin = math.cos(math.radians(look.turn)), math.sin(math.radians(look.turn))
    turning = np.array([(cos, 0, -sin), (0, 1, 0), (sin, 0, cos)], np.float32)
    footing = not (look.gait or look.lift)

    def placed(pose: Floats) -> Floats:
        points = (pose[:, :3] - origin) * scale @ turning
        if footing:  # its base reaches into the ground, so that it does not hover on a slope
            points[points[:, 1] < 1e-4, 1] = -shapes.FOOTING * min(frame.radius * scale, 2)
        return np.hstack([points, pose[:, 3:] @ turning])

    def posed(mesh: Mesh, level: int) -> list[Solid]:
        surface = mesh.levels[min(level, len(mesh.levels) - 1)]
        poses = surface.poses if len(meshes) == 1 else surface.poses[:1]
        return [_solid(placed(pose), surface, mesh.textures) for pose in poses]

    levels = range(max(len(mesh.levels) for mesh in meshes))
    solids = [[solid for mesh in meshes for solid in posed(mesh, level)] for level in levels]
    count, sheet = len(solids[0]), meshes[0].portraits
    return Figure(
        look,
        Frame(
            (frame.middle - origin) * scale @ turning, frame.radius * scale, frame.height * scale
        ),
        _mean_colour(sheet),
        solids,
        sheet,
        range(len(meshes) == 1 < count, count),
        leans=bool(look.gait and not look.lift),
    )


def of_sprite(look: Sprite, pictures: Sequence[Pixels]) -> Figure:
    """Its poses are made the size of the first, and trimmed of the margin that they share."""
    cut = [one for picture in pictures for one in np.array_split(picture, look.frames, 1)]
    poses = [Image.fromarray(one) for one in cut if one.size][:16]
    shrink = min(_SPRITE_PIXELS / max(poses[0].size), 1)
    size = max(round(poses[0].width * shrink), 1), max(round(poses[0].height * shrink), 1)
    stack = np.array([pose.resize(size, Image.Resampling.LANCZOS) for pose in poses])
    rows, columns = np.nonzero(stack[..., 3].any(0))
    if len(rows):
        stack = stack[:, rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
    count, tall, wide, _ = stack.shape
    cell, margin = look.height / 100 / max(tall, wide / _WIDEST), (_SPRITE_MARGIN,) * 2
    sheet = np.hstack(list(np.pad(stack, ((0, 0), (0, 0), margin, (0, 0)))))
    middle = np.array([0, tall * cell / 2, 0], np.float32)
    frame = Frame(middle, (wide / 2 + _SPRITE_MARGIN) * cell, tall * cell)
    return Figure(
        look,
        frame,
        _mean_colour(sheet),
        sheet=sheet,
        walk=range(count),
        pixelated=size[1] <= _PIXEL_ART,
    )


def _solid(pose: Floats, surface: Surface, textures: Sequence[Pixels]) -> Solid:
    vertices = np.hstack([pose, surface.paint], dtype=np.float32)
    return Solid(vertices, surface.triangles, surface.parts, textures)


def _mean_colour(sheet: Pixels) -> Floats:
    weights = sheet[..., 3].ravel() + 1e-6
    mean: Floats = np.average(sheet[..., :3].reshape(-1, 3) / 255, 0, weights).astype(np.float32)
    return mean
