"""Binary glTF, written directly because trimesh exports no animations."""

import json
import struct
from dataclasses import dataclass
from typing import Any

import numpy as np

from artwork.solids import UP, Floats, Point, Solid, unit

MATTE: dict[str, Any] = {"pbrMetallicRoughness": {"metallicFactor": 0}}


@dataclass(frozen=True)
class Part:
    """A node. Its solid and pivot are in the model's space, in the standing pose."""

    name: str
    solid: Solid
    pivot: Point = (0, 0, 0)
    pitch: Floats | None = None  # radians about x, at evenly spaced keys of the walk
    lift: Floats | None = None  # along y, at the same keys
    glow: float = 0  # the share of its colour that it gives off
    soft: float = 0  # how far its normals bend upward, which evens the light on it


class Buffer:
    """Floats only, which keeps every view aligned to four bytes."""

    def __init__(self) -> None:
        self.data = b""
        self.views: list[dict[str, int]] = []
        self.accessors: list[dict[str, Any]] = []

    def add(self, values: Floats, **view: int) -> int:
        # Rounding hides last-bit differences between machines, and adding 0 turns -0 into 0.
        rows = (values.round(6) + 0).astype("<f4").reshape(len(values), -1)
        index = len(self.views)
        kind = {1: "SCALAR", 3: "VEC3", 4: "VEC4"}[rows.shape[1]]
        bounds = {"min": rows.min(axis=0).tolist(), "max": rows.max(axis=0).tolist()}
        layout = {"bufferView": index, "componentType": 5126, "count": len(rows), "type": kind}
        self.accessors.append(layout | bounds)
        self.views.append(dict(buffer=0, byteOffset=len(self.data), byteLength=rows.nbytes, **view))
        self.data += rows.tobytes()
        return index


def mesh(part: Part, buffer: Buffer, materials: list[dict[str, Any]]) -> dict[str, Any]:
    """A part that glows adds a material of its own."""
    srgb = part.solid.colours
    linear = np.where(srgb <= 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4)
    columns = {
        "POSITION": part.solid.triangles.reshape(-1, 3) - part.pivot,
        "NORMAL": unit(part.solid.normals + np.multiply(UP, part.soft)).repeat(3, axis=0),
        "COLOR_0": linear.repeat(3, axis=0),
    }
    attributes = {name: buffer.add(values, target=34962) for name, values in columns.items()}
    material = len(materials) if part.glow else 0
    if part.glow:
        # The game raises each face's colour to the emission, so emit only what all faces share.
        emission = (part.glow * linear.min(axis=0)).round(6)
        materials.append(MATTE | {"emissiveFactor": emission.tolist()})
    return {"primitives": [{"attributes": attributes, "material": material}]}


def glb(root: Part, *children: Part) -> bytes:
    """The file of a model, with a looping one-second "walk" if any part moves."""
    buffer = Buffer()
    nodes: list[dict[str, Any]] = []
    meshes, materials, samplers, channels = [], [MATTE], [], []
    for index, part in enumerate((root, *children)):
        rest = np.subtract(part.pivot, root.pivot if index else 0).round(6)
        nodes.append({"name": part.name, "mesh": index, "translation": rest.tolist()})
        meshes.append(mesh(part, buffer, materials))
        tracks = {}
        if part.pitch is not None:
            sine, cosine = np.sin(part.pitch / 2), np.cos(part.pitch / 2)
            tracks["rotation"] = np.outer(sine, (1, 0, 0, 0)) + np.outer(cosine, (0, 0, 0, 1))
        if part.lift is not None:
            tracks["translation"] = rest + np.outer(part.lift, (0, 1, 0))
        for path, keys in tracks.items():
            times = buffer.add(np.linspace(0, 1, len(keys) + 1))
            output = buffer.add(np.vstack([keys, keys[:1]]))
            samplers.append({"input": times, "output": output, "interpolation": "LINEAR"})
            channels.append({"sampler": len(samplers) - 1, "target": {"node": index, "path": path}})
    if children:
        nodes[0]["children"] = list(range(1, len(nodes)))
    document = {
        "asset": {"version": "2.0"},
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": nodes,
        "meshes": meshes,
        "materials": materials,
        "accessors": buffer.accessors,
        "bufferViews": buffer.views,
        "buffers": [{"byteLength": len(buffer.data)}],
    }
    if channels:
        document["animations"] = [{"name": "walk", "samplers": samplers, "channels": channels}]
    text = json.dumps(document, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text
    chunks += struct.pack("<I4s", len(buffer.data), b"BIN") + buffer.data
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks
