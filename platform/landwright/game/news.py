"""What a game or a replay, on its own thread, tells the window."""

from collections.abc import Iterable
from typing import NamedTuple

from landwright.engine.catalog import Catalog
from landwright.engine.constants import HEIGHT
from landwright.engine.rules.receipt import WishReceipt
from landwright.engine.state.world import Block
from landwright_sdk import Cells


class Opened(NamedTuple):
    catalog: Catalog
    layers: dict[str, Cells]
    """Those that are drawn."""

    @classmethod
    def of(cls, catalog: Catalog, whole: Iterable[Block]) -> "Opened":
        return cls(catalog, {patch.layer: patch.cells for patch in drawn(catalog, whole)})


class Said(NamedTuple):
    text: str
    from_mod: bool = False
    """Several of these may be shown together."""


class Refused(NamedTuple):
    reason: str


class Trouble(NamedTuple):
    """It stays until the player has dismissed it."""

    title: str
    text: str


class Heard(NamedTuple):
    receipt: WishReceipt
    about: str
    """Who judged the wish."""


def drawn(catalog: Catalog, patches: Iterable[Block]) -> list[Block]:
    return [patch for patch in patches if patch.layer == HEIGHT or patch.layer in catalog.looks]
