"""One entity type in the scene: a figure that is instanced, and a cloud of dots."""

import functools

import numpy as np
from panda3d.core import (
    CullFaceAttrib,
    Geom,
    GeomNode,
    GeomPoints,
    GeomPrimitive,
    GeomTriangles,
    GeomVertexArrayFormat,
    GeomVertexData,
    GeomVertexFormat,
    NodePath,
    OmniBoundingVolume,
    ShaderAttrib,
)

from landwright.view.crowd import Drawn
from landwright.view.figures import Figure
from landwright.view.paint import Floats
from landwright.window.render import shaders


class EntityBatch:
    def __init__(self, parent: NodePath, figure: Figure, over_cache: bool) -> None:
        self._root = parent.attach_new_node("entity type")
        self._drawn: Drawn | None = None
        self._figures = self._attach("figures", _figure_format(), GeomTriangles(Geom.UH_static))
        self._figures.set_shader(shaders.entity(dots=False, over_cache=over_cache))
        self._figures.set_attrib(CullFaceAttrib.make_reverse())  # ursina's space is left-handed
        _fill(self._figures, figure.vertices)
        self._dots = self._attach("dots", _dot_format(), GeomPoints(Geom.UH_static))
        sized = ShaderAttrib.make(shaders.entity(dots=True, over_cache=over_cache))
        assert isinstance(sized, ShaderAttrib)
        self._dots.set_attrib(sized.set_flag(ShaderAttrib.F_shader_point_size, True))
        self._dots.set_shader_input("paint", tuple(figure.colour.tolist()))

    def show(self, drawn: Drawn) -> bool:
        """Returns whether that differs from what was shown."""
        if self._drawn and all(map(np.array_equal, drawn, self._drawn)):
            return False
        self._drawn = drawn
        instances = self._figures.node().modify_geom(0).modify_vertex_data().modify_array(1)
        instances.modify_handle().copy_data_from(drawn.figures.view(np.uint8).ravel().data)
        self._figures.set_instance_count(len(drawn.figures))
        _fill(self._dots, drawn.dots)
        for path, rows in ((self._figures, drawn.figures), (self._dots, drawn.dots)):
            if len(rows):
                path.show()
            else:  # to Panda, 0 instances means one plain copy
                path.hide()
        return True

    def remove(self) -> None:
        self._root.remove_node()

    def _attach(
        self, name: str, layout: GeomVertexFormat, primitive: GeomPrimitive
    ) -> "NodePath[GeomNode]":
        geom, node = Geom(GeomVertexData(name, layout, Geom.UH_dynamic)), GeomNode(name)
        geom.add_primitive(primitive)
        node.add_geom(geom)
        # Only entities in view are given, so Panda need not work out their bounds.
        geom.set_bounds(OmniBoundingVolume())
        node.set_bounds(OmniBoundingVolume())
        node.set_final(True)
        path = self._root.attach_new_node(node)
        path.hide()
        return path


def _fill(path: "NodePath[GeomNode]", vertices: Floats) -> None:
    geom = path.node().modify_geom(0)
    handle = geom.modify_vertex_data().modify_array(0).modify_handle()
    handle.copy_data_from(vertices.view(np.uint8).ravel().data)
    geom.modify_primitive(0).set_nonindexed_vertices(0, len(vertices))


@functools.cache
def _figure_format() -> GeomVertexFormat:
    layout, instances = GeomVertexFormat(), _floats(feet=3, pose=2)
    instances.set_divisor(1)
    layout.add_array(_floats(vertex=3, normal=3, paint=3))
    layout.add_array(instances)
    return GeomVertexFormat.register_format(layout)


@functools.cache
def _dot_format() -> GeomVertexFormat:
    return GeomVertexFormat.register_format(GeomVertexFormat(_floats(vertex=3, width=1)))


def _floats(**columns: int) -> GeomVertexArrayFormat:
    array = GeomVertexArrayFormat()
    for name, count in columns.items():
        is_point = name == "vertex"
        array.add_column(name, count, Geom.NT_float32, Geom.C_point if is_point else Geom.C_other)
    return array
