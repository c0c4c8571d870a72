"""Layers, which hold a mod's own number for every cell, and their looks and upgrades."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Literal

from .art.cues import Lasting
from .art.figures import Model, Sprite
from .cells import HEIGHT_MAX, HEIGHT_MIN
from .contribution import Contribution
from .work import Work


@dataclass(frozen=True)
class Scatter:
    """Shapes that stand on the land. A higher value in the layer gives more and larger shapes."""

    shape: Literal["cone", "ball", "box"] | Model | Sprite | Sequence[Model | Sprite]
    """Several models or sprites are mixed evenly. They bring their own sizes, and stand still."""
    colour: str | None = None
    """A cone, a ball and a box need one."""
    _: KW_ONLY
    full: int = 1
    """The layer's value at which every shape is drawn. At 0, none is."""
    spacing: int = 3
    """The distance between shapes, from 1 to 16 cells."""
    width: int = 200
    """In percent of a cell."""
    height: int = 300
    """In percent of a cell."""


@dataclass(frozen=True)
class Liquid:
    """Makes the window draw a layer as a surface, in its ramp's colours, that runs downhill."""

    _: KW_ONLY
    depth: int = 100
    """The surface lies above the ground by this percent of the layer's value, as a height."""
    speed: int = 150
    """How far its ripples run in a second down a slope, in percent of a cell."""
    crust: str | None = None
    """The colour of plates that float on it, as on lava. Without one, it glints like water."""


@dataclass(frozen=True)
class Look:
    """How the window and `render` draw a layer. Colours are `#rrggbb` or `#rrggbbaa`."""

    ramp: Mapping[int, str] = field(default_factory=dict)
    """Maps the layer's values to colours, with blends between them. A cell at 0 is never drawn."""
    _: KW_ONLY
    glow: int = 0
    """How brightly the colour shines by itself and lights nearby cells, in percent."""
    scatter: Scatter | None = None
    liquid: Liquid | None = None


@dataclass(frozen=True)
class Layer(Contribution):
    """A number for every cell, kept with the world."""

    _: KW_ONLY
    fill: Callable[[Work], None] | None = None
    """Runs once, on the whole map, when a world first gets the layer.

    It may write only its mod's layers, entities and state. Without `fill`, the layer starts at 0.
    """
    look: Look | None = None
    low: int = HEIGHT_MIN
    """The layer's lowest value, which must be at most 0."""
    high: int = HEIGHT_MAX
    """The layer's highest value, which must be at least 0 and within int32."""
    cues: Sequence[Lasting] = ()


@dataclass(frozen=True)
class Upgrade(Contribution):
    """Updates a mod's data when a world is migrated to a newer version of the mod."""

    run: Callable[[Work], None]
    """Called on the whole map. It may write only its mod's layers, entities and state."""
    _: KW_ONLY
    to: str
    """The upgrade runs if the world's version of the mod is below this. The lowest runs first."""
