"""Entities: creatures, buildings and missiles, which a mod handles a whole type at a time."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Literal

from .contribution import Contribution
from .work import Work


@dataclass(frozen=True)
class Shape:
    """How the window draws an entity. `render` draws a dot of its colour."""

    shape: Literal["cone", "ball", "box"]
    colour: str
    """As `#rrggbb`."""
    _: KW_ONLY
    width: int = 100
    """In percent of a cell, from 10 to 1600, as are the other sizes."""
    length: int = 100
    """Along the way that the entity faces, which is the way that it last moved."""
    height: int = 100


@dataclass(frozen=True)
class EntityType(Contribution):
    """A class of things that each have a place. A mod's types and layers need different names."""

    fields: Mapping[str, int] = field(default_factory=dict)
    """Each field's name and default. Every type also has `id`, `x` and `y`."""
    look: Shape | None = None
    """Without one, its entities are drawn as pale boxes."""
    _: KW_ONLY
    fill: Callable[[Work], None] | None = None
    """Runs once, on the whole map, when a world first gets the type, after the layers' fills.

    It may write only its mod's entities, layers and state.
    """
    hidden: bool = False
    """Whether its entities are left undrawn."""
