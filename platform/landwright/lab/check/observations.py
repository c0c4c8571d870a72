"""What the lab's worker reports of a trial."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from landwright_sdk import TICKS_PER_SECOND

TICK_S = 1 / TICKS_PER_SECOND
_ENTITY_S = 10e-6
GROWING, BOUNDED = "growing", "bounded"
"""The outcomes of a verdict on a population. Its `result` is the entity type."""


class Sighting(NamedTuple):
    """A button or an icon, when a panel first shows it."""

    tick: int
    panel: str
    verb: str
    """An icon has none."""
    detail: str
    """A button's parameters as JSON, or an icon's file."""
    digest: str
    """Of the text around a button, since one deed may answer several questions."""


class Observation(NamedTuple):
    """A deed, a step, a checkpoint, or the halt or failure that ended the trial."""

    tick: int
    who: str = ""
    """The contribution's id. A checkpoint has none."""
    mod: str = ""
    outcome: str = ""
    """A receipt's outcome, or `halted`. If there is no world, `unloaded` or `unmade`."""
    result: str = ""
    """The text that must be the same under every variation."""
    reason: str = ""
    changed: bool = False
    """Whether it altered the world, emitted or said something. Only the baseline sets this."""
    seconds: float = 0
    slips: Sequence[Sequence[str]] = ()
    """Each silent mistake since the last one: its kind, the contribution, the mod and its lines."""
    failed_queries: Sequence[Sequence[str]] = ()
    """Each query that failed since then, such as a readout: its kind, its id and the reason."""
    is_step: bool = False
    """Whether it is a committed step of a system or a listener."""
    entities: int = 0
    """How many entities the world has."""
    columns: Mapping[str, int] = {}
    """A hash of each column of entities that was written since the last observation."""
    sightings: Sequence[Sequence[Any]] = ()
    """The fields of each `Sighting` since then."""

    def allowance_s(self, usual_s: float) -> float:
        """How long it may take. Among many entities, that is longer than usual."""
        return usual_s + self.entities * _ENTITY_S
