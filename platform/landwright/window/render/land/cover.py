"""What mods' art lays on the land: scattered models, liquids, and the places of lasting cues."""

from collections.abc import Iterator

import numpy as np
from panda3d.core import GeomNode, NodePath

from landwright.engine.catalog import mod_of
from landwright.view import liquids
from landwright.view.effects.ambience import Emitter
from landwright.view.figures import crowd
from landwright.view.figures.crowd import DrawingBudget, Group
from landwright.view.figures.wardrobe import Wardrobe
from landwright.view.lens import Ground, Lens
from landwright.view.looks import rgb
from landwright.window.render import geometry, shaders, textures
from landwright.window.render.figures import FigureRenderer
from landwright.window.render.land.chunk_update import ChunkUpdate, LandStyle

_POOL_VERTEX = {"vertex": 3, "fill": 2, "flow": 2}


class Cover:
    def __init__(
        self, still: NodePath, moving: NodePath, budget: DrawingBudget, over_cache: bool
    ) -> None:
        self.figures, self._over_cache = FigureRenderer(still, budget, False), over_cache
        self.emitters: list[Emitter] = []
        self._liquid_root = shaders.layer(moving, "liquid")
        self._liquids: dict[str, NodePath] = {}
        self._chunks: dict[int, ChunkUpdate] = {}
        """The last update of each chunk that has any cover."""
        self._pools: dict[int, list[NodePath]] = {}
        self._dressed: dict[int, list[Group]] = {}
        self._groups: list[Group] = []
        self._style = LandStyle({}, {})
        self._outdated, self._clock = False, 0.0
        self._dressed_by: object = None
        self._drawn_for: object = None

    def take(self, update: ChunkUpdate) -> None:
        if update.style is not self._style:
            self._restyle(update.style)
        self._outdated |= self._chunks.pop(update.chunk, None) is not None
        self._dressed.pop(update.chunk, None)
        for path in self._pools.pop(update.chunk, ()):
            path.remove_node()
        if update.scatter or update.pools or update.emitting:
            self._chunks[update.chunk], self._outdated = update._replace(texture=None), True
        for name, pool in update.pools.items():
            node, vertices = (
                GeomNode("pool"),
                geometry.data(geometry.layout(_POOL_VERTEX), pool.vertices),
            )
            node.add_geom(geometry.of_triangles(vertices, pool.triangles))
            self._pools.setdefault(update.chunk, []).append(
                self._liquids[name].attach_new_node(node)
            )

    def draw(self, wardrobe: Wardrobe, ground: Ground, lens: Lens) -> bool:
        """Returns whether new art has changed the scatter, which may show on any chunk."""
        if new_art := self._dressed_by != (wardrobe, wardrobe.art.revision):
            self._dressed_by, self._dressed = (wardrobe, wardrobe.art.revision), {}
        if self._outdated or new_art:
            for index in self._chunks.keys() - self._dressed.keys():
                self._dressed[index] = list(self._dress(self._chunks[index], wardrobe))
            self._groups = crowd.merged(one for some in self._dressed.values() for one in some)
            self.emitters = list(self._emitters(wardrobe))
            self._outdated, self._drawn_for = False, None
        if self._drawn_for == (view := (lens.matrix.tobytes(), lens.pixels)):
            return False
        self._drawn_for = view
        return self.figures.show(self._groups, ground, lens) and new_art

    def flow(self, lens: Lens, clock: float) -> bool:
        """Move the liquids on to this time. Returns whether that shows."""
        if not self._pools or clock == self._clock:
            return False
        self._clock = clock
        self._liquid_root.set_shader_input("clock", clock % liquids.PERIOD_S)
        low, high = np.array(
            [self._chunks[index].bounds for index in self._pools], np.float32
        ).swapaxes(0, 1)
        reach = float(np.linalg.norm(high - low, axis=1).max()) / 2
        return bool(len(lens.in_view((low + high).T / 2, reach)[0]))

    def _restyle(self, style: LandStyle) -> None:
        for path in self._liquids.values():
            path.remove_node()
        self._chunks, self._pools, self._dressed, self._liquids = {}, {}, {}, {}
        self._style, self._outdated = style, True
        self._liquid_root.set_shader_input("clock", self._clock)
        for name, appearance in style.appearances.items():
            if liquid := appearance.liquid:
                self._liquids[name] = path = self._liquid_root.attach_new_node(name)
                path.set_shader(
                    shaders.load("liquid", over_cache=self._over_cache, crust=bool(liquid.crust))
                )
                path.set_texture(textures.of(liquids.palette(style.looks[name])))
                path.set_shader_input("glow", style.looks[name]["glow"] / 100)
                path.set_shader_input("crust", tuple(rgb(liquid.crust or "#000000").tolist()))

    def _dress(self, update: ChunkUpdate, wardrobe: Wardrobe) -> Iterator[Group]:
        for name, placing in update.scatter.items():
            if (mod := mod_of(name)) in wardrobe.mods:
                yield from wardrobe.dress_evenly(
                    mod, self._style.appearances[name].scatter, placing
                )

    def _emitters(self, wardrobe: Wardrobe) -> Iterator[Emitter]:
        for name, appearance in self._style.appearances.items():
            for number, lasting in enumerate(appearance.cues):
                found = [
                    c.emitting[name, number]
                    for c in self._chunks.values()
                    if (name, number) in c.emitting
                ]
                if found and (mod := mod_of(name)) in wardrobe.mods:
                    rows = np.hstack(found)
                    yield Emitter(mod, lasting, rows[:3], rows[3])
