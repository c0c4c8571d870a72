"""The shaders. In software GL each feature slows every pixel, so each is asked for by name."""

import functools
from pathlib import Path

from panda3d.core import ColorBlendAttrib, NodePath, Shader

_ASSETS = Path(__file__).with_name("assets")
_ORDER = "shadow", "figure", "liquid", "puff", "flash"


@functools.cache
def load(name: str, **features: bool) -> Shader:
    """Each feature that is on is defined in capitals. `common.vert` and `.frag` come first."""
    head = ["#version 120", *(f"#define {key.upper()}" for key, on in features.items() if on)]
    vertex, fragment = (
        "\n".join([*head, *((_ASSETS / f"{one}.{kind}").read_text() for one in ("common", name))])
        for kind in ("vert", "frag")
    )
    return Shader.make(Shader.SL_GLSL, vertex, fragment)


def layer(parent: NodePath, name: str) -> NodePath:
    """A node that is drawn after the land, in its turn. All but figures blend, premultiplied."""
    path = parent.attach_new_node(name)
    path.set_bin("fixed", 1 + _ORDER.index(name))
    path.set_two_sided(True)
    if name != "figure":
        blend = ColorBlendAttrib
        path.set_attrib(blend.make(blend.M_add, blend.O_one, blend.O_one_minus_incoming_alpha))
        path.set_depth_write(False)
    return path
