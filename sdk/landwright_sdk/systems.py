"""Systems and listeners: how the land changes by itself."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal, Protocol

from .contribution import Contribution
from .verbs import Command
from .work import Work

TICKS_PER_SECOND = 20

DAY = 4800
"""In ticks. Dawn comes when `tick % DAY` is 0."""

DUSK = 3600
"""Dusk comes when `tick % DAY` is this."""


@dataclass(frozen=True)
class System(Contribution):
    """Work that recurs. One that raises is rolled back and suspended, with a message."""

    step: Callable[[Work], None]
    """Called for each active region. The regions never overlap, and share one transaction."""
    _: KW_ONLY
    on: str | None
    """A layer. The system is active where that is not 0, and sleeps while it is all 0.

    With None it always runs, on the whole map, which makes replays slow.
    """
    reach: int = 1
    """How many cells a region extends beyond the active ones, up to 64."""
    period: int = 20
    """It runs on every tick that is a multiple of this."""


class Event(Work, Protocol):
    """Its footprint is that of the deed, or at dawn and dusk the whole map."""

    @property
    def command(self) -> Command | None:
        """The deed that was done, as it was asked for: before any modifier."""


@dataclass(frozen=True)
class Listener(Contribution):
    """Work that follows an event. One that raises is rolled back and suspended, with a message."""

    hear: Callable[[Event], None]
    _: KW_ONLY
    on: Literal["dawn", "dusk", "deed"]
    """`deed` follows each of the player's deeds and each effect of a granted wish."""
    verbs: Sequence[str] = ()
    """The only verbs whose deeds it hears. By default it hears all."""
