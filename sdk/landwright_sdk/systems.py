"""Systems, signals and listeners: how the world changes by itself."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from .cells import Cells, Point
from .contribution import Contribution
from .space.places import Places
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
    """The name of a layer or of an entity type.

    The system is active where the layer is not 0, and sleeps while it is all 0. For a type, it has
    one step on the whole map, and sleeps while there are no such entities.
    With None, the system always runs, on the whole map, which makes replays slow.
    """
    reach: int = 1
    """How many cells a region extends beyond the active cells, up to 64."""
    period: int = 20
    """The system runs on every tick that is a multiple of this, plus `phase`."""
    phase: int = 0
    """From 0 to below `period`. Give heavy systems different ones, so that no tick has them all."""
    split: bool = False
    """Whether a region that is mostly idle, as around a long river, may be cut into strips.

    The step then costs what is active. Nothing crosses a cut, but the cuts move on every step. So
    this suits flowing and spreading, and not a rule that needs all of its neighbours every time.
    """


@dataclass(frozen=True)
class Signal(Contribution):
    """Something that can happen at a place. The mod and its dependants `emit` it and hear it."""

    params: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """A JSON Schema, with a `default`, for each parameter."""
    _: KW_ONLY
    description: str = ""


class Event(Work, Protocol):
    """What a listener is given.

    The footprint is that of the signal or the deed, or the whole map at dawn and dusk.
    """

    @property
    def at(self) -> Point:
        """The centre of the signal or the brush, or else that of the footprint."""

    @property
    def radius(self) -> int:
        """In cells. With no centre given, it is half of the footprint's longer side."""

    @property
    def params(self) -> Mapping[str, Any]:
        """Every parameter that the signal or the verb declares. Read-only."""

    @property
    def command(self) -> Command | None:
        """The deed's command, before any modifier changed it. None for any other event."""

    def covers(self, places: Places) -> NDArray[np.bool_]:
        """Which of these entities or places the event covers. See `Deed.covers`."""

    def taper(self, amount: Cells | int) -> Cells:
        """`amount` for each cell of `area`, fading toward the rim. See `Deed.taper`."""


@dataclass(frozen=True)
class Listener(Contribution):
    """Work after an event. A listener that raises is rolled back and suspended, with a message."""

    hear: Callable[[Event], None]
    _: KW_ONLY
    on: str
    """`dawn`, `dusk`, `deed`, or a signal's name.

    `deed` follows each of the player's deeds and each effect of a granted wish. A listener of an
    absent optional mod's signal never runs.
    """
    verbs: Sequence[str] = ()
    """The verbs whose deeds the listener hears. By default it hears all."""
