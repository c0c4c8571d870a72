"""The land, the sea and the liquids of a glTF scene."""

from collections.abc import Iterator, Mapping

import numpy as np
from PIL import Image

from landwright.engine.constants import HEIGHT
from landwright.engine.presentation import Appearance
from landwright.view import liquids, mesh, paint
from landwright.view.glb.scene import Painted, mirrored
from landwright.view.looks import Layers, Looks, tint
from landwright.view.paint import Floats, Pixels
from landwright_sdk import Area, Cells

_MOST_ACROSS = 1024  # corners; 2 million triangles still open quickly in other programs
_BAND = 128
_CLEARANCE = 0.03  # in cells, so that shallow water does not flicker through the ground


def step_for(size: int) -> int:
    """The spacing of the land's corners, in cells. It is a power of 2."""
    return 1 << ((size - 1) // _MOST_ACROSS).bit_length()


def pieces(
    layers: Layers, looks: Looks, appearances: Mapping[str, Appearance]
) -> Iterator[Painted]:
    heights, size = layers[HEIGHT], len(layers[HEIGHT])
    bands = (Area(0, top, size, top + _BAND).clipped(size) for top in range(0, size, _BAND))
    ground = np.vstack([paint.ground(heights, b, None, tint(layers, looks, b)) for b in bands])
    yield _land(heights, ground)
    if (heights < 0).any():
        yield _sea(ground)
    for name, appearance in appearances.items():
        if appearance.liquid and name in layers:
            whole, look = Area(0, 0, size, size), looks[name]
            pool = liquids.pool(
                heights, layers[name], look, appearance.liquid, whole, step_for(size)
            )
            if pool:
                yield _liquid(name, pool, liquids.palette(look)[0], look["glow"] / 100)


def _land(heights: Cells, ground: Pixels) -> Painted:
    whole, step = Area(0, 0, len(heights), len(heights)), step_for(len(heights))
    inside = np.s_[1:-1, 1:-1]  # without the skirt
    grid, slopes = mesh.vertices(heights, whole, step)[inside], mesh.slopes(heights, whole, step)
    normals = np.insert(-slopes[inside], 1, 1, -1).reshape(-1, 3)
    return Painted(
        "land",
        mirrored(grid[..., :3].reshape(-1, 3)),
        mesh.triangles(*grid.shape[:2]).reshape(-1, 3),
        mirrored(normals),
        texture=Image.fromarray(ground[..., :3]),
        uv=grid[..., 3:].reshape(-1, 2),
    )


def _sea(ground: Pixels) -> Painted:
    last = len(ground) - 1
    corners: Floats = np.array([(0, 0), (last, 0), (0, last), (last, last)], np.float32)
    return Painted(
        "sea",
        np.insert(corners, 1, 0, -1),
        mesh.triangles(2, 2).reshape(-1, 3),
        texture=Image.fromarray(paint.water()[ground[..., 3]]),
        uv=(corners + 0.5) / len(ground),
        alpha="BLEND",
        roughness=0.4,
    )


def _liquid(name: str, pool: liquids.Pool, palette: Pixels, glow: float) -> Painted:
    shade, wetness = pool.vertices[:, 3], pool.vertices[:, 4]
    colours = palette[np.rint(shade * (len(palette) - 1)).astype(int)] / np.float32(255)
    colours[:, 3] *= (wetness / 0.4).clip(0, 1)
    return Painted(
        name,
        mirrored(pool.vertices[:, :3]) + np.array([0, _CLEARANCE, 0], np.float32),
        pool.triangles,
        colours=colours,
        glow=(colours[:, :3].mean(0) * min(glow, 1)).tolist(),
        alpha="BLEND",
        roughness=0.4,
    )
