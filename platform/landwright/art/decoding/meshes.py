"""Joining a glTF file's primitives into one mesh, with a part for each way of painting."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from landwright.art.arrays import MAX_PARTS, TEXTURE_SIDE, Mesh, MeshPart, Pixels, Surface
from landwright.art.decoding import pictures, poses, stand_ins
from landwright.art.decoding.gltf import Document, Primitive
from landwright.base.errors import InvalidInput

_GAMMA = 2.2


class _Piece(NamedTuple):
    poses: NDArray[np.float64]
    paint: NDArray[np.float64]
    triangles: NDArray[np.intp]


def of(document: Document, files: Mapping[str, bytes], animations: Sequence[str]) -> Mesh:
    document.load(files)
    posed, pieces = poses.of(document, animations), dict[MeshPart, list[_Piece]]()
    textures: dict[tuple[int | None, bool], Pixels] = {}
    for node in document.parents:
        for primitive in document.primitives(node):
            material, texture = primitive.material, -1
            piece = _piece(primitive, [poses.matrices(document, p, node, primitive) for p in posed])
            if primitive.picture:
                if (key := (material.image, material.opaque)) not in textures:
                    picture = primitive.picture
                    textures[key] = pictures.pixels(picture, TEXTURE_SIDE, material.opaque)
                texture = list(textures).index(key)
            tiled = texture >= 0 and bool((abs(piece.paint[:, 4:] - 0.5) > 0.501).any())
            part = MeshPart(0, texture, material.two_sided, tiled, material.pixelated)
            pieces.setdefault(part, []).append(piece)
            if len(pieces) > MAX_PARTS:
                raise InvalidInput(
                    f"it has over {MAX_PARTS} textured materials. Bake them into one"
                )
    surface, sheets = _joined(pieces), list(textures.values())
    if not (np.isfinite(surface.poses).all() and np.ptp(surface.poses[0, :, :3], axis=0).any()):
        raise InvalidInput("its vertices have no size, or are not numbers. Export it again")
    levels = [surface, *stand_ins.coarser(surface, sheets)]
    return Mesh(levels, sheets, stand_ins.portraits(surface, sheets))


def _piece(primitive: Primitive, matrices: Sequence[poses.Matrices]) -> _Piece:
    attributes, faces = primitive.attributes, np.asarray(primitive.faces, np.intp)
    # Changing to the window's left-handed space turns each triangle over, and so does a mirror.
    faces = faces if np.linalg.det(matrices[0][0, :3, :3]) < 0 else faces[:, ::-1]
    if "NORMAL" in attributes:
        used, corners = np.unique(faces, return_inverse=True)
    else:  # it is flat shaded, so no two triangles can share a vertex
        used, corners = faces.ravel(), np.arange(faces.size)
    triangles, placed = corners.reshape(-1, 3), []
    for matrix in matrices:
        matrix = matrix if len(matrix) == 1 else matrix[used]
        turn, shift = matrix[:, :3, :3], matrix[:, :3, 3]
        points = ((turn @ attributes["POSITION"][used, :, None])[..., 0] + shift)[:, ::-1]
        if "NORMAL" in attributes:
            a, b, c = turn.transpose(2, 0, 1)
            cofactors = np.stack([np.cross(b, c), np.cross(c, a), np.cross(a, b)], 2)
            cofactors *= np.sign(np.linalg.det(turn))[:, None, None]
            normals = (cofactors @ attributes["NORMAL"][used, :, None])[:, ::-1, 0]
        else:
            normals = stand_ins.across(points[triangles]).repeat(3, 0)
        placed.append(np.hstack([points, stand_ins.unit(normals)]))
    return _Piece(np.array(placed), _paint(primitive)[used], triangles)


def _paint(primitive: Primitive) -> NDArray[np.float64]:
    attributes, material = primitive.attributes, primitive.material
    count, reference = len(attributes["POSITION"]), material.reference
    colour = attributes.get("COLOR_0", np.ones((count, 3)))[:, :3] * material.colour
    colour = np.maximum(colour, material.emission).clip(0, 1) ** (1 / _GAMMA)
    uv = attributes.get(f"TEXCOORD_{reference.get('texCoord', 0)}", np.zeros((count, 2)))
    cos, sin = np.cos(angle := reference.get("rotation", 0)), np.sin(angle)
    uv = (uv * reference.get("scale", 1)) @ np.array([(cos, -sin), (sin, cos)])
    glow = np.full(count, material.emission.max().clip(0, 1))
    return np.column_stack([colour, glow, uv + reference.get("offset", 0)])


def _joined(pieces: Mapping[MeshPart, Sequence[_Piece]]) -> Surface:
    every = [piece for some in pieces.values() for piece in some]
    starts = np.cumsum([0, *(len(piece.paint) for piece in every[:-1])])
    triangles = [piece.triangles + start for piece, start in zip(every, starts, strict=True)]
    return Surface(
        np.concatenate([piece.poses for piece in every], 1).astype(np.float32),
        np.concatenate([piece.paint for piece in every]).astype(np.float32),
        np.concatenate(triangles).astype(np.uint32),
        [
            part._replace(triangles=sum(len(p.triangles) for p in some))
            for part, some in pieces.items()
        ],
    )
