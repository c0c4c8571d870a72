"""Particles in the scene."""

from collections.abc import Mapping

import numpy as np
from panda3d.core import NodePath

from landwright.view.effects.particles import Source
from landwright.view.figures.wardrobe import Wardrobe
from landwright.view.lens import Lens
from landwright.view.paint import Floats, Pixels
from landwright.window.render import shaders, textures
from landwright.window.render.batch import Copies

_ROW = {"middle": 4, "paint": 4, "quirks": 3}


class Puffs:
    def __init__(self, parent: NodePath, over_cache: bool, overdraw: float) -> None:
        """All the particles together cover at most `overdraw` times the square of `Lens.pixels`."""
        self._root, self._over_cache, self._overdraw = (
            shaders.layer(parent, "puff"),
            over_cache,
            overdraw,
        )
        self._batches: dict[tuple[str, str] | None, Copies] = {}
        """By their mod and their picture. Plain puffs share one."""

    def show(self, drawn: list[tuple[Source, Floats]], wardrobe: Wardrobe, lens: Lens) -> bool:
        """Returns whether they look different."""
        by_picture: dict[tuple[str, str] | None, list[Floats]] = {}
        for (mod, cue), rows in drawn:
            key, picture = None, None
            if cue.picture:
                key, picture = (
                    (mod, cue.picture),
                    wardrobe.art.picture(wardrobe.mods[mod], cue.picture),
                )
                if picture is None:
                    continue
            if key not in self._batches:
                self._batches[key] = self._batch(picture)
            by_picture.setdefault(key, []).append(rows)
        seen = self._affordable({key: np.hstack(rows) for key, rows in by_picture.items()}, lens)
        changes = [batch.show(seen.get(key)) for key, batch in self._batches.items()]
        return any(changes)

    def forget(self) -> None:
        while self._batches:
            self._batches.popitem()[1].path.remove_node()

    def _affordable(
        self, swarms: Mapping[tuple[str, str] | None, Floats], lens: Lens
    ) -> dict[tuple[str, str] | None, Floats]:
        """The rows to draw, from the back. Each particle's own number decides if it is left out."""
        seen, covered = {}, 0.0
        for key, rows in swarms.items():
            chosen, depths = lens.in_view(rows[:3], float(rows[3].max()))
            clear = depths > 2 * rows[3, chosen]  # one that is around the eye would only blind it
            chosen, depths = chosen[clear], depths[clear]
            seen[key] = rows.T[chosen[np.argsort(-depths)]]
            covered += float(((2 * rows[3, chosen] / depths) ** 2).sum())
        return {key: rows[rows[:, 10] * covered < self._overdraw] for key, rows in seen.items()}

    def _batch(self, picture: Pixels | None) -> Copies:
        shader = shaders.load("puff", over_cache=self._over_cache, pictured=picture is not None)
        if picture is None:
            return Copies.squares(self._root, _ROW, shader)
        batch = Copies.squares(
            self._root, _ROW, shader, textures.mipmapped(textures.premultiplied(picture))
        )
        batch.path.set_shader_input(
            "extent", tuple(n / max(picture.shape[:2]) for n in picture.shape[1::-1])
        )
        return batch
