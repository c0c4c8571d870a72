"""Arrays as Panda geometry."""

import functools

import numpy as np
from numpy.typing import NDArray
from panda3d.core import Geom, GeomTriangles, GeomVertexData, GeomVertexFormat

from landwright.view import mesh
from landwright.view.paint import Floats


def of_grid(grid: Floats) -> Geom:
    """`grid` has rows and columns of vertices, each of x, y, z, u and v."""
    made = Geom(_data(GeomVertexFormat.get_v3t2(), grid.view(np.uint8)))
    made.add_primitive(_grid_triangles(*grid.shape[:2]))
    return made


def of_corners(rows: NDArray[np.uint8]) -> Geom:
    """Each row is three floats and four bytes of colour. Three rows make a triangle."""
    triangles = GeomTriangles(Geom.UH_static)
    triangles.add_next_vertices(len(rows))
    made = Geom(_data(GeomVertexFormat.get_v3c4(), rows))
    made.add_primitive(triangles)
    return made


def _data(layout: GeomVertexFormat, raw: NDArray[np.uint8]) -> GeomVertexData:
    data = GeomVertexData("land", layout, Geom.UH_static)
    data.modify_array(0).modify_handle().copy_data_from(raw.ravel().data)
    return data


@functools.cache
def _grid_triangles(rows: int, columns: int) -> GeomTriangles:
    triangles = GeomTriangles(Geom.UH_static)
    triangles.set_index_type(Geom.NT_uint32)
    indices = mesh.triangles(rows, columns)
    triangles.modify_vertices().modify_handle().copy_data_from(indices.view(np.uint8).data)
    return triangles
