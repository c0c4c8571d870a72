"""What is drawn of a model from afar: a coarser mesh, and portraits from all round."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from landwright.art.arrays import PITCHES, TILE, YAWS, Framing, MeshPart, Pixels, Surface

_HEAVY, _COARSE = 1500, 700  # in triangles
_SPECKS = 140_000  # enough to leave no hole in a portrait
_MARGIN = 1  # in pixels, so that neighbouring portraits do not bleed into each other


def across(corners: NDArray[Any]) -> NDArray[Any]:
    """For each triangle, a vector out of it, as long as twice its area."""
    return np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])


def unit(vectors: NDArray[Any]) -> NDArray[Any]:
    found: NDArray[Any] = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-30)
    return found


def coarser(surface: Surface, textures: Sequence[Pixels]) -> list[Surface]:
    """For a heavy surface, one with its vertices merged on a grid, and each face of one colour."""
    if len(surface.triangles) <= _HEAVY:
        return []
    points = surface.poses[0, :, :3]
    shares, cells = (points - points.min(0)) / np.ptp(points, axis=0).max(), 40.0
    while True:
        keys = (shares * cells).astype(np.int64) @ (1, 64, 4096)
        cluster = np.unique(keys, return_inverse=True)[1].ravel()
        merged = np.sort(cluster[surface.triangles], 1)
        whole = np.flatnonzero((merged[:, :2] != merged[:, 1:]).all(1))
        kept = whole[np.unique(merged[whole] @ (1, 2**20, 2**40), return_index=True)[1]]
        if len(kept) <= _COARSE:
            break
        cells *= 0.85
    if not len(kept):
        return []
    sums = [[np.bincount(cluster, axis) for axis in pose.T[:3]] for pose in surface.poses]
    middles = (np.array(sums) / np.bincount(cluster)).swapaxes(1, 2)
    corners = middles[:, cluster[surface.triangles[kept]]]
    poses = [np.hstack([one.reshape(-1, 3), unit(across(one)).repeat(3, 0)]) for one in corners]
    paint = np.zeros((len(kept), 6), np.float32)
    paint[:, :4] = _painted(surface, textures, kept, np.full((len(kept), 3), 1 / 3))[0]
    triangles = np.arange(3 * len(kept), dtype=np.uint32).reshape(-1, 3)
    part = MeshPart(len(kept), two_sided=True)  # merging can turn a face over
    return [Surface(np.array(poses, np.float32), paint.repeat(3, 0), triangles, [part])]


def portraits(surface: Surface, textures: Sequence[Pixels]) -> Pixels:
    """Specks are strewn over the surface, and each pixel takes the nearest.

    That costs the same however many triangles there are. The light is from the viewer's side and
    above: the window adds the sun's.
    """
    rng, vertices = np.random.default_rng(0), surface.poses[0].astype(float)
    areas = np.linalg.norm(across(vertices[surface.triangles, :3]), axis=1) + 1e-30
    faces = np.searchsorted(areas.cumsum(), np.linspace(0, areas.sum(), _SPECKS + 2)[1:-1])
    shares = rng.dirichlet([1, 1, 1], _SPECKS)
    paint, solid = _painted(surface, textures, faces, shares)
    specks = np.einsum("nk,nkc->nc", shares, vertices[surface.triangles[faces]])[solid]
    frame, paint = Framing.around(surface.poses[0, :, :3]), paint[solid]
    points, normals = (specks[:, :3] - frame.middle).T.astype(np.float32, order="C"), specks[:, 3:]
    sheet = np.zeros((len(PITCHES), TILE, YAWS, TILE, 4), np.uint8)
    for row, column in np.ndindex(len(PITCHES), YAWS):
        rise, turn = math.radians(PITCHES[row]), math.tau * column / YAWS
        outward, right = (math.cos(turn), 0, math.sin(turn)), (-math.sin(turn), 0, math.cos(turn))
        near = np.multiply(outward, math.cos(rise)) + np.multiply((0, 1, 0), math.sin(rise))
        up = np.multiply(outward, -math.sin(rise)) + np.multiply((0, 1, 0), math.cos(rise))
        tall = frame.height / 2 * math.cos(rise) + frame.radius * math.sin(rise)
        axes = np.array([np.divide(right, frame.radius or 1), -up / tall, near], np.float32)
        view = axes @ points
        x, y = (view[:2] * (TILE / 2 - _MARGIN) + TILE / 2).astype(np.int32).clip(0, TILE - 1)
        pixels, nearest = (y * TILE + x).astype(np.intp), np.full(TILE * TILE, -np.inf, np.float32)
        np.maximum.at(nearest, pixels, view[2])
        seen = np.flatnonzero(view[2] == nearest[pixels])
        upward = normals[seen, 1] * np.where(normals[seen] @ near < 0, -1, 1)
        light = np.maximum(0.78 + 0.22 * upward, paint[seen, 3])
        colours = np.column_stack([paint[seen, :3] * light[:, None], np.ones(len(seen))])
        sheet[row, y[seen], column, x[seen]] = (colours * 255).clip(0, 255)
    return sheet.reshape(len(PITCHES) * TILE, YAWS * TILE, 4)


def _painted(
    surface: Surface, textures: Sequence[Pixels], faces: NDArray[Any], shares: NDArray[Any]
) -> tuple[NDArray[Any], NDArray[np.bool_]]:
    """The colour and glow at a point of each of these faces, and whether it is not cut out."""
    paint = np.einsum("nk,nkc->nc", shares, surface.paint[surface.triangles[faces]])
    parts = np.searchsorted(np.cumsum([one.triangles for one in surface.parts]), faces, "right")
    solid = np.ones(len(faces), np.bool_)
    for index, part in enumerate(surface.parts):
        if part.texture >= 0:
            texture, rows = textures[part.texture], parts == index
            uv = paint[rows, 4:] % 1 if part.tiled else paint[rows, 4:]
            sides = np.array(texture.shape[1::-1])
            x, y = (uv * sides).astype(int).clip(0, sides - 1).T
            paint[rows, :3] *= texture[y, x, :3] / 255
            solid[rows] = texture[y, x, 3] >= 128
    return paint[:, :4], solid
