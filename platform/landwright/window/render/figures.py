"""Figures in the scene, as models, cards and dots, with their shadows."""

import math
from collections.abc import Sequence
from functools import partial

import numpy as np
from panda3d.core import NodePath, Texture

from landwright.art.arrays import PITCHES, YAWS
from landwright.view.figures import crowd
from landwright.view.figures.crowd import DrawingBudget, Drawn, Group
from landwright.view.figures.figure import Figure, Solid
from landwright.view.lens import Ground, Lens
from landwright.window.render import shaders, textures
from landwright.window.render.batch import Copies, Dots, Piece

_VERTEX = {"vertex": 3, "outward": 3, "paint": 4, "texel": 2}
_ROW = {"feet": 4, "stance": 4, "tint": 4, "manner": 4}
_MAX_IDLE = 32  # figures that are kept ready while they are out of use


class FigureRenderer:
    def __init__(self, parent: NodePath, budget: DrawingBudget, over_cache: bool) -> None:
        self._budget, self._over_cache = budget, over_cache
        self._root, shader = (
            shaders.layer(parent, "figure"),
            partial(shaders.load, over_cache=over_cache),
        )
        self._dots = Dots(self._root, {"vertex": 3, "width": 1, "paint": 3}, shader("dot"))
        shadows = shaders.layer(parent, "shadow")
        self._shadows = Copies.squares(shadows, {"middle": 4, "lie": 3}, shader("shadow"))
        self._batches: dict[Figure, _FigureBatches] = {}
        self.in_view = 0
        """How many things are drawn."""

    def show(self, groups: Sequence[Group], ground: Ground, lens: Lens) -> bool:
        """No two groups may have one figure. Returns whether anything looks different."""
        arranged = crowd.arrange(groups, ground, lens, self._budget)
        drawn = {group.figure: one for group, one in zip(groups, arranged.groups, strict=True)}
        for figure in drawn.keys() - self._batches.keys():
            self._batches[figure] = _FigureBatches(self._root, figure, self._over_cache)
        changes = [batches.show(drawn.get(figure)) for figure, batches in self._batches.items()]
        dots = np.concatenate([one.dots for one in drawn.values()]) if drawn else None
        self.in_view = sum(one.things for one in drawn.values())
        if len(self._batches) > len(drawn) + _MAX_IDLE:
            self.forget(self._batches.keys() - drawn.keys())
        return any([*changes, self._dots.show(dots), self._shadows.show(arranged.shadows)])

    def forget(self, figures: set[Figure] | None = None) -> None:
        """Free these figures, or all."""
        for figure in figures or list(self._batches):
            self._batches.pop(figure).root.remove_node()


class _FigureBatches:
    """Each is made when it is first needed."""

    def __init__(self, parent: NodePath, figure: Figure, over_cache: bool) -> None:
        self.root, self._figure = parent.attach_new_node("figure"), figure
        self._shader = partial(shaders.load, over_cache=over_cache)
        self._solids: dict[tuple[int, int], Copies] = {}
        self._cards: Copies | None = None
        self._textures: dict[tuple[int, int, int], Texture] = {}
        self.root.set_shader_input("fit", figure.fit)

    def show(self, drawn: Drawn | None) -> bool:
        solids = drawn.solids if drawn else {}
        for level, pose in solids.keys() - self._solids.keys():
            self._solids[level, pose] = self._solid(self._figure.solids[level][pose])
        if drawn and len(drawn.cards):
            self._cards = self._cards or self._card()
        changes = [batch.show(solids.get(key)) for key, batch in self._solids.items()]
        return any([*changes, self._cards and self._cards.show(drawn.cards if drawn else None)])

    def _solid(self, solid: Solid) -> Copies:
        surface, pieces, first = solid.surface, [], 0
        for part in surface.parts:
            texture, two_sided = None, bool(part.two_sided)
            if part.texture >= 0:
                pixels = solid.textures[part.texture]
                if (key := (id(pixels), part.tiled, part.pixelated)) not in self._textures:
                    self._textures[key] = textures.mipmapped(
                        textures.premultiplied(pixels), *map(bool, key[1:])
                    )
                texture = self._textures[key]
            shader = self._shader("solid", textured=bool(texture), two_sided=two_sided)
            pieces.append(
                Piece(surface.triangles[first : first + part.triangles], shader, texture, two_sided)
            )
            first += part.triangles
        vertices = np.hstack([surface.poses[solid.pose], surface.paint], dtype=np.float32)
        return Copies(self.root, vertices, _VERTEX, _ROW, pieces)

    def _card(self) -> Copies:
        figure, frame = self._figure, self._figure.frame
        assert figure.sheet is not None
        sheet = textures.mipmapped(textures.premultiplied(figure.sheet), pixelated=figure.pixelated)
        cards = Copies.squares(
            self.root, _ROW, self._shader("card", portraits=bool(figure.solids)), sheet
        )
        cards.path.set_shader_inputs(
            middle=tuple(frame.middle.tolist()),
            extent=(frame.radius, frame.height / 2),
            columns=YAWS if figure.solids else len(figure.walk),
            pitches=tuple(map(math.radians, PITCHES)),
        )
        return cards
