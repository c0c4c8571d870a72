"""What stands on the land of a glTF scene: entities, and what layers scatter."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from landwright.art.arrays import Surface
from landwright.engine.catalog import mod_of
from landwright.engine.constants import HEIGHT
from landwright.engine.presentation import Appearance
from landwright.engine.state.world import World
from landwright.view import mesh, scatter, shapes
from landwright.view.figures import crowd
from landwright.view.figures.crowd import Group
from landwright.view.figures.figure import Figure
from landwright.view.figures.motion import Motion
from landwright.view.figures.wardrobe import Placing, Wardrobe
from landwright.view.glb.land import step_for
from landwright.view.glb.scene import GlbScene, Painted, mirrored
from landwright.view.lens import grounded
from landwright.view.looks import Looks, entity_looks, layer_looks, rgb
from landwright.view.paint import Floats, Pixels
from landwright_sdk import Area, Shape

MOST = 20_000
"""Of one entity type, or of one layer's scatter. Other programs crawl with more objects."""

_TINTS = 8  # steps in each channel, as each tint is a material
_SHARP_SIDE = 512  # pixel art is enlarged to this, as other programs would blur it


class Things:
    """A look with no appearance, because its mod is missing, is the shape that the save holds."""

    def __init__(
        self, scene: GlbScene, world: World, wardrobe: Wardrobe, note: Callable[[str], None]
    ) -> None:
        self._scene, self._world, self._wardrobe, self._note = scene, world, wardrobe, note
        self._heights = world.layers[HEIGHT].cells

    def add(self, looks: Looks, appearances: Mapping[str, Appearance]) -> None:
        for name, look in layer_looks(looks).items():
            if look["scatter"] and name in self._world.layers:
                self._add_scatter(name, look["scatter"], appearances.get(name, Appearance()))
        for name, look in entity_looks(looks).items():
            if self._world.entities.get(name):
                self._add_entities(name, appearances.get(name, Appearance(Shape(**look))))

    def _add_entities(self, name: str, appearance: Appearance) -> None:
        count = len(population := self._world.entities[name])
        stride, motion = -(-count // MOST), Motion()
        if stride > 1:
            self._note(f"warning: of the {count:,} of {name}, the file has one in {stride}.")
        columns = {field: column[::stride] for field, column in population.columns.items()}
        motion.jump(columns, 0, backward=False)
        feet = grounded(self._ground, *motion.positions(0))
        placing = Placing(motion.ids, feet, motion.headings(0), columns)
        if appearance.look:
            self._add_groups(name, self._wardrobe.dress(mod_of(name), appearance.look, placing, 0))

    def _add_scatter(self, name: str, look: Mapping[str, Any], appearance: Appearance) -> None:
        layers, size, thinning = self._world.layers, self._world.size, 1
        cells, whole = layers[name].cells, Area(0, 0, size, size)
        while len((spots := scatter.spots(name, cells, look, whole, thinning)).cells) > MOST:
            thinning += 1
        if thinning > 1:
            self._note(f"warning: what {name} scatters is thinned to {len(spots.cells):,} objects.")
        values = {field: layers[field].cells.take(spots.cells) for field in appearance.fields}
        placing = scatter.placing(spots, self._ground, values)._replace(shade=1)
        if appearance.scatter:
            groups = self._wardrobe.dress_evenly(mod_of(name), appearance.scatter, placing)
            self._add_groups(name, groups)
        elif len(spots.cells):
            found = scatter.place(name, cells, self._heights, look, whole, thinning)
            sizes = np.array([found.width, found.height + shapes.FOOTING, found.width])
            feet = placing.feet - np.array([[0], [shapes.FOOTING], [0]], np.float32)
            names = [f"{name} {cell}" for cell in spots.cells.tolist()]
            matrices = _matrices(feet, np.zeros_like(found.x), sizes)
            self._scene.add_copies(name, [_shape(name, look)], names, matrices)

    def _add_groups(self, name: str, groups: Iterator[Group]) -> None:
        for figure, ids, rows in groups:
            tints = np.rint(rows[crowd.TINT].T * _TINTS) / _TINTS
            for tint in np.unique(tints, axis=0):
                if (some := (tints == tint).all(1) & (rows[crowd.SIZE] > 0)).any():
                    self._add_alike(name, figure, ids[some].tolist(), rows[:, some])

    def _add_alike(self, name: str, figure: Figure, ids: list[int], rows: Floats) -> None:
        tint = rows[crowd.TINT].mean(1).tolist()
        footing = float(np.median(rows[crowd.FOOTING] / rows[crowd.SIZE]))
        glow = (figure.colour * tint * min(float(rows[crowd.GLOW, 0]), 1)).tolist()
        pieces = _solid(name, figure, footing) if figure.solids else _card(name, figure)
        turns, sizes = rows[crowd.HEADING] + rows[crowd.TURN], np.tile(rows[crowd.SIZE], (3, 1))
        self._scene.add_copies(
            name,
            [piece._replace(tint=tint, glow=glow) for piece in pieces],
            [f"{name} {one}" for one in ids],
            _matrices(rows[crowd.FEET], turns, sizes),
        )

    def _ground(self, x: Floats, y: Floats) -> Floats:
        last, steps = self._world.size - 1, np.full(len(x), step_for(self._world.size), np.int32)
        return mesh.height_at(self._heights, x.clip(0, last), y.clip(0, last), steps)


def _matrices(feet: Floats, turns: Floats, sizes: Floats) -> NDArray[np.float64]:
    """`feet` and `sizes` are rows of x, y and z. A turn goes from east toward south."""
    matrices = np.tile(np.eye(4), (len(turns), 1, 1))
    cos, sin = np.cos(turns, dtype=float), np.sin(turns, dtype=float)
    matrices[:, ::2, ::2] = np.array([[cos, sin], [-sin, cos]]).T
    matrices[:, :3, :3] *= sizes.T[:, None]
    matrices[:, :3, 3] = mirrored(feet.T)
    return matrices


def _solid(name: str, figure: Figure, footing: float) -> Iterator[Painted]:
    solid = figure.solids[0][0]
    surface: Surface = solid.surface
    pose = surface.poses[solid.pose]
    places = (pose[:, :3] - np.array(figure.fit[:3], np.float32)) * np.float32(figure.fit[3])
    places[places[:, 1] < 1e-4, 1] -= footing
    ends = np.cumsum([part.triangles for part in surface.parts])[:-1]
    for part, triangles in zip(surface.parts, np.split(surface.triangles, ends), strict=True):
        used, corners = np.unique(triangles, return_inverse=True)
        piece = Painted(
            name,
            mirrored(places[used]),
            corners.reshape(-1, 3)[:, ::-1].astype(np.uint32),
            mirrored(np.where(pose[used, 3:].any(1)[:, None], pose[used, 3:], (0, 1, 0))),
            np.insert(surface.paint[used, :3], 3, 1, -1),
            two_sided=bool(part.two_sided),
        )
        if part.texture >= 0:
            texture = _texture(solid.textures[part.texture], bool(part.pixelated))
            piece = piece._replace(texture=texture, uv=surface.paint[used, 4:], alpha="MASK")
        yield piece


def _card(name: str, figure: Figure) -> Iterator[Painted]:
    """A sprite cannot turn to face another program's camera, so it is two cards in a cross."""
    assert figure.sheet is not None
    first = np.array_split(figure.sheet, len(figure.walk), 1)[0]
    uv = np.array([(0, 0), (1, 0), (0, 1), (1, 1)], np.float32)
    across, up = (uv[:, 0] * 2 - 1) * figure.frame.radius, (1 - uv[:, 1]) * figure.frame.height
    places = np.hstack([[across, up, 0 * up], [0 * up, up, across]]).T
    triangles = mesh.triangles(2, 2).reshape(-1, 3)
    yield Painted(
        name,
        places,
        np.vstack([triangles, triangles + 4]),
        texture=_texture(first, figure.pixelated),
        uv=np.vstack([uv, uv]),
        alpha="MASK",
        two_sided=True,
    )


def _shape(name: str, look: Mapping[str, Any]) -> Painted:
    places = mirrored(shapes.faces(look["shape"])[:, ::-1].reshape(-1, 3))
    triangles = np.arange(len(places), dtype=np.uint32).reshape(-1, 3)
    return Painted(name, places, triangles, tint=rgb(look["colour"]).tolist())


def _texture(pixels: Pixels, pixelated: bool) -> Image.Image:
    rows, columns, _ = pixels.shape
    zoom = max(_SHARP_SIDE // max(rows, columns), 1) if pixelated else 1
    return Image.fromarray(pixels).resize((columns * zoom, rows * zoom), Image.Resampling.NEAREST)
