"""Where a glTF file's nodes and skins put its vertices, at rest and through an animation."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from trimesh import transformations

from landwright.art.arrays import WALK_POSES
from landwright.art.decoding.gltf import Document, Primitive
from landwright.base.errors import InvalidInput
from landwright.base.text import suggestion

Matrices: TypeAlias = NDArray[np.float64]
Pose: TypeAlias = Mapping[int, Matrices]
"""Each node's matrix in the scene."""


def of(document: Document, animations: Sequence[str]) -> list[Pose]:
    """The rest pose, and then those of the animations together, at even steps."""
    steps = _steps(document, animations) if animations else ()
    return [_pose(document, {}), *(_pose(document, step) for step in steps)]


def matrices(document: Document, pose: Pose, node: int, primitive: Primitive) -> Matrices:
    """The matrix of a primitive's vertices: one for all, or with a skin, one for each."""
    attributes = primitive.attributes
    if "skin" not in document.nodes[node] or "JOINTS_0" not in attributes:
        return pose[node][None]
    skin = document.tree["skins"][document.nodes[node]["skin"]]
    joints = np.array([pose.get(joint, np.eye(4)) for joint in skin["joints"]])
    if "inverseBindMatrices" in skin:
        unbinding = document.accessor(skin["inverseBindMatrices"]).reshape(-1, 4, 4)
        joints = joints @ unbinding[: len(joints)].swapaxes(1, 2)
    weights = attributes["WEIGHTS_0"] / attributes["WEIGHTS_0"].sum(1, keepdims=True).clip(1e-6)
    pulls = zip(weights.T, attributes["JOINTS_0"].T.astype(int), strict=True)
    blended: Matrices = np.sum([weight[:, None, None] * joints[n] for weight, n in pulls], axis=0)
    return blended


def _pose(document: Document, changes: Mapping[int, Mapping[str, Any]]) -> Pose:
    pose: dict[int, Matrices] = {}
    for index, parent in document.parents.items():
        node = document.nodes[index] | dict(changes.get(index, {}))
        if "matrix" in node:
            matrix = np.reshape(np.array(node["matrix"], float), (4, 4)).T
        else:
            matrix = transformations.quaternion_matrix(
                np.roll(node.get("rotation", (0, 0, 0, 1)), 1)
            )
            matrix[:3, :3] *= node.get("scale", 1)
            matrix[:3, 3] = node.get("translation", 0)
        pose[index] = matrix if parent is None else pose[parent] @ matrix
    return pose


def _steps(document: Document, names: Sequence[str]) -> Iterator[dict[int, dict[str, Any]]]:
    """For each step, the properties that the animations give to each node."""
    known = {str(one.get("name", "")): one for one in document.tree.get("animations", ())}
    for name in sorted({*names} - known.keys()):
        none = "Export it with its actions. In a `swap`, give a Model that has no `animation`"
        advice = suggestion(name, known).rstrip(".") if known else none
        raise InvalidInput(f"it has no animation '{name}'. {advice}")
    tracks = []
    for animation, channel in ((known[n], one) for n in names for one in known[n]["channels"]):
        target, sampler = channel["target"], animation["samplers"][channel["sampler"]]
        if target["path"] in ("translation", "rotation", "scale") and "node" in target:
            values = document.accessor(sampler["output"])
            values = values[1::3] if sampler.get("interpolation") == "CUBICSPLINE" else values
            if target["path"] == "rotation":  # q and -q are one turn, so take the short way
                flips = np.where((values[1:] * values[:-1]).sum(1) < 0, -1, 1).cumprod()
                values[1:] *= flips[:, None]
            tracks.append((target, document.accessor(sampler["input"]).ravel(), values))
    moments = np.concatenate([[0.0]] if not tracks else [times for _, times, _ in tracks])
    for now in np.linspace(moments.min(), moments.max(), WALK_POSES, endpoint=False):
        step: dict[int, dict[str, Any]] = {}
        for target, times, values in tracks:
            value = [np.interp(now, times, column) for column in values.T]
            step.setdefault(target["node"], {})[target["path"]] = value
        yield step
