"""The land's shader. In software GL each feature slows every pixel, so chunks opt in to each."""

import functools
from pathlib import Path

from panda3d.core import Shader

_ASSETS = Path(__file__).with_name("assets")


@functools.cache
def land(sea: bool = False, glow: bool = False, rings: bool = False) -> Shader:
    features = "\n" + "#define SEA\n" * sea + "#define GLOW\n" * glow + "#define RINGS\n" * rings
    vertex, fragment = (
        (_ASSETS / f"land.{kind}").read_text().replace("\n", features, 1)
        for kind in ("vert", "frag")
    )
    return Shader.make(Shader.SL_GLSL, vertex, fragment)
