"""Layers: a mod's own number for every cell, and how it looks."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Literal

from .cells import HEIGHT_MAX, HEIGHT_MIN
from .contribution import Contribution
from .work import Work


@dataclass(frozen=True)
class Scatter:
    """Shapes that stand on the land: more and larger ones where the layer is higher."""

    shape: Literal["cone", "ball", "box"]
    colour: str
    _: KW_ONLY
    full: int = 1
    """The layer's value at which they are all there. At 0 there are none."""
    spacing: int = 3
    """How many cells apart they stand, from 1 to 16."""
    width: int = 200
    """In percent of a cell."""
    height: int = 300
    """In percent of a cell."""


@dataclass(frozen=True)
class Look:
    """How the window and `render` draw a layer. Colours are `#rrggbb` or `#rrggbbaa`."""

    ramp: Mapping[int, str] = field(default_factory=dict)
    """The colour laid over the ground at some values, blended between them. 0 is never drawn."""
    _: KW_ONLY
    glow: int = 0
    """How much that colour shines by itself, and onto its neighbours, in percent."""
    scatter: Scatter | None = None


@dataclass(frozen=True)
class Layer(Contribution):
    """A number for every cell, kept with the world."""

    _: KW_ONLY
    fill: Callable[[Work], None] | None = None
    """Runs once, on the whole map, when a world first gets the layer. Otherwise it starts at 0.

    It may write only its mod's layers and state.
    """
    look: Look | None = None
    low: int = HEIGHT_MIN
    """At most 0."""
    high: int = HEIGHT_MAX
    """At least 0, and within int32."""


@dataclass(frozen=True)
class Upgrade(Contribution):
    """Brings a world's layers and state up to date, when it is carried on under a newer version."""

    run: Callable[[Work], None]
    """It gets the whole map, and may write only its mod's layers and state."""
    _: KW_ONLY
    to: str
    """It runs if the world had a version of the mod before this one. Lower ones run first."""
