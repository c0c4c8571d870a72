"""Collecting painted meshes, and writing them as a .glb file with trimesh."""

from collections.abc import Sequence
from typing import Any, BinaryIO, Literal, NamedTuple

import numpy as np
import trimesh
from numpy.typing import NDArray
from PIL import Image
from trimesh.visual import TextureVisuals
from trimesh.visual.material import PBRMaterial

from landwright.view.paint import Floats

_GAMMA = 2.2  # glTF's colours are linear, but for those in textures


class Painted(NamedTuple):
    """Triangles with one material. Colours are as on a screen, from 0 to 1."""

    name: str
    places: Floats
    triangles: NDArray[np.uint32]
    """Their corners go anticlockwise, as seen from outside."""
    normals: Floats | None = None
    colours: Floats | None = None
    """RGBA for each vertex."""
    texture: Image.Image | None = None
    uv: Floats | None = None
    """From the texture's top left."""
    tint: Sequence[float] = (1, 1, 1)
    glow: Sequence[float] = (0, 0, 0)
    alpha: Literal["OPAQUE", "MASK", "BLEND"] = "OPAQUE"
    two_sided: bool = False
    roughness: float = 1


class GlbScene:
    def __init__(self) -> None:
        self._scene = trimesh.Scene()

    def add(self, piece: Painted) -> None:
        self._scene.graph.update(piece.name, geometry=self._store(piece))

    def add_copies(
        self, group: str, pieces: Sequence[Painted], names: Sequence[str], matrices: NDArray[Any]
    ) -> None:
        """The copies share their triangles, and each is an object of its own under `group`."""
        graph = self._scene.graph
        graph.update(group)
        for number, piece in enumerate(pieces):
            stored, part = self._store(piece), f" part {number + 1}" * (number > 0)
            for name, matrix in zip(names, matrices, strict=True):
                graph.update(name + part, group, matrix=matrix, geometry=stored)

    def write(self, stream: BinaryIO) -> None:
        stream.write(trimesh.exchange.gltf.export_glb(self._scene))

    def _store(self, piece: Painted) -> str:
        material = PBRMaterial(
            name=piece.name,
            baseColorFactor=_linear([*piece.tint, 1]),
            baseColorTexture=piece.texture,
            emissiveFactor=np.power(piece.glow, _GAMMA, dtype=float) if any(piece.glow) else None,
            metallicFactor=0,
            roughnessFactor=piece.roughness,
            alphaMode=piece.alpha,
            doubleSided=piece.two_sided,
        )
        uv = None if piece.uv is None else piece.uv * (1, -1) + (0, 1)
        visual = TextureVisuals(uv, material)
        if piece.colours is not None:
            visual.vertex_attributes["color"] = _linear(piece.colours)
        mesh = trimesh.Trimesh(
            piece.places,
            piece.triangles,
            vertex_normals=piece.normals,
            visual=visual,
            process=False,
        )
        name = trimesh.util.unique_name(piece.name, self._scene.geometry)
        self._scene.geometry[name] = mesh
        return str(name)


def mirrored(vectors: Floats) -> Floats:
    """From the window's space, where z is north."""
    return vectors * np.array([1, 1, -1], np.float32)


def _linear(rgba: Any) -> NDArray[np.uint8]:
    linear: Floats = np.clip(rgba, 0, 1) ** np.array([_GAMMA, _GAMMA, _GAMMA, 1])
    return np.rint(linear * 255).astype(np.uint8)
