"""Panels and map overlays. Neither is part of the world, and a replay never needs them."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from ..contribution import Contribution
from ..work import View
from .widgets import Widget


@dataclass(frozen=True)
class Panel(Contribution):
    """Widgets in the window, from top to bottom."""

    show: Callable[..., Sequence[Widget] | None]
    """Called with a `View` a few times a second. Return None or an empty list to hide the panel.

    An inspector's also gets what was clicked: a dict of the entity's `id`, `x`, `y` and fields,
    or the cell, as `(x, y)`.
    """
    _: KW_ONLY
    title: str = ""
    """Defaults to the panel's name."""
    place: Literal["side", "alert", "dialog", "land", "inspector"] = "side"
    """Where it shows. A `dialog` pauses the game, and needs a `Button`."""
    on: str | None = None
    """The entity type that an inspector is for. With none, it is for the land."""


@dataclass(frozen=True)
class MapOverlay(Contribution):
    """Colours that the player can lay over the land."""

    paint: Callable[[View], NDArray[np.integer[Any]]]
    """Called while it is on. Returns pixels like a `Map`'s, up to 512 wide, to cover the map."""
    _: KW_ONLY
    label: str = ""
    """Defaults to the overlay's name."""
