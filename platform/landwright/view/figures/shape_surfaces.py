"""The triangles of an entity whose look is a plain shape."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from landwright.art.arrays import MeshPart, Surface
from landwright.view import shapes
from landwright.view.looks import rgb
from landwright.view.paint import Floats
from landwright_sdk import Shape

_Piece: TypeAlias = tuple[NDArray[np.floating], float]
"""Faces within a box of size 1, and their brightness."""

_BODY, _HEAD, _LEG, _EYE = 0.88, 1.0, 0.6, 0.08  # below 1, so that pale colours keep their shading
# For each shape, where an eye is on its front: the height, and the distance from the middle.
_EYES = {"cone": (0.45, 0.09), "ball": (0.6, 0.14), "box": (0.68, 0.26)}
_EYE_OUTLINE = np.array([(0, 0.08, -0.09), (0, 0.08, 0.09), (0, -0.11, 0)])
# For an animal of each shape: the size and the place of its body and of its head.
_ANIMALS = {
    "ball": [((0.92, 0.6, 1.05), (-0.1, 0.2, 0)), ((0.42, 0.5, 0.8), (0.29, 0.5, 0))],
    "box": [((0.8, 0.42, 1), (-0.1, 0.3, 0)), ((0.34, 0.38, 0.7), (0.33, 0.62, 0))],
}
_HIPS = [(along, 0.44, across) for along in (-0.34, 0.14) for across in (-0.24, 0.24)]


def of(look: Shape) -> Surface:
    """The shape, with eyes. If it is longer than it is wide, it is an animal or a dart."""
    size = np.array([look.length, look.height, look.width], np.float32) / 100
    shape, long = look.shape, look.length > look.width
    parts = _upright(shape) if not long else _dart() if shape == "cone" else _animal(shape)
    corners = (np.concatenate([faces for faces, _ in parts]) * size).astype(np.float32)
    pose = np.hstack([corners.reshape(-1, 3), shapes.normals(corners).repeat(3, 0)])
    pose[pose[:, 1] == 0, 1] = -shapes.FOOTING * min(size.max(), 1)
    paint = np.zeros((len(pose), 6), np.float32)
    brightness = np.repeat([one for _, one in parts], [3 * len(faces) for faces, _ in parts])
    paint[:, :3] = brightness[:, None] * rgb(look.colour)
    triangles = np.arange(len(pose), dtype=np.uint32).reshape(-1, 3)
    return Surface(pose[None], paint, triangles, [MeshPart(len(triangles))])


def _upright(shape: str) -> list[_Piece]:
    return [(shapes.faces(shape), _BODY), (_eyes(shape), _EYE)]


def _animal(shape: str) -> list[_Piece]:
    (body_size, belly), (head_size, neck) = np.array(_ANIMALS[shape])
    # A leg is a spike of three sides, whose point is on the ground.
    thigh = np.array([(0.1, 0, 0), (-0.07, 0, 0.2), (-0.07, 0, -0.2)])
    leg = np.array([(thigh[n - 1], thigh[n], (0, -_HIPS[0][1], 0)) for n in range(3)])
    return [
        (shapes.faces(shape) * body_size + belly, _BODY),
        (shapes.faces(shape) * head_size + neck, _HEAD),
        (_eyes(shape) * head_size + neck, _EYE),
        *((leg + hip, _LEG) for hip in _HIPS),
    ]


def _dart() -> list[_Piece]:
    """A cone that lies with its point forward. A flatter one closes its back."""
    lying = shapes.faces("cone") @ np.array([(0, -1, 0), (1, 0, 0), (0, 0, 1)])
    middle = np.array([-0.4, 0.51, 0])
    return [(lying * (0.9, 1, 1) + middle, _BODY), (lying[:, ::-1] * (-0.1, 1, 1) + middle, _LEG)]


def _eyes(shape: str) -> Floats:
    """Two triangles that lie just outside the face of the shape that is turned most toward x."""
    faces, (up, apart) = shapes.faces(shape), _EYES[shape]
    spans = (faces[..., 1].min(1) < up) & (up < faces[..., 1].max(1))
    normals = shapes.normals(faces)
    front = np.argmax(normals[:, 0] * spans)
    eyes = np.array([np.add(_EYE_OUTLINE, (0, up, side * apart)) for side in (-1, 1)], np.float32)
    eyes[..., 0] = (faces[front, 0] - eyes) @ normals[front] / normals[front, 0] + 0.02
    return eyes
