"""Entities: creatures, buildings and missiles, which a mod handles a whole type at a time."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field

from .art.cues import Lasting
from .art.figures import Model, Shape, Sprite
from .contribution import Contribution
from .work import Work


@dataclass(frozen=True)
class EntityType(Contribution):
    """A class of things that each have a place. A mod's types and layers need different names."""

    fields: Mapping[str, int] = field(default_factory=dict)
    """Each field's name and default. Every type also has `id`, `x` and `y`."""
    look: Model | Sprite | Shape | None = None
    """Without one, its entities are drawn as pale boxes."""
    _: KW_ONLY
    fill: Callable[[Work], None] | None = None
    """Runs once, on the whole map, when a world first gets the type, after the layers' fills.

    It may write only its mod's entities, layers and state.
    """
    hidden: bool = False
    """Whether its entities are left undrawn."""
    cues: Sequence[Lasting] = ()
