"""The items that a game loop or a replay loop sends to the window, through its `news` queue."""

import time
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple, TypeAlias

from landwright.engine.catalog import Catalog
from landwright.engine.constants import BUILT_IN_FIELDS, HEIGHT
from landwright.engine.rules.receipt import WishReceipt
from landwright.engine.state.cells.grid import Points
from landwright.engine.state.layers import Block, blocks, points
from landwright.engine.state.world import Feed, World
from landwright.mods.composition import ModSet
from landwright.mods.content.mod import Mod
from landwright.view.looks import layer_looks
from landwright_sdk import Cells, Phrase


class WorldOpened(NamedTuple):
    """The whole world to draw. It is sent first, and again whenever the mods change."""

    catalog: Catalog
    layers: dict[str, Cells]
    """Only the layers that are drawn."""
    mods: Mapping[str, Mod]
    """By id, for their art."""


class PointsChanged(NamedTuple):
    """New values of scattered cells of a layer that is drawn."""

    layer: str
    points: Points
    smooth: bool
    """False if time has jumped, as in a seek or an undo."""
    after_deed: bool
    """Whether a deed may have written them, and not only systems and listeners."""


class EntitiesChanged(NamedTuple):
    columns: Mapping[str, Mapping[str, Cells]]
    """For each type that is drawn, the columns that show. They never change, so are shared."""
    tick: int
    at: float
    """When it happened, by `time.monotonic`."""
    smooth: bool
    """False if time has jumped, as in a seek or an undo."""


WorldChange: TypeAlias = WorldOpened | Block | PointsChanged | EntitiesChanged


class Notice(NamedTuple):
    """Text that is shown briefly."""

    text: str


class DeedRefused(NamedTuple):
    reason: str


class Alert(NamedTuple):
    """A problem, which is shown until the player dismisses it."""

    title: str
    text: str
    mod: str = ""
    """The mod that is at fault, if one is."""


def fault_in(mod: str, text: str) -> Alert:
    return Alert(Phrase("A fault in {mod}", mod=mod), text, mod)


class WishAnswered(NamedTuple):
    receipt: WishReceipt
    about: str
    """Who judged the wish."""


class Confirmation(NamedTuple):
    """A question for the player. `action` is called if they press `button`."""

    title: str
    text: str
    button: str
    action: Callable[[], None]


class VisibleFeed:
    """Gives the window the parts of a world that it draws, and then the changes to them."""

    def __init__(self, catalog: Catalog, world: World, modset: ModSet) -> None:
        self.world, self._catalog, self._feed = world, catalog, Feed(world)
        self._mods = {mod.id: mod for mod in modset.mods}
        self._layers, self._types = {HEIGHT, *layer_looks(catalog.looks)}, dict[str, set[str]]()
        for name, appearance in catalog.appearances.items():
            if name in catalog.entities:
                self._types[name] = {*BUILT_IN_FIELDS, *appearance.fields}
            else:
                self._layers |= {name, *appearance.fields}
        self._deeds = world.deeds

    def whole(self) -> Iterator[WorldChange]:
        layers = self.world.layers
        yield WorldOpened(
            self._catalog,
            {name: layers[name].whole().copy().cells for name in layers if name in self._layers},
            self._mods,
        )
        if self._types:
            yield self._entities(smooth=False)

    def changes(self, smooth: bool) -> Iterator[WorldChange]:
        """What has changed since the last call. `smooth`: time has only run on since then."""
        delta, after_deed = self._feed.take(), self.world.deeds != self._deeds
        self._deeds = self.world.deeds
        yield from (block for block in blocks(delta) if block.layer in self._layers)
        for name, written in points(delta).items():
            if name in self._layers:
                yield PointsChanged(name, written, smooth, after_deed)
        if any(name in self._types for name, _ in delta.of("entities")):
            yield self._entities(smooth)

    def _entities(self, smooth: bool) -> EntitiesChanged:
        columns = {
            name: {field: self.world.entities[name].columns[field] for field in fields}
            for name, fields in self._types.items()
        }
        return EntitiesChanged(columns, self.world.tick, time.monotonic(), smooth)
