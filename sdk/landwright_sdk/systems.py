"""Systems and listeners: how the land changes by itself."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal, Protocol

from .contribution import Contribution
from .verbs import Command
from .work import Work

TICKS_PER_SECOND = 20

DAY = 4800
"""The length of a day, in ticks. Dawn comes when `tick % DAY` is 0."""

DUSK = 3600
"""Dusk comes when `tick % DAY` is this."""


@dataclass(frozen=True)
class System(Contribution):
    """Work that recurs. A system that raises is rolled back and suspended, with a message."""

    step: Callable[[Work], None]
    """Called for each active region. The regions never overlap, and share one transaction."""
    _: KW_ONLY
    on: str | None
    """A layer's name. The system is active where the layer is not 0, and sleeps while it is all 0.

    With None, the system always runs, on the whole map, which makes replays slow.
    """
    reach: int = 1
    """How many cells a region extends beyond the active cells, up to 64."""
    period: int = 20
    """The system runs on every tick that is a multiple of this."""


class Event(Work, Protocol):
    """What a listener is given. The footprint is the deed's, or the whole map at dawn and dusk."""

    @property
    def command(self) -> Command | None:
        """The deed's command, before any modifier changed it. None at dawn and dusk."""


@dataclass(frozen=True)
class Listener(Contribution):
    """Work after an event. A listener that raises is rolled back and suspended, with a message."""

    hear: Callable[[Event], None]
    _: KW_ONLY
    on: Literal["dawn", "dusk", "deed"]
    """`deed` follows each of the player's deeds and each effect of a granted wish."""
    verbs: Sequence[str] = ()
    """The verbs whose deeds the listener hears. By default it hears all."""
