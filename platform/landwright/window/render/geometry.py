"""Arrays as Panda geometry."""

import functools
from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from panda3d.core import (
    Geom,
    GeomTriangles,
    GeomVertexArrayFormat,
    GeomVertexData,
    GeomVertexFormat,
)

from landwright.view import mesh
from landwright.view.paint import Floats

Bounds: TypeAlias = tuple[list[float], list[float]]
"""A bounding box: the minimum x, y and z, and the maximum."""
Columns: TypeAlias = Mapping[str, int]
"""A shader's attributes, in the order of a row, and how many floats each takes."""


def of_grid(grid: Floats, slopes: Floats | None = None) -> Geom:
    """`grid` has rows and columns of vertices, each of x, y, z, u and v. A slope has x and z."""
    arrays = [grid] if slopes is None else [grid, slopes]
    columns = [{"vertex": 3, "texel": 2}, {"slope": 2}][: len(arrays)]
    made = Geom(data(layout(*columns), *arrays))
    made.add_primitive(_grid_triangles(*grid.shape[:2]))
    return made


def of_corners(rows: NDArray[np.uint8]) -> Geom:
    """Each row is three floats and four bytes of colour. Three rows make a triangle."""
    triangles = GeomTriangles(Geom.UH_static)
    triangles.add_next_vertices(len(rows))
    made = Geom(data(GeomVertexFormat.get_v3c4(), rows))
    made.add_primitive(triangles)
    return made


def of_triangles(vertices: GeomVertexData, indices: NDArray[np.uint32]) -> Geom:
    made = Geom(vertices)
    made.add_primitive(_triangles(indices))
    return made


def layout(*arrays: Columns, instances: Columns | None = None) -> GeomVertexFormat:
    made = GeomVertexFormat()
    for columns in filter(None, (*arrays, instances)):
        array = GeomVertexArrayFormat()
        for name, count in columns.items():
            point = name == "vertex"
            array.add_column(name, count, Geom.NT_float32, Geom.C_point if point else Geom.C_other)
        array.set_divisor(columns is instances)
        made.add_array(array)
    return GeomVertexFormat.register_format(made)


def data(form: GeomVertexFormat, *arrays: NDArray[Any]) -> GeomVertexData:
    made = GeomVertexData("", form, Geom.UH_static)
    for index, array in enumerate(arrays):
        write(made, index, array)
    return made


def write(vertices: GeomVertexData, index: int, array: NDArray[Any]) -> None:
    vertices.modify_array(index).modify_handle().copy_data_from(array.ravel().view(np.uint8).data)


@functools.cache
def _grid_triangles(rows: int, columns: int) -> GeomTriangles:
    return _triangles(mesh.triangles(rows, columns))


def _triangles(indices: NDArray[np.uint32]) -> GeomTriangles:
    triangles = GeomTriangles(Geom.UH_static)
    triangles.set_index_type(Geom.NT_uint32)
    triangles.modify_vertices().modify_handle().copy_data_from(indices.ravel().view(np.uint8).data)
    return triangles
