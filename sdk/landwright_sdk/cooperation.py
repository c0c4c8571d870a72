"""Modifiers of other mods' verbs, services for other mods, and readouts for the player."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from .contribution import Contribution
from .verbs import Command
from .work import View


@dataclass(frozen=True)
class Modifier(Contribution):
    """Changes or forbids commands. All `params` run first, then vetoes, locks, costs and prices."""

    _: KW_ONLY
    verbs: Sequence[str] = ()
    """The verbs that the modifier applies to. By default it applies to all but choices."""
    params: Callable[[View, Command], Mapping[str, Any]] | None = None
    """Returns the parameters to change. Whole numbers are clamped to their limits."""
    veto: Callable[[View, Command], str | None] | None = None
    """Returns the reason to refuse the command, or None."""
    cost: Callable[[View, Command, int], int] | None = None
    """Takes the cost so far, and returns the new cost."""
    order: int = 0
    """Modifiers run from the lowest `order` up. Ties go by load order."""
    locked: Callable[[View, Command], str | None] | None = None
    """Returns why the player may not use the verb yet, or None. Unlike a veto, this shows on the
    toolbar, and does not stop an `invoke`."""
    price: Callable[[View, Command, dict[str, int]], Mapping[str, int]] | None = None
    """Takes the price so far, by the ids of resources, and returns the new price."""


@dataclass(frozen=True)
class Service(Contribution):
    """A function that dependent mods reach with `call`."""

    serve: Callable[..., Any]
    """Called with a `Work` on the serving mod's state and layers, then the caller's arguments."""


@dataclass(frozen=True)
class Readout(Contribution):
    """A line on the HUD. It is not part of the world, and a replay never calls it."""

    show: Callable[[View], str | int | None]
    """Called a few times a second. Return None to hide the line."""
    _: KW_ONLY
    label: str = ""
    """Defaults to the readout's name."""
