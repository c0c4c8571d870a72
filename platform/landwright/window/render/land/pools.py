"""The liquids in the scene."""

import numpy as np
from panda3d.core import GeomNode, NodePath

from landwright.view import liquids
from landwright.view.lens import Lens
from landwright.view.looks import rgb
from landwright.window.render import geometry, shaders, textures
from landwright.window.render.geometry import Bounds
from landwright.window.render.land.chunk_update import ChunkUpdate, LandStyle

_VERTEX = geometry.layout({"vertex": 3, "fill": 2, "flow": 2})


class Pools:
    def __init__(self, parent: NodePath, over_cache: bool) -> None:
        self._root, self._over_cache = shaders.layer(parent, "liquid"), over_cache
        self._style, self._clock = LandStyle({}, {}), 0.0
        self._root.set_shader_input("clock", self._clock)
        self._layers: dict[str, NodePath] = {}
        self._paths: dict[int, list[NodePath]] = {}
        self._bounds: dict[int, Bounds] = {}
        """Of the chunks that have any liquid."""

    def take(self, update: ChunkUpdate) -> None:
        if update.style is not self._style:
            self._restyle(update.style)
        self._bounds.pop(update.chunk, None)
        for path in self._paths.pop(update.chunk, ()):
            path.remove_node()
        for name, pool in update.pools.items():
            node = GeomNode("pool")
            node.add_geom(
                geometry.of_triangles(geometry.data(_VERTEX, pool.vertices), pool.triangles)
            )
            path = self._layers[name].attach_new_node(node)
            self._paths.setdefault(update.chunk, []).append(path)
            self._bounds[update.chunk] = update.bounds

    def flow(self, lens: Lens, clock: float) -> bool:
        """Move the ripples on to this time. Returns whether that shows."""
        if not self._bounds or clock == self._clock:
            return False
        self._clock = clock
        self._root.set_shader_input("clock", clock % liquids.PERIOD_S)
        low, high = np.array(list(self._bounds.values()), np.float32).swapaxes(0, 1)
        reach = float(np.linalg.norm(high - low, axis=1).max()) / 2
        return bool(len(lens.in_view((low + high).T / 2, reach)[0]))

    def _restyle(self, style: LandStyle) -> None:
        for path in self._layers.values():
            path.remove_node()
        self._style, self._layers, self._paths, self._bounds = style, {}, {}, {}
        for name, appearance in style.appearances.items():
            if liquid := appearance.liquid:
                shader = shaders.load(
                    "liquid", over_cache=self._over_cache, crust=bool(liquid.crust)
                )
                self._layers[name] = path = self._root.attach_new_node(name)
                path.set_shader(shader)
                path.set_texture(textures.of(liquids.palette(style.looks[name])))
                path.set_shader_input("glow", style.looks[name]["glow"] / 100)
                path.set_shader_input("crust", tuple(rgb(liquid.crust or "#000000").tolist()))
