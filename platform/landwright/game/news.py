"""The items that a game loop or a replay loop sends to the window, through its `news` queue."""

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
    """The whole world to draw. It is sent first, and again whenever the mods change."""

    catalog: Catalog
    layers: dict[str, Cells]
    """Only the layers that are drawn."""

    @classmethod
    def of(cls, catalog: Catalog, world: World) -> "WorldOpened":
        whole = visible_blocks(catalog, world.whole())
        return cls(catalog, {block.layer: block.cells.copy() for block in whole})


class Notice(NamedTuple):
    """Text that is shown briefly."""

    text: str
    from_mod: bool = False
    """Several notices from mods may be shown together."""


class DeedRefused(NamedTuple):
    reason: str


class Alert(NamedTuple):
    """A problem, which is shown until the player dismisses it."""

    title: str
    text: str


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


def visible_blocks(catalog: Catalog, delta: Delta) -> list[Block]:
    """The blocks of the layers that the window draws."""
    return [one for one in blocks(delta) if one.layer == HEIGHT or one.layer in catalog.looks]
