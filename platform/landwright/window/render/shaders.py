"""The shaders. In software GL each feature slows every pixel, so each is asked for by name."""

import functools
from pathlib import Path

from panda3d.core import Shader

_ASSETS = Path(__file__).with_name("assets")


@functools.cache
def land(sea: bool = False, glow: bool = False, rings: bool = False) -> Shader:
    return _with_features("land", SEA=sea, GLOW=glow, RINGS=rings)


@functools.cache
def entity(dots: bool, over_cache: bool) -> Shader:
    return _with_features("entity", DOTS=dots, OVER_CACHE=over_cache)


def _with_features(name: str, **features: bool) -> Shader:
    defined = "\n" + "".join(f"#define {feature}\n" for feature, on in features.items() if on)
    vertex, fragment = (
        (_ASSETS / f"{name}.{kind}").read_text().replace("\n", defined, 1)
        for kind in ("vert", "frag")
    )
    return Shader.make(Shader.SL_GLSL, vertex, fragment)
