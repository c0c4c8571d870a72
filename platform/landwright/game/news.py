"""What a game or a replay, on its own thread, tells the window."""

from collections.abc import Callable
from typing import NamedTuple

from landwright.engine.catalog import Catalog
from landwright.engine.constants import HEIGHT
from landwright.engine.rules.receipt import WishReceipt
from landwright.engine.state.delta import Delta
from landwright.engine.state.layers import Block, blocks
from landwright.engine.state.world import World
from landwright_sdk import Cells


class WorldOpened(NamedTuple):
    catalog: Catalog
    layers: dict[str, Cells]
    """Those that are drawn."""

    @classmethod
    def of(cls, catalog: Catalog, world: World) -> "WorldOpened":
        return cls(catalog, {one.layer: one.cells.copy() for one in drawn(catalog, world.whole())})


class Notice(NamedTuple):
    text: str
    from_mod: bool = False
    """Several of these may be shown together."""


class DeedRefused(NamedTuple):
    reason: str


class Alert(NamedTuple):
    """It stays until the player has dismissed it."""

    title: str
    text: str


class WishAnswered(NamedTuple):
    receipt: WishReceipt
    about: str
    """Who judged the wish."""


class Confirmation(NamedTuple):
    """A step that waits for the player's word. `action` goes ahead with it."""

    title: str
    text: str
    button: str
    action: Callable[[], None]


def drawn(catalog: Catalog, delta: Delta) -> list[Block]:
    """The blocks of the layers that the window draws."""
    return [one for one in blocks(delta) if one.layer == HEIGHT or one.layer in catalog.looks]
