"""What a mod offers to other mods, does to their verbs, and shows to the player."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from .contribution import Contribution
from .verbs import Command
from .work import View


@dataclass(frozen=True)
class Modifier(Contribution):
    """Changes or forbids commands. All `params` run first, then all vetoes, then all costs."""

    _: KW_ONLY
    verbs: Sequence[str] = ()
    """The only verbs that it applies to. By default it applies to all."""
    params: Callable[[View, Command], Mapping[str, Any]] | None = None
    """Gives the parameters to change. Whole numbers are clamped to their limits."""
    veto: Callable[[View, Command], str | None] | None = None
    """Gives the reason to refuse the command, or None."""
    cost: Callable[[View, Command, int], int] | None = None
    """Gives the new cost, from the cost so far."""
    order: int = 0
    """Lower ones run first, and equal ones in load order."""


@dataclass(frozen=True)
class Service(Contribution):
    """A function that dependent mods reach with `call`."""

    serve: Callable[..., Any]
    """It gets a `Work` with its own mod's state and layers, and then the caller's arguments."""


@dataclass(frozen=True)
class Readout(Contribution):
    """A line on the HUD. It is no part of the world, and a replay never asks for it."""

    show: Callable[[View], str | int | None]
    """Asked a few times a second. None hides the line."""
    _: KW_ONLY
    label: str = ""
    """By default, its name."""
