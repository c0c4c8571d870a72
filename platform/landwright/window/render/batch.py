"""Many copies of one mesh in one draw call. Each has a row of numbers, which a shader reads."""

import abc
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from panda3d.core import (
    CullFaceAttrib,
    Geom,
    GeomNode,
    GeomPoints,
    NodePath,
    OmniBoundingVolume,
    RenderState,
    Shader,
    ShaderAttrib,
    Texture,
    TextureAttrib,
)

from landwright.view.paint import Floats
from landwright.window.render import geometry
from landwright.window.render.geometry import Columns

_CORNERS = np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)], np.float32)
_SQUARE = np.array([0, 1, 2, 0, 2, 3], np.uint32)


class Piece(NamedTuple):
    triangles: NDArray[np.uint32]
    shader: Shader
    texture: Texture | None = None
    two_sided: bool = True


class _Batch(abc.ABC):
    def __init__(self, parent: NodePath, node: GeomNode) -> None:
        # Only what is in view is given, so Panda need not work out any bounds.
        node.set_bounds(OmniBoundingVolume())
        node.set_final(True)
        self.path = parent.attach_new_node(node)
        self.path.hide()
        self._rows: Floats | None = None

    def show(self, rows: Floats | None) -> bool:
        """Returns whether that differs from what was shown."""
        old, self._rows = self._rows, rows if rows is not None and len(rows) else None
        if self._rows is None:
            self.path.hide()  # to Panda, 0 instances means one plain copy
            return old is not None
        if old is not None and np.array_equal(old, self._rows):
            return False
        self._write(self._rows)
        self.path.show()
        return True

    @abc.abstractmethod
    def _write(self, rows: Floats) -> None: ...


class Copies(_Batch):
    def __init__(
        self,
        parent: NodePath,
        vertices: Floats,
        columns: Columns,
        row: Columns,
        pieces: Sequence[Piece],
    ) -> None:
        self._data = geometry.data(geometry.layout(columns, instances=row), vertices)
        node = GeomNode("copies")
        for piece in pieces:
            state = RenderState.make(ShaderAttrib.make(piece.shader))
            if piece.texture:
                state = state.add_attrib(TextureAttrib.make(piece.texture))
            if not piece.two_sided:
                state = state.add_attrib(CullFaceAttrib.make_reverse())  # space is left-handed
            geom = geometry.of_triangles(self._data, piece.triangles)
            geom.set_bounds(OmniBoundingVolume())
            node.add_geom(geom, state)
        super().__init__(parent, node)

    @classmethod
    def squares(
        cls, parent: NodePath, row: Columns, shader: Shader, texture: Texture | None = None
    ) -> "Copies":
        """A square's corners are at -1 and 1."""
        return cls(parent, _CORNERS, {"vertex": 3}, row, [Piece(_SQUARE, shader, texture)])

    def _write(self, rows: Floats) -> None:
        geometry.write(self._data, 1, rows)
        self.path.set_instance_count(len(rows))


class Dots(_Batch):
    """Points, which cost much less than copies of a square."""

    def __init__(self, parent: NodePath, row: Columns, shader: Shader) -> None:
        geom, self._node = Geom(geometry.data(geometry.layout(row))), GeomNode("dots")
        geom.add_primitive(GeomPoints(Geom.UH_static))
        geom.set_bounds(OmniBoundingVolume())
        sized = ShaderAttrib.make(shader)
        assert isinstance(sized, ShaderAttrib)
        self._node.add_geom(
            geom, RenderState.make(sized.set_flag(ShaderAttrib.F_shader_point_size, True))
        )
        super().__init__(parent, self._node)

    def _write(self, rows: Floats) -> None:
        geom = self._node.modify_geom(0)
        geometry.write(geom.modify_vertex_data(), 0, rows)
        geom.modify_primitive(0).set_nonindexed_vertices(0, len(rows))
